package kiln.numeric;

/**
 * The parts of a complex product or quotient, correctly rounded, from sums that are carried in two doubles. Each method gives a NaN
 * where the rounding is too close to call, or an operand is extreme.
 */
public final class ProductSums {
    private static final double TINY = 0x1p-400;
    private static final double HUGE = 0x1p400;

    /** The exact value lies within {@code error} of {@code high + low}. */
    private record Sum(double high, double low, double error) {
        static Sum of(double a, double b, double c, double d) {
            double first = a * b;
            double second = c * d;
            double high = first + second;
            double fromSecond = high - first;
            double lost = (first - (high - fromSecond)) + (second - fromSecond);
            double firstRest = Math.fma(a, b, -first);
            double secondRest = Math.fma(c, d, -second);
            return new Sum(
                    high,
                    lost + firstRest + secondRest,
                    0x1p-50 * (Math.abs(lost) + Math.abs(firstRest) + Math.abs(secondRest)));
        }
    }

    private ProductSums() {}

    /** {@code a * b + c * d}. */
    public static double sum(double a, double b, double c, double d) {
        if (!areModerate(a, b, c, d)) return Double.NaN;
        Sum sum = Sum.of(a, b, c, d);
        return round(sum.high(), sum.low(), sum.error());
    }

    /** {@code (a * b + c * d) / (b * b + d * d)}. */
    public static double quotient(double a, double b, double c, double d) {
        if (!areModerate(a, b, c, d) || (b == 0 && d == 0)) return Double.NaN;
        Sum top = Sum.of(a, b, c, d);
        if (top.high() == 0 && top.error() == 0) return top.high();
        Sum norm = Sum.of(b, b, d, d);
        double high = (top.high() + top.low()) / norm.high();
        if (Math.abs(high) < TINY) return Double.NaN;
        double rest = Math.fma(-high, norm.high(), top.high());
        double low = (rest + top.low() - high * norm.low()) / norm.high();
        return round(high, low, (2 * top.error() + 0x1p-49 * Math.abs(rest)) / norm.high() + 0x1p-99 * Math.abs(high));
    }

    /** A result of the methods above as the nearest float, unless rounding it again might go the wrong way. */
    public static double toFloat(double value) {
        float rounded = (float) value;
        return rounded == value || (float) Math.nextDown(value) == (float) Math.nextUp(value) ? rounded : Double.NaN;
    }

    private static double round(double high, double low, double error) {
        if (error == 0) return high;
        double least = high + (low - error);
        return least == high + (low + error) ? least : Double.NaN;
    }

    private static boolean areModerate(double a, double b, double c, double d) {
        return isModerate(a) && isModerate(b) && isModerate(c) && isModerate(d);
    }

    private static boolean isModerate(double value) {
        return value == 0 || (Math.abs(value) > TINY && Math.abs(value) < HUGE);
    }
}
