package kiln.numeric;

import java.math.BigInteger;
import java.math.RoundingMode;

/** The mathematical functions whose true result can be computed outright. */
final class ExactFunctions {
    /** Scaling by more than this takes any number out of any format's range. */
    private static final int LARGEST_SCALING = 1 << 16;

    private ExactFunctions() {}

    static MathResult evaluate(MathFunction function, SoftFloat x, SoftFloat y, long integer) {
        int bits = function.shape() == MathShape.TO_INT ? Integer.SIZE : Long.SIZE;
        return switch (function) {
            case FLOOR -> MathResult.of(integral(x, RoundingMode.FLOOR));
            case CEIL -> MathResult.of(integral(x, RoundingMode.CEILING));
            case TRUNC -> MathResult.of(integral(x, RoundingMode.DOWN));
            case ROUND -> MathResult.of(integral(x, RoundingMode.HALF_UP));
            case ROUNDEVEN, RINT, NEARBYINT -> MathResult.of(integral(x, RoundingMode.HALF_EVEN));
            case IFLOOR, LFLOOR, LLFLOOR -> toInteger(integral(x, RoundingMode.FLOOR), bits);
            case ICEIL, LCEIL, LLCEIL -> toInteger(integral(x, RoundingMode.CEILING), bits);
            case IROUND, LROUND, LLROUND -> toInteger(integral(x, RoundingMode.HALF_UP), bits);
            case LRINT, LLRINT -> toInteger(integral(x, RoundingMode.HALF_EVEN), bits);
            case FABS -> MathResult.of(x.abs());
            case COPYSIGN -> MathResult.of(x.withSign(y.isNegative()));
            case FMIN -> extreme(x, y, -1);
            case FMAX -> extreme(x, y, 1);
            case FDIM -> positiveDifference(x, y);
            case FMOD -> remainder(x, y, false);
            case REMAINDER, DREM, REMQUO -> remainder(x, y, true);
            case NEXTAFTER, NEXTTOWARD -> next(x, y);
            case LDEXP, SCALBN, SCALBLN ->
                x.isFinite()
                        ? Encoding.scaled(x, Math.clamp(integer, -LARGEST_SCALING, LARGEST_SCALING))
                        : MathResult.of(x, MathFault.NOT_FINITE);
            case FREXP -> normalise(x, 1);
            case SIGNIFICAND -> normalise(x, 0);
            case LOGB -> floatingExponent(x);
            case ILOGB -> integerExponent(x);
            case MODF -> split(x);
            default -> throw new IllegalArgumentException(function + " is not exact");
        };
    }

    static MathResult multiplyAdd(SoftFloat x, SoftFloat y, SoftFloat z) {
        if (!x.isFinite() || !y.isFinite()) return ofNonFinite(x.multiply(y).add(z), x, y, z);
        if (!z.isFinite()) return MathResult.of(z, MathFault.NOT_FINITE);
        if (x.isZero() || y.isZero()) return MathResult.of(x.multiply(y).add(z));
        return Dyadic.of(x).multiply(Dyadic.of(y)).add(Dyadic.of(z)).toResult(x.format());
    }

    static SoftFloat integral(SoftFloat x, RoundingMode mode) {
        int dropped = -Encoding.scale(x);
        if (dropped <= 0 || !x.isFinite() || x.isZero()) return x;
        // No significand reaches bit 126, so dropping more bits than that changes nothing.
        dropped = Math.min(dropped, 127);
        long high = Encoding.integerHigh(x);
        long low = Encoding.integerLow(x);
        long restHigh = Int128.shiftLeftHigh(high, low, 128 - dropped);
        long restLow = Int128.shiftLeftLow(low, 128 - dropped);
        if ((restHigh | restLow) == 0) return x;
        low = Int128.shiftRightUnsignedLow(high, low, dropped);
        high = Int128.shiftRightUnsignedHigh(high, dropped);
        boolean away = switch (mode) {
            case FLOOR -> x.isNegative();
            case CEILING -> !x.isNegative();
            case HALF_UP -> restHigh < 0;
            case HALF_EVEN -> restHigh < 0 && (restHigh << 1 | restLow | (low & 1)) != 0;
            default -> false;
        };
        long step = away ? 1 : 0;
        return Encoding.round(x.format(), x.isNegative(), Int128.addHigh(high, low, 0, step), low + step, 0);
    }

    static boolean isInteger(SoftFloat x) {
        return x.isFinite() && integral(x, RoundingMode.DOWN).equals(x);
    }

    static boolean isOddInteger(SoftFloat x) {
        return isInteger(x) && (x.truncateToLong() & 1) != 0;
    }

    /** A result that came from an infinity or a NaN; making a new NaN is a domain error. */
    private static MathResult ofNonFinite(SoftFloat value, SoftFloat... operands) {
        boolean invalid = value.isNaN();
        for (SoftFloat operand : operands) invalid &= !operand.isNaN();
        return MathResult.of(value, invalid ? MathFault.DOMAIN : MathFault.NOT_FINITE);
    }

