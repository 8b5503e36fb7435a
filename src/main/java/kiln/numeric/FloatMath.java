package kiln.numeric;

/** The entry points of {@link DoubleMath} for float, with the same contract. */
public final class FloatMath {
    /** The bits of a double below a float's last, moved to the top, when it lies halfway between two floats. */
    private static final int HALFWAY = Integer.MIN_VALUE;

    private FloatMath() {}

    public static float exp(float x) {
        return narrow(DoubleMath.exp(x), MathFunction.EXP, x, 0);
    }

    public static float exp2(float x) {
        return narrow(DoubleMath.exp2(x), MathFunction.EXP2, x, 0);
    }

    public static float exp10(float x) {
        return narrow(DoubleMath.exp10(x), MathFunction.EXP10, x, 0);
    }

    public static float expm1(float x) {
        return narrow(DoubleMath.expm1(x), MathFunction.EXPM1, x, 0);
    }

    public static float log(float x) {
        return narrow(DoubleMath.log(x), MathFunction.LOG, x, 0);
    }

    public static float log2(float x) {
        return narrow(DoubleMath.log2(x), MathFunction.LOG2, x, 0);
    }

    public static float log10(float x) {
        return narrow(DoubleMath.log10(x), MathFunction.LOG10, x, 0);
    }

    public static float log1p(float x) {
        return narrow(DoubleMath.log1p(x), MathFunction.LOG1P, x, 0);
    }

    public static float sqrt(float x) {
        return (float) DoubleMath.sqrt(x);
    }

    public static float sin(float x) {
        return narrow(DoubleMath.sin(x), MathFunction.SIN, x, 0);
    }

    public static float cos(float x) {
        return narrow(DoubleMath.cos(x), MathFunction.COS, x, 0);
    }

    public static float tan(float x) {
        return narrow(DoubleMath.tan(x), MathFunction.TAN, x, 0);
    }

    public static float asin(float x) {
        return narrow(DoubleMath.asin(x), MathFunction.ASIN, x, 0);
    }

    public static float acos(float x) {
        return narrow(DoubleMath.acos(x), MathFunction.ACOS, x, 0);
    }

    public static float atan(float x) {
        return narrow(DoubleMath.atan(x), MathFunction.ATAN, x, 0);
    }

    public static float sinh(float x) {
        return narrow(DoubleMath.sinh(x), MathFunction.SINH, x, 0);
    }

    public static float cosh(float x) {
        return narrow(DoubleMath.cosh(x), MathFunction.COSH, x, 0);
    }

    public static float tanh(float x) {
        return narrow(DoubleMath.tanh(x), MathFunction.TANH, x, 0);
    }

    public static float floor(float x) {
        return (float) DoubleMath.floor(x);
    }

    public static float ceil(float x) {
        return (float) DoubleMath.ceil(x);
    }

    public static float trunc(float x) {
        return (float) DoubleMath.trunc(x);
    }

    public static float round(float x) {
        return (float) DoubleMath.round(x);
    }

    public static float roundeven(float x) {
        return (float) DoubleMath.roundeven(x);
    }

    public static float rint(float x) {
        return (float) DoubleMath.rint(x);
    }

    public static float nearbyint(float x) {
        return (float) DoubleMath.nearbyint(x);
    }

    public static float fabs(float x) {
        return (float) DoubleMath.fabs(x);
    }

    public static float pow(float x, float y) {
        return narrow(DoubleMath.pow(x, y), MathFunction.POW, x, y);
    }

    public static float hypot(float x, float y) {
        return narrow(DoubleMath.hypot(x, y), MathFunction.HYPOT, x, y);
    }

    public static float atan2(float x, float y) {
        return narrow(DoubleMath.atan2(x, y), MathFunction.ATAN2, x, y);
    }

    public static float fmod(float x, float y) {
        return (float) DoubleMath.fmod(x, y);
    }

    public static float remainder(float x, float y) {
        return (float) DoubleMath.remainder(x, y);
    }

    public static float copysign(float x, float y) {
        return (float) DoubleMath.copysign(x, y);
    }

    public static float fmin(float x, float y) {
        return (float) DoubleMath.fmin(x, y);
    }

    public static float fmax(float x, float y) {
        return (float) DoubleMath.fmax(x, y);
    }

    public static float fma(float x, float y, float z) {
        float result = Math.fma(x, y, z);
        if (isOrdinary(result)) return result;
        return (float) MathFunction.FMA
                .evaluate(SoftFloat.of(x), SoftFloat.of(y), SoftFloat.of(z))
                .toDoubleOrNaN();
    }

    /** Rounding twice goes wrong only if the first rounding lands halfway between two floats. */
    static float narrow(double wide, MathFunction function, float x, float y) {
        float result = (float) wide;
        if (wide == 0 || (isOrdinary(result) && (int) Double.doubleToRawLongBits(wide) << 3 != HALFWAY)) return result;
        return (float)
                function.evaluateInSoftware(SoftFloat.of(x), SoftFloat.of(y), 0).toDoubleOrNaN();
    }

    private static boolean isOrdinary(float value) {
        return Math.abs(value) > Float.MIN_NORMAL && Float.isFinite(value);
    }
}
