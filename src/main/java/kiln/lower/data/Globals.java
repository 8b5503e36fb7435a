package kiln.lower.data;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import kiln.diagnostic.Unsupported;
import kiln.lower.EntryPoint;
import kiln.lower.Unit;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Shape;
import kiln.machine.program.Exits;
import kiln.machine.program.ProgramMemory;
import kiln.model.ConstantEvaluator;
import kiln.model.Evaluation;
import kiln.model.LinkedProgram;
import kiln.model.entity.Variable;
import kiln.model.layout.Sizes;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.tree.Temporary;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.model.value.Allocation;
import kiln.model.value.Constant;
import kiln.model.value.Referent;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * [basic.start.static] A program's objects with static storage. Each gets zeroed memory when code first names it, and its constant
 * initialisation before that code runs, so a program pays only for the objects that it can reach.
 */
public final class Globals extends Statics {
    /** Runs the code that initialises one object. */
    public interface Starter {
        void run(EntryPoint entry, Pointer object);
    }

    private final Unit unit;
    private final LinkedProgram program;
    private final ConstantEvaluator evaluator;
    private final Machine machine;
    private final ImageWriter writer;
    private final Map<Object, Pointer> objects = new HashMap<>();
    private final Set<Variable> ordered = new HashSet<>();
    private final Set<Variable> started = new HashSet<>();
    private final Deque<Variable> awaitingValue = new ArrayDeque<>();
    private final Deque<Variable> awaitingCode = new ArrayDeque<>();
    private final Deque<Allocation> awaitingContents = new ArrayDeque<>();
    private final Map<Variable, Boolean> hasStaticValue = new HashMap<>();
    private final Map<String, Type> namedTypes = new HashMap<>();
    private Consumer<Runnable> setting = Runnable::run;
    private Starter starter = (_, _) -> {};

    /** What a block is to {@link Statics#referent}. */
    private record Name(Referent referent) {
        @Override
        public String toString() {
            return describe(referent);
        }
    }

    public Globals(Unit unit, LinkedProgram program, ConstantEvaluator evaluator) {
        super(unit, evaluator);
        this.unit = unit;
        this.program = program;
        this.evaluator = evaluator;
        machine = unit.machine;
        writer = new ImageWriter(unit);
    }

    public void startWith(Starter runner) {
        starter = runner;
        for (Variable variable : program.staticVariables()) ordered.add(program.resolve(variable));
    }

    @Override
    public @Nullable Constant valueOf(Variable variable) {
        // C has no constants of this kind, and a weak one may be replaced.
        return unit.isC(variable.location()) || variable.is(Variable.Trait.WEAK) ? null : super.valueOf(variable);
    }

    @Override
    public @Nullable Referent referent(long id) {
        return machine.blocks.origin(id).name() instanceof Name name ? name.referent() : null;
    }

    Pointer pointer(Constant.Pointer constant) {
        return writer.pointer(constant);
    }

    @Override
    public Pointer pointer(Referent referent) {
        Referent definition = referent instanceof Variable variable ? program.resolve(variable) : referent;
        Object key = switch (definition) {
            case Referent.StringObject string -> contents(string);
            case Referent.TypeInformation information -> List.of(program.canonical(information.described()));
            default -> definition;
        };
        Pointer object = objects.get(key);
        if (object != null) return object;
        // Asking for the initialiser also completes the type.
        if (definition instanceof Variable variable
                && initialiserOf(variable) == null
                && !variable.is(Variable.Trait.DEFINED)) {
            if (unit.functions.externals.find(variable, machine) instanceof Pointer supplied) return supplied;
            if (variable.is(Variable.Trait.WEAK)) return Pointer.NULL;
            throw new Unsupported(
                    variable.location(), "the variable '" + variable + "', which no translation unit defines");
        }
        object = allocate(definition);
        objects.put(key, object);
        switch (definition) {
            case Referent.StringObject string -> writeString(object, string);
            case Referent.TypeInformation information -> {
                writer.write(object, information.type().unqualified(), new Constant.Indeterminate());
                writeName(object, information.described());
            }
            case Variable variable -> awaitingValue.add(variable);
            case Allocation allocation -> awaitingContents.add(allocation);
            case Temporary temporary
            when temporary.extendedBy() instanceof Variable owner && !owner.isAutomatic() -> pointer(owner);
            default -> {}
        }
        return object;
    }

    private Pointer allocate(Referent referent) {

        Type type = referent.type();
        // C17 6.9.2p2: a tentative array that is never completed has one element.
        if (type instanceof ArrayType array && array.length() < 0) type = ArrayType.of(array.element(), 1);
        Shape shape = unit.shapes.of(type);
        Origin origin =
                machine.blocks.newOrigin(Origin.Storage.STATIC, shape, new Name(referent), locationOf(referent));
        origin.alignTo(Math.max(
                Sizes.alignmentOf(type.nonReference()),
                referent instanceof Variable variable ? variable.requestedAlignment() : 0));
        if (referent instanceof Referent.StringObject) origin.markLiteral();
        return zeroed(unit.volatiles.define(origin, type));
    }

