package kiln.numeric;

/** The logarithm of the gamma function's magnitude, for a ball that is not at a pole. */
final class Gamma {
    /** The Bernoulli numbers B2 to B32, as fractions. */
    private static final long[][] BERNOULLI = {
        {1, 6},
        {-1, 30},
        {1, 42},
        {-1, 30},
        {5, 66},
        {-691, 2730},
        {7, 6},
        {-3617, 510},
        {43_867, 798},
        {-174_611, 330},
        {854_513, 138},
        {-236_364_091, 2730},
        {8_553_103, 6},
        {-23_749_461_029L, 870},
        {8_615_841_276_005L, 14_322},
        {-7_709_321_041_217L, 510}
    };

    /** From here on, the first term that Stirling's series omits is below {@code 2^STIRLING_ERROR}. */
    private static final int STIRLING_START = 32;

    private static final int STIRLING_ERROR = -135;
    private static final Ball[] STIRLING = new Ball[BERNOULLI.length];
    private static final Ball HALF_LOG_TWO_PI =
            Exponentials.log(Trigonometry.PI.shift(1)).shift(-1);

    /** Closer than this power of two to its zeros at 1 and 2, the logarithm would drown in Stirling's error. */
    private static final int NEAR_ZERO = -36;

    private static final Ball EULER = Ball.of(false, 0x93c467e37db0c7a4L, 0xd1be3f810152cb57L, -128, 1);
    private static final Ball ZETA_3 = Ball.of(false, 0x99dd0027803109c1L, 0xb8b8ae2cf3483f8eL, -127, 1);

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
        Ball pastOne = x.subtract(Ball.ONE);
        Ball pastTwo = x.subtract(Ball.TWO);
        if (pastOne.exponent() < NEAR_ZERO) return nearOne(pastOne);
        if (pastTwo.exponent() < NEAR_ZERO) return nearOne(pastTwo).add(Exponentials.log1p(pastTwo));
        int steps = (int) Math.max(0, Math.ceil(STIRLING_START - x.toDouble()));
        Ball product = Ball.ONE;
        for (int step = 0; step < steps; step++) product = product.multiply(x.add(Ball.of(step)));
        return stirling(x.add(Ball.of(steps))).subtract(Exponentials.log(product));
    }

    /** Three terms of the Taylor series about one. */
    private static Ball nearOne(Ball offset) {
        if (offset.isZero()) return offset;
        Ball second = Trigonometry.PI.square().divide(Ball.of(12));
        Ball third = ZETA_3.divide(Ball.of(3));
        Ball slope = second.subtract(third.multiply(offset)).multiply(offset).subtract(EULER);
        return slope.widen(3 * (offset.exponent() + 1)).multiply(offset);
    }

    /** DLMF 5.11.1 */
    private static Ball stirling(Ball x) {
        Ball inverse = Ball.ONE.divide(x);
        Ball ratio = inverse.square();
        Ball sum = Ball.ZERO;
        for (int k = STIRLING.length - 1; k >= 0; k--) sum = sum.multiply(ratio).add(STIRLING[k]);
        Ball leading = x.subtract(Ball.ONE.shift(-1)).multiply(Exponentials.log(x));
        return leading.subtract(x)
                .add(HALF_LOG_TWO_PI)
                .add(sum.multiply(inverse))
                .widen(STIRLING_ERROR);
    }
}
