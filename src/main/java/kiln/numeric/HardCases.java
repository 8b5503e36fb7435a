package kiln.numeric;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.apfloat.Apcomplex;
import org.apfloat.ApcomplexMath;
import org.apfloat.Apfloat;
import org.apfloat.ApfloatContext;
import org.apfloat.ApfloatMath;
import org.apfloat.Apint;
import org.apfloat.LossOfPrecisionException;
import org.jspecify.annotations.Nullable;

/** Rounds what a ball could not, by doubling apfloat's precision. No other class loads that library. */
final class HardCases {
    private static final int FIRST_DIGITS = 60;

    /** A result that this many digits cannot tell from a tie is taken to be one. */
    private static final int LAST_DIGITS = 480;

    /** The last digits of apfloat's results may be wrong. */
    private static final int DOUBTFUL_DIGITS = 5;

    /** Every format's range lies well within this power of ten. */
    private static final int DECIMAL_RANGE = 6000;

    static {
        // By default it spills large numbers to files, and starts threads.
        ApfloatContext context = ApfloatContext.getGlobalContext();
        context.setMemoryThreshold(Long.MAX_VALUE);
        context.setCleanupAtExit(false);
        context.setNumberOfProcessors(1);
    }

    private HardCases() {}

    /** The operands are finite and in the function's domain, and the result is not zero. */
    static MathResult evaluate(MathFunction function, SoftFloat x, SoftFloat y, int order) {
        BigDecimal previous = null;
        for (int digits = FIRST_DIGITS; digits <= LAST_DIGITS; digits *= 2) {
            BigDecimal current = attempt(function, x, y, order, digits);
            if (current == null) continue;
            if (previous != null) {
                BigDecimal radius =
                        current.subtract(previous).abs().max(current.ulp().movePointRight(DOUBTFUL_DIGITS));
                MathResult lower = toDyadic(current.subtract(radius)).toResult(x.format());
                if (lower.agreesWith(toDyadic(current.add(radius)).toResult(x.format()))) return lower;
            }
            previous = current;
        }
        if (previous == null) throw new ArithmeticException("cannot compute " + function.cName() + " of " + x);
        return nearestTie(toDyadic(previous), x.format()).toResult(x.format());
    }

    private static Dyadic nearestTie(Dyadic near, FloatFormat format) {
        int unit = near.scale() + near.integer().bitLength() - format.precision() - 2;
        return new Dyadic(near.inUnitsOf(unit - 1).add(BigInteger.ONE).shiftRight(1), unit);
    }

    /** Gives null if cancellation leaves no digit. */
    private static @Nullable BigDecimal attempt(
            MathFunction function, SoftFloat x, SoftFloat y, int order, int digits) {
        // Reducing a large argument uses up its leading digits.
        int precision = digits + (isOscillating(function) ? Math.max(0, x.exponent()) / 3 : 0);
        Apfloat result;
        try {
            result = compute(function, toApfloat(x, precision), toApfloat(y, precision), order);
        } catch (LossOfPrecisionException _) {
            return null;
        }
        if (result.signum() == 0) return null;
        int kept = (int) Math.min(result.precision(), digits);
        BigInteger integer =
                ApfloatMath.scale(result, kept - result.scale()).truncate().toBigInteger();
        return new BigDecimal(integer, kept - Math.clamp(result.scale(), -DECIMAL_RANGE, DECIMAL_RANGE));
    }

    private static boolean isOscillating(MathFunction function) {
        return switch (function) {
            case SIN, COS, TAN, JN, YN -> true;
            default -> false;
        };
    }

    private static Apfloat compute(MathFunction function, Apfloat x, Apfloat y, int order) {
        long precision = Math.min(x.precision(), y.precision());
        return switch (function) {
            case EXP -> ApfloatMath.exp(x);
            case EXP2 -> ApfloatMath.pow(new Apfloat(2, precision), x);
            case EXP10 -> ApfloatMath.pow(new Apfloat(10, precision), x);
            case EXPM1 -> ApfloatMath.exp(x).subtract(Apcomplex.ONE);
            case LOG -> ApfloatMath.log(x);
            case LOG2 -> ApfloatMath.log(x, new Apfloat(2, precision));
            case LOG10 -> ApfloatMath.log(x, new Apfloat(10, precision));
            case LOG1P -> ApfloatMath.log(x.add(Apcomplex.ONE));
            case POW -> ApfloatMath.pow(x, y);
            case SQRT -> ApfloatMath.sqrt(x);
            case CBRT -> ApfloatMath.cbrt(x);
            case HYPOT -> ApfloatMath.sqrt(ApfloatMath.multiplyAdd(x, x, y, y));
            case SIN -> ApfloatMath.sin(x);
            case COS -> ApfloatMath.cos(x);
            case TAN -> ApfloatMath.tan(x);
            case ASIN -> ApfloatMath.asin(x);
            case ACOS -> ApfloatMath.acos(x);
            case ATAN -> ApfloatMath.atan(x);
            case ATAN2 -> ApfloatMath.atan2(x, y);
            case SINH -> ApfloatMath.sinh(x);
            case COSH -> ApfloatMath.cosh(x);
            case TANH -> ApfloatMath.tanh(x);
            case ASINH -> ApfloatMath.asinh(x);
            case ACOSH -> ApfloatMath.acosh(x);
            case ATANH -> ApfloatMath.atanh(x);
            case ERF -> ApfloatMath.erf(x);
            case ERFC -> ApfloatMath.erfc(x);
            case LGAMMA -> logGamma(x);
            case TGAMMA -> ApfloatMath.gamma(x);
            case JN -> ApfloatMath.besselJ(new Apint(order), x);
            case YN -> ApfloatMath.besselY(new Apint(order), x);
            default -> throw new IllegalArgumentException(function + " is not approximated");
        };
    }

    private static Apfloat logGamma(Apfloat x) {
        // Going through gamma is ten times quicker, while gamma stays in range.
        if (x.scale() <= 3) return ApfloatMath.log(ApfloatMath.abs(ApfloatMath.gamma(x)));
        return ApcomplexMath.logGamma(x).real();
    }

    private static Apfloat toApfloat(SoftFloat value, int precision) {
        return new Apfloat(Dyadic.of(value).reduced().toBigDecimal(), precision);
    }

    private static Dyadic toDyadic(BigDecimal value) {
        return Dyadic.ofDecimal(value.unscaledValue(), -value.scale());
    }
}
