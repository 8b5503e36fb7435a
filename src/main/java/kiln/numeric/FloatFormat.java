package kiln.numeric;

/** The binary floating-point formats of x86-64. */
public enum FloatFormat {
    BINARY16(11, 5, 16),
    BFLOAT16(8, 8, 16),
    BINARY32(24, 8, 32),
    BINARY64(53, 11, 64),
    X87(64, 15, 80),
    BINARY128(113, 15, 128);

    private final int precision;
    private final int maximumExponent;
    private final int width;

    FloatFormat(int precision, int exponentBits, int width) {
        this.precision = precision;
        this.maximumExponent = (1 << (exponentBits - 1)) - 1;
        this.width = width;
    }

    /** The bits of the significand, counting the leading one. */
    public int precision() {
        return precision;
    }

    /** The bits that hold the value, without padding. */
    public int width() {
        return width;
    }

    /** The exponent of the largest finite power of two; also the bias. */
    public int maximumExponent() {
        return maximumExponent;
    }

    /** The exponent of the smallest normal number. */
    public int minimumExponent() {
        return 1 - maximumExponent;
    }

    /** The exponent of the smallest subnormal number. */
    public int tiniestExponent() {
        return minimumExponent() - precision + 1;
    }

    /** The exponent field of infinities and NaNs. */
    int specialField() {
        return 2 * maximumExponent + 1;
    }
}
