package kiln.numeric;

/**
 * A real number within {@code error} of the double-double {@code high + low}. Users keep magnitudes far from underflow;
 * overflow leaves a NaN, which no rounding test passes.
 */
record Estimate(double high, double low, double error) {
    /** Bounds the relative error that one operation adds. */
    static final double ROUNDING = 0x1p-100;

    static Estimate of(double exact) {
        return new Estimate(exact, 0, 0);
    }

    /** An irrational constant, given to the last bit of its low part. */
    static Estimate constant(double high, double low) {
        return new Estimate(high, low, ROUNDING * Math.abs(high));
    }

    static Estimate of(Ball value) {
        double high = value.toDouble();
        return normalised(high, value.subtract(Ball.ofDouble(high)).toDouble(), ROUNDING * Math.abs(high));
    }

    /** Requires that {@code large} is zero or has the larger exponent. */
    static Estimate normalised(double large, double small, double error) {
        double high = large + small;
        return new Estimate(high, small - (high - large), error);
    }

    /** What rounding took from {@code left + right}. */
    static double lostInSum(double left, double right) {
        double sum = left + right;
        double part = sum - left;
        return (left - (sum - part)) + (right - part);
    }

    Estimate times(double signOrPowerOfTwo) {
        return new Estimate(high * signOrPowerOfTwo, low * signOrPowerOfTwo, error * Math.abs(signOrPowerOfTwo));
    }

    Estimate add(Estimate other) {
        return normalised(
                high + other.high,
                lostInSum(high, other.high) + (low + other.low),
                error + other.error + ROUNDING * (Math.abs(high) + Math.abs(other.high)));
    }

    Estimate add(double exact) {
        return add(of(exact));
    }

    Estimate multiply(Estimate other) {
        double product = high * other.high;
        return normalised(
                product,
                Math.fma(high, other.high, -product) + (high * other.low + low * other.high),
                error * Math.abs(other.high) + other.error * (Math.abs(high) + error) + ROUNDING * Math.abs(product));
    }

    Estimate multiply(double exact) {
        return multiply(of(exact));
    }

    /** Requires a divisor that is known to many bits. */
    Estimate divide(Estimate other) {
        double quotient = high / other.high;
        double inverse = 1 / other.high;
        double size = Math.abs(quotient);
        return normalised(
                quotient,
                (Math.fma(-quotient, other.high, high) + (low - quotient * other.low)) * inverse,
                (error + other.error * size) * Math.abs(inverse) + ROUNDING * size);
    }

    Estimate squareRoot() {
        double root = Math.sqrt(high);
        return normalised(root, (Math.fma(-root, root, high) + low) / (2 * root), error / root + ROUNDING * root);
    }

    /** Whether every number in range rounds to {@code high}. */
    boolean isDecided() {
        double radius = 1.01 * error;
        return high + (low - radius) == high + (low + radius);
    }
}
