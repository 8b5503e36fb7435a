package kiln.numeric;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A real number known to lie within {@code (±(high, low) ± error) * 2^scale}. The 128-bit centre has its top bit set,
 * except in an exact zero. Every operation adds its own error, so a result says how far it can be trusted.
 */
record Ball(boolean negative, long high, long low, int scale, double error) {
    /** A power of two so far outside every format's range that it can stand for infinity. */
    static final int BEYOND_RANGE = 1 << 20;

    static final Ball ZERO = new Ball(false, 0, 0, -8 * BEYOND_RANGE, 0);
    static final Ball ONE = new Ball(false, Long.MIN_VALUE, 0, -127, 0);
    static final Ball TWO = ONE.shift(1);
    static final Ball UNKNOWN = new Ball(false, Long.MIN_VALUE, 0, -127, Double.POSITIVE_INFINITY);

    /** The product of two centres drops less than this many units. */
    private static final int PRODUCT_ERROR = 3;

    static Ball of(boolean negative, long high, long low, int scale, double error) {
        if (high < 0) return new Ball(negative, high, low, scale, error);
        int zeros = Int128.leadingZeros(high, low);
        if (zeros == 128) return error == 0 ? ZERO : of(false, 0, 1, scale, error + 1);
        return new Ball(
                negative,
                Int128.shiftLeftHigh(high, low, zeros),
                Int128.shiftLeftLow(low, zeros),
                scale - zeros,
                error * powerOfTwo(zeros));
    }

    static Ball of(SoftFloat value) {
        if (!value.isFinite()) return ONE.shift(BEYOND_RANGE).negateIf(value.isNegative());
        return of(
                value.isNegative(), Encoding.integerHigh(value), Encoding.integerLow(value), Encoding.scale(value), 0);
    }

    /** The top 128 bits of a number, with an error in their units. */
    static Ball of(Dyadic value, double error) {
        BigInteger magnitude = value.integer().abs();
        int dropped = magnitude.bitLength() - 128;
        BigInteger kept = magnitude.shiftRight(dropped);
        return of(value.integer().signum() < 0, Int128.high(kept), kept.longValue(), value.scale() + dropped, error);
    }

    static Ball of(long value) {
        return of(value < 0, 0, Math.abs(value), 0, 0);
    }

    static Ball ofDouble(double value) {
        return of(SoftFloat.of(value));
    }

