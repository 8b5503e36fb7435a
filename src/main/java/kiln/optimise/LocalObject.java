package kiln.optimise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Origin;
import kiln.machine.Run;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.Subobjects;
import kiln.machine.program.CellAccess;
import kiln.optimise.Variables.Variable;
import org.jspecify.annotations.Nullable;

/** The variables that stand for a small local object, and the operations that can be done on them. */
final class LocalObject {
    static final int MOST_CELLS = 32;

    /** One scalar. In a union, it has no state of its own. */
    record Slot(
            Scalar type,
            int offset,
            int view,
            Variable value,
            Variable state,
            @Nullable CellAccess access) {}

    /** An outermost union, whose state is one of the {@link UnionStates}. */
    record Overlay(UnionStep.Place place, Variable state, List<Slot> slots) {}

    final Origin origin;
    final List<Slot> slots = new ArrayList<>();
    final List<Overlay> overlays = new ArrayList<>(0);

    /** The site that ended it, or -1. */
    final Variable end = new Variable(RegisterKind.INTEGER);

    LocalObject(Origin origin) {
        this.origin = origin;
        addSlots(origin.shape(), 0, 0, null);
    }

    static boolean isSmall(Shape shape) {
        return cellCount(shape) <= MOST_CELLS;
    }

    private static long cellCount(Shape shape) {
        long count = 0;
        for (Run run : shape.runs()) {
            long each = 1;
            if (run.leaf() instanceof Shape.Union union) {
                for (Shape.Member member : union.members()) each += cellCount(member.shape());
            }
            count += each * run.count();
        }
        return Math.min(count, Integer.MAX_VALUE);
    }

    private void addSlots(Shape shape, int start, int view, @Nullable Overlay around) {
        for (WholeObjects.Leaf leaf : WholeObjects.leaves(shape)) {
            int offset = start + leaf.offset();
            Variable state = around != null ? around.state() : new Variable(RegisterKind.INTEGER);
            if (leaf.run().leaf() instanceof Shape.Union union) {
                Overlay overlay = around != null
                        ? around
                        : new Overlay(new UnionStep.Place(origin, offset, union), state, new ArrayList<>());
                if (around == null) overlays.add(overlay);
                for (Shape.Member member : union.members())
                    addSlots(member.shape(), offset, view + member.view(), overlay);
            } else {
                Slot slot = new Slot(
                        leaf.type(), offset, view, new Variable(RegisterKind.of(leaf.type())), state, leaf.access());
                slots.add(slot);
                if (around != null) around.slots().add(slot);
            }
        }
    }

    private @Nullable Slot find(int offset, int view) {
        for (Slot slot : slots) {
            if (slot.offset() == offset && slot.view() == view) return slot;
        }
        return null;
    }

    Slot slot(int offset, int view) {
        return Objects.requireNonNull(find(offset, view));
    }

    private @Nullable Overlay findOverlay(int offset) {
        for (Overlay overlay : overlays) {
            int start = overlay.place().offset();
            if (offset >= start && offset < start + overlay.place().union().size()) return overlay;
        }
        return null;
    }

    Overlay overlay(int offset) {
        return Objects.requireNonNull(findOverlay(offset));
    }

    /** Whether a node can do without the object's memory, given that one of its inputs points into it. */
    boolean supports(Node user, int index) {
        Node pointer = user.input(index);
        int offset = pointer.baseOffset();
        int view = pointer.baseView();
        return switch (user.opcode) {
            case SUBOBJECT, END -> true;
            case CHECK_ACCESS, CHECK_OBJECT -> pointer.isDereferenceable();
            case LOAD, STORE -> index == 0 && holds(user.offset, user.view, user.type, user.access);
            case STATE, PEEK, PUT -> index == 0 && user.view == 0 && holds(user.offset, 0, user.type, user.access);
            case ACTIVATE -> findOverlay(offset) != null;
            case COPY ->
                holds(offset, view, ((Operation.Copy) user.detail).shape())
                        && (view == 0 || hasNoBytes(((Operation.Copy) user.detail).shape()));
            case LIFETIME -> supports((Operation.Lifetime) user.detail, offset, view);
            default -> false;
        };
    }

    private boolean supports(Operation.Lifetime lifetime, int offset, int view) {
        Shape shape = lifetime.shape();
        if (view != 0 && lifetime.event() != Operation.Event.ZERO) return findOverlay(offset) != null;
        if (!holds(offset, view, shape)) return false;
        if (lifetime.event() == Operation.Event.REQUIRE && holder(offset, shape) instanceof Shape.Member holder)
            return Arrays.stream(holder.shape().runs()).anyMatch(run -> run.leaf() instanceof Shape.Cell);
        return switch (lifetime.event()) {
            case PROTECT, UNPROTECT, DESTROY -> true;
            case ZERO, REQUIRE -> shape.views() == 1 && WholeObjects.hasAtMost(MOST_CELLS, shape);
            case CREATE ->
                WholeObjects.hasAtMost(MOST_CELLS, shape) && (shape.runs().length == 0 || !shape.runs()[0].isConst());
        };
    }

    /** For a part that is empty, the class whose cells tell whether it is alive. */
    Shape.@Nullable Member holder(int offset, Shape part) {
        return part.runs().length == 0 ? Subobjects.holder(origin.shape(), offset, part) : null;
    }

    private static boolean hasNoBytes(Shape shape) {
        for (Run run : shape.runs()) {
            if (run.leaf() instanceof Shape.Cell cell && cell.scalar() == Scalar.U8) return false;
        }
        return true;
    }

    private boolean holds(int offset, int view, Scalar type, @Nullable CellAccess access) {
        Slot slot = find(offset, view);
        if (slot == null || slot.type() != type) return false;
        return access == null
                || (!access.isVolatile() && requireNonNull(slot.access()).type() == access.type());
    }

    /** Whether each leaf of a shape is one of the scalars or outermost unions. */
    private boolean holds(int offset, int view, Shape shape) {
        if (!isSmall(shape)) return false;
        for (WholeObjects.Leaf leaf : WholeObjects.leaves(shape)) {
            if (leaf.run().leaf() instanceof Shape.Union union) {
                Overlay overlay = view == 0 ? findOverlay(offset + leaf.offset()) : null;
                if (overlay == null || overlay.place().union() != union) return false;
            } else if (!holds(offset + leaf.offset(), view, leaf.type(), leaf.access())) {
                return false;
            }
        }
        return true;
    }
}
