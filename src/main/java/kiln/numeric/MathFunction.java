package kiln.numeric;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions of cmath and GCC's additions to them, correctly rounded in every format. */
public enum MathFunction {
    EXP(MathShape.UNARY, Method.ROUNDED),
    EXP2(MathShape.UNARY, Method.ROUNDED),
    EXP10(MathShape.UNARY, Method.ROUNDED),
    POW10(MathShape.UNARY, Method.ROUNDED),
    EXPM1(MathShape.UNARY, Method.ROUNDED),
    LOG(MathShape.UNARY, Method.ROUNDED),
    LOG2(MathShape.UNARY, Method.ROUNDED),
    LOG10(MathShape.UNARY, Method.ROUNDED),
    LOG1P(MathShape.UNARY, Method.ROUNDED),
    SQRT(MathShape.UNARY, Method.ROUNDED),
    CBRT(MathShape.UNARY, Method.ROUNDED),
    SIN(MathShape.UNARY, Method.ROUNDED),
    COS(MathShape.UNARY, Method.ROUNDED),
    TAN(MathShape.UNARY, Method.ROUNDED),
    ASIN(MathShape.UNARY, Method.ROUNDED),
    ACOS(MathShape.UNARY, Method.ROUNDED),
    ATAN(MathShape.UNARY, Method.ROUNDED),
    SINH(MathShape.UNARY, Method.ROUNDED),
    COSH(MathShape.UNARY, Method.ROUNDED),
    TANH(MathShape.UNARY, Method.ROUNDED),
    ASINH(MathShape.UNARY, Method.ROUNDED),
    ACOSH(MathShape.UNARY, Method.ROUNDED),
    ATANH(MathShape.UNARY, Method.ROUNDED),
    ERF(MathShape.UNARY, Method.ROUNDED),
    ERFC(MathShape.UNARY, Method.ROUNDED),
    LGAMMA(MathShape.UNARY, Method.ROUNDED),
    TGAMMA(MathShape.UNARY, Method.ROUNDED),
    J0(MathShape.UNARY, Method.ROUNDED),
    J1(MathShape.UNARY, Method.ROUNDED),
    Y0(MathShape.UNARY, Method.ROUNDED),
    Y1(MathShape.UNARY, Method.ROUNDED),
    POW(MathShape.BINARY, Method.ROUNDED),
    HYPOT(MathShape.BINARY, Method.ROUNDED),
    ATAN2(MathShape.BINARY, Method.ROUNDED),
    POWI(MathShape.WITH_INT, Method.ROUNDED),
    JN(MathShape.INT_FIRST, Method.ROUNDED),
    YN(MathShape.INT_FIRST, Method.ROUNDED),
    SINCOS(MathShape.STORES_BOTH, Method.ROUNDED),
    LGAMMA_R(MathShape.STORES_INT, Method.ROUNDED),
    FLOOR(MathShape.UNARY, Method.EXACT),
    CEIL(MathShape.UNARY, Method.EXACT),
    TRUNC(MathShape.UNARY, Method.EXACT),
    ROUND(MathShape.UNARY, Method.EXACT),
    ROUNDEVEN(MathShape.UNARY, Method.EXACT),
    RINT(MathShape.UNARY, Method.EXACT),
    NEARBYINT(MathShape.UNARY, Method.EXACT),
    FABS(MathShape.UNARY, Method.EXACT),
    LOGB(MathShape.UNARY, Method.EXACT),
    SIGNIFICAND(MathShape.UNARY, Method.EXACT),
    FMOD(MathShape.BINARY, Method.EXACT),
    REMAINDER(MathShape.BINARY, Method.EXACT),
    DREM(MathShape.BINARY, Method.EXACT),
    COPYSIGN(MathShape.BINARY, Method.EXACT),
    FMIN(MathShape.BINARY, Method.EXACT),
    FMAX(MathShape.BINARY, Method.EXACT),
    FDIM(MathShape.BINARY, Method.EXACT),
    NEXTAFTER(MathShape.BINARY, Method.EXACT),
    NEXTTOWARD(MathShape.WITH_LONG_DOUBLE, Method.EXACT),
    FMA(MathShape.TERNARY, Method.EXACT),
    ILOGB(MathShape.TO_INT, Method.EXACT),
    IROUND(MathShape.TO_INT, Method.EXACT),
    ICEIL(MathShape.TO_INT, Method.EXACT),
    IFLOOR(MathShape.TO_INT, Method.EXACT),
    LROUND(MathShape.TO_LONG, Method.EXACT),
    LRINT(MathShape.TO_LONG, Method.EXACT),
    LCEIL(MathShape.TO_LONG, Method.EXACT),
    LFLOOR(MathShape.TO_LONG, Method.EXACT),
    LLROUND(MathShape.TO_LONG_LONG, Method.EXACT),
    LLRINT(MathShape.TO_LONG_LONG, Method.EXACT),
    LLCEIL(MathShape.TO_LONG_LONG, Method.EXACT),
    LLFLOOR(MathShape.TO_LONG_LONG, Method.EXACT),
    LDEXP(MathShape.WITH_INT, Method.EXACT),
    SCALBN(MathShape.WITH_INT, Method.EXACT),
    SCALBLN(MathShape.WITH_LONG, Method.EXACT),
    FREXP(MathShape.STORES_INT, Method.EXACT),
    MODF(MathShape.STORES_FLOATING, Method.EXACT),
    REMQUO(MathShape.BINARY_STORES_INT, Method.EXACT);

