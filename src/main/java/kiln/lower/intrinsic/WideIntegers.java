package kiln.lower.intrinsic;

import java.math.BigInteger;
import kiln.ir.Intrinsic;
import kiln.ir.WideInteger;
import kiln.machine.Integers;
import kiln.machine.Operator;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.entity.EnumEntity;
import kiln.numeric.Int128;

/** The intrinsics for {@code __int128}, whose values are a low word and then a high one. */
public final class WideIntegers {
    private static final int WIDTH = 128;

    private WideIntegers() {}

    /** The count of a shift is one word. */
    public static Intrinsic.Pure binary(Operator operator, boolean signed) {
        return new WideInteger.Binary(operator, signed, (machine, site) -> {
            long[] words = machine.words;
            if (signed && overflows(operator, words[1], words[0], words[3], words[2])) {
                throw Problem.OVERFLOW.at(site, value(words, 0, true), operator, value(words, 2, true), WIDTH);
            }
            switch (operator) {
                case DIVIDE, REMAINDER -> divide(operator, signed, words, site);
                case SHIFT_LEFT, SHIFT_LEFT_STRICT, SHIFT_RIGHT -> shift(operator, signed, words, site);
                case ADD -> set(words, Int128.addHigh(words[1], words[0], words[3], words[2]), words[0] + words[2]);
                case SUBTRACT ->
                    set(words, Int128.subtractHigh(words[1], words[0], words[3], words[2]), words[0] - words[2]);
                case MULTIPLY ->
                    set(words, Int128.multiplyHigh(words[1], words[0], words[3], words[2]), words[0] * words[2]);
                case AND -> set(words, words[1] & words[3], words[0] & words[2]);
                case OR -> set(words, words[1] | words[3], words[0] | words[2]);
                case XOR -> set(words, words[1] ^ words[3], words[0] ^ words[2]);
            }
        });
    }

    private static boolean overflows(Operator operator, long high, long low, long otherHigh, long otherLow) {
        return switch (operator) {
            case ADD -> Int128.addOverflows(high, low, otherHigh, otherLow);
            case SUBTRACT -> Int128.subtractOverflows(high, low, otherHigh, otherLow);
            case MULTIPLY -> Int128.multiplyOverflows(high, low, otherHigh, otherLow);
            case DIVIDE, REMAINDER -> Int128.divideOverflows(high, low, otherHigh, otherLow);
            default -> false;
        };
    }

    private static void divide(Operator operator, boolean signed, long[] words, int site) {
        long low = words[0];
        long high = words[1];
        long byLow = words[2];
        long byHigh = words[3];
        if ((byLow | byHigh) == 0) throw Problem.DIVISION_BY_ZERO.at(site, value(words, 0, signed));
        if (operator == Operator.DIVIDE && signed) {
            set(words, Int128.divideHigh(high, low, byHigh, byLow), Int128.divideLow(high, low, byHigh, byLow));
        } else if (operator == Operator.DIVIDE) {
            set(
                    words,
                    Int128.divideUnsignedHigh(high, low, byHigh, byLow),
                    Int128.divideUnsignedLow(high, low, byHigh, byLow));
        } else if (signed) {
            set(words, Int128.remainderHigh(high, low, byHigh, byLow), Int128.remainderLow(high, low, byHigh, byLow));
        } else {
            set(
                    words,
                    Int128.remainderUnsignedHigh(high, low, byHigh, byLow),
                    Int128.remainderUnsignedLow(high, low, byHigh, byLow));
        }
    }

    private static void shift(Operator operator, boolean signed, long[] words, int site) {
        long low = words[0];
        long high = words[1];
        int count = Integers.shiftCount(words[2], WIDTH, site);
        if (operator == Operator.SHIFT_LEFT_STRICT) {
            if (high < 0) throw Problem.SHIFT_OF_NEGATIVE.at(site, value(words, 0, true));
            if (Int128.leadingZeros(high, low) < count)
                throw Problem.SHIFT_OVERFLOW.at(site, value(words, 0, true), count);
        }
        if (operator != Operator.SHIFT_RIGHT)
            set(words, Int128.shiftLeftHigh(high, low, count), Int128.shiftLeftLow(low, count));
        else if (signed) set(words, Int128.shiftRightHigh(high, count), Int128.shiftRightLow(high, low, count));
        else set(words, Int128.shiftRightUnsignedHigh(high, count), Int128.shiftRightUnsignedLow(high, low, count));
    }

    public static Intrinsic.Pure compare(Relation relation, boolean signed) {
        return new WideInteger.Compare(relation, signed, (machine, _) -> {
            long[] words = machine.words;
            int order = signed
                    ? Int128.compare(words[1], words[0], words[3], words[2])
                    : Int128.compareUnsigned(words[1], words[0], words[3], words[2]);
            words[0] = relation.holds(order) ? 1 : 0;
        });
    }

    public static Intrinsic.Pure convert(Scalar from, Scalar to) {
        return new WideInteger.Convert(from, to, (machine, _) -> {
            long[] words = machine.words;
            if (from != Scalar.WIDE) words[1] = from.isSigned() ? words[0] >> 63 : 0;
            words[0] = to.wrap(words[0]);
        });
    }

    public static Intrinsic.Pure saturate() {
        return (machine, _) -> {
            if (machine.words[1] != machine.words[0] >> 63) machine.words[0] = Long.MAX_VALUE;
        };
    }

    public static Intrinsic.Pure truncate(int width, boolean signed) {
        return (machine, site) -> {
            machine.words[2] = (long) WIDTH - width;
            shift(Operator.SHIFT_LEFT, signed, machine.words, site);
            shift(Operator.SHIFT_RIGHT, signed, machine.words, site);
        };
    }

    /** [expr.static.cast] An enumeration with no fixed type has only the values that its enumerators' bits span. */
    public static Intrinsic.Pure checkEnumeration(EnumEntity enumeration) {
        return (machine, site) -> {
            BigInteger value = value(machine.words, 0, true);
            if (enumeration.isDefined()
                    && (value.compareTo(enumeration.minimum()) < 0 || value.compareTo(enumeration.maximum()) > 0)) {
                throw Problem.ENUM_RANGE.at(site, value, enumeration.minimum(), enumeration.maximum(), enumeration);
            }
        };
    }

    public static BigInteger value(long[] words, int at, boolean signed) {
        return Int128.toBigInteger(words[at + 1], words[at], signed);
    }

    private static void set(long[] words, long high, long low) {
        words[0] = low;
        words[1] = high;
    }
}
