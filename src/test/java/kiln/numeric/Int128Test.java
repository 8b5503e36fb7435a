package kiln.numeric;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Compares every operation with BigInteger. */
class Int128Test {
    private record Operand(long high, long low) {
        static Operand next(SplittableRandom random) {
            return new Operand(Samples.word(random), Samples.word(random));
        }

        BigInteger signed() {
            return BigInteger.valueOf(high).shiftLeft(64).add(new BigInteger(Long.toUnsignedString(low)));
        }

        BigInteger unsigned() {
            return signed().mod(BigInteger.ONE.shiftLeft(128));
        }
    }

    private interface Binary<T> {
        T apply(long leftHigh, long leftLow, long rightHigh, long rightLow);
    }

    private record Pair(Operand left, Operand right) {
        static Pair of(long seed) {
            SplittableRandom random = new SplittableRandom(seed);
            return new Pair(Operand.next(random), Operand.next(random));
        }

        <T> T apply(Binary<T> operation) {
            return operation.apply(left.high, left.low, right.high, right.low);
        }
    }

    @Property(seed = "1", tries = 5000)
    void ringOperationsWrapAndReportOverflow(@ForAll long seed) {
        Pair pair = Pair.of(seed);
        BigInteger left = pair.left.signed();
        BigInteger right = pair.right.signed();
        assertWords(left.add(right), pair.apply(Int128::addHigh), pair.left.low + pair.right.low);
        assertWords(left.subtract(right), pair.apply(Int128::subtractHigh), pair.left.low - pair.right.low);
        assertWords(left.multiply(right), pair.apply(Int128::multiplyHigh), pair.left.low * pair.right.low);
        assertEquals(left.add(right).bitLength() > 127, pair.apply(Int128::addOverflows));
        assertEquals(left.subtract(right).bitLength() > 127, pair.apply(Int128::subtractOverflows));
        assertEquals(left.multiply(right).bitLength() > 127, pair.apply(Int128::multiplyOverflows));
        assertEquals(
                pair.left.unsigned().multiply(pair.right.unsigned()).bitLength() > 128,
                pair.apply(Int128::multiplyUnsignedOverflows));
        assertEquals(left.compareTo(right), pair.apply(Int128::compare));
        assertEquals(pair.left.unsigned().compareTo(pair.right.unsigned()), pair.apply(Int128::compareUnsigned));
    }

    @Property(seed = "2", tries = 20_000)
    void divisionTruncates(@ForAll long seed) {
        Pair pair = Pair.of(seed);
        if (pair.right.signed().signum() == 0) return;
        BigInteger[] signed = pair.left.signed().divideAndRemainder(pair.right.signed());
        assertWords(signed[0], pair.apply(Int128::divideHigh), pair.apply(Int128::divideLow));
        assertWords(signed[1], pair.apply(Int128::remainderHigh), pair.apply(Int128::remainderLow));
        assertEquals(signed[0].bitLength() > 127, pair.apply(Int128::divideOverflows));
        BigInteger[] unsigned = pair.left.unsigned().divideAndRemainder(pair.right.unsigned());
        assertWords(unsigned[0], pair.apply(Int128::divideUnsignedHigh), pair.apply(Int128::divideUnsignedLow));
        assertWords(unsigned[1], pair.apply(Int128::remainderUnsignedHigh), pair.apply(Int128::remainderUnsignedLow));
    }

    @Property(seed = "3")
    void shiftsCrossTheWordBoundary(@ForAll long seed) {
        Operand value = Pair.of(seed).left;
        long high = value.high;
        long low = value.low;
        int count = (int) seed & 127;
        assertWords(
                value.signed().shiftLeft(count),
                Int128.shiftLeftHigh(high, low, count),
                Int128.shiftLeftLow(low, count));
        assertWords(
                value.signed().shiftRight(count),
                Int128.shiftRightHigh(high, count),
                Int128.shiftRightLow(high, low, count));
        assertWords(
                value.unsigned().shiftRight(count),
                Int128.shiftRightUnsignedHigh(high, count),
                Int128.shiftRightUnsignedLow(high, low, count));
    }

    @Property(seed = "4")
    void conversionsRoundAndTruncate(@ForAll long seed, @ForAll boolean signed) {
        Operand value = Pair.of(seed).left;
        BigInteger exact = signed ? value.signed() : value.unsigned();
        assertEquals(exact, Int128.toBigInteger(value.high, value.low, signed));
        SoftFloat rounded = Int128.toFloat(value.high, value.low, signed, FloatFormat.BINARY64);
        assertEquals(exact.doubleValue(), rounded.toDouble());
        assertWords(rounded.truncate(), Int128.truncateHigh(rounded), rounded.truncateToLong());
    }

    private static void assertWords(BigInteger expected, long high, long low) {
        assertEquals(new Operand(Int128.high(expected), expected.longValue()), new Operand(high, low));
    }
}