    /** Whether the true result is approximated until its rounding is certain, or can be computed outright. */
    private enum Method {
        ROUNDED,
        EXACT
    }

    /** A function with the floating type that the suffix of its name chooses. */
    public record Variant(MathFunction function, FloatFormat format) {}

    private static final class Names {
        static final Map<String, Variant> VARIANTS = new HashMap<>();

        static {
            for (MathFunction function : values()) {
                for (FloatFormat format : FloatFormat.values()) {
                    if (format != FloatFormat.BFLOAT16) {
                        VARIANTS.put(function.cName(format), new Variant(function, format));
                    }
                }
            }
        }

        private Names() {}
    }

    private final MathShape shape;
    private final Method method;

    MathFunction(MathShape shape, Method method) {
        this.shape = shape;
        this.method = method;
    }

    /** The function of a C name such as {@code sinf}, given without {@code __builtin_}. */
    public static @Nullable Variant named(String name) {
        return Names.VARIANTS.get(name);
    }

    /** The name of the function on double. */
    public String cName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String cName(FloatFormat format) {
        String suffix = switch (format) {
            case BINARY16 -> "f16";
            case BFLOAT16 -> "f16b";
            case BINARY32 -> "f";
            case BINARY64 -> "";
            case X87 -> "l";
            case BINARY128 -> "f128";
        };
        return this == LGAMMA_R ? "lgamma" + suffix + "_r" : cName() + suffix;
    }

    public MathShape shape() {
        return shape;
    }

    /** Whether {@link DoubleMath} and {@link FloatMath} have a static method named {@link #cName()}. */
    public boolean hasEntryPoint() {
        return this == FMA || DoubleMath.covers(this);
    }

    /** Evaluates a function that has no integer parameter, on its floating arguments in order. */
    public MathResult evaluate(SoftFloat... operands) {
        return evaluate(0, operands);
    }

    /** Evaluates on the integer argument, wherever it stands, and the floating arguments in order. */
    public MathResult evaluate(long integer, SoftFloat... operands) {
        SoftFloat x = operands[0];
        SoftFloat y = operands[operands.length > 1 ? 1 : 0];
        if (this == FMA) return ExactFunctions.multiplyAdd(x, y, operands[2]);
        if (x.format() == FloatFormat.BINARY64 && DoubleMath.covers(this)) {
            double result = DoubleMath.apply(this, x.toDouble(), y.toDouble());
            if (!Double.isNaN(result)) return MathResult.of(SoftFloat.of(result));
        } else if (x.format() == FloatFormat.BINARY32 && DoubleMath.covers(this)) {
            double wide = DoubleMath.apply(this, x.toFloat(), y.toFloat());
            float result = FloatMath.narrow(wide, this, x.toFloat(), y.toFloat());
            if (!Float.isNaN(result)) return MathResult.of(SoftFloat.of(result));
        }
        return evaluateInSoftware(x, y, integer);
    }

    /** Evaluates without the shortcuts of {@link DoubleMath}. A function of one floating argument ignores y. */
    MathResult evaluateInSoftware(SoftFloat x, SoftFloat y, long integer) {
        return switch (method) {
            case ROUNDED -> RoundedFunctions.evaluate(this, x, shape == MathShape.BINARY ? y : x, (int) integer);
            case EXACT -> ExactFunctions.evaluate(this, x, y, integer);
        };
    }
}
