package kiln.options;

import org.jspecify.annotations.Nullable;

/** An edition of the C++ standard, oldest first. */
public enum Standard {
    CXX98("98", "03", 199711),
    CXX11("11", "0x", 201103),
    CXX14("14", "1y", 201402),
    CXX17("17", "1z", 201703),
    CXX20("20", "2a", 202002),
    CXX23("23", "2b", 202302),
    CXX26("26", "2c", 202400);

    private final String year;
    private final String otherName;
    private final int macroValue;

    Standard(String year, String otherName, int macroValue) {
        this.year = year;
        this.otherName = otherName;
        this.macroValue = macroValue;
    }

    public boolean atLeast(Standard other) {
        return compareTo(other) >= 0;
    }

    /** The value of {@code __cplusplus}. */
    public int macroValue() {
        return macroValue;
    }

    /** The flag that selects this edition, spelt with its draft name where only newer compilers know the year. */
    public String flag(boolean gnu) {
        return (gnu ? "-std=gnu++" : "-std=c++") + (atLeast(CXX20) ? otherName : year);
    }

    /** The edition for a value of {@code __cplusplus}; a draft's value lies between two editions and means the later. */
    public static Standard ofMacroValue(long value) {
        for (Standard standard : values()) {
            if (value <= standard.macroValue) return standard;
        }
        return CXX26;
    }

    static @Nullable Standard ofYear(String name) {
        for (Standard standard : values()) {
            if (name.equals(standard.year) || name.equals(standard.otherName)) return standard;
        }
        return null;
    }
}
