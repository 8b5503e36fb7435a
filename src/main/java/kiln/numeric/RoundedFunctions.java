package kiln.numeric;

import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Settles the special cases of C's Annex F, then approximates a function until its rounding is certain. */
final class RoundedFunctions {
    /** Integer powers with no more bits than this are computed exactly; that covers every one that can be a tie. */
    private static final int EXACT_POWER_BITS = 256;

    private RoundedFunctions() {}

    /** For a function of one floating argument, y is x. */
    static MathResult evaluate(MathFunction function, SoftFloat x, SoftFloat y, int integer) {
        return switch (function) {
            case POW10 -> ordinary(MathFunction.EXP10, x, x, 0);
            case POW -> power(x, y);
            case POWI -> power(x, SoftFloat.fromLong(integer, FloatFormat.X87)).withFault(MathFault.NONE);
            case SINCOS ->
                ordinary(MathFunction.SIN, x, x, 0)
                        .withStored(ordinary(MathFunction.COS, x, x, 0).value());
            case LGAMMA_R -> ordinary(MathFunction.LGAMMA, x, x, 0).withInteger(hasNegativeGamma(x) ? -1 : 1);
            case J0, J1 -> ordinary(MathFunction.JN, x, x, function == MathFunction.J0 ? 0 : 1);
            case Y0, Y1 -> ordinary(MathFunction.YN, x, x, function == MathFunction.Y0 ? 0 : 1);
            default -> ordinary(function, x, y, integer);
        };
    }

    static boolean hasNegativeGamma(SoftFloat x) {
        if (x.isZero()) return x.isNegative();
        return x.isNegative()
                && !ExactFunctions.isInteger(x)
                && ExactFunctions.isOddInteger(ExactFunctions.integral(x, RoundingMode.FLOOR));
    }

    private static MathResult ordinary(MathFunction function, SoftFloat x, SoftFloat y, int order) {
        if (x.isNaN() || y.isNaN()) {
            boolean infinite = function == MathFunction.HYPOT && (x.isInfinite() || y.isInfinite());
            return MathResult.of(infinite ? SoftFloat.infinity(x.format()) : x.add(y), MathFault.NOT_FINITE);
        }
        if (!isInDomain(function, x)) return MathResult.domainError(x.format());
        MathResult result = special(function, x, y, order);
        if (result == null) result = approximate(function, x, y, order);
        return x.isFinite() && y.isFinite() ? result : result.withFault(MathFault.NOT_FINITE);
    }

    private static boolean isInDomain(MathFunction function, SoftFloat x) {
        boolean belowZero = x.isNegative() && !x.isZero();
        return switch (function) {
            case LOG, LOG2, LOG10, SQRT, YN -> !belowZero;
            case LOG1P -> !belowZero || compareMagnitude(x, 1) <= 0;
            case ASIN, ACOS, ATANH -> compareMagnitude(x, 1) <= 0;
            case ACOSH -> !belowZero && compareMagnitude(x, 1) >= 0;
            case SIN, COS, TAN -> x.isFinite();
            case TGAMMA -> !belowZero || (x.isFinite() && !ExactFunctions.isInteger(x));
            default -> true;
        };
    }

    /** Poles, signed zeros and limits that approximation would not find. */
    private static @Nullable MathResult special(MathFunction function, SoftFloat x, SoftFloat y, int order) {
        FloatFormat format = x.format();
        MathResult same = MathResult.of(x);
        return switch (function) {
            case LOG, LOG2, LOG10 -> x.isZero() ? MathResult.pole(format, true) : x.isFinite() ? null : same;
            case LOG1P, ATANH -> {
                if (compareMagnitude(x, 1) == 0 && (x.isNegative() || function == MathFunction.ATANH)) {
                    yield MathResult.pole(format, x.isNegative());
                }
                yield x.isZero() || x.isInfinite() ? same : null;
            }
            case SQRT, CBRT, ASINH, ACOSH -> x.isZero() || x.isInfinite() ? same : null;
            case EXPM1, SIN, TAN, ASIN, ATAN, SINH, TANH, ERF -> x.isZero() ? same : null;
            case ATAN2 -> x.isZero() && !y.isNegative() ? same : null;
            case TGAMMA -> x.isZero() ? MathResult.pole(format, x.isNegative()) : null;
            case LGAMMA -> {
                if (x.isInfinite()) yield MathResult.of(x.abs());
                if (!ExactFunctions.isInteger(x)) yield null;
                if (x.isNegative() || x.isZero()) yield MathResult.pole(format, false);
                yield compareMagnitude(x, 2) <= 0 ? MathResult.of(SoftFloat.zero(format)) : null;
            }
            case JN, YN -> besselLimit(function, x, order);
            default -> null;
        };
    }

    private static @Nullable MathResult besselLimit(MathFunction function, SoftFloat x, int order) {
        FloatFormat format = x.format();
        if (x.isInfinite()) return MathResult.of(SoftFloat.zero(format));
        if (!x.isZero()) return null;
        boolean odd = (order & 1) != 0;
        if (function == MathFunction.YN) return MathResult.pole(format, !odd || order > 0);
        return MathResult.of(
                SoftFloat.fromLong(order == 0 ? 1 : 0, format).withSign(odd && x.isNegative() != (order < 0)));
    }

