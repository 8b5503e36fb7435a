package kiln.lower.builtin;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.MathCall;
import kiln.ir.RegisterKind;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.lower.body.Place;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.RememberedCall;
import kiln.lower.intrinsic.SoftFloats;
import kiln.machine.Operator;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.model.value.Referent;
import kiln.numeric.FloatFormat;
import kiln.numeric.MathFunction;
import kiln.numeric.MathShape;
import kiln.numeric.SoftFloat;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Lowers the builtins of {@code <cmath>}: special values, classification, comparison and the functions themselves. */
final class FloatingBuiltins extends Part {
    private enum Test {
        ISNAN,
        ISINF,
        ISINF_SIGN,
        ISFINITE,
        FINITE,
        ISNORMAL,
        ISSUBNORMAL,
        ISZERO,
        ISSIGNALING,
        SIGNBIT
    }

    private static final Map<String, Relation> RELATIONS = Map.of(
            "isgreater", Relation.GREATER,
            "isgreaterequal", Relation.GREATER_EQUAL,
            "isless", Relation.LESS,
            "islessequal", Relation.LESS_EQUAL);
    private static final Set<String> SUFFIXES =
            Set.of("", "f", "l", "q", "f16", "f16b", "f32", "f64", "f128", "f32x", "f64x");

    FloatingBuiltins(Frame frame) {
        super(frame);
    }

    /** The result, or null if the builtin is not one of these. */
    @Nullable
    Integer lower(Expression.BuiltinCall call) {
        String name = call.name();
        if (hasStem(name, "inf") || hasStem(name, "huge_val"))
            return constant(SoftFloat.infinity(format(call.type())), call);
        if (hasStem(name, "nan") || hasStem(name, "nans")) return notANumber(call);
        if (hasStem(name, "creal") || hasStem(name, "cimag")) {
            return frame.componentwise.parts(call.arguments().getFirst())[name.startsWith("creal") ? 0 : 1];
        }
        MathFunction.Variant variant = MathFunction.named(name);
        if (variant != null) return function(call, variant);
        if (call.arguments().isEmpty() || !call.arguments().getLast().type().isArithmetic()) return null;
        if (RELATIONS.containsKey(name) || name.equals("islessgreater") || name.equals("isunordered"))
            return comparison(call);
        if (name.equals("fpclassify")) return classify(call);
        for (Test test : Test.values()) {
            if (hasStem(name, test.name().toLowerCase(Locale.ROOT))) return test(test, call);
        }
        return null;
    }

    private static boolean hasStem(String name, String stem) {
        return name.startsWith(stem) && SUFFIXES.contains(name.substring(stem.length()));
    }

    private static FloatFormat format(Type type) {
        return type.fundamental().format();
    }

    private int constant(SoftFloat value, Expression call) {
        return frame.values.constant(new Constant.Floating(value), call.type());
    }

    private int notANumber(Expression.BuiltinCall call) {
        boolean signalling = hasStem(call.name(), "nans");
        FloatFormat format = format(call.type());
        Expression argument = call.arguments().getFirst();
        while (argument instanceof Expression.Convert convert) argument = convert.operand();
        if (argument instanceof Expression.StaticObject(Referent.StringObject string, var _, var _)
                && string.unit(0) == 0) {
            return constant(SoftFloat.nan(format, BigInteger.ZERO, signalling), call);
        }
        Intrinsic parse = (machine, site) -> {
            String text = StringBuiltins.firstArgument(machine, site);
            try {
                BigInteger payload = BigInteger.valueOf(text.isEmpty() ? 0 : Long.decode(text));
                SoftFloats.write(SoftFloat.nan(format, payload, signalling), machine.words);
            } catch (NumberFormatException _) {
                throw Problem.BUILTIN_ARGUMENT.at(site, call.name(), '"' + text + '"');
            }
        };
        return code.invoke(parse, Shapes.kind(call.type()), call.location(), frame.builtins.registers(call));
    }

    /** An argument of a type-generic builtin, converted to a floating type. */
    private int floating(Expression argument, Type type) {
        return frame.arithmetic.convert(frame.values.of(argument), argument.type(), type, argument.location());
    }

    private static Type floatingType(Expression argument) {
        return argument.type().isFloating() ? argument.type() : BuiltinType.DOUBLE;
    }

