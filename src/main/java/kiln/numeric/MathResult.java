package kiln.numeric;

/**
 * What a mathematical function gives. After a fault the values are still those that C's Annex F prescribes.
 *
 * @param value the floating result; for sincos, the sine
 * @param stored what goes through the last floating pointer: modf's integer part, sincos's cosine
 * @param integer the integer result, or what goes through the int pointer
 */
public record MathResult(SoftFloat value, SoftFloat stored, long integer, MathFault fault) {
    public boolean isConstant() {
        return fault == MathFault.NONE;
    }

    static MathResult of(SoftFloat value) {
        return of(value, MathFault.NONE);
    }

    static MathResult of(SoftFloat value, MathFault fault) {
        return new MathResult(value, value, 0, fault);
    }

    static MathResult domainError(FloatFormat format) {
        return of(SoftFloat.nan(format), MathFault.DOMAIN);
    }

    static MathResult pole(FloatFormat format, boolean negative) {
        return of(SoftFloat.infinity(format).withSign(negative), MathFault.POLE);
    }

    /** Rounds as {@link Encoding#round} does. GCC accepts a subnormal only if full precision would give the same. */
    static MathResult rounding(FloatFormat format, boolean negative, long high, long low, int scale) {
        SoftFloat value = Encoding.round(format, negative, high, low, scale);
        if (!value.isFinite()) return of(value, MathFault.OVERFLOW);
        int exponent = scale + 127 - Int128.leadingZeros(high, low);
        if (exponent >= format.minimumExponent() || (high | low) == 0) return of(value);
        SoftFloat full = Encoding.round(format, negative, high, low, scale - exponent);
        boolean whole =
                !value.isZero() && Encoding.scaled(value, -exponent).value.equals(full);
        return of(value, whole ? MathFault.NONE : MathFault.UNDERFLOW);
    }

    MathResult withFault(MathFault other) {
        return new MathResult(value, stored, integer, other);
    }

    MathResult withInteger(long other) {
        return new MathResult(value, stored, other, fault);
    }

    MathResult withStored(SoftFloat other) {
        return new MathResult(value, other, integer, fault);
    }

    boolean agreesWith(MathResult other) {
        return value.equals(other.value) && fault == other.fault;
    }

    double toDoubleOrNaN() {
        return isConstant() ? value.toDouble() : Double.NaN;
    }
}
