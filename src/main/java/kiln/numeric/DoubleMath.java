package kiln.numeric;

/**
 * Entry points for compiled code, one for each function with {@link MathFunction#hasEntryPoint}. Each gives the
 * correctly rounded result, or a NaN if that is the result or the call has a fault. After a NaN, {@link
 * MathFunction#evaluate} tells which fault, and gives the value that C prescribes.
 */
public final class DoubleMath {
    /** Below this, {@code x + c * x^3} rounds to x. */
    private static final double TINY = 0x1p-27;

    /** Above this, tanh rounds to one. */
    private static final double TANH_LIMIT = 20;

    private static final Estimate LOG_10 = Estimate.constant(0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53);
    private static final Estimate LOG2_E = Estimate.constant(0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56);
    private static final Estimate LOG10_E = Estimate.constant(0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57);

    private DoubleMath() {}

    public static double exp(double x) {
        if (Math.abs(x) < Kernels.EXPONENTIAL_LIMIT) {
            Estimate result = Kernels.exp(Estimate.of(x));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.EXP, x, 0);
    }

    public static double exp2(double x) {
        if (Math.abs(x) < Kernels.EXPONENTIAL_LIMIT) {
            Estimate result = Kernels.exp(Kernels.LOG_2.multiply(x));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.EXP2, x, 0);
    }

    public static double exp10(double x) {
        if (Math.abs(x) < Kernels.EXPONENTIAL_LIMIT / 3) {
            Estimate result = Kernels.exp(LOG_10.multiply(x));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.EXP10, x, 0);
    }

    public static double expm1(double x) {
        if (Math.abs(x) < Kernels.EXPONENTIAL_LIMIT) {
            Estimate result = Kernels.exp(Estimate.of(x)).add(-1);
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.EXPM1, x, 0);
    }

    public static double log(double x) {
        if (isPositiveNormal(x)) {
            Estimate result = Kernels.log(x);
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.LOG, x, 0);
    }

    public static double log2(double x) {
        if (isPositiveNormal(x)) {
            Estimate result = Kernels.log(x).multiply(LOG2_E);
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.LOG2, x, 0);
    }

    public static double log10(double x) {
        if (isPositiveNormal(x)) {
            Estimate result = Kernels.log(x).multiply(LOG10_E);
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.LOG10, x, 0);
    }

    public static double log1p(double x) {
        if (x > -1 && isModerate(x)) {
            double step = Estimate.lostInSum(1, x) / (1 + x);
            Estimate result = Kernels.log(1 + x).add(new Estimate(step, 0, 0x1p-51 * Math.abs(step)));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.LOG1P, x, 0);
    }

    public static double pow(double x, double y) {
        if (y == 2 && isModerate(x)) return x * x;
        if (isPositiveNormal(Math.abs(x)) && isModerate(y) && (x > 0 || y == Math.rint(y))) {
            Estimate exponent = Kernels.log(Math.abs(x)).multiply(y);
            if (Math.abs(exponent.high()) < Kernels.EXPONENTIAL_LIMIT) {
                Estimate result = Kernels.exp(exponent);
                if (result.isDecided()) return x < 0 && y / 2 != Math.rint(y / 2) ? -result.high() : result.high();
            }
        }
        return inSoftware(MathFunction.POW, x, y);
    }

    public static double sqrt(double x) {
        return x < Double.POSITIVE_INFINITY ? Math.sqrt(x) : Double.NaN;
    }

    public static double hypot(double x, double y) {
        if (isModerate(x) && isModerate(y)) {
            Estimate result =
                    Estimate.of(x).multiply(x).add(Estimate.of(y).multiply(y)).squareRoot();
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.HYPOT, x, y);
    }

    public static double sin(double x) {
        if (Math.abs(x) < TINY) return x;
        if (Math.abs(x) < Kernels.ANGLE_LIMIT) {
            Estimate result = Kernels.sin(x, 0);
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.SIN, x, 0);
    }

    public static double cos(double x) {
        if (Math.abs(x) < Kernels.ANGLE_LIMIT) {
            Estimate result = Kernels.sin(x, 1);
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.COS, x, 0);
    }

    public static double tan(double x) {
        if (Math.abs(x) < TINY) return x;
        if (Math.abs(x) < Kernels.ANGLE_LIMIT) {
            Estimate result = Kernels.sin(x, 0).divide(Kernels.sin(x, 1));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.TAN, x, 0);
    }

    public static double asin(double x) {
        if (Math.abs(x) < TINY) return x;
        if (Math.abs(x) < 1) {
            Estimate result = Kernels.angle(Estimate.of(x), otherLeg(x));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.ASIN, x, 0);
    }

    public static double acos(double x) {
        if (Math.abs(x) < 1) {
            Estimate result = Kernels.angle(otherLeg(x), Estimate.of(x));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.ACOS, x, 0);
    }

    public static double atan(double x) {
        if (Math.abs(x) < TINY) return x;
        if (isModerate(x)) {
            Estimate result = Kernels.angle(Estimate.of(x), Estimate.of(1));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.ATAN, x, 0);
    }

    public static double atan2(double x, double y) {
        if (isModerate(x) && isModerate(y)) {
            Estimate result = Kernels.angle(Estimate.of(x), Estimate.of(y));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.ATAN2, x, y);
    }

    public static double sinh(double x) {
        if (Math.abs(x) < TINY) return x;
        if (Math.abs(x) < Kernels.EXPONENTIAL_LIMIT) {
            Estimate result = Kernels.exp(Estimate.of(x))
                    .add(Kernels.exp(Estimate.of(-x)).times(-1))
                    .times(0.5);
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.SINH, x, 0);
    }

