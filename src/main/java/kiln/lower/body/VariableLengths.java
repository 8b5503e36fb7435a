package kiln.lower.body;

import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.builtin.ProgramBuiltins;
import kiln.machine.Operator;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.source.Location;

/** C17 6.7.6.2: lowers a program's variable-length arrays, and the pointers that step over them. */
public final class VariableLengths extends Part {
    /** {@code (pointer, size) -> pointer}: the bounds of one array, as far as there is room for it. */
    private static final Intrinsic.Pure NARROW = (machine, _) -> {
        long[] words = machine.words;
        int address = (int) words[1];
        int high = Pointers.high(words[2]);
        if (address >= Pointers.low(words[2]) && address <= high)
            words[2] = Pointers.bounds(address, address + Math.clamp(words[Pointers.WORDS], 0, high - address));
    };

    public VariableLengths(Frame frame) {
        super(frame);
    }

    public int bound(Expression length, Location location) {
        int value = frame.values.of(length);
        Intrinsic refuse = (machine, site) -> {
            throw Problem.ARRAY_BOUND.at(site, machine.words[0]);
        };
        code.when(
                code.compare(Relation.LESS_EQUAL, Scalar.I64, value, code.integer(0)),
                () -> code.invoke(refuse, null, location, value));
        return value;
    }

    private int size(Type type, Location location) {
        if (!(type instanceof ArrayType array) || !ArrayType.hasVariableLength(type))
            return code.integer(shapes.of(type).size());
        return code.binary(
                Operator.MULTIPLY, Scalar.I64, length(array, location), size(array.element(), location), location);
    }

    private int length(ArrayType array, Location location) {
        Variable variable = array.lengthVariable();
        if (variable != null && frame.locals.isLocal(variable))
            return frame.accesses.load(frame.locals.use(variable, location), BuiltinType.SIZE, location);
        if (array.length() < 0) forbid("a variable-length array whose bound was evaluated elsewhere", location);
        return code.integer(array.length());
    }

    void declare(Variable variable, Expression initialiser, Location location) {
        ArrayType type = (ArrayType) variable.type();
        boolean isPlain = initialiser instanceof Expression.Uninitialized;
        if (!isProgram()) forbid("a variable-length array", location);
        if (unit.destructorOf(type) != null || (!isPlain && ArrayType.hasVariableLength(type.element())))
            forbid("this variable-length array of objects that need construction or destruction", location);
        int mark = code.invoke(ProgramBuiltins.MARK, RegisterKind.INTEGER, location);
        int storage = code.invoke(ProgramBuiltins.ALLOCA, RegisterKind.POINTER, location, size(type, location));
        scopes.onExit(scopes.innermost(), exit -> code.invoke(ProgramBuiltins.POP, null, exit, mark));
        frame.locals.adopt(variable, storage);
        if (isPlain || !code.isReachable()) return;
        scopes.enter();
        frame.initialisation.elements(Place.trusted(storage), type.element(), length(type, location), -1, initialiser);
        scopes.leave(location);
    }

    int decay(int array, Type type, Location location) {
        return code.invoke(NARROW, RegisterKind.POINTER, location, array, size(type, location));
    }

    int advance(int pointer, Type element, int count, boolean backwards, Location location) {
        int bytes = code.binary(Operator.MULTIPLY, Scalar.I64, count, size(element, location), location);
        return code.compute(
                new Operation.Advance(backwards ? -1 : 1, false), RegisterKind.POINTER, location, pointer, bytes);
    }

    int elements(int bytes, Type element, Location location) {
        return code.binary(Operator.DIVIDE, Scalar.I64, bytes, size(element, location), location);
    }
}
