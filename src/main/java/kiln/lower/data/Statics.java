package kiln.lower.data;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import kiln.lower.Unit;
import kiln.machine.Blocks;
import kiln.machine.Failure;
import kiln.machine.Faults;
import kiln.machine.Machine;
import kiln.machine.Memory;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.StaticObject;
import kiln.model.ConstantEvaluator;
import kiln.model.Evaluation;
import kiln.model.entity.Variable;
import kiln.model.tree.Temporary;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.model.value.Allocation;
import kiln.model.value.Constant;
import kiln.model.value.Referent;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Gives blocks to the objects that exist outside evaluations, and fills them in when they are first read. */
public sealed class Statics permits Globals {
    /** An object that is never readable gets no memory if it is larger than this. */
    private static final int LARGEST_UNREADABLE = 1 << 16;

    /** How far a pointer may move in an array whose bound is not known yet. */
    private static final int UNKNOWN_BOUND_BYTES = 1 << 28;

    private final Unit unit;
    private final ConstantEvaluator evaluator;
    private final Map<Object, Entry> entries = new HashMap<>();
    private final Map<List<Object>, Pointer> packedImages = new HashMap<>();
    private boolean hasWeak;
    private LongFunction<@Nullable Referent> heapNames = _ -> null;

    public Statics(Unit unit, ConstantEvaluator evaluator) {
        this.unit = unit;
        this.evaluator = evaluator;
    }

    /** [expr.const] Whether the variable is usable in constant expressions once it is constant-initialised. */
    public static boolean isUsable(Variable variable) {
        return variable.isPotentiallyConstant() || variable.is(Variable.Trait.TEMPLATE_PARAMETER_OBJECT);
    }

    /** The value of a variable that is usable in constant expressions; null for any other. */
    public @Nullable Constant valueOf(Variable variable) {
        if (!isUsable(variable) || variable.type().isVolatile()) return null;
        if (!(evaluator.initialize(variable) instanceof Evaluation.Success success)) return null;
        // Each call has its own such object. A reference is asked about only from outside its function.
        return variable.is(Variable.Trait.FRAME_RELATIVE) && !variable.type().isReference() ? null : success.value();
    }

    /** A pointer to the whole object. */
    public Pointer pointer(Referent referent) {
        boolean readable = referent instanceof Variable variable ? isUsable(variable) : !(referent instanceof Unknown);
        return entry(referent, readable).pointer;
    }

    /** The object that a live or static block stands for, if it is one of these. */
    public @Nullable Referent referent(long id) {
        return unit.machine.blocks.origin(id).name() instanceof Entry entry ? entry.referent : heapNames.apply(id);
    }

    /** Reads a value while some heap blocks, given by id, stand for objects with static storage. */
    public Constant naming(LongFunction<@Nullable Referent> names, Supplier<Constant> read) {
        LongFunction<@Nullable Referent> outer = heapNames;
        heapNames = names;
        try {
            return read.get();
        } finally {
            heapNames = outer;
        }
    }

    /** Begins the object, uninitialised, so that an evaluation can initialise it in place. */
    public Pointer begin(Referent referent) {
        Entry entry = entry(referent, true);
        unit.machine.blocks.wake(entry.pointer.id());
        unit.machine.lifetimes.stamp(entry.pointer.id(), entry.pointer.address(), entry.shape);
        unit.machine.empties.begin(entry.pointer.id(), entry.pointer.address(), entry.shape);
        return entry.pointer;
    }

    /** Ends initialisation in place: later evaluations may read the object if it is usable, and never change it. */
    public void seal(Pointer object, boolean usable) {
        if (usable)
            unit.machine.lifetimes.freeze(
                    object.id(),
                    object.address(),
                    unit.machine.blocks.origin(object.id()).shape());
        else unit.machine.blocks.makeDormant(object.id());
    }

    /** A hidden object that holds a constant, for code to copy. It bears the name of the variable that it is for. */
    public Pointer image(Constant value, Type type, String name, Location location) {
        // Each instantiation of a function shares the bytes of a long list in it.
        if (!(value instanceof Constant.PackedArray packed)) return newImage(value, type, name, location);
        return packedImages.computeIfAbsent(
                List.of(packed.bytes(), type, location), _ -> newImage(value, type, name, location));
    }

    private Pointer newImage(Constant value, Type type, String name, Location location) {
        Blocks blocks = unit.machine.blocks;
        Shape shape = unit.shapes.of(type);
        Pointer image = blocks.newStatic(blocks.newOrigin(Origin.Storage.STATIC, shape, name, location), true);
        blocks.wake(image.id());
        unit.machine.lifetimes.stamp(image.id(), image.address(), shape);
        unit.writer.write(image, type, value);
        if (!shape.hasMutable()) seal(image, true);
        return image;
    }

    /**
     * [expr.const] The unspecified object that {@code this}, or a reference, from outside the evaluation designates.
     */
    public Pointer unknownObject(Object name, Type type) {
        return pointer(new Unknown(name, type));
    }

    private record Unknown(Object name, Type type) implements Referent {}

    /** {@code (pointer)}: checks that it does not point into a weak symbol, whose address may or may not be null. */
    public void checkNotWeak(Machine machine, int site) {
        long id = machine.words[0];
        if (id != 0
                && machine.blocks.exists(id)
                && referent(id) instanceof Variable variable
                && variable.is(Variable.Trait.WEAK)) {
            throw Problem.FORBIDDEN.at(site, "comparing the address of the weak symbol '" + variable + "'");
        }
    }

    /** Whether any code has taken the address of a weak symbol. */
    public boolean hasWeak() {
        return hasWeak;
    }

