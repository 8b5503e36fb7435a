package kiln.numeric;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * A floating-point value as its bit pattern, with arithmetic that rounds to nearest even and makes GCC's NaNs.
 *
 * <p>{@code low} holds bits 0 to 63 and {@code high} the rest; bits beyond the format's width are cleared. Both
 * operands of an operation have the same format. {@link #equals} compares bits, not values.
 */
public record SoftFloat(FloatFormat format, long high, long low) {
    /** What {@link #compare} gives when an operand is a NaN. */
    public static final int UNORDERED = 2;

    public SoftFloat {
        if (format == FloatFormat.X87) {
            high &= 0xffff;
        } else if (format != FloatFormat.BINARY128) {
            high = 0;
            low &= -1L >>> -format.width();
        }
    }

    public static SoftFloat of(double value) {
        return new SoftFloat(FloatFormat.BINARY64, 0, Double.doubleToRawLongBits(value));
    }

    public static SoftFloat of(float value) {
        return new SoftFloat(FloatFormat.BINARY32, 0, Float.floatToRawIntBits(value));
    }

    public static SoftFloat zero(FloatFormat format) {
        return new SoftFloat(format, 0, 0);
    }

    public static SoftFloat infinity(FloatFormat format) {
        return Encoding.special(format, false, 0, 0);
    }

    /** The positive quiet NaN with no payload. */
    public static SoftFloat nan(FloatFormat format) {
        return Encoding.special(format, false, Long.MIN_VALUE, 0);
    }

    /** The NaN of {@code __builtin_nan} or {@code __builtin_nans}; the payload fills the fraction's low bits. */
    public static SoftFloat nan(FloatFormat format, BigInteger payload, boolean signalling) {
        BigInteger fraction = payload.shiftLeft(129 - format.precision());
        long high = Int128.high(fraction) & Long.MAX_VALUE;
        long low = fraction.longValue();
        if (!signalling) high |= Long.MIN_VALUE;
        else if ((high | low) == 0) high = 1L << 62;
        return Encoding.special(format, false, high, low);
    }

    /**
     * Reads a decimal or {@code 0x} literal that has no sign, separators or suffix.
     *
     * @throws NumberFormatException if it is malformed
     */
    public static SoftFloat parse(String digits, FloatFormat format) {
        return FloatParser.parse(digits, format);
    }

    public static SoftFloat fromInteger(BigInteger value, FloatFormat format) {
        return value.bitLength() < 64 ? fromLong(value.longValue(), format) : new Dyadic(value, 0).round(format);
    }

    public static SoftFloat fromLong(long value, FloatFormat format) {
        return Encoding.round(format, value < 0, 0, Math.abs(value), 0);
    }

    public SoftFloat add(SoftFloat other) {
        if (Extended.areNormal(this, other)) return Extended.add(high, low, other.high, other.low);
        return Arithmetic.add(this, other);
    }

    public SoftFloat subtract(SoftFloat other) {
        if (Extended.areNormal(this, other)) return Extended.add(high, low, other.high ^ Extended.SIGN, other.low);
        return Arithmetic.add(this, other.isNaN() ? other : other.negate());
    }

    public SoftFloat multiply(SoftFloat other) {
        if (Extended.areNormal(this, other)) return Extended.multiply(high, low, other.high, other.low);
        return Arithmetic.multiply(this, other);
    }

    public SoftFloat divide(SoftFloat other) {
        if (Extended.areNormal(this, other)) return Extended.divide(high, low, other.high, other.low);
        return Arithmetic.divide(this, other);
    }

    public SoftFloat negate() {
        long sign = 1L << (format.width() - 1);
        return format.width() > 64 ? new SoftFloat(format, high ^ sign, low) : new SoftFloat(format, 0, low ^ sign);
    }

    public SoftFloat abs() {
        return withSign(false);
    }

    public SoftFloat withSign(boolean negative) {
        return isNegative() == negative ? this : negate();
    }

    /** Rounds to another format. A NaN keeps its sign and the top of its payload, and becomes quiet. */
    public SoftFloat convert(FloatFormat target) {
        if (target == format) return this;
        if (!isFinite()) return Encoding.convertSpecial(this, target);
        return Encoding.round(
                target, isNegative(), Encoding.integerHigh(this), Encoding.integerLow(this), Encoding.scale(this));
    }

    public double toDouble() {
        return Double.longBitsToDouble(convert(FloatFormat.BINARY64).low);
    }

    public float toFloat() {
        return Float.intBitsToFloat((int) convert(FloatFormat.BINARY32).low);
    }

    /** The integer part of a finite value. */
    public BigInteger truncate() {
        if (!isFinite()) throw new ArithmeticException(this + " has no integer part");
        return Dyadic.of(this).truncate();
    }

    /** [conv.fpint] Whether the integer part fits an integer type of that many bits. */
    public boolean fitsInteger(int bits, boolean signed) {
        if (!isFinite()) return false;
        if (isZero()) return true;
        int exponent = exponent();
        if (!signed) return exponent < (isNegative() ? 0 : bits);
        if (exponent != bits - 1 || !isNegative()) return exponent < bits - 1;
        return truncate().bitLength() < bits;
    }

    /** The low 64 bits of the integer part of a finite value. */
    public long truncateToLong() {
        if (format == FloatFormat.BINARY128) return truncate().longValue();
        int scale = Encoding.scale(this);
        long integer = Encoding.integerLow(this);
        long magnitude = Math.abs(scale) >= 64 ? 0 : scale >= 0 ? integer << scale : integer >>> -scale;
        return isNegative() ? -magnitude : magnitude;
    }

    /** The floor of the base-two logarithm of the magnitude of a finite value other than zero. */
    public int exponent() {
        return Encoding.scale(this) + 127 - Int128.leadingZeros(Encoding.integerHigh(this), Encoding.integerLow(this));
    }

    /** Gives -1, 0 or 1, with the two zeros equal, or {@link #UNORDERED}. */
    public int compare(SoftFloat other) {
        if (isNaN() || other.isNaN()) return UNORDERED;
        boolean negative = isNegative();
        if (negative != other.isNegative()) return isZero() && other.isZero() ? 0 : negative ? -1 : 1;
        int order = Int128.compareUnsigned(high, low, other.high, other.low);
        return negative ? -order : order;
    }

    public boolean isLessThanOrEqualTo(SoftFloat other) {
        return compare(other) <= 0;
    }

    public boolean isNaN() {
        return !isFinite() && Encoding.hasFraction(this);
    }

    public boolean isSignalling() {
        return isNaN() && !equals(Encoding.convertSpecial(this, format));
    }

    public boolean isInfinite() {
        return !isFinite() && !Encoding.hasFraction(this);
    }

    public boolean isFinite() {
        return Encoding.exponentField(this) != format.specialField();
    }

    public boolean isZero() {
        return (Encoding.integerHigh(this) | Encoding.integerLow(this)) == 0 && isFinite();
    }

    public boolean isNormal() {
        return isFinite() && Encoding.exponentField(this) != 0;
    }

    /** The sign bit, which zeros and NaNs have too. */
    public boolean isNegative() {
        return ((format.width() > 64 ? high : low) >>> (format.width() - 1) & 1) != 0;
    }

    /** The exact value of a finite number. */
    public BigDecimal toBigDecimal() {
        return Dyadic.of(this).reduced().toBigDecimal();
    }

    /** The decimal with the fewest digits that reads back as this finite, positive value. */
    public BigDecimal toShortestDecimal() {
        return isZero() ? BigDecimal.ZERO : FloatPrinter.fewestDigits(this).stripTrailingZeros();
    }

    /** An exact literal without a suffix, like {@code -0x1.8p+3}; otherwise {@code inf} or {@code nan}. */
    public String toHexString() {
        return FloatPrinter.hexadecimal(this);
    }

    /** The shortest decimal that reads back as this value, laid out as {@code std::to_chars} lays it out. */
    @Override
    public String toString() {
        return FloatPrinter.shortest(this);
    }

    @Override
    public boolean equals(Object object) {
        return object instanceof SoftFloat other && format == other.format && high == other.high && low == other.low;
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(31 * high + low) + format.precision();
    }
}
