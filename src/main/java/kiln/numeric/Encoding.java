package kiln.numeric;

/** Takes bit patterns apart, and rounds values into them. A finite magnitude is {@code integer * 2^scale}. */
final class Encoding {
    /** The fraction bits of a BINARY128 that sit in its high word. */
    private static final int QUAD_HIGH_BITS = 48;

    private static final long QUAD_HIGH_MASK = (1L << QUAD_HIGH_BITS) - 1;

    private Encoding() {}

    static int exponentField(SoftFloat value) {
        FloatFormat format = value.format();
        if (format == FloatFormat.X87) return (int) value.high() & 0x7fff;
        if (format == FloatFormat.BINARY128) return (int) (value.high() >>> QUAD_HIGH_BITS) & 0x7fff;
        return (int) (value.low() >>> (format.precision() - 1)) & format.specialField();
    }

    static boolean hasFraction(SoftFloat value) {
        if (value.format() == FloatFormat.BINARY128) return ((value.high() & QUAD_HIGH_MASK) | value.low()) != 0;
        return value.low() << (65 - value.format().precision()) != 0;
    }

    static long integerHigh(SoftFloat value) {
        if (value.format() != FloatFormat.BINARY128) return 0;
        return (value.high() & QUAD_HIGH_MASK) | (exponentField(value) == 0 ? 0 : 1L << QUAD_HIGH_BITS);
    }

    static long integerLow(SoftFloat value) {
        if (value.format().width() > 64) return value.low();
        long leading = 1L << (value.format().precision() - 1);
        return (value.low() & (leading - 1)) | (exponentField(value) == 0 ? 0 : leading);
    }

    static int scale(SoftFloat value) {
        return Math.max(exponentField(value), 1) - 1 + value.format().tiniestExponent();
    }

    /** Rounds a finite {@code value * 2^power}. */
    static MathResult scaled(SoftFloat value, int power) {
        return MathResult.rounding(
                value.format(), value.isNegative(), integerHigh(value), integerLow(value), scale(value) + power);
    }

    /** An infinity or a NaN, from a fraction aligned to the top of 128 bits. */
    static SoftFloat special(FloatFormat format, boolean negative, long high, long low) {
        int shift = 129 - format.precision();
        return pack(
                format,
                negative,
                format.specialField(),
                Int128.shiftRightUnsignedHigh(high, shift),
                Int128.shiftRightUnsignedLow(high, low, shift));
    }

    /** The same infinity, or the same NaN made quiet, in the target format. */
    static SoftFloat convertSpecial(SoftFloat value, FloatFormat target) {
        int shift = 129 - value.format().precision();
        long high = Int128.shiftLeftHigh(value.high(), value.low(), shift);
        long quiet = hasFraction(value) ? Long.MIN_VALUE : 0;
        return special(target, value.isNegative(), high | quiet, Int128.shiftLeftLow(value.low(), shift));
    }

    /**
     * Rounds the unsigned {@code (high, low) * 2^scale}. A caller that dropped bits sets the lowest bit, and passes at
     * least two bits more than the format keeps.
     */
    static SoftFloat round(FloatFormat format, boolean negative, long high, long low, int scale) {
        int zeros = Int128.leadingZeros(high, low);
        int exponent = scale + 127 - zeros;
        if (zeros == 128 || exponent < format.tiniestExponent() - 1) return pack(format, negative, 0, 0, 0);
        int field = exponent + format.maximumExponent();
        int dropped = 128 - format.precision() + Math.max(1 - field, 0);
        long topHigh = Int128.shiftLeftHigh(high, low, zeros);
        long topLow = Int128.shiftLeftLow(low, zeros);
        long keptHigh = dropped == 128 ? 0 : Int128.shiftRightUnsignedHigh(topHigh, dropped);
        long keptLow = dropped == 128 ? 0 : Int128.shiftRightUnsignedLow(topHigh, topLow, dropped);
        long restHigh = Int128.shiftLeftHigh(topHigh, topLow, 128 - dropped);
        long restLow = Int128.shiftLeftLow(topLow, 128 - dropped);
        if (restHigh < 0 && (restHigh << 1 | restLow | (keptLow & 1)) != 0 && ++keptLow == 0) keptHigh++;
        // Bits from the leading one upwards read 0 for a subnormal, 1 for a normal number and 2 after a carry.
        field = Math.max(field, 1) - 1 + (int) Int128.shiftRightUnsignedLow(keptHigh, keptLow, format.precision() - 1);
        if (field >= format.specialField()) return special(format, negative, 0, 0);
        return pack(format, negative, field, keptHigh, keptLow);
    }

    /** Joins the fields, ignoring bits of {@code (high, low)} above the fraction. */
    static SoftFloat pack(FloatFormat format, boolean negative, int field, long high, long low) {
        long top = field + (negative ? format.specialField() + 1L : 0);
        if (format == FloatFormat.X87) {
            return new SoftFloat(format, top, field == 0 ? low : low | Long.MIN_VALUE);
        }
        if (format == FloatFormat.BINARY128) {
            return new SoftFloat(format, top << QUAD_HIGH_BITS | (high & QUAD_HIGH_MASK), low);
        }
        int fractionBits = format.precision() - 1;
        return new SoftFloat(format, 0, top << fractionBits | (low & ((1L << fractionBits) - 1)));
    }
}