    public static double cosh(double x) {
        if (Math.abs(x) < Kernels.EXPONENTIAL_LIMIT) {
            Estimate result = Kernels.exp(Estimate.of(x))
                    .add(Kernels.exp(Estimate.of(-x)))
                    .times(0.5);
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.COSH, x, 0);
    }

    public static double tanh(double x) {
        if (Math.abs(x) < TINY) return x;
        if (Math.abs(x) > TANH_LIMIT && Double.isFinite(x)) return Math.signum(x);
        if (Math.abs(x) <= TANH_LIMIT) {
            Estimate grown = Kernels.exp(Estimate.of(2 * x));
            Estimate result = grown.add(-1).divide(grown.add(1));
            if (result.isDecided()) return result.high();
        }
        return inSoftware(MathFunction.TANH, x, 0);
    }

    public static double floor(double x) {
        return Math.floor(x);
    }

    public static double ceil(double x) {
        return Math.ceil(x);
    }

    public static double trunc(double x) {
        return Math.copySign(Math.floor(Math.abs(x)), x);
    }

    public static double round(double x) {
        double whole = trunc(x);
        return Math.abs(x - whole) >= 0.5 ? whole + Math.signum(x) : whole;
    }

    public static double roundeven(double x) {
        return Math.rint(x);
    }

    public static double rint(double x) {
        return Math.rint(x);
    }

    public static double nearbyint(double x) {
        return Math.rint(x);
    }

    public static double fabs(double x) {
        return Math.abs(x);
    }

    public static double copysign(double x, double y) {
        return Math.copySign(x, y);
    }

    public static double fmin(double x, double y) {
        return areFinite(x, y) ? Math.min(x, y) : Double.NaN;
    }

    public static double fmax(double x, double y) {
        return areFinite(x, y) ? Math.max(x, y) : Double.NaN;
    }

    public static double fmod(double x, double y) {
        return areFinite(x, y) ? x % y : Double.NaN;
    }

    public static double remainder(double x, double y) {
        return areFinite(x, y) ? Math.IEEEremainder(x, y) : Double.NaN;
    }

    public static double fma(double x, double y, double z) {
        double result = Math.fma(x, y, z);
        if (Math.abs(result) > Double.MIN_NORMAL && Double.isFinite(result)) return result;
        return MathFunction.FMA
                .evaluate(SoftFloat.of(x), SoftFloat.of(y), SoftFloat.of(z))
                .toDoubleOrNaN();
    }

    static boolean covers(MathFunction function) {
        return switch (function) {
            case EXP,
                    EXP2,
                    EXP10,
                    EXPM1,
                    LOG,
                    LOG2,
                    LOG10,
                    LOG1P,
                    SQRT,
                    SIN,
                    COS,
                    TAN,
                    ASIN,
                    ACOS,
                    ATAN,
                    SINH,
                    COSH,
                    TANH -> true;
            case FLOOR,
                    CEIL,
                    TRUNC,
                    ROUND,
                    ROUNDEVEN,
                    RINT,
                    NEARBYINT,
                    FABS,
                    POW,
                    HYPOT,
                    ATAN2,
                    FMOD,
                    REMAINDER,
                    COPYSIGN,
                    FMIN,
                    FMAX -> true;
            default -> false;
        };
    }

    static double apply(MathFunction function, double x, double y) {
        return switch (function) {
            case EXP -> exp(x);
            case EXP2 -> exp2(x);
            case EXP10 -> exp10(x);
            case EXPM1 -> expm1(x);
            case LOG -> log(x);
            case LOG2 -> log2(x);
            case LOG10 -> log10(x);
            case LOG1P -> log1p(x);
            case SQRT -> sqrt(x);
            case SIN -> sin(x);
            case COS -> cos(x);
            case TAN -> tan(x);
            case ASIN -> asin(x);
            case ACOS -> acos(x);
            case ATAN -> atan(x);
            case SINH -> sinh(x);
            case COSH -> cosh(x);
            case TANH -> tanh(x);
            case FLOOR -> floor(x);
            case CEIL -> ceil(x);
            case TRUNC -> trunc(x);
            case ROUND -> round(x);
            case ROUNDEVEN -> roundeven(x);
            case RINT -> rint(x);
            case NEARBYINT -> nearbyint(x);
            case FABS -> fabs(x);
            case POW -> pow(x, y);
            case HYPOT -> hypot(x, y);
            case ATAN2 -> atan2(x, y);
            case FMOD -> fmod(x, y);
            case REMAINDER -> remainder(x, y);
            case COPYSIGN -> copysign(x, y);
            case FMIN -> fmin(x, y);
            case FMAX -> fmax(x, y);
            default -> throw new IllegalArgumentException(function + " has no entry point");
        };
    }

    private static double inSoftware(MathFunction function, double x, double y) {
        return function.evaluateInSoftware(SoftFloat.of(x), SoftFloat.of(y), 0).toDoubleOrNaN();
    }

    /** {@code sqrt(1 - x^2)} */
    private static Estimate otherLeg(double x) {
        return Estimate.of(-x).multiply(x).add(1).squareRoot();
    }

    private static boolean isPositiveNormal(double x) {
        return x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE;
    }

    /** Whether products and quotients of such numbers stay far from overflow and underflow. */
    private static boolean isModerate(double x) {
        return Math.abs(x) > 0x1p-300 && Math.abs(x) < 0x1p300;
    }

    private static boolean areFinite(double x, double y) {
        return Double.isFinite(x) && Double.isFinite(y);
    }
}
