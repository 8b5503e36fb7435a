package kiln.hosted;

/** C17 7.30: the classes of the characters beyond ASCII in a UTF-8 locale, derived from Unicode's properties as glibc's are. */
final class UnicodeClasses {
    // The bits of glibc's <ctype.h>.
    private static final int UPPER = 0x100;
    private static final int LOWER = 0x200;
    private static final int ALPHA = 0x400;
    private static final int SPACE = 0x2000;
    private static final int PRINT = 0x4000;
    private static final int GRAPH = 0x8000;
    private static final int BLANK = 1;
    private static final int CONTROL = 2;
    private static final int PUNCTUATION = 4;
    private static final int ALPHANUMERIC = 8;

    private UnicodeClasses() {}

    static int of(int character) {
        int type = Character.getType(character);
        if (type == Character.UNASSIGNED || type == Character.SURROGATE) return 0;
        if (type == Character.CONTROL) return CONTROL;
        if (type == Character.LINE_SEPARATOR || type == Character.PARAGRAPH_SEPARATOR) return CONTROL | SPACE;
        if (Character.isWhitespace(character)) return SPACE | BLANK | PRINT;
        boolean isUpper = Character.isUpperCase(character) || Character.toLowerCase(character) != character;
        boolean isLower = Character.isLowerCase(character) || Character.toUpperCase(character) != character;
        boolean isLetter = Character.isAlphabetic(character) || Character.isDigit(character);
        return PRINT
                | GRAPH
                | (isLetter ? ALPHA | ALPHANUMERIC : PUNCTUATION)
                | (isUpper ? UPPER : 0)
                | (isLower ? LOWER : 0);
    }
}
