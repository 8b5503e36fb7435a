package kiln.numeric;

/** A power series whose coefficients fall from one, summed in 128-bit fixed point for arguments below 0.63. */
final class Series {
    /** {@code (e^z - 1) / z} */
    static final Series EXPONENTIAL = factorial(1, 1);

    /** {@code sin(x) / x} at {@code z = -x^2} */
    static final Series SINE = factorial(1, 2);

    /** {@code cos(x)} at {@code z = -x^2} */
    static final Series COSINE = factorial(0, 2);

    /** {@code atanh(x) / x} at {@code z = x^2}, and {@code atan(x) / x} at {@code z = -x^2} */
    static final Series ODD_RECIPROCALS = oddReciprocals();

    private static final int TERMS = 66;

    /** In units of 2^-127: six for each step, shrinking geometrically, and the tail. */
    private static final int ROUNDING_ERROR = 20;

    private final long[] highs = new long[TERMS];
    private final long[] lows = new long[TERMS];

    private Series() {
        highs[0] = Long.MIN_VALUE;
    }

    /** The coefficients are {@code 1 / (first + step * k)!}. */
    private static Series factorial(int first, int step) {
        Series series = new Series();
        for (int k = 1; k < TERMS && (series.highs[k - 1] | series.lows[k - 1]) != 0; k++) {
            long factor = first + (long) step * k;
            series.setQuotient(k, k - 1, step == 1 ? factor : factor * (factor - 1));
        }
        return series;
    }

    private static Series oddReciprocals() {
        Series series = new Series();
        for (int k = 1; k < TERMS; k++) series.setQuotient(k, 0, 2L * k + 1);
        return series;
    }

    private void setQuotient(int target, int source, long divisor) {
        highs[target] = Int128.divideUnsignedHigh(highs[source], lows[source], 0, divisor);
        lows[target] = Int128.divideUnsignedLow(highs[source], lows[source], 0, divisor);
    }

    Ball at(Ball z) {
        if (z.isZero()) return Ball.ONE;
        int shift = Math.min(-1 - z.exponent(), 256);
        if (shift < 0) return Ball.UNKNOWN;
        long zHigh = shift > 127 ? 0 : Int128.shiftRightUnsignedHigh(z.high(), shift);
        long zLow = shift > 127 ? 0 : Int128.shiftRightUnsignedLow(z.high(), z.low(), shift);
        int count = 1;
        while (Int128.leadingZeros(highs[count], lows[count]) + count * shift < 128) {
            if (++count == TERMS) return Ball.UNKNOWN;
        }
        long sign = z.negative() ? -1 : 0;
        long high = 0;
        long low = 0;
        for (int k = count - 1; k >= 0; k--) {
            // The complement negates, to within a unit.
            long termHigh = Ball.productHigh(high, low, zHigh, zLow) ^ sign;
            long termLow = Ball.productLow(high, low, zHigh, zLow) ^ sign;
            high = Int128.addHigh(highs[k], lows[k], termHigh, termLow);
            low = lows[k] + termLow;
        }
        // The slope of each series is below one.
        return Ball.of(false, high, low, -127, ROUNDING_ERROR + z.error() * Ball.powerOfTwo(-1 - shift));
    }
}