    /** Two to a power that fits a normal double. */
    static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((exponent + 1023L) << 52);
    }

    /** The high half of the top 128 bits of a product, short by less than {@link #PRODUCT_ERROR}. */
    static long productHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        long middle = leftHigh * rightHigh;
        long first = Math.unsignedMultiplyHigh(leftHigh, rightLow);
        long high = Int128.addHigh(Math.unsignedMultiplyHigh(leftHigh, rightHigh), middle, 0, first);
        return Int128.addHigh(high, middle + first, 0, Math.unsignedMultiplyHigh(leftLow, rightHigh));
    }

    static long productLow(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh * rightHigh
                + Math.unsignedMultiplyHigh(leftHigh, rightLow)
                + Math.unsignedMultiplyHigh(leftLow, rightHigh);
    }

    boolean isZero() {
        return high == 0;
    }

    /** Whether even the leading bits are unknown. */
    boolean isVague() {
        return Double.isNaN(error) || error > 0x1p120;
    }

    /** The centre's magnitude is below {@code 2^(exponent + 1)}. */
    int exponent() {
        return scale + 127;
    }

    /** The centre, roughly. */
    double toDouble() {
        return Math.scalb(negative ? -fraction() : fraction(), scale + 128);
    }

    Dyadic centre() {
        BigInteger magnitude = Int128.toBigInteger(high, low, false);
        return new Dyadic(negative ? magnitude.negate() : magnitude, scale);
    }

    Ball negateIf(boolean condition) {
        return condition && !isZero() ? new Ball(!negative, high, low, scale, error) : this;
    }

    Ball abs() {
        return negateIf(negative);
    }

    Ball shift(int power) {
        return new Ball(negative, high, low, scale + power, error);
    }

    /** Allows for a neglected term no larger than {@code 2^exponent}. */
    Ball widen(int exponent) {
        return new Ball(negative, high, low, scale, error + Math.scalb(1.0, Math.max(exponent - scale, 0)));
    }

    Ball add(Ball other) {
        if (other.isZero()) return this;
        if (isZero()) return other;
        return scale >= other.scale ? addFiner(other) : other.addFiner(this);
    }

    Ball subtract(Ball other) {
        return add(other.negateIf(true));
    }

    Ball multiply(Ball other) {
        if (isZero() || other.isZero()) return ZERO;
        double spread = error * other.fraction() + other.error * (fraction() + error * 0x1p-128);
        return of(
                negative != other.negative,
                productHigh(high, low, other.high, other.low),
                productLow(high, low, other.high, other.low),
                scale + other.scale + 128,
                spread + ((low | other.low) == 0 ? 0 : PRODUCT_ERROR));
    }

    Ball square() {
        return multiply(this);
    }

    Ball divide(Ball other) {
        if (other.isZero() || other.isVague()) return UNKNOWN;
        Ball guess = ofDouble(1 / other.fraction()).shift(-other.scale - 128).negateIf(other.negative);
        Ball miss = ONE.subtract(other.multiply(guess));
        return multiply(guess).correct(miss.add(miss.square()));
    }

    Ball squareRoot() {
        if (isZero()) return ZERO;
        if (isVague()) return UNKNOWN;
        int power = Math.floorDiv(exponent(), 2);
        Ball guess = ofDouble(1 / Math.sqrt(shift(-2 * power).toDouble())).shift(-power);
        Ball root = multiply(guess);
        Ball half = ONE.subtract(root.multiply(guess)).shift(-1);
        Ball second = half.square();
        return root.correct(half.add(second.add(second.shift(-1))));
    }

    Ball cubeRoot() {
        int power = Math.floorDiv(exponent(), 3);
        Ball guess = ofDouble(1 / Math.cbrt(shift(-3 * power).toDouble())).shift(-power);
        Ball root = multiply(guess.square());
        Ball third = ONE.subtract(root.multiply(guess)).divide(of(3));
        return root.correct(third.shift(1).add(third.square().multiply(of(5))));
    }

    /** The result that every number in the ball rounds to, if there is just one. */
    @Nullable
    MathResult round(FloatFormat format) {
        if (error == 0) return MathResult.rounding(format, negative, high, low, scale);
        if (isVague() || error > 0x1p62) return null;
        // Halving leaves room for the carry; the margin covers the rounding of the error itself.
        long radius = (long) (error * 0.51) + 2;
        MathResult lower = roundOffset(format, -radius);
        if (!lower.agreesWith(roundOffset(format, radius))) return null;
        // An exact subnormal may lie between two numbers that underflow.
        return lower.isConstant() || lower.agreesWith(roundOffset(format, 0)) ? lower : null;
    }

    private MathResult roundOffset(FloatFormat format, long offset) {
        long halfLow = Int128.shiftRightUnsignedLow(high, low, 1);
        long top = Int128.addHigh(high >>> 1, halfLow, offset >> 63, offset);
        return MathResult.rounding(format, negative, top, halfLow + offset, scale + 1);
    }

    /** Refines a guess good to 50 bits, given two terms of its relative error; the third is far below a unit. */
    private Ball correct(Ball relative) {
        return isZero() || relative.isZero() ? this : add(multiply(relative)).widen(scale);
    }

    /** The centre over {@code 2^128}. */
    private double fraction() {
        return (high >>> 11) * 0x1p-53;
    }

    private Ball addFiner(Ball other) {
        int distance = scale - other.scale;
        long otherHigh = distance > 127 ? 0 : Int128.shiftRightUnsignedHigh(other.high, distance);
        long otherLow = distance > 127 ? 0 : Int128.shiftRightUnsignedLow(other.high, other.low, distance);
        int spare =
                other.low != 0 ? Long.numberOfTrailingZeros(other.low) : 64 + Long.numberOfTrailingZeros(other.high);
        double spread = error + other.error * powerOfTwo(-Math.min(distance, 256)) + (distance > spare ? 1 : 0);
        if (negative == other.negative) {
            long sumHigh = Int128.addHigh(high, low, otherHigh, otherLow);
            long sumLow = low + otherLow;
            if (Int128.compareUnsigned(sumHigh, sumLow, high, low) >= 0) {
                return of(negative, sumHigh, sumLow, scale, spread);
            }
            long halfLow = Int128.shiftRightUnsignedLow(sumHigh, sumLow, 1);
            return new Ball(negative, Long.MIN_VALUE | sumHigh >>> 1, halfLow, scale + 1, (spread + (sumLow & 1)) / 2);
        }
        if (Int128.compareUnsigned(high, low, otherHigh, otherLow) >= 0) {
            return of(negative, Int128.subtractHigh(high, low, otherHigh, otherLow), low - otherLow, scale, spread);
        }
        return of(!negative, Int128.subtractHigh(otherHigh, otherLow, high, low), otherLow - low, scale, spread);
    }
}
