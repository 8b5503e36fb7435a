package kiln.present;

import com.google.gson.JsonPrimitive;
import java.util.stream.Collectors;

/** Writes text as a quoted literal. A lone surrogate stands for the stray byte in its low eight bits. */
final class Quoting {
    private Quoting() {}

    static String cpp(String text, char quote) {
        return quote + escaped(text, quote) + quote;
    }

    /** JSON has no stray bytes, so each becomes the character of that number. */
    static String json(String text) {
        int[] characters = text.codePoints()
                .map(character -> isStray(character) ? character & 0xFF : character)
                .toArray();
        return new JsonPrimitive(new String(characters, 0, characters.length)).toString();
    }

    /** Without quotes, but safe to print. */
    static String bare(String text) {
        return text.codePoints()
                .mapToObj(character -> character == '\\' ? "\\" : escaped(character, '\\'))
                .collect(Collectors.joining());
    }

    /** A number as JSON spells it, of any size. */
    static boolean isJsonNumber(String text) {
        return text.matches("-?(0|[1-9][0-9]*+)(\\.[0-9]++)?([eE][-+]?[0-9]++)?");
    }

    private static String escaped(String text, char quote) {
        return text.codePoints()
                .mapToObj(character -> escaped(character, quote))
                .collect(Collectors.joining());
    }

    private static String escaped(int character, char quote) {
        if (character == quote || character == '\\') return "\\" + (char) character;
        int named = "\n\r\t".indexOf(character);
        if (named >= 0) return "\\" + "nrt".charAt(named);
        if (!isStray(character) && !Character.isISOControl(character)) return Character.toString(character);
        return "\\%03o".formatted(character & 0xFF);
    }

    private static boolean isStray(int character) {
        return Character.getType(character) == Character.SURROGATE;
    }
}
