package kiln.lower.builtin;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import kiln.ir.BitOperation;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.lower.body.Place;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.WideIntegers;
import kiln.machine.Operator;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.numeric.Int128;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Lowers the builtins that count bits, swap bytes and detect overflow. */
final class IntegerBuiltins extends Part {
    private static final Set<String> SUFFIXES = Set.of("", "s", "l", "ll", "imax", "g", "16", "32", "64", "128");
    private static final Set<String> ABSOLUTE = Set.of("abs", "labs", "llabs", "imaxabs");

    IntegerBuiltins(Frame frame) {
        super(frame);
    }

    /** The result, or null if the builtin is not one of these. */
    @Nullable
    Integer lower(Expression.BuiltinCall call) {
        String name = call.name();
        if (ABSOLUTE.contains(name)) return absolute(call);
        if (name.contains("_overflow")) return overflow(call);
        for (BitOperation.Kind bits : BitOperation.Kind.values()) {
            String stem = bits.name().toLowerCase(Locale.ROOT);
            if (name.startsWith(stem) && SUFFIXES.contains(name.substring(stem.length()))) {
                int width = call.arguments().getFirst().type().fundamental().size() * 8;
                Intrinsic intrinsic =
                        new BitOperation(bits, name, width, call.arguments().size() > 1);
                return code.invoke(
                        intrinsic, Shapes.kind(call.type()), call.location(), frame.builtins.registers(call));
            }
        }
        return null;
    }

    private int absolute(Expression.BuiltinCall call) {
        Type type = call.type();
        int value = code.copy(frame.values.of(call.arguments().getFirst()));
        int isNegative = frame.arithmetic.compare(Relation.LESS, type, value, code.integer(0), call.location());
        code.when(
                isNegative,
                () -> code.move(value, frame.arithmetic.unary(Computation.NEGATE, type, value, call.location())));
        return value;
    }

    /**
     * Computes the exact result, stores it wrapped unless the name ends in {@code _p}, and tells whether it changed.
     */
    private @Nullable Integer overflow(Expression.BuiltinCall call) {
        String name = call.name();
        if (call.arguments().size() != 3) return null;
        Operator operator =
                name.contains("add") ? Operator.ADD : name.contains("sub") ? Operator.SUBTRACT : Operator.MULTIPLY;
        Location location = call.location();
        Type last = call.arguments().get(2).type();
        boolean stores = !name.endsWith("_p");
        Type type = stores ? last.pointee() : last;
        int[] registers = frame.builtins.registers(call);
        Exact exact = new Exact(
                operator,
                call.arguments().get(0).type(),
                call.arguments().get(1).type(),
                type);
        if (stores) {
            int wrapped = code.invoke(exact.intrinsic(false), Shapes.kind(type), location, registers[0], registers[1]);
            frame.accesses.assign(Place.of(registers[2], Place.Trust.NONE), type, wrapped, location);
        }
        int overflows = code.invoke(exact.intrinsic(true), RegisterKind.INTEGER, location, registers[0], registers[1]);
        if (!(call.arguments().get(2) instanceof Expression.Load(Expression.Member member, var _, var _))
                || stores
                || !member.field().isBitField()) return overflows;
        // The result must fit the width of a bit-field too.
        int wrapped = code.invoke(exact.intrinsic(false), Shapes.kind(type), location, registers[0], registers[1]);
        int narrowed = frame.arithmetic.truncate(wrapped, type, member.field().bitWidth());
        return code.binary(
                Operator.OR,
                Scalar.I32,
                overflows,
                frame.arithmetic.compare(Relation.NOT_EQUAL, type, wrapped, narrowed, location),
                location);
    }

    private record Exact(Operator operator, Type left, Type right, Type result) {
        Intrinsic.Pure intrinsic(boolean givesOverflow) {
            int second = Shapes.kind(left).words();
            Scalar scalar = Shapes.scalar(result);
            if (second == 1 && Shapes.kind(right).words() == 1 && scalar != Scalar.WIDE)
                return onWords(scalar, givesOverflow);
            return (machine, _) -> {
                long[] words = machine.words;
                BigInteger a = read(left, words, 0);
                BigInteger b = read(right, words, second);
                BigInteger exact = operator == Operator.ADD
                        ? a.add(b)
                        : operator == Operator.SUBTRACT ? a.subtract(b) : a.multiply(b);
                BigInteger wrapped = Constant.ofInteger(exact, result).toInteger(result);
                words[0] = givesOverflow ? (wrapped.equals(exact) ? 0 : 1) : wrapped.longValue();
                words[1] = Int128.high(wrapped);
            };
        }

        /** Two words hold the exact result. */
        private Intrinsic.Pure onWords(Scalar scalar, boolean givesOverflow) {
            long leftSign = Shapes.scalar(left).isSigned() ? -1 : 0;
            long rightSign = Shapes.scalar(right).isSigned() ? -1 : 0;
            long resultSign = scalar.isSigned() ? -1 : 0;
            return (machine, _) -> {
                long a = machine.words[0];
                long b = machine.words[1];
                long aHigh = (a >> 63) & leftSign;
                long bHigh = (b >> 63) & rightSign;
                long low = operator == Operator.ADD ? a + b : operator == Operator.SUBTRACT ? a - b : a * b;
                long high = operator == Operator.ADD
                        ? Int128.addHigh(aHigh, a, bHigh, b)
                        : operator == Operator.SUBTRACT
                                ? Int128.subtractHigh(aHigh, a, bHigh, b)
                                : Int128.multiplyHigh(aHigh, a, bHigh, b);
                boolean fits = scalar.wrap(low) == low && high == ((low >> 63) & resultSign);
                machine.words[0] = givesOverflow ? (fits ? 0 : 1) : scalar.wrap(low);
            };
        }

        private static BigInteger read(Type type, long[] words, int at) {
            return Shapes.scalar(type) == Scalar.WIDE
                    ? WideIntegers.value(words, at, type.fundamental().isSigned())
                    : new Constant.Integer(words[at]).toInteger(type);
        }
    }
}
