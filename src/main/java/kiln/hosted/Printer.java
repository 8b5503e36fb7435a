package kiln.hosted;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.VariadicArguments;
import kiln.machine.Problem;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.numeric.SoftFloat;
import kiln.syntax.Fundamental;

/** C 7.21.6.1: formatted output. Narrow text is held with one byte in each {@code char}. */
final class Printer {
    private static final String FLAGS = "-+ #0'I";
    private static final String LETTERS = "diouxXbBaAeEfFgGcspnmCS%";

    private final Call call;
    private final FormatArguments arguments;
    private final boolean isWide;
    private final StringBuilder text = new StringBuilder();
    private final List<Characters> stringsRead = new ArrayList<>(0);

    // What the current conversion asks for, once its asterisks have been read.
    private int width;
    private int precision;
    private boolean justifiesLeft;

    Printer(Call call, VariadicArguments arguments, boolean isWide) {
        this.call = call;
        this.arguments = new FormatArguments(call, arguments);
        this.isWide = isWide;
    }

    String print(String format) {
        int at = 0;
        for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', at)) {
            text.append(format, at, percent);
            Conversion conversion = Conversion.parse(format, percent, FLAGS);
            if (!conversion.isValid(LETTERS)) throw call.fault(Problem.FORMAT_INVALID, conversion, call.name());
            readAmounts(conversion);
            convert(conversion);
            at = percent + conversion.text().length();
        }
        return text.append(format, at, format.length()).toString();
    }

    /** Checks that no string that was printed lies in the array that receives the text. */
    void checkApartFrom(Characters target, long count) {
        for (Characters source : stringsRead) target.checkApart(count, source, 1);
    }

    private void readAmounts(Conversion conversion) {
        width = amount(conversion.width(), conversion);
        precision = amount(conversion.precision(), conversion);
        justifiesLeft = conversion.has('-') || (conversion.width() == Conversion.FROM_ARGUMENT && width < 0);
        width = conversion.width() == Conversion.ABSENT ? 0 : Math.abs(width);
        arguments.select(conversion);
    }

    private int amount(int written, Conversion conversion) {
        return written == Conversion.FROM_ARGUMENT ? (int) arguments.integer(conversion, BuiltinType.INT) : written;
    }

    private void convert(Conversion conversion) {
        switch (conversion.letter()) {
            case '%' -> text.append('%');
            case 'd', 'i' -> signed(conversion);
            case 'o', 'u', 'x', 'X', 'b', 'B' -> unsigned(conversion);
            case 'c', 'C' -> pad("", character(conversion), false);
            case 's', 'S' -> pad("", string(conversion), false);
            case 'm' -> pad("", Errno.describe(call.errno()), false);
            case 'p' -> {
                long address = arguments.address(conversion);
                pad("", address == 0 ? "(nil)" : "0x" + Long.toHexString(address), false);
            }
            case 'n' -> {
                Type type = conversion.integer(true);
                call.store(
                        arguments.pointerTo(conversion, type),
                        0,
                        Shapes.scalar(type),
                        text.codePointCount(0, text.length()));
            }
            default -> floating(conversion);
        }
    }

    private static String sign(boolean isNegative, Conversion conversion) {
        return isNegative ? "-" : conversion.has('+') ? "+" : conversion.has(' ') ? " " : "";
    }

    private void signed(Conversion conversion) {
        long value = arguments.integer(conversion, conversion.integer(true));
        pad(sign(value < 0, conversion), digits(Math.abs(value), 10), conversion.has('0') && precision < 0);
    }

    private void unsigned(Conversion conversion) {
        long value = arguments.integer(conversion, conversion.integer(false));
        char letter = conversion.letter();
        String digits = digits(value, letter == 'u' ? 10 : letter == 'o' ? 8 : letter == 'b' || letter == 'B' ? 2 : 16);
        if (letter == 'X') digits = digits.toUpperCase(Locale.ROOT);
        if (letter == 'o' && conversion.has('#') && !digits.startsWith("0")) digits = "0" + digits;
        boolean showsBase = conversion.has('#') && value != 0 && letter != 'o' && letter != 'u';
        pad(showsBase ? "0" + letter : "", digits, conversion.has('0') && precision < 0);
    }

    private String digits(long magnitude, int base) {
        String digits = magnitude == 0 && precision == 0 ? "" : Long.toUnsignedString(magnitude, base);
        return precision > digits.length() ? "0".repeat(precision - digits.length()) + digits : digits;
    }

    private void floating(Conversion conversion) {
        SoftFloat value = arguments.floating(
                conversion,
                BuiltinType.of(conversion.length().equals("L") ? Fundamental.LONG_DOUBLE : Fundamental.DOUBLE));
        String digits = FloatText.of(value, conversion.letter(), precision, conversion.has('#'));
        int prefix = digits.regionMatches(true, 0, "0x", 0, 2) ? 2 : 0;
        pad(
                sign(value.isNegative(), conversion) + digits.substring(0, prefix),
                digits.substring(prefix),
                conversion.has('0') && value.isFinite());
    }

    private String character(Conversion conversion) {
        int value = (int) arguments.integer(conversion, BuiltinType.INT);
        return recode(Character.toString(conversion.isWide() ? Characters.codePoint(value) : value & 0xFF), conversion);
    }

    private String string(Conversion conversion) {
        Type unit = BuiltinType.of(conversion.isWide() ? Fundamental.WCHAR : Fundamental.CHAR);
        var source = new Characters(call, arguments.pointerTo(conversion, unit), conversion.isWide());
        String value = source.read(precision < 0 ? Long.MAX_VALUE : precision);
        if (precision != 0) stringsRead.add(source);
        return recode(value, conversion);
    }

    private String recode(String value, Conversion conversion) {
        if (conversion.isWide() == isWide) return value;
        return isWide ? call.locale().decode(value) : call.locale().encode(value);
    }

    private void pad(String prefix, String body, boolean withZeros) {
        int padding = Math.max(width - prefix.length() - body.codePointCount(0, body.length()), 0);
        if (width < 0 || (long) text.length() + width >= Integer.MAX_VALUE) throw Errno.EOVERFLOW.error();
        if (justifiesLeft) text.append(prefix).append(body).repeat(' ', padding);
        else if (withZeros) text.append(prefix).repeat('0', padding).append(body);
        else text.repeat(' ', padding).append(prefix).append(body);
    }
}
