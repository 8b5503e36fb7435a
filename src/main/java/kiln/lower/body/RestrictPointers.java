package kiln.lower.body;

import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.program.Restrictions;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;

/**
 * Reports to {@link Restrictions} the accesses that a program makes within the block of a {@code restrict} pointer. A function that is
 * called from there is lowered again, as a watched version, so that other code pays nothing.
 */
public final class RestrictPointers extends Part {
    private static final Intrinsic.Reading DEPTH =
            (machine, _) -> machine.words[0] = machine.restrictions().depth();
    private static final Intrinsic.Reading LEAVE =
            (machine, _) -> machine.restrictions().leave((int) machine.words[0]);
    /** It also takes the tag off the member, and so changes memory. */
    private static final Intrinsic LEAVE_MEMBER =
            (machine, _) -> machine.restrictions().leave((int) machine.words[0]);

    private static final Intrinsic.Reading KEEP =
            (machine, _) -> machine.restrictions().keep(machine.words[0]);
    private static final Intrinsic.Reading LOSE_TRACK =
            (machine, _) -> machine.restrictions().loseTrack(machine.words[0]);
    private static final Intrinsic.Reading RELEASE = (machine, _) ->
            machine.words[0] = machine.restrictions().release(machine.words[0], (int) machine.words[Pointers.WORDS]);

    /** Whether the code is, or may be, within such a block. Once it is, the rest of the function counts too. */
    boolean isWatched;

    /** The register that has the depth from before the parameters were watched. */
    private int depthOnEntry = Instruction.NONE;

    RestrictPointers(Frame frame) {
        super(frame);
    }

    /** The first value of a variable, which a scope has just declared. */
    int start(Variable variable, int value, int scope) {
        Location location = variable.location();
        if (!isProgram()
                || !variable.is(Variable.Trait.RESTRICT)
                || unit.isLibrary(location)
                || code.body.kind(value) != RegisterKind.POINTER) return value;
        isWatched = true;
        int depth = code.invoke(DEPTH, RegisterKind.INTEGER, location);
        if (variable.is(Variable.Trait.PARAMETER) && depthOnEntry == Instruction.NONE) depthOnEntry = depth;
        scopes.onExit(scope, exit -> code.invoke(LEAVE, null, exit, depth));
        return variable.initializer() instanceof Expression.Uninitialized ? value : enter(variable, value, location);
    }

    private int enter(Variable variable, int value, Location location) {
        // A local one may be copied to a variable of an outer block.
        boolean mayOutlast = !variable.is(Variable.Trait.PARAMETER);
        Restrictions.Declared declared = declarationOf(variable);
        Intrinsic.Reading enter = (machine, _) -> {
            machine.words[0] = machine.restrictions().enter(machine.words[0], declared);
            if (mayOutlast) machine.restrictions().keep(machine.words[0]);
        };
        return code.invoke(enter, RegisterKind.POINTER, location, value);
    }

    private static Restrictions.Declared declarationOf(Entity pointer) {
        return new Restrictions.Declared(pointer.name(), pointer.location());
    }

    /** The {@code restrict} members of the structure that a parameter is, or points or refers to, belong to the function's block. */
    void startMembers(Variable parameter, int register) {
        Type type = parameter.type().isPointer()
                ? parameter.type().pointee()
                : parameter.type().nonReference();
        if (!isProgram()
                || !type.isClass()
                || !type.asClass().isComplete()
                || type.asClass().isUnion()
                || unit.isLibrary(parameter.location())) return;
        for (Field field : type.asClass().fields()) {
            if (!field.is(Field.Trait.RESTRICT)
                    || !field.type().isPointer()
                    || field.type().isConst()
                    || unit.isLibrary(field.location())) continue;
            isWatched = true;
            int depth = code.invoke(DEPTH, RegisterKind.INTEGER, parameter.location());
            if (depthOnEntry == Instruction.NONE) depthOnEntry = depth;
            scopes.onExit(0, exit -> code.invoke(LEAVE_MEMBER, null, exit, depth));
            int offset = shapes.member(field).offset();
            Restrictions.Declared declared = declarationOf(field);
            Intrinsic enter = (machine, _) -> {
                Pointer object = Pointer.read(machine.words, 0);
                machine.restrictions().enterMember(object.at(object.address() + offset), declared);
            };
            code.invoke(enter, null, parameter.location(), register);
        }
    }

