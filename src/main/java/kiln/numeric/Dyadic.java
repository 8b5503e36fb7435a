package kiln.numeric;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The exact number {@code integer * 2^scale}. Its zero has no sign. */
record Dyadic(BigInteger integer, int scale) {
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

    /** The rounded quotient. */
    SoftFloat divide(Dyadic other, FloatFormat format) {
        int shift = Math.max(0, format.precision() + 3 + other.integer.bitLength() - integer.bitLength());
        BigInteger[] parts = integer.abs().shiftLeft(shift).divideAndRemainder(other.integer.abs());
        BigInteger quotient = parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0);
        return new Dyadic(quotient, scale - shift - other.scale)
                .round(format)
                .withSign(integer.signum() * other.integer.signum() < 0);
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
        BigInteger magnitude = integer.abs();
        int dropped = Math.max(0, magnitude.bitLength() - 128);
        BigInteger kept = magnitude.shiftRight(dropped);
        long sticky = dropped > 0 && magnitude.getLowestSetBit() < dropped ? 1 : 0;
        return Encoding.round(
                format, integer.signum() < 0, Int128.high(kept), kept.longValue() | sticky, scale + dropped);
    }

    BigDecimal toBigDecimal() {
        if (scale >= 0) return new BigDecimal(integer.shiftLeft(scale));
        return new BigDecimal(integer.multiply(BigInteger.valueOf(5).pow(-scale)), -scale);
    }
}
