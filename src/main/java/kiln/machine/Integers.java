package kiln.machine;

/**
 * Checked arithmetic on I32, U32, I64 and U64. Operations that have no method here cannot fail: they are the JVM's own
 * on {@code long}, followed by {@link Scalar#wrap}.
 */
public final class Integers {
    private Integers() {}

    /** Any operator on any of the four types. A shift count may be of any integer type. */
    public static long apply(Operator operator, Scalar type, long a, long b, int site) {
        boolean narrow = type.size() == 4;
        boolean signed = type.isSigned();
        return switch (operator) {
            case ADD -> !signed ? type.wrap(a + b) : narrow ? addI32(a, b, site) : addI64(a, b, site);
            case SUBTRACT -> !signed ? type.wrap(a - b) : narrow ? subtractI32(a, b, site) : subtractI64(a, b, site);
            case MULTIPLY -> !signed ? type.wrap(a * b) : narrow ? multiplyI32(a, b, site) : multiplyI64(a, b, site);
            case DIVIDE -> !signed ? divideU64(a, b, site) : narrow ? divideI32(a, b, site) : divideI64(a, b, site);
            case REMAINDER ->
                !signed ? remainderU64(a, b, site) : narrow ? remainderI32(a, b, site) : remainderI64(a, b, site);
            case SHIFT_LEFT -> type.wrap(a << shiftCount(b, type.size() * 8, site));
            case SHIFT_LEFT_STRICT -> type.wrap(shiftLeftStrict(a, b, type.size() * 8, site));
            case SHIFT_RIGHT -> {
                int count = shiftCount(b, type.size() * 8, site);
                yield signed ? a >> count : a >>> count;
            }
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
        };
    }

    public static long addI32(long a, long b, int site) {
        long sum = a + b;
        if ((int) sum != sum) throw overflow(a, Operator.ADD, b, 32, site);
        return sum;
    }

    public static long subtractI32(long a, long b, int site) {
        long difference = a - b;
        if ((int) difference != difference) throw overflow(a, Operator.SUBTRACT, b, 32, site);
        return difference;
    }

    public static long multiplyI32(long a, long b, int site) {
        long product = a * b;
        if ((int) product != product) throw overflow(a, Operator.MULTIPLY, b, 32, site);
        return product;
    }

    public static long addI64(long a, long b, int site) {
        long sum = a + b;
        if (((a ^ sum) & (b ^ sum)) < 0) throw overflow(a, Operator.ADD, b, 64, site);
        return sum;
    }

    public static long subtractI64(long a, long b, int site) {
        long difference = a - b;
        if (((a ^ b) & (a ^ difference)) < 0) throw overflow(a, Operator.SUBTRACT, b, 64, site);
        return difference;
    }

    public static long multiplyI64(long a, long b, int site) {
        try {
            return Math.multiplyExact(a, b);
        } catch (ArithmeticException _) {
            throw overflow(a, Operator.MULTIPLY, b, 64, site);
        }
    }

    public static long divideI32(long a, long b, int site) {
        checkDivision(a, Operator.DIVIDE, b, Integer.MIN_VALUE, site);
        return (int) a / (int) b;
    }

    public static long remainderI32(long a, long b, int site) {
        checkDivision(a, Operator.REMAINDER, b, Integer.MIN_VALUE, site);
        return (int) a % (int) b;
    }

    public static long divideI64(long a, long b, int site) {
        checkDivision(a, Operator.DIVIDE, b, Long.MIN_VALUE, site);
        return a / b;
    }

    public static long remainderI64(long a, long b, int site) {
        checkDivision(a, Operator.REMAINDER, b, Long.MIN_VALUE, site);
        return a % b;
    }

    public static long divideU32(long a, long b, int site) {
        checkDivisor(a, b, site);
        return Integer.toUnsignedLong(Integer.divideUnsigned((int) a, (int) b));
    }

    public static long remainderU32(long a, long b, int site) {
        checkDivisor(a, b, site);
        return Integer.toUnsignedLong(Integer.remainderUnsigned((int) a, (int) b));
    }

    public static long divideU64(long a, long b, int site) {
        checkDivisor(a, b, site);
        return Long.divideUnsigned(a, b);
    }

    public static long remainderU64(long a, long b, int site) {
        checkDivisor(a, b, site);
        return Long.remainderUnsigned(a, b);
    }

    /** [expr.shift] The count, which must be less than the width of the promoted left operand. */
    public static int shiftCount(long count, int width, int site) {
        if ((count & -width) != 0) throw badCount(count, width, site);
        return (int) count;
    }

    /** [expr.shift] Before C++20 the result must fit the corresponding unsigned type. The caller wraps it. */
    public static long shiftLeftStrict(long a, long b, int width, int site) {
        int count = shiftCount(b, width, site);
        if (a < 0) throw Problem.SHIFT_OF_NEGATIVE.at(site, a);
        if (Long.numberOfLeadingZeros(a) - (64 - width) < count) throw Problem.SHIFT_OVERFLOW.at(site, a, b);
        return a << count;
    }

    private static void checkDivision(long a, Operator operator, long b, long minimum, int site) {
        if (b <= 0) checkRareDivision(a, operator, b, minimum, site);
    }

    private static void checkRareDivision(long a, Operator operator, long b, long minimum, int site) {
        if (b == 0) throw Problem.DIVISION_BY_ZERO.at(site, a);
        if (b == -1 && a == minimum) throw overflow(a, operator, b, minimum == Long.MIN_VALUE ? 64 : 32, site);
    }

    private static void checkDivisor(long a, long b, int site) {
        if (b == 0) throw Problem.DIVISION_BY_ZERO.at(site, Long.toUnsignedString(a));
    }

    private static Fault badCount(long count, int width, int site) {
        return Problem.SHIFT_COUNT.at(site, count, width - 1);
    }

    private static Fault overflow(long a, Operator operator, long b, int width, int site) {
        return Problem.OVERFLOW.at(site, a, operator, b, width);
    }
}
