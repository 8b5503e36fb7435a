package kiln.numeric;

/** Exponentials, logarithms and hyperbolic functions of balls, in forms that avoid cancellation. */
final class Exponentials {
    private static final Period DOUBLING =
            Period.of(-64, 0xb17217f7d1cf79abL, 0xc9e3b39803f2f6afL, 0x40f343267298b62dL);
    static final Ball LOG_2 = DOUBLING.value();
    static final Ball LOG_10 = Ball.of(false, 0x935d8dddaaa8ac16L, 0xea56d62b82d30a28L, -126, 1);

    /** The exponential of a number with this binary exponent is out of every format's range. */
    private static final int SATURATING_EXPONENT = 16;

    private Exponentials() {}

    static Ball exp(Ball x) {
        if (x.exponent() >= SATURATING_EXPONENT) {
            if (x.isVague()) return Ball.UNKNOWN;
            return Ball.ONE.shift(x.negative() ? -Ball.BEYOND_RANGE : Ball.BEYOND_RANGE);
        }
        long doublings = DOUBLING.count(x);
        Ball rest = DOUBLING.reduce(x, doublings);
        return Ball.ONE.add(rest.multiply(Series.EXPONENTIAL.at(rest))).shift((int) doublings);
    }

    static Ball expm1(Ball x) {
        return x.exponent() < -1 ? x.multiply(Series.EXPONENTIAL.at(x)) : exp(x).subtract(Ball.ONE);
    }

    static Ball log(Ball x) {
        int power = x.exponent();
        if (x.shift(-power).toDouble() > Math.sqrt(2)) power++;
        Ball near = x.shift(-power);
        return doubleAtanh(near.subtract(Ball.ONE).divide(near.add(Ball.ONE))).add(LOG_2.multiply(Ball.of(power)));
    }

    static Ball log1p(Ball x) {
        return x.exponent() < -2 ? doubleAtanh(x.divide(x.add(Ball.TWO))) : log(x.add(Ball.ONE));
    }

    static Ball sinh(Ball positive) {
        Ball grown = expm1(positive);
        return grown.add(grown.divide(grown.add(Ball.ONE))).shift(-1);
    }

    static Ball cosh(Ball x) {
        Ball grown = exp(x);
        return grown.add(Ball.ONE.divide(grown)).shift(-1);
    }

    static Ball tanh(Ball positive) {
        Ball grown = expm1(positive.shift(1));
        return grown.divide(grown.add(Ball.TWO));
    }

    static Ball asinh(Ball positive) {
        Ball square = positive.square();
        return log1p(
                positive.add(square.divide(square.add(Ball.ONE).squareRoot().add(Ball.ONE))));
    }

    static Ball acosh(Ball x) {
        Ball excess = x.subtract(Ball.ONE);
        return log1p(excess.add(excess.multiply(x.add(Ball.ONE)).squareRoot()));
    }

    static Ball atanh(Ball positive) {
        return log1p(positive.shift(1).divide(Ball.ONE.subtract(positive))).shift(-1);
    }

    private static Ball doubleAtanh(Ball small) {
        return small.multiply(Series.ODD_RECIPROCALS.at(small.square())).shift(1);
    }
}
