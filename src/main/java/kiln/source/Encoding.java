package kiln.source;

/** [lex.ccon], [lex.string] The encoding that a literal's prefix selects. */
public enum Encoding {
    ORDINARY("", 8),
    WIDE("L", 32),
    UTF8("u8", 8),
    UTF16("u", 16),
    UTF32("U", 32);

    private final String prefix;
    private final int unitBits;

    Encoding(String prefix, int unitBits) {
        this.prefix = prefix;
        this.unitBits = unitBits;
    }

    public String prefix() {
        return prefix;
    }

    public int unitBits() {
        return unitBits;
    }

    /** The encoding of the character or string literal with this spelling. */
    static Encoding of(String spelling) {
        return switch (spelling.charAt(0)) {
            case 'L' -> WIDE;
            case 'U' -> UTF32;
            case 'u' -> spelling.charAt(1) == '8' ? UTF8 : UTF16;
            default -> ORDINARY;
        };
    }
}
