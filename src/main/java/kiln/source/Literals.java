package kiln.source;

import java.util.List;
import kiln.options.LanguageOptions;

/** [lex.literal] Takes the spellings of literals apart; malformed ones throw {@link MalformedLiteral}. */
public final class Literals {
    private Literals() {}

    public static CharacterLiteral character(String spelling, LanguageOptions options) {
        Encoding encoding = Encoding.of(spelling);
        int close = spelling.lastIndexOf('\'');
        var decoder = new LiteralDecoder(encoding, options);
        decoder.addEscaped(spelling, spelling.indexOf('\'') + 1, close);
        int[] units = decoder.units();
        if (units.length == 0) throw new MalformedLiteral("empty character literal");
        if (units.length > 1 && encoding != Encoding.ORDINARY && encoding != Encoding.WIDE) {
            throw new MalformedLiteral("character literal " + spelling + " does not fit in one code unit");
        }
        return new CharacterLiteral(encoding, units, spelling.substring(close + 1));
    }

    /** [lex.string] Concatenates adjacent string literals. */
    public static StringLiteral strings(List<String> spellings, LanguageOptions options) {
        Encoding encoding = Encoding.ORDINARY;
        String suffix = "";
        for (String spelling : spellings) {
            Encoding own = Encoding.of(spelling);
            if (own != Encoding.ORDINARY) {
                if (encoding != Encoding.ORDINARY && encoding != own) {
                    throw new MalformedLiteral("adjacent string literals have different encoding prefixes");
                }
                encoding = own;
            }
            String ownSuffix = spelling.substring(spelling.lastIndexOf('"') + 1);
            if (!ownSuffix.isEmpty()) {
                if (!suffix.isEmpty() && !suffix.equals(ownSuffix)) {
                    throw new MalformedLiteral("adjacent string literals have different suffixes");
                }
                suffix = ownSuffix;
            }
        }
        var decoder = new LiteralDecoder(encoding, options);
        for (String spelling : spellings) {
            int open = spelling.indexOf('"');
            int close = spelling.lastIndexOf('"');
            if (open > 0 && spelling.charAt(open - 1) == 'R') {
                int delimiterWidth = spelling.indexOf('(') - open;
                decoder.addRaw(spelling, open + delimiterWidth + 1, close - delimiterWidth);
            } else {
                decoder.addEscaped(spelling, open + 1, close);
            }
        }
        return new StringLiteral(encoding, decoder.units(), suffix);
    }

    public static NumberLiteral number(String spelling) {
        int radix = prefixRadix(spelling);
        int start = radix == 10 ? 0 : 2;
        int digitRadix = radix == 16 ? 16 : 10;
        int end = skipDigits(spelling, start, digitRadix);
        boolean hasPoint = radix != 2 && charAt(spelling, end) == '.';
        if (hasPoint) end = skipDigits(spelling, end + 1, digitRadix);
        if (end == start + (hasPoint ? 1 : 0)) throw new MalformedLiteral("number " + spelling + " has no digits");
        boolean hasExponent = radix != 2 && Character.toLowerCase(charAt(spelling, end)) == (radix == 16 ? 'p' : 'e');
        if (hasExponent) {
            end = skipExponent(spelling, end + 1);
        } else if (hasPoint && radix == 16) {
            throw new MalformedLiteral("hexadecimal floating literal " + spelling + " needs an exponent");
        }
        String suffix = checkedSuffix(spelling, end);
        if (hasPoint || hasExponent) {
            return new NumberLiteral(true, radix, spelling.substring(0, end).replace("'", ""), suffix);
        }
        return integer(spelling.substring(start, end).replace("'", ""), radix, suffix);
    }

    private static NumberLiteral integer(String digits, int prefixRadix, String suffix) {
        int radix = prefixRadix == 10 && digits.length() > 1 && digits.charAt(0) == '0' ? 8 : prefixRadix;
        for (int i = 0; radix < 10 && i < digits.length(); i++) {
            if (digits.charAt(i) - '0' >= radix) {
                String base = radix == 8 ? "an octal" : "a binary";
                throw new MalformedLiteral("invalid digit '" + digits.charAt(i) + "' in " + base + " literal");
            }
        }
        return new NumberLiteral(false, radix, digits, suffix);
    }

    private static int prefixRadix(String spelling) {
        if (spelling.charAt(0) != '0') return 10;
        return switch (charAt(spelling, 1)) {
            case 'x', 'X' -> 16;
            case 'b', 'B' -> 2;
            default -> 10;
        };
    }

    private static int skipExponent(String spelling, int start) {
        int first = charAt(spelling, start) == '+' || charAt(spelling, start) == '-' ? start + 1 : start;
        int end = skipDigits(spelling, first, 10);
        if (end == first) throw new MalformedLiteral("the exponent of " + spelling + " has no digits");
        return end;
    }

    /** Skips digits, and the separators that stand between two of them. */
    private static int skipDigits(String spelling, int start, int radix) {
        int end = start;
        while (isDigit(charAt(spelling, end), radix)
                || (end > start && charAt(spelling, end) == '\'' && isDigit(charAt(spelling, end + 1), radix))) {
            end++;
        }
        return end;
    }

    private static String checkedSuffix(String spelling, int start) {
        for (int i = start; i < spelling.length(); i++) {
            if (".'+-".indexOf(spelling.charAt(i)) >= 0) {
                throw new MalformedLiteral("invalid suffix \"" + spelling.substring(start) + "\" on a number");
            }
        }
        return spelling.substring(start);
    }

    static boolean isDigit(char character, int radix) {
        return character < 0x80 && Character.digit(character, radix) >= 0;
    }

    private static char charAt(String text, int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }
}