    private Pointer zeroed(Origin origin) {
        Pointer object = machine.blocks.newStatic(origin, true);
        machine.blocks.wake(object.id());
        machine.lifetimes.stamp(object.id(), object.address(), origin.shape());
        machine.lifetimes.zero(object.id(), object.address(), origin.shape());
        return object;
    }

    private void writeString(Pointer object, Referent.StringObject string) {
        int size = Shapes.scalar(string.type().element()).size();
        for (int i = 0; i < string.type().length(); i++)
            machine.programMemory().bytes.overlay(object.address() + i * size, size, string.unit(i));
        freeze(object);
    }

    /** To libstdc++, a leading asterisk means that equal types have the very same string. */
    private void writeName(Pointer object, Type described) {
        String mangled = MangledNames.of(described);
        namedTypes.put(mangled, described);
        byte[] name = ("*" + mangled).getBytes(StandardCharsets.UTF_8);
        ProgramMemory memory = machine.programMemory();
        memory.bytes.storePointer(
                object, Long.BYTES, memory.heap.newString(name, "the name of '" + described + "'"), 0);
    }

    /** {@code (name) -> text}, which is null unless {@code typeid} has given the name. */
    public void demangle(Machine running, int site) {
        ProgramMemory memory = running.programMemory();
        Type type = namedTypes.get(
                new String(memory.bytes.string(Pointer.read(running.words, 0), site), StandardCharsets.UTF_8));
        Pointer text = type == null
                ? Pointer.NULL
                : memory.heap.newString(DemangledNames.of(type).getBytes(StandardCharsets.UTF_8), "a demangled name");
        text.write(running.words, 0);
    }

    private void freeze(Pointer object) {
        machine.lifetimes.freeze(object.id(), object.address(), shapeOf(object));
    }

    @Override
    public Pointer image(Constant value, Type type, String name, Location location) {
        Pointer image = zeroed(machine.blocks.newOrigin(Origin.Storage.STATIC, unit.shapes.of(type), name, location));
        writer.write(image, type, value);
        freeze(image);
        return image;
    }

    public @Nullable Expression initialiserOf(Variable variable) {
        return variable.isAutomatic() ? variable.initializer() : program.initializer(variable);
    }

    /** Whether a variable has its value before any code that names it runs. */
    public boolean hasStaticValue(Variable variable) {
        Boolean known = hasStaticValue.get(variable);
        if (known == null) {
            // Its initialiser may name it.
            hasStaticValue.put(variable, false);
            known = isZero(variable)
                    || unit.isC(variable.location())
                    || constantOf(variable) != null
                    || (variable.storage() == Variable.Storage.STATIC
                            && isFolded(requireNonNull(initialiserOf(variable))));
            hasStaticValue.put(variable, known);
        }
        return known;
    }

    /** [basic.start.static] What is no constant expression, but compilers fold all the same: casts of addresses, and any const number. */
    private boolean isFolded(Expression value) {
        return switch (value) {
            case Expression.Load(Expression.VariableUse(var variable, var type, var _), var _, var _) ->
                type.isConst()
                        && !type.isVolatile()
                        && isStaticObject(variable)
                        && hasStaticValue(program.resolve(variable));
            case Expression.VariableUse use -> isStaticObject(use.variable());
            case Expression.Member member -> !member.field().type().isReference() && isFolded(member.object());
            case Expression.Literal _, Expression.Zero _, Expression.StaticObject _, Expression.FunctionUse _ -> true;
            case Expression.Unary _,
                    Expression.Binary _,
                    Expression.Convert _,
                    Expression.Conditional _,
                    Expression.AddressOf _,
                    Expression.Dereference _,
                    Expression.PointerOffset _,
                    Expression.InitializeAggregate _,
                    Expression.InitializeArray _ -> Operands.of(value).stream().allMatch(this::isFolded);
            default -> false;
        };
    }

    private static boolean isStaticObject(Variable variable) {
        return variable.storage() == Variable.Storage.STATIC && !variable.type().isReference();
    }

    private boolean isZero(Variable variable) {
        Expression initialiser = initialiserOf(variable);
        return initialiser == null
                || initialiser instanceof Expression.Uninitialized
                || initialiser instanceof Expression.Zero;
    }

    /** A variable that binds a temporary is initialised by its code, which is what gives the temporary its value. */
    private @Nullable Constant constantOf(Variable variable) {
        if (unit.isC(variable.location()))
            return initialiserOf(variable) instanceof Expression.Literal literal ? literal.value() : null;
        return evaluator.initialize(variable) instanceof Evaluation.Success success ? success.value() : null;
    }

    /** Initialises the variables that code lowered since the last call has named, unless the program itself will. */
    public void catchUp() {
        setting.accept(this::initialiseAwaiting);
    }

