package kiln.numeric;

/**
 * The four operations on any operands. Formats up to BINARY64 compute in double: with more than twice their precision,
 * the narrower ones lose nothing by rounding twice.
 */
final class Arithmetic {
    private Arithmetic() {}

    static SoftFloat add(SoftFloat left, SoftFloat right) {
        FloatFormat format = left.format();
        if (left.isNaN() || right.isNaN()) return firstNaN(left, right);
        if (left.isInfinite()) {
            return right.isInfinite() && left.isNegative() != right.isNegative() ? SoftFloat.nan(format) : left;
        }
        if (right.isInfinite()) return right;
        if (right.isZero()) return left.isZero() && left.isNegative() ? right : left;
        if (left.isZero()) return right;
        if (format.width() <= 64)
            return SoftFloat.of(left.toDouble() + right.toDouble()).convert(format);
        return Dyadic.of(left).add(Dyadic.of(right)).round(format);
    }

    static SoftFloat multiply(SoftFloat left, SoftFloat right) {
        FloatFormat format = left.format();
        if (left.isNaN() || right.isNaN()) return firstNaN(left, right);
        boolean zero = left.isZero() || right.isZero();
        boolean infinite = left.isInfinite() || right.isInfinite();
        if (zero || infinite) return degenerate(left, right, zero, infinite);
        if (format.width() <= 64)
            return SoftFloat.of(left.toDouble() * right.toDouble()).convert(format);
        return Dyadic.of(left).multiply(Dyadic.of(right)).round(format);
    }

    static SoftFloat divide(SoftFloat left, SoftFloat right) {
        FloatFormat format = left.format();
        if (left.isNaN() || right.isNaN()) return firstNaN(left, right);
        boolean zero = left.isZero() || right.isInfinite();
        boolean infinite = left.isInfinite() || right.isZero();
        if (zero || infinite) return degenerate(left, right, zero, infinite);
        if (format.width() <= 64)
            return SoftFloat.of(left.toDouble() / right.toDouble()).convert(format);
        return Dyadic.of(left).divide(Dyadic.of(right)).round(format);
    }

    /** A product or quotient that one operand pulls to zero, or to infinity, or that the two pull both ways. */
    private static SoftFloat degenerate(SoftFloat left, SoftFloat right, boolean zero, boolean infinite) {
        FloatFormat format = left.format();
        SoftFloat magnitude =
                !infinite ? SoftFloat.zero(format) : zero ? SoftFloat.nan(format) : SoftFloat.infinity(format);
        return magnitude.withSign(left.isNegative() != right.isNegative());
    }

    private static SoftFloat firstNaN(SoftFloat left, SoftFloat right) {
        return Encoding.convertSpecial(left.isNaN() ? left : right, left.format());
    }
}
