package kiln.lower;

import java.util.List;
import java.util.function.Consumer;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.lower.body.Frame;
import kiln.lower.body.Place;
import kiln.model.tree.Expression;
import kiln.model.tree.Temporary;
import kiln.model.type.Type;
import kiln.source.Location;

/**
 * The code that starts an evaluation. It takes a pointer to the object that it works on.
 *
 * @param temporaries those whose lifetimes the object extends, which the evaluator must begin first
 */
public record EntryPoint(kiln.ir.Function function, List<Temporary> temporaries) {
    /** Initialises an object or reference of the given type from a full-expression. */
    public static EntryPoint initialising(Unit unit, Type type, Expression initialiser) {
        return lower(unit, initialiser.location(), frame -> {
            if (type.isVoid()) frame.values.discard(initialiser);
            else frame.initialisation.object(Place.trusted(0), type, initialiser);
        });
    }

    /**
     * Hands a scalar prvalue, or else a pointer to the object, to an intrinsic while the temporaries are alive. In the
     * expression, {@code this} is the pointer that the code takes.
     */
    public static EntryPoint showing(Unit unit, Expression expression, Intrinsic viewer) {
        Location location = expression.location();
        return lower(unit, location, frame -> {
            frame.self = 0;
            int value = Probe.valueOrAddress(frame, expression);
            frame.code.invoke(viewer, null, location, value == Instruction.NONE ? new int[0] : new int[] {value});
        });
    }

    public static EntryPoint destroying(Unit unit, Type type, Location location) {
        // [basic.start.term] A later destructor in the program may still try to use the object.
        boolean leavesTrace = unit.machine.isProgram() && !unit.isLibrary(location);
        return lower(unit, location, frame -> {
            if (leavesTrace) frame.destruction.destroyInPlace(Place.trusted(0), type, location);
            else frame.destruction.destroy(Place.trusted(0), type, location);
        });
    }

    private static EntryPoint lower(Unit unit, Location location, Consumer<Frame> action) {
        Frame lowered = Frame.lower(unit, null, "", () -> new Body(List.of(RegisterKind.POINTER), null), frame -> {
            frame.marks.at(location);
            frame.scopes.enter();
            action.accept(frame);
            frame.scopes.leave(location);
            frame.code.leave(Instruction.NONE);
        });
        Body body = lowered.code.body;
        return new EntryPoint(unit.functions.generated(() -> body), lowered.locals.staticTemporaries());
    }
}
