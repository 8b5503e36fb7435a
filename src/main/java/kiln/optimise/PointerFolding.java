package kiln.optimise;

import kiln.ir.Operation;
import kiln.machine.Cells;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.Subobjects;
import kiln.machine.program.Rebound;

/** Folds operations on pointers, as {@link NumberFolding} does, so that constant steps become one {@code SUBOBJECT}. */
final class PointerFolding {
    private PointerFolding() {}

    /** Makes a cell access or a subobject start from the base of its pointer. */
    static Node rebase(Node node) {
        Node pointer = node.input(0);
        if (pointer.opcode == Opcode.SUBOBJECT) {
            node.offset += pointer.offset;
            node.view += pointer.view;
            node.inputs[0] = pointer.input(0);
        }
        return node;
    }

    static Node subobject(Node node) {
        Node base = rebase(node).input(0);
        if (base.isConstant()) {
            Pointer start = base.pointer().subobject(node.offset, node.view, node.size);
            return Node.address(new Pointer(start.id(), start.address(), start.low() - (int) node.bits, start.high()));
        }
        boolean isWhole = base.opcode == Opcode.BEGIN && base.size == node.size && node.bits == 0;
        return isWhole && node.offset == 0 && node.view == 0 ? base : node;
    }

    static Node put(Node node) {
        Node state = node.input(2);
        if (state.isConstant() && state.bits == Cells.READY) {
            node.opcode = Opcode.STORE;
            node.inputs = new Node[] {node.input(0), node.input(1)};
        }
        return rebase(node);
    }

    static Node advance(Node node) {
        Node pointer = node.input(0);
        Node count = node.input(1);
        if (count.minimum >= 0) node.type = Scalar.I64;
        if (count.isConstant() && count.bits == 0) return pointer;
        if (node.type == Scalar.U64 || !count.isWithin(Integer.MIN_VALUE, Integer.MAX_VALUE)) return node;
        if (!pointer.hasKnownBounds() && !pointer.isConstant()) return node;
        long before = pointer.isConstant()
                ? pointer.pointer().address() - pointer.pointer().low()
                : pointer.bits;
        long after = pointer.isConstant()
                ? pointer.pointer().high() - pointer.pointer().address()
                : pointer.size;
        long first = count.minimum * node.size;
        long last = count.maximum * node.size;
        if (Math.min(first, last) < -before || Math.max(first, last) > after) return node;
        node.isSafe = true;
        node.staysWithin = Math.max(first, last) < after;
        return count.isConstant() ? become(node, (int) first, before + first, (int) (after - first)) : node;
    }

    private static Node become(Node node, int offset, long before, int size) {
        node.opcode = Opcode.SUBOBJECT;
        node.inputs = new Node[] {node.input(0)};
        node.offset = offset;
        node.bits = before;
        node.size = size;
        return subobject(node);
    }

    /** Within a local object or {@code *this}, the shape says where a downcast ends up. */
    static Node downcast(Node node) {
        Node pointer = node.input(0);
        Node base = pointer.base();
        Shape whole = base.opcode == Opcode.BEGIN
                ? base.origin().shape()
                : base.opcode == Opcode.PARAMETER && base.detail instanceof Shape self ? self : null;
        if (whole == null) return node;
        Operation.Downcast downcast = (Operation.Downcast) node.detail;
        int offset = pointer.baseOffset() - downcast.offset();
        if (offset == 0 && whole == downcast.shape()) return base;
        long bounds = Subobjects.within(whole, offset, pointer.baseView(), downcast.shape());
        if (bounds == Subobjects.NOT_FOUND) return node;
        return become(node, -downcast.offset(), (long) offset - Pointers.low(bounds), Pointers.high(bounds) - offset);
    }

    /** Known bounds decide most steps, and a local or static object's block is known too. */
    static Node rebound(Node node, Machine machine) {
        Node pointer = node.input(0);
        Rebound step = (Rebound) node.detail;
        if (pointer.isConstant()) return rebound(node, step, pointer.pointer(), machine);
        if (!pointer.hasKnownBounds()) return node;
        boolean fits = step.offset() + step.size() <= pointer.size;
        if (fits && (step.kind() == Rebound.Kind.REQUIRE || step.kind() == Rebound.Kind.FIT)) return pointer;
        if (step.kind() == Rebound.Kind.MEMBER) return fits ? become(node, step.offset(), 0, step.size()) : node;
        Node base = pointer.base();
        int offset = pointer.baseOffset() + step.offset();
        if (base.opcode != Opcode.BEGIN || step.kind() == Rebound.Kind.REQUIRE || offset < 0 || offset > base.size)
            return node;
        if (step.kind() == Rebound.Kind.REST && !fits) return node;
        return become(node, step.offset(), step.kind() == Rebound.Kind.REST ? 0 : offset, base.size - offset);
    }

    private static Node rebound(Node node, Rebound step, Pointer pointer, Machine machine) {
        try {
            long bounds = step.bounds(machine, pointer.id(), pointer.address(), pointer.low(), pointer.high(), 0);
            return Node.address(Pointer.of(pointer.id(), pointer.address() + step.offset(), bounds));
        } catch (Fault _) {
            return node;
        }
    }

    static Node difference(Node node) {
        Node left = node.input(0);
        Node right = node.input(1);
        if (left.isSame(right)) return Node.integer(0);
        if (left.isConstant() && right.isConstant()) {
            Pointer first = left.pointer();
            Pointer second = right.pointer();
            boolean related = first.id() == second.id() && first.low() == second.low();
            return related ? Node.integer((first.address() - second.address()) / node.size) : node;
        }
        if (left.opcode == Opcode.ADVANCE && left.input(0) == right && left.size == node.size) return left.input(1);
        if (!left.hasKnownBounds() || !right.hasKnownBounds() || left.base() != right.base()) return node;
        int distance = left.baseOffset() - right.baseOffset();
        boolean related = left.baseView() == right.baseView() && left.bits - right.bits == distance;
        return related ? Node.integer(distance / node.size) : node;
    }

    static Node compare(Node node) {
        Node left = node.input(0);
        Node right = node.input(1);
        Relation relation = node.relation();
        if (left.base() == right.base()) {
            return NumberFolding.truth(relation.holds(Integer.compare(left.baseOffset(), right.baseOffset())));
        }
        if (left.isConstant()
                && right.isConstant()
                && Pointers.sameBlock(left.pointer().id(), right.pointer().id())) {
            return NumberFolding.truth(relation.holds(
                    Integer.compare(left.pointer().address(), right.pointer().address())));
        }
        if (!relation.isEquality()) return node;
        node.isSafe |= isNull(left) || isNull(right) || (left.isDereferenceable() && right.isDereferenceable());
        boolean bothLocal = left.base().opcode == Opcode.BEGIN && right.base().opcode == Opcode.BEGIN;
        boolean differ = (bothLocal && node.isSafe)
                || (isNull(left) && isNeverNull(right))
                || (isNull(right) && isNeverNull(left));
        return differ ? NumberFolding.truth(relation == Relation.NOT_EQUAL) : node;
    }

    static Node isNotNull(Node node) {
        Node pointer = node.input(0);
        return isNull(pointer) || isNeverNull(pointer) ? NumberFolding.truth(!isNull(pointer)) : node;
    }

    private static boolean isNull(Node pointer) {
        return pointer.isConstant() && pointer.pointer().isNull();
    }

    private static boolean isNeverNull(Node pointer) {
        return pointer.isConstant() ? !isNull(pointer) : pointer.hasKnownBounds() || pointer.opcode == Opcode.ALLOCATE;
    }
}