    private static MathResult power(SoftFloat x, SoftFloat y) {
        MathResult result = signedPower(x, y);
        boolean folded = y.isFinite() && (x.isFinite() || (ExactFunctions.isInteger(y) && y.fitsInteger(64, true)));
        return folded ? result : result.withFault(MathFault.NOT_FINITE);
    }

    private static MathResult signedPower(SoftFloat x, SoftFloat y) {
        FloatFormat format = x.format();
        SoftFloat one = SoftFloat.fromLong(1, format);
        if (y.isZero() || x.equals(one)) return MathResult.of(one);
        boolean negative = x.isNegative() && ExactFunctions.isOddInteger(y);
        if (x.isNaN() || y.isNaN()) return MathResult.of(x.isNaN() ? x.withSign(negative) : y);
        if (x.isZero() && y.isNegative()) return MathResult.pole(format, negative);
        if (x.isZero() || x.isInfinite()) {
            return MathResult.of((y.isNegative() ? SoftFloat.zero(format) : x).withSign(negative));
        }
        boolean whole = ExactFunctions.isInteger(y);
        if (x.isNegative() && y.isFinite() && !whole) return MathResult.domainError(format);
        MathResult magnitude = whole ? exactPower(x.abs(), y) : null;
        if (magnitude == null) magnitude = approximate(MathFunction.POW, x.abs(), y, 0);
        return MathResult.of(magnitude.value().withSign(negative), magnitude.fault());
    }

    private static @Nullable MathResult exactPower(SoftFloat x, SoftFloat y) {
        if (!y.fitsInteger(Short.SIZE, true)) return null;
        int exponent = (int) y.truncateToLong();
        int count = Math.abs(exponent);
        Dyadic base = Dyadic.of(x).reduced();
        if ((base.integer().bitLength() - 1) * count > EXACT_POWER_BITS) return null;
        Dyadic power = new Dyadic(base.integer().pow(count), base.scale() * count);
        return (exponent > 0 ? power : new Dyadic(BigInteger.ONE, 0).divide(power)).toResult(x.format());
    }

    private static MathResult approximate(MathFunction function, SoftFloat x, SoftFloat y, int order) {
        MathResult result = enclose(function, x, y).round(x.format());
        if (result != null) return result;
        if (function == MathFunction.SQRT) return Dyadic.of(x).squareRoot().toResult(x.format());
        return HardCases.evaluate(function, x, y, order);
    }

    static Ball enclose(MathFunction function, SoftFloat first, SoftFloat second) {
        Ball x = Ball.of(first);
        return switch (function) {
            case EXP -> Exponentials.exp(x);
            case EXP2 -> Exponentials.exp(x.multiply(Exponentials.LOG_2));
            case EXP10 -> Exponentials.exp(x.multiply(Exponentials.LOG_10));
            case EXPM1 -> Exponentials.expm1(x);
            case LOG -> Exponentials.log(x);
            case LOG2 -> Exponentials.log(x).divide(Exponentials.LOG_2);
            case LOG10 -> Exponentials.log(x).divide(Exponentials.LOG_10);
            case LOG1P -> Exponentials.log1p(x);
            case POW -> Exponentials.exp(Exponentials.log(x).multiply(Ball.of(second)));
            case SQRT -> x.squareRoot();
            case CBRT -> x.cubeRoot();
            case HYPOT -> x.square().add(Ball.of(second).square()).squareRoot();
            case SIN -> Trigonometry.sin(x, 0);
            case COS -> Trigonometry.sin(x, 1);
            case TAN -> Trigonometry.sin(x, 0).divide(Trigonometry.sin(x, 1));
            case ASIN -> Trigonometry.angle(x, Trigonometry.otherLeg(x));
            case ACOS -> Trigonometry.angle(Trigonometry.otherLeg(x), x);
            case ATAN -> Trigonometry.angle(x, Ball.ONE);
            case ATAN2 ->
                first.isZero() ? Trigonometry.PI.negateIf(first.isNegative()) : Trigonometry.angle(x, Ball.of(second));
            case SINH -> Exponentials.sinh(x.abs()).negateIf(x.negative());
            case COSH -> Exponentials.cosh(x);
            case TANH -> Exponentials.tanh(x.abs()).negateIf(x.negative());
            case ASINH -> Exponentials.asinh(x.abs()).negateIf(x.negative());
            case ACOSH -> Exponentials.acosh(x);
            case ATANH -> Exponentials.atanh(x.abs()).negateIf(x.negative());
            case ERF -> ErrorFunction.erf(x);
            case ERFC -> ErrorFunction.erfc(x);
            case LGAMMA -> Gamma.logarithm(x);
            case TGAMMA -> Exponentials.exp(Gamma.logarithm(x)).negateIf(hasNegativeGamma(first));
            default -> Ball.UNKNOWN;
        };
    }

    private static int compareMagnitude(SoftFloat x, int bound) {
        return x.abs().compare(SoftFloat.fromLong(bound, x.format()));
    }
}