    private Entry entry(Referent referent, boolean needsContents) {
        Shape shape = unit.shapes.of(referent.type());
        Object key = referent instanceof Referent.StringObject string && !string.isFunctionName()
                ? contents(string)
                : referent;
        Entry entry = entries.get(key);
        // A later declaration may complete the type.
        if (entry == null
                || entry.declared.size() != shape.size()
                || (needsContents && !entry.hasContents && entry.isComplete)) {
            entry = new Entry(referent, shape, needsContents);
            entries.put(key, entry);
            hasWeak |= referent instanceof Variable variable && variable.is(Variable.Trait.WEAK);
        }
        return entry;
    }

    /** [lex.string] Equal literals are one object, as they are to GCC. */
    static Object contents(Referent.StringObject string) {
        int[] units = new int[(int) string.type().length()];
        Arrays.setAll(units, string::unit);
        return List.of(string.type(), IntBuffer.wrap(units));
    }

    static Location locationOf(Referent referent) {
        if (referent instanceof Variable variable) return variable.location();
        if (referent instanceof Allocation allocation) return allocation.location();
        return referent instanceof Temporary temporary ? temporary.location() : Location.NONE;
    }

    static String describe(Referent referent) {
        if (referent instanceof Variable || referent instanceof Allocation) return referent.toString();
        if (referent instanceof Unknown unknown) return unknown.name().toString();
        if (referent instanceof Referent.TypeInformation information) return "typeid(" + information.described() + ")";
        return referent instanceof Referent.StringObject ? "<string literal>" : "<temporary>";
    }

    private final class Entry implements StaticObject {
        final Referent referent;
        final Shape declared;
        final Shape shape;
        final boolean isComplete;
        final boolean hasContents;
        final Pointer pointer;

        Entry(Referent referent, Shape declared, boolean needsContents) {
            this.referent = referent;
            this.declared = declared;
            isComplete = !(referent.type() instanceof ArrayType array && array.length() < 0);
            if (!isComplete && declared instanceof Shape.Array array) {
                int length = UNKNOWN_BOUND_BYTES / Math.max(array.element().size(), 1);
                shape = new Shape.Array(array.type(), array.element(), length);
            } else {
                shape = declared;
            }
            hasContents = isComplete && (needsContents || shape.size() <= LARGEST_UNREADABLE);
            Blocks blocks = unit.machine.blocks;
            pointer = blocks.newStatic(
                    blocks.newOrigin(Origin.Storage.STATIC, shape, this, locationOf(referent)), hasContents);
        }

        @Override
        public void load(int site) {
            if (referent instanceof Referent.StringObject string) {
                loadString(string);
            } else if (referent instanceof Allocation allocation) {
                loadAllocation(allocation.contents());
            } else if (referent instanceof Variable variable && isUsable(variable)) {
                loadVariable(variable, site);
            } else {
                throw unreadable().at(site);
            }
        }

        @Override
        public boolean mayOverlap(int offset, StaticObject other, int otherOffset) {
            if (!(referent instanceof Referent.StringObject first
                            && other instanceof Entry entry
                            && entry.referent instanceof Referent.StringObject second)
                    || first.type().element() != second.type().element()) return false;
            int shift = (otherOffset - offset)
                    / Shapes.scalar(first.type().element()).size();
            for (int i = Math.max(0, -shift);
                    i < Math.min(first.type().length(), second.type().length() - shift);
                    i++) {
                if (first.unit(i) != second.unit(i + shift)) return false;
            }
            return true;
        }

        private void loadString(Referent.StringObject string) {
            string.markRead();
            Scalar unitType = Shapes.scalar(string.type().element());
            Memory memory = unit.machine.memory;
            for (int i = 0; i < string.type().length(); i++) {
                int address = pointer.address() + i * unitType.size();
                memory.writeNumber(unitType, address, string.unit(i));
                memory.markConst(pointer.id(), address);
            }
            unit.machine.blocks.wake(pointer.id());
        }

        private void loadAllocation(Allocation.Contents contents) {
            unit.machine.blocks.wake(pointer.id());
            unit.machine.memory.clear(pointer.address(), shape.size());
            unit.machine.lifetimes.stamp(pointer.id(), pointer.address(), unit.shapes.of(contents.type()));
            unit.writer.write(pointer, contents.type(), contents.value());
            seal(pointer, true);
        }

        private void loadVariable(Variable variable, int site) {
            Evaluation outcome = evaluator.initialize(variable);
            if (unit.machine.blocks.isLive(pointer.id())) return;
            if (outcome instanceof Evaluation.Failure(var report)) {
                if (report == null) throw Problem.INVALID.at(site);
                if (variable.isInvalid())
                    throw Problem.NOT_READABLE.at(site, "'" + variable + "', whose initialiser has an error,");
                throw unreadable()
                        .note(report.location(), report.diagnostic().message())
                        .at(site);
            }
            if (!hasContents || shape != unit.shapes.of(variable.type()))
                throw unreadable().at(site);
            unit.machine.blocks.wake(pointer.id());
            unit.machine.lifetimes.stamp(pointer.id(), pointer.address(), shape);
            unit.writer.write(pointer, variable.type(), ((Evaluation.Success) outcome).value());
            seal(pointer, true);
        }

        private Failure unreadable() {
            Origin origin = unit.machine.blocks.origin(pointer.id());
            if (referent instanceof Variable variable && variable.isInvalid()) return Problem.INVALID.with();
            return Faults.created(Problem.NOT_READABLE.with(origin), origin);
        }

        @Override
        public String toString() {
            return describe(referent);
        }
    }
}