    private static MathResult toInteger(SoftFloat integral, int bits) {
        if (integral.fitsInteger(bits, true)) return MathResult.of(integral).withInteger(integral.truncateToLong());
        return MathResult.of(integral, MathFault.DOMAIN).withInteger(-1L << (bits - 1));
    }

    /** The operand that lies further in a direction; -0 lies below +0, and a NaN loses. */
    private static MathResult extreme(SoftFloat x, SoftFloat y, int direction) {
        int order = x.isZero() && y.isZero() ? Boolean.compare(y.isNegative(), x.isNegative()) : x.compare(y);
        SoftFloat value = y.isNaN() || order == direction ? x : y;
        return x.isFinite() && y.isFinite() ? MathResult.of(value) : ofNonFinite(value, x, y);
    }

    private static MathResult positiveDifference(SoftFloat x, SoftFloat y) {
        SoftFloat value = x.isLessThanOrEqualTo(y) ? SoftFloat.zero(x.format()) : x.subtract(y);
        if (!x.isFinite() || !y.isFinite()) return ofNonFinite(value, x, y);
        return MathResult.of(value, value.isFinite() ? MathFault.NONE : MathFault.OVERFLOW);
    }

    private static MathResult remainder(SoftFloat x, SoftFloat y, boolean nearest) {
        if (x.isNaN() || y.isNaN()) return ofNonFinite(x.add(y), x, y);
        if (x.isInfinite() || y.isZero()) return MathResult.domainError(x.format());
        if (y.isInfinite()) return ofNonFinite(x, x, y);
        int unit = Math.min(Encoding.scale(x), Encoding.scale(y));
        BigInteger divisor = Dyadic.of(y.abs()).inUnitsOf(unit);
        BigInteger[] parts = Dyadic.of(x.abs()).inUnitsOf(unit).divideAndRemainder(divisor);
        int quotient = parts[0].intValue();
        BigInteger rest = parts[1];
        int half = rest.shiftLeft(1).compareTo(divisor);
        if (nearest && (half > 0 || (half == 0 && (quotient & 1) != 0))) {
            quotient++;
            rest = rest.subtract(divisor);
        }
        SoftFloat value = new Dyadic(rest, unit).round(x.format());
        // GCC keeps 31 bits of the quotient.
        quotient &= Integer.MAX_VALUE;
        return MathResult.of(x.isNegative() ? value.negate() : value)
                .withInteger(x.isNegative() == y.isNegative() ? quotient : -quotient);
    }

    private static MathResult next(SoftFloat x, SoftFloat target) {
        FloatFormat format = x.format();
        if (x.isNaN() || target.isNaN()) return MathResult.of(SoftFloat.nan(format));
        int order = x.convert(FloatFormat.BINARY128).compare(target.convert(FloatFormat.BINARY128));
        if (order == 0) return MathResult.of(target.convert(format));
        boolean negative = x.isZero() ? order > 0 : x.isNegative();
        long step = (order > 0) == negative ? 1 : -1;
        long low = Encoding.integerLow(x) + step;
        long high = Int128.addHigh(Encoding.integerHigh(x), Encoding.integerLow(x), step >> 1, step);
        // The fraction carries into the exponent field, or borrows from it.
        int carried = (int) Int128.shiftRightUnsignedLow(high, low, format.precision() - 1);
        int field = Math.max(Encoding.exponentField(x), 1) - 1 + carried;
        SoftFloat value = Encoding.pack(format, negative, field, high, low);
        if (value.isNormal()) return MathResult.of(value);
        return MathResult.of(value, value.isFinite() ? MathFault.UNDERFLOW : MathFault.OVERFLOW);
    }

    /** Splits off a power of two, leaving a magnitude in {@code [1, 2) / 2^halvings}. */
    private static MathResult normalise(SoftFloat x, int halvings) {
        if (!x.isFinite() || x.isZero()) return MathResult.of(x);
        int exponent = x.exponent() + halvings;
        return Encoding.scaled(x, -exponent).withInteger(exponent);
    }

    private static MathResult floatingExponent(SoftFloat x) {
        if (x.isZero()) return MathResult.pole(x.format(), true);
        if (x.isFinite()) return MathResult.of(SoftFloat.fromLong(x.exponent(), x.format()));
        return MathResult.of(x.isNaN() ? x : x.abs());
    }

    private static MathResult integerExponent(SoftFloat x) {
        if (x.isFinite() && !x.isZero()) return MathResult.of(x).withInteger(x.exponent());
        return MathResult.of(x, MathFault.DOMAIN).withInteger(x.isInfinite() ? Integer.MAX_VALUE : Integer.MIN_VALUE);
    }

    private static MathResult split(SoftFloat x) {
        SoftFloat whole = integral(x, RoundingMode.DOWN);
        SoftFloat fraction = x.isInfinite() ? SoftFloat.zero(x.format()) : x.subtract(whole);
        return MathResult.of(fraction.withSign(x.isNegative())).withStored(whole);
    }
}