    /** Comes before a use of a variable outside the function, which is at the given place. */
    void useGlobal(Variable variable, Place place, Location location) {
        if (!isProgram()
                || !variable.is(Variable.Trait.RESTRICT)
                || variable.belongsToFunction()
                || variable.type().isConst()
                || unit.isLibrary(variable.location())) return;
        isWatched = true;
        Restrictions.Declared declared = declarationOf(variable);
        Intrinsic use = (machine, _) -> machine.restrictions().useGlobal(Pointer.read(machine.words, 0), declared);
        code.invoke(use, null, location, place.register());
    }

    void declared(Variable variable) {
        if (!isProgram()
                || !variable.is(Variable.Trait.RESTRICT)
                || !(frame.locals.place(variable) instanceof Place place)) return;
        if (place.variable() != null)
            code.move(place.register(), start(variable, place.register(), scopes.innermost()));
        else if (variable.initializer() instanceof Expression.Uninitialized)
            start(variable, place.register(), scopes.innermost());
    }

    /** What a function returns is no longer based on its parameters. */
    int result(int value, Location location) {
        if (depthOnEntry == Instruction.NONE
                || value == Instruction.NONE
                || code.body.kind(value) != RegisterKind.POINTER) return value;
        return code.invoke(RELEASE, RegisterKind.POINTER, location, value, depthOnEntry);
    }

    /** Follows an access that has passed its other checks. */
    void access(Place place, int size, boolean writes, Location location) {
        if (!isWatched || frame.sequencing.isPrivate(place)) return;
        int offset = place.offset();
        Intrinsic.Reading access = (machine, site) ->
                machine.restrictions().access(machine.words[0], (int) machine.words[1] + offset, size, writes, site);
        code.invoke(access, null, location, place.register());
    }

    /** Likewise for as many bytes as a register says. */
    public void accessRange(int pointer, int size, boolean writes, Location location) {
        if (!isWatched) return;
        Intrinsic.Reading access = (machine, site) -> machine.restrictions()
                .access(machine.words[0], (int) machine.words[1], machine.words[Pointers.WORDS], writes, site);
        code.invoke(access, null, location, pointer, size);
    }

    void stored(int value, Location location) {
        if (isWatched && code.body.kind(value) == RegisterKind.POINTER) code.invoke(KEEP, null, location, value);
    }

    /** A pointer becomes an integer, or becomes the value of a {@code restrict} pointer, without taking a tag along. */
    void loseTrack(int pointer, Location location) {
        if (isWatched) code.invoke(LOSE_TRACK, null, location, pointer);
    }

    /** The value that an assignment stores. {@code p = p + 1} keeps its tag, and a pointer that was declared without a value gets one. */
    int assigned(Expression.Assign assign, int value) {
        if (!isWatched
                || code.body.kind(value) != RegisterKind.POINTER
                || !(assign.target() instanceof Expression.VariableUse use
                        && use.variable().is(Variable.Trait.RESTRICT))) return value;
        // A global takes its tag at its next use.
        if (!use.variable().isAutomatic() && !use.variable().belongsToFunction()) return value;
        Variable variable = use.variable();
        if (assign.value() instanceof Expression.PointerOffset step
                && step.pointer() instanceof Expression.Load(Expression.VariableUse source, var _, var _)
                && source.variable() == variable) return value;
        loseTrack(value, assign.location());
        boolean startsHere = variable.isAutomatic()
                && variable.initializer() instanceof Expression.Uninitialized
                && !unit.isLibrary(assign.location());
        return startsHere ? enter(variable, value, assign.location()) : value;
    }
}