    /** Has a debugger run each {@link #catchUp}. */
    public void catchUpWithin(Consumer<Runnable> newSetting) {
        setting = newSetting;
    }

    private void initialiseAwaiting() {
        while (!awaitingContents.isEmpty() || !awaitingValue.isEmpty() || !awaitingCode.isEmpty()) {
            if (!awaitingContents.isEmpty()) giveContents(awaitingContents.removeFirst());
            else if (!awaitingValue.isEmpty()) giveValue(awaitingValue.removeFirst());
            else run(awaitingCode.removeFirst(), starter);
        }
    }

    private void giveContents(Allocation allocation) {
        Pointer object = pointer(allocation);
        writer.write(object, allocation.contents().type(), allocation.contents().value());
        freeze(object);
    }

    /** Whether the program must destroy a variable. One that keeps heap memory is never destroyed. */
    public boolean needsDestruction(Variable variable) {
        return unit.destructorOf(variable.type()) != null && !variable.is(Variable.Trait.PERSISTENT);
    }

    private void giveValue(Variable variable) {
        Pointer object = pointer(variable);
        if (!hasStaticValue(variable)) {
            if (!ordered.contains(variable) && !variable.belongsToFunction()) awaitingCode.add(variable);
            else if (awaitsConstructor(variable))
                machine.lifetimes.stamp(object.id(), object.address(), shapeOf(object));
            return;
        }
        Constant value = isZero(variable) ? null : constantOf(variable);
        if (!isZero(variable) && (value == null || pointsToTemporary(value))) {
            Type type = variable.type().isReference()
                    ? variable.type()
                    : variable.type().unqualified();
            starter.run(EntryPoint.initialising(unit, type, requireNonNull(initialiserOf(variable))), object);
        } else if (value != null) {
            writer.write(object, variable.type(), value);
        }
        if (variable.type().isConst() && !needsDestruction(variable)) freeze(object);
    }

    /** [class.cdtor] An object whose constructor has yet to run has no values, so that a use from another unit is caught. */
    private boolean awaitsConstructor(Variable variable) {
        return ordered.contains(variable)
                && !started.contains(variable)
                && !unit.isLibrary(variable.location())
                && initialiserOf(variable) instanceof Expression.Construct;
    }

    private Shape shapeOf(Pointer object) {
        return machine.blocks.origin(object.id()).shape();
    }

    private static boolean pointsToTemporary(Constant value) {
        List<Constant> parts = switch (value) {
            case Constant.Aggregate aggregate -> aggregate.parts();
            case Constant.Array array -> array.elements();
            default -> List.of();
        };
        for (Constant part : parts) {
            if (pointsToTemporary(part)) return true;
        }
        return switch (value) {
            case Constant.Pointer pointer -> pointer.object() instanceof Temporary;
            case Constant.Array array -> pointsToTemporary(array.filler());
            case Constant.Union union -> pointsToTemporary(union.value());
            default -> false;
        };
    }

    private void run(Variable variable, Starter runner) {
        runner.run(
                EntryPoint.initialising(unit, variable.type(), requireNonNull(initialiserOf(variable))),
                pointer(variable));
    }

    /** [basic.start.dynamic] Does what is left to do for a variable outside functions, when its turn comes. */
    public void start(Variable declared) {
        start(declared, starter, Runnable::run);
    }

    /** The same, leaving it to others to run the code and the other work, in the order given. */
    public void start(Variable declared, Starter runner, Consumer<Runnable> inTurn) {
        Variable variable = program.resolve(declared);
        if (unit.isC(variable.location())) return;
        if (!hasStaticValue(variable)) {
            Pointer object = pointer(variable);
            // [basic.start.static] What the constructor leaves alone is zero.
            boolean isUnset = awaitsConstructor(variable);
            inTurn.accept(() -> {
                if (isUnset) machine.lifetimes.zero(object.id(), object.address(), shapeOf(object));
                started.add(variable);
            });
            run(variable, runner);
        }
        if (!needsDestruction(variable)) return;
        Exits.Handler handler = destruction(variable);
        inTurn.accept(() -> machine.programMemory().exits.add(handler));
    }

    /** [basic.start.term] */
    public Exits.Handler destruction(Variable variable) {
        return destruction(
                pointer(variable), variable.type(), variable.location(), variable.storage() == Variable.Storage.THREAD);
    }

    public Exits.Handler destruction(Pointer object, Type type, Location location, boolean isThreadLocal) {
        return new Exits.Handler(
                EntryPoint.destroying(unit, type, location).function().number(), object, isThreadLocal);
    }

    /** [stmt.dcl] The byte that says whether control has passed a local variable's declaration. */
    public Pointer guard(Variable variable) {
        return objects.computeIfAbsent(
                List.of(variable), _ -> machine.programMemory().heap.newStatic(1, "the guard of '" + variable + "'"));
    }
}
