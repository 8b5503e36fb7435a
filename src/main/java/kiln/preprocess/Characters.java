package kiln.preprocess;

import kiln.source.SourceText;

/** [lex.name], [lex.charset] Which bytes may spell a name. */
final class Characters {
    private static final boolean[] ASCII_NAME_PART = new boolean[256];

    static {
        for (int character = 0; character < 0x80; character++) {
            ASCII_NAME_PART[character] = Character.isLetterOrDigit(character) || character == '_' || character == '$';
        }
    }

    private Characters() {}

    static boolean isAsciiNamePart(byte character) {
        return ASCII_NAME_PART[character & 0xFF];
    }

    static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** The end of the run of name characters that starts at an offset, which is that offset if there are none. */
    static int skipName(byte[] bytes, int start) {
        int position = start;
        while (true) {
            while (ASCII_NAME_PART[bytes[position] & 0xFF]) position++;
            int width = bytes[position] < 0 || bytes[position] == '\\' ? extendedWidth(bytes, position) : 0;
            if (width == 0) return position;
            position += width;
        }
    }

    /** The length of the UTF-8 sequence or universal character name at an offset, if a name may hold it; else 0. */
    private static int extendedWidth(byte[] bytes, int start) {
        if (bytes[start] == '\\') {
            int width = universalWidth(bytes, start);
            return width > 0 && isExtendedNamePart(universalValue(bytes, start, width)) ? width : 0;
        }
        int width = sequenceWidth(bytes, start);
        return isExtendedNamePart(SourceText.decode(bytes, start, start + width).codePointAt(0)) ? width : 0;
    }

    /** The number of bytes that belong to the character at an offset. */
    static int sequenceWidth(byte[] bytes, int start) {
        int announced = Math.min(4, Integer.numberOfLeadingZeros(~(bytes[start] << 24)));
        int width = 1;
        while (width < announced && (bytes[start + width] & 0xC0) == 0x80) width++;
        return width;
    }

    /** Compilers also accept the supplementary planes, emoji among them, as C++11 did. */
    private static boolean isExtendedNamePart(int character) {
        return Character.isSupplementaryCodePoint(character)
                || (character > 0xA0 && Character.isUnicodeIdentifierPart(character));
    }

    private static int universalWidth(byte[] bytes, int start) {
        boolean delimited = bytes[start + 1] == 'u' && bytes[start + 2] == '{';
        int wanted = bytes[start + 1] == 'U' || delimited ? 8 : bytes[start + 1] == 'u' ? 4 : 0;
        int first = start + (delimited ? 3 : 2);
        int digits = 0;
        while (digits < wanted && Character.digit(bytes[first + digits], 16) >= 0) digits++;
        if (delimited) return digits > 0 && bytes[first + digits] == '}' ? digits + 4 : 0;
        return wanted > 0 && digits == wanted ? digits + 2 : 0;
    }

    private static int universalValue(byte[] bytes, int start, int width) {
        int value = 0;
        for (int i = start + 2; i < start + width; i++) {
            if (bytes[i] != '{' && bytes[i] != '}') value = value * 16 + Character.digit(bytes[i], 16);
        }
        return value;
    }

    /** A name with each universal character name replaced by its character, so that both spellings are one name. */
    static String normalisedName(byte[] bytes, int start, int end) {
        var name = new StringBuilder();
        int position = start;
        while (position < end) {
            boolean universal = bytes[position] == '\\';
            int width = universal ? universalWidth(bytes, position) : sequenceWidth(bytes, position);
            if (universal) name.appendCodePoint(universalValue(bytes, position, width));
            else name.append(SourceText.decode(bytes, position, position + width));
            position += width;
        }
        return name.toString();
    }
}
