package kiln.numeric;

import org.jspecify.annotations.Nullable;

/**
 * Table-driven estimates of about 66 bits. A table entry is computed when it is first needed, so that a first call is
 * cheap; entries are immutable, so threads may race to fill them.
 */
final class Kernels {
    /** The largest magnitude whose exponential leaves room for a low part and an error. */
    static final double EXPONENTIAL_LIMIT = 600;

    static final double ANGLE_LIMIT = 0x1p40;
    static final Estimate LOG_2 = Estimate.constant(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
    private static final Estimate PI = Estimate.constant(0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53);

    /** Bounds the relative error of a few terms summed in plain double. */
    private static final double TAIL_ERROR = 0x1p-50;

    private static final int STEP_BITS = 7;
    private static final int STEPS = 1 << STEP_BITS;
    private static final int LOG_STEPS = 256;
    private static final long ROOT_HALF_BITS = Double.doubleToRawLongBits(Math.sqrt(0.5));

    /** {@code 2^(i / STEPS)} */
    private static final @Nullable Estimate[] POWERS = new Estimate[STEPS];

    /** {@code -log(reciprocal(i))} */
    private static final @Nullable Estimate[] LOGARITHMS = new Estimate[2 * LOG_STEPS];

    /** The sines of a full turn, with STEPS to a quarter. */
    private static final @Nullable Estimate[] SINES = new Estimate[4 * STEPS];

    private Kernels() {}

    /** Requires a magnitude below {@link #EXPONENTIAL_LIMIT}. */
    static Estimate exp(Estimate x) {
        double count = Math.rint(x.high() * (STEPS / LOG_2.high()));
        double head = Math.fma(-count, LOG_2.high() / STEPS, x.high());
        double tail = Math.fma(-count, LOG_2.low() / STEPS, x.low());
        double r = head + tail;
        double square = r * r;
        double series = 0.5 + r * (1.0 / 6) + square * (1.0 / 24 + r * (1.0 / 120) + square * (1.0 / 720));
        double rest = square * series + Estimate.lostInSum(head, tail) * (1 + r);
        Estimate power = power((int) count & (STEPS - 1));
        double error = power.high() * (TAIL_ERROR * square + 0x1p-93 + 1.01 * x.error());
        return addProduct(power, power, r, power.high() * rest, error).times(Ball.powerOfTwo((int) count >> STEP_BITS));
    }

    /** Requires a positive normal number. */
    static Estimate log(double x) {
        long bits = Double.doubleToRawLongBits(x);
        long exponent = (bits - ROOT_HALF_BITS) >> 52;
        double near = Double.longBitsToDouble(bits - (exponent << 52));
        int index = (int) (near * LOG_STEPS + 0.5);
        double reciprocal = reciprocal(index);
        double product = near * reciprocal;
        double r = product - 1;
        double rLow = Math.fma(near, reciprocal, -product);
        double square = r * r;
        double series = 1.0 / 3 - r / 4 + square * (0.2 - r * (1.0 / 6) + square * (1.0 / 7 - r / 8));
        double head = r - square / 2;
        double tail = ((r - head) - square / 2 - Math.fma(r, r, -square) / 2)
                + rLow * (1 - head + square * (0.5 - r))
                + r * square * series;
        double error = TAIL_ERROR * (Math.abs(r) * square + Math.abs(rLow)) + Estimate.ROUNDING * Math.abs(r);
        return LOG_2.multiply((double) exponent).add(logarithm(index)).add(Estimate.normalised(head, tail, error));
    }

    /** The sine of x plus some quarter turns. Requires a magnitude below {@link #ANGLE_LIMIT}. */
    static Estimate sin(double x, int quarters) {
        double count = Math.rint(x * (2 * STEPS / PI.high()));
        double head = Math.fma(-count, PI.high() / (2 * STEPS), x);
        double tail = -count * (PI.low() / (2 * STEPS));
        double r = head + tail;
        double rLow = Estimate.lostInSum(head, tail);
        int index = (int) (long) count + quarters * STEPS;
        Estimate sine = sine(index & (SINES.length - 1));
        Estimate cosine = sine((index + STEPS) & (SINES.length - 1));
        double square = r * r;
        double even = square * (-0.5 + square * (1.0 / 24 - square * (1.0 / 720))) - r * rLow;
        double odd = r * square * (-1.0 / 6 + square * (1.0 / 120 - square * (1.0 / 5040))) + rLow;
        double error = (TAIL_ERROR * square + 4 * Estimate.ROUNDING) * (Math.abs(sine.high()) + Math.abs(r))
                + 0x1p-104 * Math.abs(x);
        return addProduct(sine, cosine, r, sine.high() * even + cosine.high() * odd, error);
    }

    /** The angle of the point (x, y): one Newton step from the JDK's, which is good to two units. */
    static Estimate angle(Estimate y, Estimate x) {
        double guess = Math.atan2(y.high(), x.high());
        Estimate sine = sin(guess, 0);
        Estimate cosine = sin(guess, 1);
        Estimate across = y.multiply(cosine).add(x.multiply(sine).times(-1));
        double along = x.high() * cosine.high() + y.high() * sine.high();
        double step = across.high() / along;
        return Estimate.normalised(guess, step, across.error() / along + 4 * TAIL_ERROR * Math.abs(step));
    }

    /** {@code base + slope * r + rest}, where the base is zero or outweighs the other terms. */
    private static Estimate addProduct(Estimate base, Estimate slope, double r, double rest, double error) {
        double product = slope.high() * r;
        double sum = base.high() + product;
        double lost = (product - (sum - base.high())) + Math.fma(slope.high(), r, -product);
        return Estimate.normalised(sum, lost + (base.low() + slope.low() * r) + rest, error);
    }

    private static double reciprocal(int index) {
        return (double) LOG_STEPS / index;
    }

    private static Estimate power(int index) {
        Estimate known = POWERS[index];
        if (known != null) return known;
        Ball exponent = Exponentials.LOG_2.multiply(Ball.of(index)).shift(-STEP_BITS);
        return remember(POWERS, index, Exponentials.exp(exponent));
    }

    private static Estimate logarithm(int index) {
        Estimate known = LOGARITHMS[index];
        if (known != null) return known;
        return remember(
                LOGARITHMS,
                index,
                Exponentials.log(Ball.ofDouble(reciprocal(index))).negateIf(true));
    }

    private static Estimate sine(int index) {
        Estimate known = SINES[index];
        if (known != null) return known;
        return remember(SINES, index, Trigonometry.sinPi(Ball.of(index).shift(-STEP_BITS - 1)));
    }

    private static Estimate remember(@Nullable Estimate[] table, int index, Ball value) {
        Estimate entry = Estimate.of(value);
        table[index] = entry;
        return entry;
    }
}
