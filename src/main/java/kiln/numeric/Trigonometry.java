package kiln.numeric;

import java.math.BigInteger;

/** Circular functions of balls, and their inverses. */
final class Trigonometry {
    private static final Period QUARTER_TURN =
            Period.of(-63, 0xc90fdaa22168c234L, 0xc4c6628b80dc1cd1L, 0x29024e088a67cc74L);
    private static final Ball HALF_PI = QUARTER_TURN.value();
    static final Ball PI = HALF_PI.shift(1);

    /** From this binary exponent on, an argument is reduced with as many bits of pi as it needs. */
    private static final int LARGE_EXPONENT = 40;

    /** Bits kept after the point in such a reduction: a full ball even after the worst cancellation. */
    private static final int REDUCTION_BITS = 320;

    private static final class DoubleRange {
        static final Dyadic QUARTER_TURN = quarterTurn(FloatFormat.BINARY64);

        private DoubleRange() {}
    }

    private static final class FullRange {
        static final Dyadic QUARTER_TURN = quarterTurn(FloatFormat.BINARY128);

        private FullRange() {}
    }

    private Trigonometry() {}

    /** The sine of an exact number plus some quarter turns. */
    static Ball sin(Ball x, int quarters) {
        if (x.exponent() >= LARGE_EXPONENT) return sinOfLarge(x, quarters);
        long count = QUARTER_TURN.count(x);
        return sinOfReduced(QUARTER_TURN.reduce(x, count), count + quarters);
    }

    /** The sine of pi times an exact number. */
    static Ball sinPi(Ball x) {
        Dyadic centre = x.centre();
        BigInteger halves = centre.inUnitsOf(-2).add(BigInteger.ONE).shiftRight(1);
        Ball rest = x.subtract(Ball.of(new Dyadic(halves, -1), 0));
        return sinOfReduced(rest.multiply(PI), halves.longValue());
    }

    /** {@code sqrt(1 - x^2)} */
    static Ball otherLeg(Ball x) {
        return Ball.ONE.subtract(x).multiply(Ball.ONE.add(x)).squareRoot();
    }

    /** The angle of the point (x, y), which is not the origin. */
    static Ball angle(Ball y, Ball x) {
        boolean steep = !y.abs().subtract(x.abs()).negative();
        Ball slope = (steep ? x.divide(y) : y.divide(x)).abs();
        Ball angle = slope.toDouble() < Math.sqrt(2) - 1
                ? atanOfSmall(slope)
                : atanOfSmall(slope.subtract(Ball.ONE).divide(slope.add(Ball.ONE)))
                        .add(HALF_PI.shift(-1));
        if (steep) angle = HALF_PI.subtract(angle);
        if (x.negative()) angle = PI.subtract(angle);
        return angle.negateIf(y.negative());
    }

    private static Ball atanOfSmall(Ball x) {
        return x.multiply(Series.ODD_RECIPROCALS.at(x.square().negateIf(true)));
    }

    private static Ball sinOfReduced(Ball x, long quarters) {
        Ball z = x.square().negateIf(true);
        return ((quarters & 1) == 0 ? x.multiply(Series.SINE.at(z)) : Series.COSINE.at(z))
                .negateIf((quarters & 2) != 0);
    }

    private static Ball sinOfLarge(Ball x, int quarters) {
        Dyadic stored = x.exponent() <= Double.MAX_EXPONENT ? DoubleRange.QUARTER_TURN : FullRange.QUARTER_TURN;
        int unit = -x.exponent() - REDUCTION_BITS;
        BigInteger period = stored.inUnitsOf(unit);
        BigInteger half = period.shiftRight(1);
        BigInteger[] parts = x.abs().centre().inUnitsOf(unit).add(half).divideAndRemainder(period);
        Ball rest = Ball.of(new Dyadic(parts[1].subtract(half), unit), 1).widen(2 - REDUCTION_BITS);
        long count = parts[0].longValue();
        return sinOfReduced(rest.negateIf(x.negative()), (x.negative() ? -count : count) + quarters);
    }

    /** Machin's formula, with enough bits to reduce any number of a format. */
    private static Dyadic quarterTurn(FloatFormat format) {
        int bits = format.maximumExponent() + REDUCTION_BITS + Integer.SIZE;
        return new Dyadic(arccotangent(5, bits).shiftLeft(2).subtract(arccotangent(239, bits)), 1 - bits);
    }

    private static BigInteger arccotangent(long base, int bits) {
        BigInteger ratio = BigInteger.valueOf(-base * base);
        BigInteger power = BigInteger.ONE.shiftLeft(bits).divide(BigInteger.valueOf(base));
        BigInteger sum = BigInteger.ZERO;
        for (long odd = 1; power.signum() != 0; odd += 2) {
            sum = sum.add(power.divide(BigInteger.valueOf(odd)));
            power = power.divide(ratio);
        }
        return sum;
    }
}
