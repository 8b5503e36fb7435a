package kiln.numeric;

/** The logarithm of the gamma function's magnitude, for a ball that is not at a pole. */
final class Gamma {
    /** The Bernoulli numbers B2 to B32, as fractions. */
    private static final long[][] BERNOULLI = {
        {1, 6}, {-1, 30}, {1, 42}, {-1, 30}, {5, 66}, {-691, 2730}, {7, 6}, {-3617, 510}, {43_867, 798},
        {-174_611, 330}, {854_513, 138}, {-236_364_091, 2730}, {8_553_103, 6}, {-23_749_461_029L, 870},
        {8_615_841_276_005L, 14_322}, {-7_709_321_041_217L, 510}
    };

    /** From here on, the first term that Stirling's series omits is below {@code 2^STIRLING_ERROR}. */
    private static final int STIRLING_START = 32;

    private static final int STIRLING_ERROR = -135;
    private static final Ball[] STIRLING = new Ball[BERNOULLI.length];
    private static final Ball HALF_LOG_TWO_PI = Exponentials.log(Trigonometry.PI.shift(1)).shift(-1);

    static {
        for (int k = 0; k < STIRLING.length; k++) {
            STIRLING[k] = Ball.of(BERNOULLI[k][0]).divide(Ball.of(BERNOULLI[k][1] * (2 * k + 2) * (2 * k + 1)));
        }
    }

    private Gamma() {}

    static Ball logarithm(Ball x) {
        if (x.negative()) {
            // DLMF 5.5.3, with gamma(1 - x) = -x gamma(-x) to keep the argument exact.
            Ball reflection = Trigonometry.PI.divide(Trigonometry.sinPi(x).multiply(x));
            return Exponentials.log(reflection.abs()).subtract(logarithm(x.abs()));
        }
        int steps = (int) Math.max(0, Math.ceil(STIRLING_START - x.toDouble()));
        Ball product = Ball.ONE;
        for (int step = 0; step < steps; step++) product = product.multiply(x.add(Ball.of(step)));
        return stirling(x.add(Ball.of(steps))).subtract(Exponentials.log(product));
    }

    /** DLMF 5.11.1 */
    private static Ball stirling(Ball x) {
        Ball inverse = Ball.ONE.divide(x);
        Ball ratio = inverse.square();
        Ball sum = Ball.ZERO;
        for (int k = STIRLING.length - 1; k >= 0; k--) sum = sum.multiply(ratio).add(STIRLING[k]);
        Ball leading = x.subtract(Ball.ONE.shift(-1)).multiply(Exponentials.log(x));
        return leading.subtract(x).add(HALF_LOG_TWO_PI).add(sum.multiply(inverse)).widen(STIRLING_ERROR);
    }
}
