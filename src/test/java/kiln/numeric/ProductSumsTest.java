package kiln.numeric;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProductSumsTest {
    private static final int CASES = 5_000;

    @Test
    void roundsCorrectlyOrDeclines() {
        Random random = new Random(1);
        int declined = 0;
        for (int i = 0; i < CASES; i++) {
            double a = operand(random);
            double b = operand(random);
            double d = operand(random);
            // Every third sum nearly cancels.
            double c = i % 3 == 0 ? -a * b / d : operand(random);
            BigDecimal sum = exact(a, b, c, d);
            double quotient = sum.divide(exact(b, b, d, d), new MathContext(80)).doubleValue();
            assertRightOrNan(sum.doubleValue(), ProductSums.sum(a, b, c, d));
            assertRightOrNan(quotient, ProductSums.quotient(a, b, c, d));
            assertRightOrNan(sum.floatValue(), ProductSums.toFloat(ProductSums.sum(a, b, c, d)));
            if (i % 3 != 0 && Double.isNaN(ProductSums.sum(a, b, c, d) + ProductSums.quotient(a, b, c, d))) declined++;
        }
        assertTrue(declined < CASES / 20, declined + " were declined");
    }

    @Test
    void keepsTheSignOfZero() {
        assertEquals(-0.0, ProductSums.sum(-1, 0, 0, -1));
        assertEquals(0.0, ProductSums.sum(1, 2, -2, 1));
    }

    private static void assertRightOrNan(double expected, double actual) {
        if (!Double.isNaN(actual)) assertEquals(expected, actual);
    }

    private static double operand(Random random) {
        double value = random.nextBoolean() ? random.nextGaussian() : 1 + random.nextInt(1 << 20);
        return Math.scalb(value, random.nextInt(-8, 8));
    }

    private static BigDecimal exact(double a, double b, double c, double d) {
        return new BigDecimal(a).multiply(new BigDecimal(b)).add(new BigDecimal(c).multiply(new BigDecimal(d)));
    }
}
