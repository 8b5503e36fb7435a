package kiln.lower.intrinsic;

import kiln.ir.Intrinsic;
import kiln.machine.Machine;
import kiln.machine.Operator;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.numeric.FloatFormat;
import kiln.numeric.Int128;
import kiln.numeric.SoftFloat;
import kiln.syntax.Fundamental;

/** The intrinsics for the floating types that the JVM lacks, with the same checks as {@code Floats}. */
public final class SoftFloats {
    private SoftFloats() {}

    static int words(FloatFormat format) {
        return format.width() > 64 ? 2 : 1;
    }

    public static SoftFloat read(FloatFormat format, long[] words, int at) {
        return new SoftFloat(format, words(format) == 2 ? words[at + 1] : 0, words[at]);
    }

    public static void write(SoftFloat value, long[] words) {
        words[0] = value.low();
        words[1] = value.high();
    }

    public static Intrinsic.Pure binary(Operator operator, FloatFormat format) {
        return (machine, site) -> {
            long[] words = machine.words;
            write(apply(operator, read(format, words, 0), read(format, words, words(format)), machine, site), words);
        };
    }

    static SoftFloat apply(Operator operator, SoftFloat a, SoftFloat b, Machine machine, int site) {
        SoftFloat result = switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            default -> a.divide(b);
        };
        if (machine.isProgram()) return result;
        if (operator == Operator.DIVIDE && b.isZero()) throw Problem.DIVISION_BY_ZERO.at(site, a);
        if (result.isNaN() && !a.isNaN() && !b.isNaN()) throw Problem.FLOAT_INVALID.at(site, a, operator, b);
        if (result.isInfinite() && a.isFinite() && b.isFinite()) throw Problem.FLOAT_OVERFLOW.at(site, a, operator, b);
        return result;
    }

    public static Intrinsic.Pure negate(FloatFormat format) {
        return (machine, _) -> write(read(format, machine.words, 0).negate(), machine.words);
    }

    public static Intrinsic.Pure compare(Relation relation, FloatFormat format) {
        return (machine, _) -> {
            int order = read(format, machine.words, 0).compare(read(format, machine.words, words(format)));
            boolean holds = order == SoftFloat.UNORDERED ? relation == Relation.NOT_EQUAL : relation.holds(order);
            machine.words[0] = holds ? 1 : 0;
        };
    }

    /** A conversion from or to a floating type. */
    public static Intrinsic.Pure convert(Fundamental from, Fundamental to) {
        return (machine, site) -> {
            long[] words = machine.words;
            if (!from.isFloating()) {
                long high = from.size() > 8 ? words[1] : from.isSigned() ? words[0] >> 63 : 0;
                SoftFloat result = Int128.toFloat(high, words[0], from.isSigned(), to.format());
                if (!result.isFinite())
                    throw Problem.FLOAT_CONVERSION.at(site, Int128.toBigInteger(high, words[0], from.isSigned()));
                write(result, words);
                return;
            }
            SoftFloat value = read(from.format(), words, 0);
            if (to.isFloating()) {
                write(value.convert(to.format()), words);
            } else {
                if (!value.isFinite() || !value.fitsInteger(to.size() * 8, to.isSigned()))
                    throw Problem.FLOAT_CONVERSION.at(site, value);
                words[0] = value.truncateToLong();
                words[1] = Int128.truncateHigh(value);
            }
        };
    }
}
