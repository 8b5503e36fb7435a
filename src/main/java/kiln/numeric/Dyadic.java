package kiln.numeric;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The exact number {@code integer * 2^scale}. Its zero has no sign. */
record Dyadic(BigInteger integer, int scale) {
    /** More bits than rounding looks at in any format. */
    private static final int ROUNDING_BITS = 120;

    /** A number that rounds as {@code integer * 10^exponent} does. */
    static Dyadic ofDecimal(BigInteger integer, int exponent) {
        Dyadic digits = new Dyadic(integer, exponent);
        Dyadic power = new Dyadic(BigInteger.valueOf(5).pow(Math.abs(exponent)), 0);
        return exponent >= 0 ? digits.multiply(power) : digits.divide(power);
    }

    static Dyadic of(SoftFloat finite) {
        BigInteger magnitude = Int128.toBigInteger(Encoding.integerHigh(finite), Encoding.integerLow(finite), false);
        return new Dyadic(finite.isNegative() ? magnitude.negate() : magnitude, Encoding.scale(finite));
    }

    Dyadic add(Dyadic other) {
        int common = Math.min(scale, other.scale);
        return new Dyadic(inUnitsOf(common).add(other.inUnitsOf(common)), common);
    }

    Dyadic multiply(Dyadic other) {
        return new Dyadic(integer.multiply(other.integer), scale + other.scale);
    }

    /** Not the exact quotient, but a number that rounds as it does in every format. */
    Dyadic divide(Dyadic other) {
        int shift = Math.max(0, ROUNDING_BITS + other.integer.bitLength() - integer.bitLength());
        BigInteger[] parts = integer.abs().shiftLeft(shift).divideAndRemainder(other.integer.abs());
        BigInteger quotient = parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0);
        boolean negative = integer.signum() != other.integer.signum();
        return new Dyadic(negative ? quotient.negate() : quotient, scale - shift - other.scale);
    }

    /** A number that rounds as the square root does. */
    Dyadic squareRoot() {
        int half = Math.floorDiv(scale, 2) - ROUNDING_BITS;
        BigInteger[] parts = inUnitsOf(2 * half).sqrtAndRemainder();
        return new Dyadic(parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0), half);
    }

    /** The same number with an odd integer, unless it is zero. */
    Dyadic reduced() {
        int zeros = Math.max(integer.getLowestSetBit(), 0);
        return new Dyadic(integer.shiftRight(zeros), scale + zeros);
    }

    /** The integer that multiplies {@code 2^unit}, rounded down. */
    BigInteger inUnitsOf(int unit) {
        return integer.shiftLeft(scale - unit);
    }

    BigInteger truncate() {
        BigInteger magnitude = integer.abs().shiftLeft(scale);
        return integer.signum() < 0 ? magnitude.negate() : magnitude;
    }

    SoftFloat round(FloatFormat format) {
        return toResult(format).value();
    }

    MathResult toResult(FloatFormat format) {
        BigInteger magnitude = integer.abs();
        int dropped = Math.max(0, magnitude.bitLength() - 128);
        BigInteger kept = magnitude.shiftRight(dropped);
        long sticky = dropped > 0 && magnitude.getLowestSetBit() < dropped ? 1 : 0;
        return MathResult.rounding(
                format, integer.signum() < 0, Int128.high(kept), kept.longValue() | sticky, scale + dropped);
    }

    BigDecimal toBigDecimal() {
        if (scale >= 0) return new BigDecimal(integer.shiftLeft(scale));
        return new BigDecimal(integer.multiply(BigInteger.valueOf(5).pow(-scale)), -scale);
    }
}
