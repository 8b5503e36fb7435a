package kiln.hosted;

import java.util.function.IntPredicate;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.VariadicArguments;
import kiln.machine.Problem;
import kiln.machine.Scalar;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.syntax.Fundamental;

/** C 7.21.6.2: formatted input. */
final class Scanner {
    private static final String FLAGS = "*m'";
    private static final String LETTERS = "diouxXaAeEfFgGcs[pnCS%";

    private final Call call;
    private final FormatArguments arguments;
    private final Source source;
    private final boolean isWide;
    private int assigned;
    private boolean lacksInput;

    Scanner(Call call, VariadicArguments arguments, Source source, boolean isWide) {
        this.call = call;
        this.arguments = new FormatArguments(call, arguments);
        this.source = source;
        this.isWide = isWide;
    }

    /** The number of values assigned, or {@code EOF} if the input ended before the first. */
    int scan(String format) {
        int at = 0;
        boolean matches = true;
        while (matches && at < format.length()) {
            char expected = format.charAt(at);
            if (expected == '%') {
                Conversion conversion = Conversion.parse(format, at, FLAGS);
                at += conversion.text().length();
                int end = conversion.letter() == '['
                        ? format.indexOf(']', at + (format.startsWith("^", at) ? 2 : 1))
                        : at;
                if (end < 0 || !conversion.isValid(LETTERS) || conversion.precision() != Conversion.ABSENT)
                    throw call.fault(Problem.FORMAT_INVALID, conversion, call.name());
                matches = convert(conversion, format.substring(at, end));
                if (conversion.letter() == '[') at = end + 1;
            } else {
                if (Ascii.isSpace(expected)) source.skipSpace();
                else matches = match(expected);
                at++;
            }
        }
        return lacksInput && assigned == 0 ? Source.END : assigned;
    }

    private boolean hasInput() {
        lacksInput = source.peek() == Source.END;
        return !lacksInput;
    }

    private boolean match(char expected) {
        if (!hasInput() || source.peek() != expected) return false;
        source.next();
        return true;
    }

    private boolean convert(Conversion conversion, String set) {
        char letter = Character.toLowerCase(conversion.letter());
        arguments.select(conversion);
        if (letter == 'n') return store(conversion, source.consumed());
        if (letter != 'c' && letter != '[') source.skipSpace();
        if (letter == '%') return match('%');
        if (!hasInput()) return false;
        source.limitTo(letter == 'c' && conversion.width() < 0 ? 1 : conversion.width());
        boolean matches = switch (letter) {
            case 'c' -> text(conversion, _ -> true, false);
            case 's' -> text(conversion, character -> !Ascii.isSpace(character), true);
            case '[' -> text(conversion, character -> isInSet(character, set), true);
            case 'd', 'u' -> integer(conversion, 10);
            case 'i' -> integer(conversion, 0);
            case 'o' -> integer(conversion, 8);
            case 'x', 'p' -> integer(conversion, 16);
            default -> floating(conversion);
        };
        source.limitTo(-1);
        if (matches && !conversion.has('*')) assigned++;
        return matches;
    }

    private static boolean isInSet(int character, String set) {
        boolean isComplement = set.startsWith("^");
        for (int at = isComplement ? 1 : 0; at < set.length(); at++) {
            char first = set.charAt(at);
            if (at + 2 < set.length() && set.charAt(at + 1) == '-' && first <= set.charAt(at + 2)) at += 2;
            if (character >= first && character <= set.charAt(at)) return !isComplement;
        }
        return isComplement;
    }

    private boolean text(Conversion conversion, IntPredicate belongs, boolean terminates) {
        var read = new StringBuilder();
        while (source.peek() != Source.END && belongs.test(source.peek()))
            read.appendCodePoint(Characters.codePoint(source.next()));
        if (read.isEmpty() || conversion.has('*')) return !read.isEmpty();
        boolean storesWide = conversion.isWide();
        String value = storesWide == isWide
                ? read.toString()
                : storesWide
                        ? call.locale().decode(read.toString())
                        : call.locale().encode(read.toString());
        Type unit = BuiltinType.of(storesWide ? Fundamental.WCHAR : Fundamental.CHAR);
        if (conversion.has('m')) {
            call.storePointer(
                    arguments.pointerTo(conversion, unit.pointer()), 0, Characters.allocate(call, value, storesWide));
        } else {
            new Characters(call, arguments.pointerTo(conversion, unit), storesWide)
                    .write(0, terminates ? value + '\0' : value);
        }
        return true;
    }

    private static boolean isSigned(Conversion conversion) {
        return "din".indexOf(conversion.letter()) >= 0;
    }

    private boolean integer(Conversion conversion, int base) {
        Numerals.Whole number = Numerals.whole(source, base, isSigned(conversion));
        if (number.end() == 0) return false;
        Type type = conversion.integer(true);
        boolean fits = !number.isOutOfRange()
                && (!isSigned(conversion) || Shapes.scalar(type).wrap(number.value()) == number.value());
        if (!fits && !conversion.has('*'))
            throw call.fault(Problem.NUMBER_OUT_OF_RANGE, call.name(), conversion.integer(isSigned(conversion)));
        return store(conversion, number.value());
    }

    private boolean store(Conversion conversion, long value) {
        if (conversion.has('*')) return true;
        Type type = conversion.letter() == 'p' ? BuiltinType.VOID.pointer() : conversion.integer(isSigned(conversion));
        call.store(
                arguments.pointerTo(conversion, type), 0, type.isPointer() ? Scalar.U64 : Shapes.scalar(type), value);
        return true;
    }

    private boolean floating(Conversion conversion) {
        Fundamental kind = conversion.length().isEmpty()
                ? Fundamental.FLOAT
                : conversion.length().equals("l") ? Fundamental.DOUBLE : Fundamental.LONG_DOUBLE;
        Numerals.Real number = Numerals.real(source, kind.format(), false);
        if (number.end() > 0 && !conversion.has('*'))
            call.storeFloating(arguments.pointerTo(conversion, BuiltinType.of(kind)), number.value());
        return number.end() > 0;
    }
}
