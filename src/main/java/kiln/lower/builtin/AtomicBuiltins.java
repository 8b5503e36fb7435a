package kiln.lower.builtin;

import java.util.Map;
import kiln.diagnostic.Unsupported;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.lower.body.Place;
import kiln.lower.data.Shapes;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.layout.Sizes;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.Fundamental;

/** Lowers the {@code __atomic} and {@code __sync} builtins. With one thread they are ordinary reads and writes. */
final class AtomicBuiltins extends Part {
    private static final Map<String, Computation> COMPUTATIONS = Map.of(
            "add",
            Computation.ADD,
            "sub",
            Computation.SUBTRACT,
            "and",
            Computation.AND,
            "nand",
            Computation.AND,
            "or",
            Computation.OR,
            "xor",
            Computation.XOR);

    private final Expression.BuiltinCall call;
    private final Location location;
    private int[] registers = {};

    AtomicBuiltins(Frame frame, Expression.BuiltinCall call) {
        super(frame);
        this.call = call;
        location = call.location();
    }

    static boolean includes(String name) {
        return name.startsWith("__atomic_") || name.startsWith("__sync_");
    }

    int lower() {
        registers = frame.builtins.registers(call);
        String name = call.name().substring(call.name().indexOf('_', "__".length()) + 1);
        return switch (name) {
            case "thread_fence", "signal_fence", "synchronize" -> Instruction.NONE;
            case "is_lock_free", "always_lock_free" ->
                code.compare(Relation.LESS_EQUAL, Scalar.U64, registers[0], code.integer(Long.BYTES));
            case "load_n" -> load(0);
            case "store_n" -> store(0, operand(1));
            case "exchange_n", "lock_test_and_set" -> exchange(operand(1));
            case "lock_release" -> store(0, code.zero(Shapes.kind(type())));
            case "clear" -> setFlag(0);
            case "test_and_set" -> testAndSet();
            case "load" -> copy(1, 0);
            case "store" -> copy(0, 1);
            case "exchange" -> exchangeObjects();
            case "compare_exchange_n" -> compareAndExchange(() -> store(0, operand(2)));
            case "compare_exchange" -> compareAndExchange(() -> copy(0, 2));
            case "val_compare_and_swap", "bool_compare_and_swap" -> compareAndSwap(name.startsWith("val"));
            default -> update(name);
        };
    }

    private Type type() {
        return call.arguments().getFirst().type().pointee().unqualified();
    }

    private Place place(int argument) {
        return Place.of(registers[argument], Place.Trust.NONE);
    }

    private int operand(int argument) {
        Type given = call.arguments().get(argument).type();
        if (!type().isPointer()) return frame.arithmetic.convert(registers[argument], given, type(), location);
        return given.isPointer() ? registers[argument] : code.zero(Shapes.kind(type()));
    }

    private int load(int argument) {
        return frame.accesses.load(place(argument), type(), location);
    }

    private int store(int argument, int value) {
        frame.accesses.assign(place(argument), type(), value, location);
        return Instruction.NONE;
    }

    private int exchange(int value) {
        int old = load(0);
        store(0, value);
        return old;
    }

    private int setFlag(int value) {
        frame.accesses.assign(place(0), BuiltinType.of(Fundamental.UNSIGNED_CHAR), code.integer(value), location);
        return Instruction.NONE;
    }

    private int testAndSet() {
        Type flag = BuiltinType.of(Fundamental.UNSIGNED_CHAR);
        int old = frame.accesses.load(place(0), flag, location);
        setFlag(1);
        return frame.arithmetic.toBool(old, flag, location);
    }

    /** The generic forms work on any object's bytes, and the library passes them raw buffers. */
    private int copy(int target, int source) {
        long size = Sizes.sizeOf(type());
        Intrinsic move = (machine, site) -> machine.programMemory()
                .bytes
                .move(Pointer.read(machine.words, 0), Pointer.read(machine.words, Pointers.WORDS), size, false, site);
        return code.invoke(move, null, location, registers[target], registers[source]);
    }

    private int exchangeObjects() {
        copy(2, 0);
        return copy(0, 1);
    }

    private int compareAndExchange(Runnable succeed) {
        long size = Sizes.sizeOf(type());
        Intrinsic compare = (machine, site) -> machine.words[0] = machine.programMemory()
                                .bytes
                                .compare(
                                        Pointer.read(machine.words, 0),
                                        Pointer.read(machine.words, Pointers.WORDS),
                                        size,
                                        site)
                        == 0
                ? 1
                : 0;
        int isEqual = code.invoke(compare, RegisterKind.INTEGER, location, registers[0], registers[1]);
        code.when(isEqual, succeed);
        code.when(frame.arithmetic.not(isEqual), () -> copy(1, 0));
        return isEqual;
    }

    private int compareAndSwap(boolean givesValue) {
        int old = load(0);
        int isEqual = frame.arithmetic.compare(Relation.EQUAL, type(), old, operand(1), location);
        code.when(isEqual, () -> store(0, operand(2)));
        return givesValue ? old : isEqual;
    }

    /** {@code fetch_add} and {@code fetch_and_add} give the old value; {@code add_fetch} and {@code add_and_fetch} give the new. */
    private int update(String name) {
        boolean givesOld = name.startsWith("fetch_");
        String operation = givesOld
                ? name.substring(name.lastIndexOf('_') + 1)
                : name.substring(0, Math.max(name.indexOf('_'), 0));
        Computation computation = COMPUTATIONS.get(operation);
        if (computation == null) throw new Unsupported(location, "the builtin " + call.name());
        int old = load(0);
        int updated = type().isPointer()
                ? frame.arithmetic.advance(
                        old,
                        BuiltinType.of(Fundamental.CHAR),
                        registers[1],
                        call.arguments().get(1).type(),
                        computation == Computation.SUBTRACT,
                        location)
                : wrapping(computation, old, operation.equals("nand"));
        store(0, updated);
        return givesOld ? old : updated;
    }

    /** [atomics.types.int] Signed arithmetic wraps. */
    private int wrapping(Computation computation, int old, boolean complements) {
        if (type().isFloating()) return frame.arithmetic.binary(computation, type(), old, operand(1), type(), location);
        Type wide = BuiltinType.of(
                Sizes.sizeOf(type()) > Long.BYTES ? Fundamental.UNSIGNED_INT128 : Fundamental.UNSIGNED_LONG);
        int left = frame.arithmetic.convert(old, type(), wide, location);
        int right = frame.arithmetic.convert(operand(1), type(), wide, location);
        int result = frame.arithmetic.binary(computation, wide, left, right, wide, location);
        if (complements) result = frame.arithmetic.unary(Computation.COMPLEMENT, wide, result, location);
        return frame.arithmetic.convert(result, wide, type(), location);
    }
}