    private int test(Test test, Expression.BuiltinCall call) {
        Expression argument = call.arguments().getFirst();
        FloatFormat format = format(floatingType(argument));
        Intrinsic.Pure intrinsic = (machine, _) -> {
            SoftFloat value = SoftFloats.read(format, machine.words, 0);
            boolean holds = switch (test) {
                case ISNAN -> value.isNaN();
                case ISINF, ISINF_SIGN -> value.isInfinite();
                case ISFINITE, FINITE -> value.isFinite();
                case ISNORMAL -> value.isNormal();
                case ISSUBNORMAL -> value.isFinite() && !value.isNormal() && !value.isZero();
                case ISZERO -> value.isZero();
                case ISSIGNALING -> value.isSignalling();
                case SIGNBIT -> value.isNegative();
            };
            machine.words[0] = !holds ? 0 : test == Test.ISINF_SIGN && value.isNegative() ? -1 : 1;
        };
        return code.invoke(
                intrinsic, RegisterKind.INTEGER, call.location(), floating(argument, floatingType(argument)));
    }

    /** The five leading arguments are the results for a NaN, an infinity, a normal, a subnormal and a zero. */
    private int classify(Expression.BuiltinCall call) {
        int[] registers = frame.builtins.registers(call);
        Expression argument = call.arguments().getLast();
        registers[5] = frame.arithmetic.convert(registers[5], argument.type(), floatingType(argument), call.location());
        FloatFormat format = format(floatingType(argument));
        Intrinsic.Pure intrinsic = (machine, _) -> {
            SoftFloat value = SoftFloats.read(format, machine.words, 5);
            int kind = value.isNaN() ? 0 : value.isInfinite() ? 1 : value.isNormal() ? 2 : value.isZero() ? 4 : 3;
            machine.words[0] = machine.words[kind];
        };
        return code.invoke(intrinsic, RegisterKind.INTEGER, call.location(), registers);
    }

    private int comparison(Expression.BuiltinCall call) {
        Location location = call.location();
        Type first = floatingType(call.arguments().get(0));
        Type second = floatingType(call.arguments().get(1));
        Type type = first.fundamental().rank() >= second.fundamental().rank() ? first : second;
        int a = floating(call.arguments().get(0), type);
        int b = floating(call.arguments().get(1), type);
        Relation relation = RELATIONS.get(call.name());
        if (relation != null) return frame.arithmetic.compare(relation, type, a, b, location);
        boolean unordered = call.name().equals("isunordered");
        int less = frame.arithmetic.compare(unordered ? Relation.LESS_EQUAL : Relation.LESS, type, a, b, location);
        int greater = frame.arithmetic.compare(Relation.GREATER, type, a, b, location);
        int either = code.binary(Operator.OR, Scalar.I32, less, greater, location);
        return unordered ? frame.arithmetic.not(either) : either;
    }

    /** A function with several results is evaluated once for each, which keeps every intrinsic pure. */
    private int function(Expression.BuiltinCall call, MathFunction.Variant variant) {
        Location location = call.location();
        List<MathShape.Slot> slots = variant.function().shape().parameters();
        int[] registers = frame.builtins.registers(call);
        int inputs = 0;
        while (inputs < slots.size() && !call.arguments().get(inputs).type().isPointer()) inputs++;
        int[] operands = Arrays.copyOf(registers, inputs);
        for (int i = inputs; i < slots.size(); i++) {
            Type type = call.arguments().get(i).type().pointee();
            MathCall.Output output = type.isIntegral()
                    ? MathCall.Output.INTEGER
                    : i == slots.size() - 1 ? MathCall.Output.STORED : MathCall.Output.VALUE;
            int value = code.invoke(new MathCall(variant, output), Shapes.kind(type), location, operands);
            frame.accesses.assign(Place.of(registers[i], Place.Trust.NONE), type, value, location);
        }
        if (call.type().isVoid()) return Instruction.NONE;
        MathCall.Output output = call.type().isFloating() ? MathCall.Output.VALUE : MathCall.Output.INTEGER;
        MathCall math = new MathCall(variant, output);
        boolean isSlow = isProgram() && variant.format().width() > Long.SIZE;
        int result = code.invoke(
                isSlow ? new RememberedCall(math, wordsOf(operands)) : math,
                Shapes.kind(call.type()),
                location,
                operands);
        if (isProgram()) new LibraryCalls(frame).setErrnoIfAny(call, result, registers);
        return result;
    }

    private int wordsOf(int[] registers) {
        int words = 0;
        for (int register : registers) words += code.body.kind(register).words();
        return words;
    }
}
