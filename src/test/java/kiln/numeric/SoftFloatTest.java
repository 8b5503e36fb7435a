package kiln.numeric;

import static kiln.numeric.FloatFormat.BINARY128;
import static kiln.numeric.FloatFormat.BINARY16;
import static kiln.numeric.FloatFormat.BINARY32;
import static kiln.numeric.FloatFormat.BINARY64;
import static kiln.numeric.FloatFormat.X87;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks rounding against the JVM's own arithmetic, and the x87 shortcuts against exact arithmetic. */
class SoftFloatTest {
    @Property(seed = "1", tries = 5000)
    void arithmeticRoundsTheExactResult(@ForAll long seed, @ForAll boolean extended) {
        SplittableRandom random = new SplittableRandom(seed);
        FloatFormat format = extended ? X87 : BINARY64;
        SoftFloat left = Samples.any(random, format);
        SoftFloat right = Samples.any(random, format);
        if (!left.isFinite() || !right.isFinite() || left.isZero() || right.isZero()) return;
        Dyadic exact = Dyadic.of(left);
        Dyadic difference = exact.add(Dyadic.of(right.negate()));
        assertEquals(exact.add(Dyadic.of(right)).round(format), left.add(right));
        assertEquals(difference.round(format), left.subtract(right));
        assertEquals(exact.multiply(Dyadic.of(right)).round(format), left.multiply(right));
        assertEquals(exact.divide(Dyadic.of(right)).round(format), left.divide(right));
        assertEquals(difference.integer().signum(), left.compare(right));
    }

    @Property(seed = "2")
    void conversionsMatchTheJvm(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SoftFloat value = Samples.near(random, BINARY64, random.nextInt(-160, 130));
        assertEquals((float) value.toDouble(), value.toFloat());
        assertEquals(value, value.convert(X87).convert(BINARY128).convert(BINARY64));
        assertEquals(Float.floatToFloat16(value.toFloat()), (short)
                value.convert(BINARY32).convert(BINARY16).low());
        assertEquals((double) seed, SoftFloat.fromLong(seed, BINARY64).toDouble());
        assertEquals(seed, SoftFloat.fromLong(seed, X87).truncateToLong());
    }

    @Property(seed = "3", tries = 300)
    void textReadsBack(@ForAll long seed, @ForAll FloatFormat format) {
        SoftFloat value = Samples.any(new SplittableRandom(seed), format).abs();
        if (!value.isFinite()) return;
        assertEquals(value, SoftFloat.parse(value.toString(), format));
        assertEquals(value, SoftFloat.parse(value.toHexString(), format));
    }

    @Property(seed = "4", tries = 5000)
    void decimalsMatchTheJdk(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String text = Long.toUnsignedString(Samples.word(random)) + "e" + random.nextInt(-30, 30);
        assertEquals(SoftFloat.of(Double.parseDouble(text)), SoftFloat.parse(text, BINARY64));
        assertEquals(SoftFloat.of(Float.parseFloat(text)), SoftFloat.parse(text, BINARY32));
    }

    @ParameterizedTest
    @CsvSource({
        "0.1, 3ffb, cccccccccccccccd",
        "1.18973149535723176502e+4932, 7ffe, ffffffffffffffff",
        "1.2e4932, 7fff, 8000000000000000",
        "3.64519953188247460253e-4951, 0, 1",
        "0x1p-16446, 0, 0",
        "0x1.0001p-16446, 0, 1",
        "0x.ffffffffffffffffp-16382, 1, 8000000000000000",
        "1e99999999999999999999, 7fff, 8000000000000000"
    })
    void extendedLiteralsHaveTheHardwareLayout(String text, String high, String low) {
        assertEquals(
                new SoftFloat(X87, Long.parseLong(high, 16), Long.parseUnsignedLong(low, 16)),
                SoftFloat.parse(text, X87));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"0", "0.1", "100", "1e+05", "123456", "0.001", "1e-04", "5e-324", "1.7976931348623157e+308"})
    void printingIsShortest(String text) {
        assertEquals(text, SoftFloat.parse(text, BINARY64).toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "1e", "1e+", "1.2.3", "0x", "0x1pp", "1f"})
    void malformedLiteralsAreRefused(String text) {
        assertThrows(NumberFormatException.class, () -> SoftFloat.parse(text, BINARY64));
    }

    @Property(seed = "5")
    void specialValuesFollowGcc(@ForAll FloatFormat format) {
        SoftFloat infinity = SoftFloat.infinity(format);
        SoftFloat zero = SoftFloat.zero(format);
        SoftFloat signalling = SoftFloat.nan(format, BigInteger.TWO, true);
        assertEquals(SoftFloat.nan(format), infinity.subtract(infinity));
        assertEquals(SoftFloat.nan(format).negate(), infinity.multiply(zero.negate()));
        assertEquals(SoftFloat.nan(format, BigInteger.TWO, false), zero.subtract(signalling));
        assertTrue(signalling.isSignalling());
        assertEquals(SoftFloat.UNORDERED, signalling.compare(signalling));
        assertEquals(zero.negate(), zero.negate().subtract(zero));
        assertEquals(zero, zero.negate().add(zero));
        assertEquals(0, zero.compare(zero.negate()));
    }

    @Test
    void onlyTheIntegerPartMustFit() {
        assertTrue(SoftFloat.of(-2147483648.9).fitsInteger(32, true));
        assertFalse(SoftFloat.of(-2147483649.0).fitsInteger(32, true));
        assertFalse(SoftFloat.of(2147483648.0).fitsInteger(32, true));
        assertTrue(SoftFloat.of(-0.9).fitsInteger(32, false));
        assertFalse(SoftFloat.of(-1.0).fitsInteger(32, false));
        assertFalse(SoftFloat.nan(X87).fitsInteger(128, true));
    }
}
