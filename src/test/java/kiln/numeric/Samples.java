package kiln.numeric;

import java.math.BigInteger;
import java.util.random.RandomGenerator;

/** Random operands, rich in the runs of equal bits that make carries and ties. */
final class Samples {
    private Samples() {}

    static long word(RandomGenerator random) {
        int shift = random.nextInt(64);
        return switch (random.nextInt(7)) {
            case 0 -> -1L << shift;
            case 1 -> 1L << shift;
            case 2 -> ~(1L << shift);
            case 3 -> random.nextLong() >> shift;
            case 4 -> random.nextInt(3) - 1;
            default -> random.nextLong();
        };
    }

    /** A number of either sign near a power of two; out of range, it is a zero or an infinity. */
    static SoftFloat near(RandomGenerator random, FloatFormat format, int exponent) {
        BigInteger integer = Int128.toBigInteger(word(random) | Long.MIN_VALUE, word(random), false);
        return new Dyadic(integer, exponent - 127).round(format).withSign(random.nextBoolean());
    }

    /** Mostly of everyday size, sometimes anywhere in the format's range. */
    static SoftFloat any(RandomGenerator random, FloatFormat format) {
        int exponent = switch (random.nextInt(8)) {
            case 0 -> random.nextInt(format.tiniestExponent() - 50, format.maximumExponent() + 50);
            case 1, 2 -> random.nextInt(-70, 70);
            default -> random.nextInt(-6, 10);
        };
        return near(random, format, exponent);
    }
}
