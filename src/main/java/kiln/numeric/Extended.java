package kiln.numeric;

/** Arithmetic on normal x87 numbers, each given as its sign-and-exponent word and its significand. */
final class Extended {
    static final long SIGN = 0x8000;
    private static final int FIELD = 0x7fff;
    private static final int BIAS = 0x3fff;

    private Extended() {}

    static boolean areNormal(SoftFloat left, SoftFloat right) {
        return left.format() == FloatFormat.X87
                && (left.low() & right.low()) < 0
                && ((left.high() + 1) & FIELD) > 1
                && ((right.high() + 1) & FIELD) > 1;
    }

    static SoftFloat add(long leftTop, long left, long rightTop, long right) {
        int distance = field(leftTop) - field(rightTop);
        // Significands share their leading bit, so a signed comparison orders them.
        boolean swap = distance < 0 || (distance == 0 && left < right);
        long top = swap ? rightTop : leftTop;
        long larger = swap ? right : left;
        long smaller = swap ? left : right;
        distance = Math.abs(distance);
        long high;
        long low;
        if (distance < 64) {
            high = smaller >>> distance;
            low = smaller << 1 << (63 - distance);
        } else {
            high = 0;
            low = distance > 65 ? 1 : distance == 65 ? smaller >>> 1 | (smaller & 1) : smaller;
        }
        int field = field(top);
        if (((leftTop ^ rightTop) & SIGN) == 0) {
            high += larger;
            if (Long.compareUnsigned(high, larger) < 0) {
                low = high << 63 | low >>> 1 | (low & 1);
                high = Long.MIN_VALUE | high >>> 1;
                field++;
            }
        } else {
            high = Int128.subtractHigh(larger, 0, high, low);
            low = -low;
            int zeros = Int128.leadingZeros(high, low);
            if (zeros == 128) top = 0;
            high = Int128.shiftLeftHigh(high, low, zeros & 127);
            low = Int128.shiftLeftLow(low, zeros & 127);
            field = zeros == 128 ? 0 : field - zeros;
        }
        return round(top & SIGN, field, high, low);
    }

    static SoftFloat multiply(long leftTop, long left, long rightTop, long right) {
        long high = Math.unsignedMultiplyHigh(left, right);
        long low = left * right;
        int shift = (int) (~high >>> 63);
        int field = field(leftTop) + field(rightTop) - BIAS + 1 - shift;
        return round((leftTop ^ rightTop) & SIGN, field, high << shift | (low >>> 63 & shift), low << shift);
    }

    static SoftFloat divide(long leftTop, long left, long rightTop, long right) {
        boolean below = left < right;
        long high = below ? left : left >>> 1;
        long low = below ? 0 : left << 63;
        long quotient = Int128.divideWord(high, low, right);
        long remainder = low - quotient * right;
        int field = field(leftTop) - field(rightTop) + BIAS - (below ? 1 : 0);
        return round((leftTop ^ rightTop) & SIGN, field, quotient, fractionOf(remainder, right));
    }

    /** Stands for {@code remainder / divisor} in rounding: the half bit, and whether anything is below it. */
    static long fractionOf(long remainder, long divisor) {
        int order = Long.compareUnsigned(remainder, divisor - remainder);
        return (order >= 0 ? Long.MIN_VALUE : 0) | (order != 0 && remainder != 0 ? 1 : 0);
    }

    private static int field(long top) {
        return (int) top & FIELD;
    }

    private static SoftFloat round(long sign, int field, long high, long low) {
        long top;
        long significand;
        if (field > 0 && field < FIELD - 1) {
            significand = high + (low < 0 && (low << 1 | (high & 1)) != 0 ? 1 : 0);
            top = sign | (field + (significand == 0 ? 1 : 0));
            significand |= Long.MIN_VALUE;
        } else {
            SoftFloat edge = Encoding.round(FloatFormat.X87, sign != 0, high, low, field - BIAS - 127);
            top = edge.high();
            significand = edge.low();
        }
        // A single allocation site lets escape analysis remove it.
        return new SoftFloat(FloatFormat.X87, top, significand);
    }
}
