package kiln.hosted;

import java.math.BigDecimal;
import kiln.numeric.FloatFormat;
import kiln.numeric.SoftFloat;
import org.jspecify.annotations.Nullable;

/** [charconv] The floating-point conversions that library/hosted/charconv.cpp passes on. */
final class CharacterConversions {
    // The values of std::chars_format.
    private static final int SCIENTIFIC = 1;
    private static final int FIXED = 2;
    private static final int HEXADECIMAL = 4;

    /** Without a precision, the general format is {@code %g}'s with the default one, but keeps all the digits. */
    private static final int GENERAL_DIGITS = 6;

    /** No value of any format has more significant digits. */
    private static final int MOST_DIGITS = 12_000;

    private CharacterConversions() {}

    static @Nullable Routine find(String name) {
        return switch (name) {
            case "__kiln_to_chars" -> CharacterConversions::write;
            case "__kiln_from_chars" -> CharacterConversions::read;
            default -> null;
        };
    }

    private static FloatFormat format(long size) {
        return size == Float.BYTES
                ? FloatFormat.BINARY32
                : size == Double.BYTES ? FloatFormat.BINARY64 : FloatFormat.X87;
    }

    private static int write(Call call) {
        SoftFloat value = call.loadFloating(call.pointer(3), format(call.integer(4)));
        // Beyond this, further digits are zeros that are dropped or that cannot fit.
        int precision = (int) Math.min(call.integer(5), Math.max(call.integer(1), MOST_DIGITS));
        String text = (value.isNegative() ? "-" : "") + text(value.abs(), (int) call.integer(2), precision);
        if (text.length() <= call.integer(1)) call.text(0).write(0, text);
        return text.length();
    }

    private static String text(SoftFloat value, int notation, int precision) {
        if (notation == 0 || !value.isFinite()) return value.toString();
        if (notation == HEXADECIMAL) {
            SoftFloat wide = value.format() == FloatFormat.X87 ? value : value.convert(FloatFormat.BINARY64);
            return FloatText.of(wide, 'a', precision, false).substring("0x".length());
        }
        if (precision >= 0)
            return FloatText.of(value, notation == SCIENTIFIC ? 'e' : notation == FIXED ? 'f' : 'g', precision, false);
        BigDecimal shortest = value.toShortestDecimal();
        int exponent = FloatText.exponent(shortest);
        boolean isFixed = notation == FIXED || (notation != SCIENTIFIC && exponent >= -4 && exponent < GENERAL_DIGITS);
        if (!isFixed) return FloatText.scientific(shortest, shortest.precision(), false, true);
        return shortest.scale() < 0 ? value.truncate().toString() : shortest.toPlainString();
    }

    private static long read(Call call) {
        int notation = (int) call.integer(2);
        Characters text = call.text(0);
        var source = Source.of(text);
        source.limitTo(call.integer(1));
        Numerals.Real number = Numerals.strictReal(
                source, format(call.integer(4)), notation == HEXADECIMAL ? 16 : 10, notation != FIXED);
        if (number.end() == 0) return 0;
        boolean lacksExponent =
                notation == SCIENTIFIC && !text.read(number.end()).matches(".*[eEnN].*");
        if (lacksExponent) return 0;
        if (number.isOutOfRange() && (number.value().isZero() || number.value().isInfinite())) return -number.end();
        call.storeFloating(call.pointer(3), number.value());
        return number.end();
    }
}
