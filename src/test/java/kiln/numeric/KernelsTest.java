package kiln.numeric;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A bound that is too small would misround only one argument in millions, so the bounds are checked directly. */
class KernelsTest {
    @Property(seed = "1", tries = 10_000)
    void errorBoundsHold(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double small = sample(random, -30, 8);
        double angle = sample(random, -30, random.nextBoolean() ? 4 : 39);
        double positive = Math.abs(random.nextBoolean() ? 1 + sample(random, -50, -2) : sample(random, -900, 900));
        assertEncloses(Kernels.exp(Estimate.of(small)), Exponentials.exp(Ball.ofDouble(small)));
        assertEncloses(Kernels.log(positive), Exponentials.log(Ball.ofDouble(positive)));
        assertEncloses(Kernels.sin(angle, 0), Trigonometry.sin(Ball.ofDouble(angle), 0));
        assertEncloses(Kernels.sin(angle, 1), Trigonometry.sin(Ball.ofDouble(angle), 1));
        assertEncloses(
                Kernels.angle(Estimate.of(small), Estimate.of(angle)),
                Trigonometry.angle(Ball.ofDouble(small), Ball.ofDouble(angle)));
    }

    private static double sample(SplittableRandom random, int lowest, int highest) {
        return Samples.near(random, FloatFormat.BINARY64, random.nextInt(lowest, highest + 1))
                .toDouble();
    }

    private static void assertEncloses(Estimate estimate, Ball truth) {
        double miss = truth.subtract(Ball.ofDouble(estimate.high()))
                .subtract(Ball.ofDouble(estimate.low()))
                .toDouble();
        assertTrue(Math.abs(miss) <= estimate.error(), () -> estimate + " misses by " + miss);
    }
}
