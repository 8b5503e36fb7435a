package kiln.lower.body;

import java.util.Arrays;
import java.util.List;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.RegisterKind;
import kiln.lower.Unit;
import kiln.lower.data.Hierarchy;
import kiln.lower.data.Shapes;
import kiln.lower.data.VirtualTables.Release;
import kiln.machine.Failure;
import kiln.machine.Problem;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.type.Type;
import kiln.source.Location;

/** The functions in virtual tables that adjust {@code this} and the result. They count no step, and have no place. */
public final class Thunks {
    private Thunks() {}

    public static Body overrider(Unit unit, Function named, Function overrider, int offset, boolean unwinds) {
        Frame frame = new Frame(unit, null, "", FunctionLowering.emptyBody(unit, named), Frame.noVariables());
        Builder code = frame.code;
        if (overrider.is(Function.Trait.PURE)) {
            code.fail(Problem.PURE_VIRTUAL.with(overrider), Location.NONE);
            return code.body;
        }
        frame.raising.body(unwinds, () -> forward(frame, named, overrider, offset));
        return code.body;
    }

    private static void forward(Frame frame, Function named, Function overrider, int offset) {
        Builder code = frame.code;
        int[] arguments = new int[code.body.parameterCount()];
        Arrays.setAll(arguments, register -> register);
        Type wanted = named.type().result();
        int self = Shapes.isAggregate(wanted) ? 1 : 0;
        arguments[self] =
                frame.conversions.downcast(self, offset, overrider.parent().type(), Location.NONE);
        int result = frame.raising.call(overrider, code.body.result(), Location.NONE, arguments);
        code.leave(covariant(frame, result, overrider.type().result(), wanted));
    }

    /** What a virtual call reaches when the object has no overrider to offer. */
    public static Body failing(Unit unit, Function named, Failure failure) {
        Frame frame = new Frame(unit, null, "", FunctionLowering.emptyBody(unit, named), Frame.noVariables());
        frame.code.fail(failure, Location.NONE);
        return frame.code.body;
    }

    /** [class.virtual] An overrider may return a pointer or reference to a more derived class. */
    private static int covariant(Frame frame, int result, Type given, Type wanted) {
        if (given == wanted || !(given.isPointer() || given.isReference())) return result;
        ClassEntity derived = (given.isPointer() ? given.pointee() : given.nonReference()).asClass();
        ClassEntity base = (wanted.isPointer() ? wanted.pointee() : wanted.nonReference()).asClass();
        if (derived == base) return result;
        if (Hierarchy.paths(derived, base).isEmpty()) return frame.conversions.toVirtualBase(result, derived, base);
        int offset =
                frame.unit.shapes.offset(derived, Hierarchy.paths(derived, base).getFirst());
        return frame.conversions.upcast(result, offset, base.type(), Location.NONE);
    }

    public static Body destructor(Unit unit, ClassEntity complete, int offset, Release release, boolean unwinds) {
        Frame frame = new Frame(unit, null, "", new Body(List.of(RegisterKind.POINTER), null), Frame.noVariables());
        frame.raising.body(unwinds, () -> {
            int object = frame.conversions.downcast(0, offset, complete.type(), Location.NONE);
            Function own = release == Release.USUAL
                    ? AllocationFunctions.memberDeallocator(complete.type(), "operator delete")
                    : null;
            if (release == Release.NONE)
                frame.destruction.destroyInPlace(Place.trusted(object), complete.type(), Location.NONE);
            else frame.allocations.deleteObject(own, object, complete.type(), Location.NONE);
            frame.code.leave(Instruction.NONE);
        });
        return frame.code.body;
    }
}
