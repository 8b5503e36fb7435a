package kiln.numeric;

/** The error function of a ball, and its complement. */
final class ErrorFunction {
    private static final Ball ROOT_PI = Trigonometry.PI.squareRoot();

    /** Below this the series converges faster, and above it the continued fraction. */
    private static final double CROSSOVER = 3;

    private static final int ACCURACY = 128;

    private ErrorFunction() {}

    static Ball erf(Ball x) {
        if (Math.abs(x.toDouble()) < CROSSOVER) return series(x);
        return Ball.ONE.subtract(continuedFraction(x.abs())).negateIf(x.negative());
    }

    static Ball erfc(Ball x) {
        return x.toDouble() < CROSSOVER ? Ball.ONE.subtract(erf(x)) : continuedFraction(x);
    }

    /** DLMF 7.6.2, whose terms all have one sign. */
    private static Ball series(Ball x) {
        if (x.isZero()) return x;
        Ball ratio = x.square().shift(1);
        // The sum is numerator / denominator, which saves a division for each term.
        Ball power = x;
        Ball numerator = x;
        Ball denominator = Ball.ONE;
        for (long odd = 3; power.exponent() > numerator.exponent() - ACCURACY; odd += 2) {
            Ball factor = Ball.of(odd);
            power = power.multiply(ratio);
            numerator = numerator.multiply(factor).add(power);
            denominator = denominator.multiply(factor);
        }
        return timesGaussian(x, numerator.widen(power.exponent() + 1).shift(1), denominator);
    }

    /** DLMF 7.9.1. Successive convergents lie on either side of the limit. */
    private static Ball continuedFraction(Ball x) {
        Ball earlierNumerator = Ball.ZERO;
        Ball earlierDenominator = Ball.ONE;
        Ball numerator = Ball.ONE;
        Ball denominator = x;
        // The last two convergents differ by gap / (denominator * earlierDenominator).
        Ball gap = Ball.ONE;
        for (long k = 1; gap.exponent() - earlierDenominator.exponent() > numerator.exponent() - ACCURACY; k++) {
            Ball partial = Ball.of(k).shift(-1);
            Ball nextNumerator = x.multiply(numerator).add(partial.multiply(earlierNumerator));
            Ball nextDenominator = x.multiply(denominator).add(partial.multiply(earlierDenominator));
            earlierNumerator = numerator;
            earlierDenominator = denominator;
            numerator = nextNumerator;
            denominator = nextDenominator;
            gap = gap.multiply(partial);
        }
        return timesGaussian(x, numerator.widen(gap.exponent() - earlierDenominator.exponent() + 1), denominator);
    }

    private static Ball timesGaussian(Ball x, Ball numerator, Ball denominator) {
        return Exponentials.exp(x.square().negateIf(true)).multiply(numerator).divide(denominator.multiply(ROOT_PI));
    }
}
