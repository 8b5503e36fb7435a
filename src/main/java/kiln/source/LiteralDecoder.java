package kiln.source;

import java.nio.charset.StandardCharsets;
import kiln.options.LanguageOptions;

/** [lex.ccon] Turns the characters and escape sequences between a literal's quotes into code units. */
final class LiteralDecoder {
    /** Larger than any code unit; longer digit sequences stop here rather than overflow. */
    private static final long TOO_LARGE = 1L << 40;

    private final Encoding encoding;
    private final LanguageOptions options;
    private final IntList units = new IntList();
    private String text = "";
    private int position;
    private int end;

    LiteralDecoder(Encoding encoding, LanguageOptions options) {
        this.encoding = encoding;
        this.options = options;
    }

    int[] units() {
        return units.toArray();
    }

    void addRaw(String spelling, int from, int to) {
        select(spelling, from, to);
        while (position < end) addSourceCharacter(next());
    }

    void addEscaped(String spelling, int from, int to) {
        select(spelling, from, to);
        while (position < end) {
            int character = next();
            if (character == '\\') addEscape();
            else addSourceCharacter(character);
        }
    }

    private void select(String spelling, int from, int to) {
        text = spelling;
        position = from;
        end = to;
    }

    private int next() {
        int character = text.codePointAt(position);
        position += Character.charCount(character);
        return character;
    }

    private void addEscape() {
        if (Literals.isDigit(text.charAt(position), 8)) {
            addNumeric(digits(8, 1, 3));
            return;
        }
        int escape = next();
        switch (escape) {
            case 'a' -> units.add(7);
            case 'b' -> units.add('\b');
            case 'e', 'E' -> units.add(27);
            case 'f' -> units.add('\f');
            case 'n' -> units.add('\n');
            case 'r' -> units.add('\r');
            case 't' -> units.add('\t');
            case 'v' -> units.add(11);
            case 'o' -> addNumeric(delimitedDigits(8));
            case 'x' -> addNumeric(atBrace() ? delimitedDigits(16) : digits(16, 1, Integer.MAX_VALUE));
            case 'u' -> addUniversal(atBrace() ? delimitedDigits(16) : digits(16, 4, 4));
            case 'U' -> addUniversal(digits(16, 8, 8));
            case 'N' -> addUniversal(namedCharacter());
            case '\\', '\'', '"', '?' -> units.add(escape);
            default -> {
                if (options.pedanticErrors()) throw new MalformedLiteral("unknown escape sequence");
                addSourceCharacter(escape);
            }
        }
    }

    private boolean atBrace() {
        return text.charAt(position) == '{';
    }

    private long digits(int radix, int fewest, int most) {
        long value = 0;
        int count = 0;
        while (count < most && position < end && Literals.isDigit(text.charAt(position), radix)) {
            value = Math.min(value * radix + Character.digit(next(), radix), TOO_LARGE);
            count++;
        }
        if (count < fewest) throw new MalformedLiteral("an escape sequence has too few digits");
        return value;
    }

    private long delimitedDigits(int radix) {
        int close = enterBraces();
        long value = digits(radix, 1, Integer.MAX_VALUE);
        if (position++ != close) throw new MalformedLiteral("invalid digit in a delimited escape sequence");
        return value;
    }

    private int namedCharacter() {
        int close = enterBraces();
        String name = text.substring(position, close);
        position = close + 1;
        try {
            int character = Character.codePointOf(name);
            if (name.equals(Character.getName(character))) return character;
            throw new MalformedLiteral("'" + name + "' is not the exact name of a character");
        } catch (IllegalArgumentException _) {
            throw new MalformedLiteral("no character is named '" + name + "'");
        }
    }

    /** Steps over an opening brace and returns the index of the closing one. */
    private int enterBraces() {
        int close = text.indexOf('}', position, end);
        if (!atBrace() || close < 0) throw new MalformedLiteral("a delimited escape sequence needs '{' and '}'");
        position++;
        return close;
    }

    /** GCC truncates an octal or hexadecimal escape that is too large, and only objects when pedantic. */
    private void addNumeric(long value) {
        long mask = (1L << encoding.unitBits()) - 1;
        if (value > mask && (options.pedanticErrors() || options.clangHost())) {
            throw new MalformedLiteral("escape sequence out of range");
        }
        units.add((int) (value & mask));
    }

    private void addUniversal(long value) {
        if (value > Character.MAX_CODE_POINT
                || (value >= Character.MIN_SURROGATE && value <= Character.MAX_SURROGATE)) {
            throw new MalformedLiteral("a universal character name does not name a character");
        }
        addCodePoint((int) value);
    }

    private void addSourceCharacter(int character) {
        if (!SourceText.isRawByte(character)) addCodePoint(character);
        else if (encoding.unitBits() == 8) units.add(character & 0xFF);
        else throw new MalformedLiteral("a wide literal holds bytes that are not UTF-8");
    }

    private void addCodePoint(int character) {
        if (character < 0x80 || encoding.unitBits() == 32) {
            units.add(character);
        } else if (encoding == Encoding.UTF16) {
            for (char unit : Character.toChars(character)) units.add(unit);
        } else {
            for (byte unit : Character.toString(character).getBytes(StandardCharsets.UTF_8)) units.add(unit & 0xFF);
        }
    }
}
