package kiln.numeric;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks each level of precision against the next, and special cases against C's Annex F and GCC. */
class MathFunctionTest {
    static Stream<MathFunction> withEntryPoint() {
        return Arrays.stream(MathFunction.values()).filter(MathFunction::hasEntryPoint);
    }

    static Stream<MathFunction> enclosed() {
        SoftFloat half = SoftFloat.of(0.5);
        SoftFloat two = SoftFloat.of(2.0);
        return Arrays.stream(MathFunction.values())
                .filter(function -> !RoundedFunctions.enclose(
                                function, function == MathFunction.ACOSH ? two : half, two)
                        .isVague());
    }

    @ParameterizedTest
    @MethodSource("withEntryPoint")
    void entryPointsAgreeWithSoftware(MathFunction function) throws ReflectiveOperationException {
        SplittableRandom random = new SplittableRandom(1);
        int count = function.shape().parameters().size();
        for (int i = 0; i < 1000; i++) {
            boolean single = random.nextBoolean();
            SoftFloat[] operands = new SoftFloat[count];
            Arrays.setAll(operands, _ -> Samples.any(random, single ? FloatFormat.BINARY32 : FloatFormat.BINARY64));
            MathResult expected = function == MathFunction.FMA
                    ? function.evaluate(operands)
                    : function.evaluateInSoftware(operands[0], operands[count - 1], 0);
            String call = Arrays.toString(operands);
            assertEquals(expected.toDoubleOrNaN(), callEntryPoint(function, operands, single), call);
            assertTrue(expected.agreesWith(function.evaluate(operands)), call);
        }
    }

    @ParameterizedTest
    @MethodSource("enclosed")
    void ballsAgreeWithApfloat(MathFunction function) {
        SplittableRandom random = new SplittableRandom(2);
        for (int checked = 0; checked < 6; ) {
            FloatFormat format = checked % 2 == 0 ? FloatFormat.X87 : FloatFormat.BINARY128;
            SoftFloat x = Samples.near(random, format, random.nextInt(-8, 4));
            SoftFloat y = Samples.near(random, format, random.nextInt(-3, 4));
            MathResult result = function.evaluateInSoftware(x, y, 0);
            if (!result.value().isNormal() || (function == MathFunction.POW && x.isNegative())) continue;
            assertEquals(HardCases.evaluate(function, x, y, 0), result, x + ", " + y);
            checked++;
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            sin, 1e22, -0.8522008497671888, NONE
            cos, 0x1.6ac5b262ca1ffp+849, -4.687165924254628e-19, NONE
            acosl, -1, 0xc.90fdaa22168c235p-2, NONE
            sqrtl, 0x1.0000000000000002p0, 1, NONE
            exp10, 23, 1e23, NONE
            pow, 134217727 2, 18014398241046528, NONE
            powf, 66049 1.5, 16974592, NONE
            pow, -2 -3, -0.125, NONE
            pow, nan 0, 1, NONE
            exp2, -1074, 5e-324, NONE
            tgamma, 21, 2432902008176640000, NONE
            lgamma, 2, 0, NONE
            log2, 1, 0, NONE
            atan2, -0 -0, -3.141592653589793, NONE
            j0, 1, 0.7651976865579666, NONE
            tanh, -1e300, -1, NONE
            fmin, 0 -0, -0, NONE
            round, -0.49999999999999994, -0, NONE
            nextafterl, 1 0, 0x1.fffffffffffffffep-1, NONE
            nextafter, inf 0, 1.7976931348623157e308, NONE
            fma, 0.1 10 -1, 0x1p-54, NONE
            sqrt, -1, nan, DOMAIN
            pow, -8 0.5, nan, DOMAIN
            fmod, 1 0, nan, DOMAIN
            tgamma, -3, nan, DOMAIN
            log, 0, -inf, POLE
            atanh, -1, -inf, POLE
            pow, -0 -3, -inf, POLE
            lgamma, -2, inf, POLE
            expf, 89, inf, OVERFLOW
            tgammal, 1e4000, inf, OVERFLOW
            exp, -740, 4.2e-322, UNDERFLOW
            erfc, 30, 0, UNDERFLOW
            nextafter, 0 -1, -5e-324, UNDERFLOW
            exp, -inf, 0, NOT_FINITE
            atan, inf, 1.5707963267948966, NOT_FINITE
            pow, -1 inf, 1, NOT_FINITE
            pow, 0.5 -inf, inf, NOT_FINITE
            hypot, nan inf, inf, NOT_FINITE
            fmax, nan 1, 1, NOT_FINITE
            """)
    void valuesAndFaults(String name, String arguments, String value, MathFault fault) {
        MathResult result = call(name, 0, arguments);
        assertEquals(number(value, result.value().format()), result.value());
        assertEquals(fault, result.fault());
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            frexp, 0, 12, 0.75, 4, NONE
            remquo, 0, -7 2, 1, -4, NONE
            lgammaf_r, 0, -0.5, 1.2655121, -1, NONE
            ilogb, 0, 5e-324, 5e-324, -1074, NONE
            lround, 0, -2.5, -3, -3, NONE
            lrint, 0, 2.5, 2, 2, NONE
            lround, 0, 1e19, 1e19, -9223372036854775808, DOMAIN
            ldexp, -1074, 1, 5e-324, 0, NONE
            ldexp, -1074, 1.5, 1e-323, 0, UNDERFLOW
            scalbln, 9999999999, 1, inf, 0, OVERFLOW
            powi, -2, 4, 0.0625, 0, NONE
            """)
    void integersGoInAndOut(String name, long given, String arguments, String value, long integer, MathFault fault) {
        MathResult result = call(name, given, arguments);
        SoftFloat expected = number(value, result.value().format());
        assertEquals(MathResult.of(expected, fault).withInteger(integer), result);
    }

    @ParameterizedTest
    @CsvSource({"modf, -3.25, -0.25, -3", "modf, -inf, -0, -inf", "sincos, -0, -0, 1"})
    void secondResultsAreStored(String name, String argument, String value, String stored) {
        MathResult result = call(name, 0, argument);
        assertEquals(number(value, FloatFormat.BINARY64), result.value());
        assertEquals(number(stored, FloatFormat.BINARY64), result.stored());
    }

    private static MathResult call(String name, long integer, String arguments) {
        MathFunction.Variant variant = requireNonNull(MathFunction.named(name));
        SoftFloat[] operands = Arrays.stream(arguments.split(" "))
                .map(text -> number(text, variant.format()))
                .toArray(SoftFloat[]::new);
        return variant.function().evaluate(integer, operands);
    }

    private static SoftFloat number(String text, FloatFormat format) {
        if (text.startsWith("-")) return number(text.substring(1), format).negate();
        return switch (text) {
            case "inf" -> SoftFloat.infinity(format);
            case "nan" -> SoftFloat.nan(format);
            default -> SoftFloat.parse(text, format);
        };
    }

    private static double callEntryPoint(MathFunction function, SoftFloat[] operands, boolean single)
            throws ReflectiveOperationException {
        Class<?>[] types = new Class<?>[operands.length];
        Arrays.fill(types, single ? float.class : double.class);
        Object[] arguments = new Object[operands.length];
        Arrays.setAll(arguments, i -> single ? (Object) operands[i].toFloat() : (Object) operands[i].toDouble());
        Class<?> owner = single ? FloatMath.class : DoubleMath.class;
        return ((Number) owner.getMethod(function.cName(), types).invoke(null, arguments)).doubleValue();
    }
}
