package kiln.jit;

import java.lang.classfile.Opcode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import kiln.ir.Operation;
import kiln.machine.Cells;
import kiln.machine.Chunks;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Relation;
import kiln.machine.Shape;
import kiln.optimise.Node;
import kiln.optimise.ReplacedCell;
import kiln.optimise.WholeObjects;

/** Generates the operations on whole objects: calls of the machine, except where a few cells are all there is to it. */
final class ObjectCode {
    private final Draft draft;
    private final Members members;
    private final Machine machine;
    private final CellCode cells;

    ObjectCode(Draft draft, CellCode cells) {
        this.draft = draft;
        this.cells = cells;
        members = draft.members;
        machine = draft.machine;
    }

    private Expression shape(Shape shape) {
        return members.object(shape);
    }

    private boolean hasFewCells(Shape shape) {
        return !machine.isProgram()
                && shape.size() < Chunks.SIZE
                && WholeObjects.hasAtMost(WholeObjects.FEW_CELLS, shape);
    }

    private static CellCode.Cell cell(Address object, WholeObjects.Leaf part) {
        return new CellCode.Cell(object.id(), object.address().plus(part.offset()));
    }

    private void stamp(Address object, Shape shape) {
        for (WholeObjects.Leaf part : WholeObjects.leaves(shape)) cells.mark(cell(object, part), Cells.WRITABLE);
    }

    /** A chunk that has an entry has no gaps, so it holds the first or the last cell of so small an object, if any. */
    private void forgetChunks(Node node, Address object, Shape shape) {
        List<WholeObjects.Leaf> parts = new ArrayList<>(WholeObjects.leaves(shape));
        parts.sort(Comparator.comparingInt(WholeObjects.Leaf::offset));
        if (!parts.isEmpty()) cells.forgetChunk(node.input(0), cell(object, parts.getFirst()));
        if (parts.size() > 1) cells.forgetChunk(node.input(0), cell(object, parts.getLast()));
    }

    void begin(Node node) {
        Expression origin = members.object(node.origin());
        beginOne(
                node,
                hasFewCells(node.origin().shape())
                        ? members.callOn(machine.blocks, "take", origin, draft.site(node))
                        : members.callOn(machine.lifetimes, "begin", origin, draft.site(node)));
    }

    private void beginOne(Node node, Expression block) {
        Shape shape = node.origin().shape();
        Expression id = draft.call(block);
        Address object =
                Address.around(id, draft.define(members.callOn(machine.blocks, "address", id)), 0, 0, shape.size());
        if (hasFewCells(shape)) stamp(object, shape);
        draft.bind(node, object);
    }

    /** {@code Blocks.end} or {@code free}, which cannot fail. */
    void release(Node node, String method) {
        draft.perform(members.callOn(
                machine.blocks, method, draft.pointer(node.input(0)).id(), draft.site(node)));
    }

    void endIfBegun(Node node) {
        Expression id = draft.shared(node.input(0));
        Expression end = members.callOn(machine.blocks, "end", id, draft.site(node));
        draft.recoverIf(
                List.of(Condition.of(id, Relation.NOT_EQUAL, 0)), new Statement(Statement.Kind.PERFORM, null, end));
    }

    void lifetime(Node node) {
        Operation.Lifetime lifetime = (Operation.Lifetime) node.detail;
        Address object = draft.pointer(node.input(0));
        Shape shape = lifetime.shape();
        Expression id = object.id();
        Expression address = object.address();
        switch (lifetime.event()) {
            case CREATE -> create(node, object, shape);
            case REQUIRE -> require(node, object, shape);
            case ZERO -> draft.perform(members.callOn(machine.lifetimes, "zero", id, address, shape(shape)));
            case PROTECT -> protect(node, object, shape);
            case UNPROTECT -> draft.perform(members.callOn(machine.lifetimes, "unprotect", address, shape(shape)));
            case DESTROY -> destroy(node, object, shape);
        }
    }

    private Expression general(String method, Node node, Address object, Shape shape) {
        return members.callOn(machine.lifetimes, method, object.id(), object.address(), shape(shape), draft.site(node));
    }

    private void create(Node node, Address object, Shape shape) {
        Expression general = general("create", node, object, shape);
        if (!hasFewCells(shape) || shape.runs().length == 0) {
            draft.call(general);
            return;
        }
        List<Condition> doubts = new ArrayList<>(
                List.of(cells.mayResist(cell(object, WholeObjects.leaves(shape).getFirst()))));
        if (shape.hasEmptyPart())
            doubts.add(Condition.of(members.get(machine.empties, "hasEndedPart"), Relation.NOT_EQUAL, 0));
        draft.recoverIf(doubts, Statement.call(general));
        stamp(object, shape);
        forgetChunks(node, object, shape);
    }

    private void require(Node node, Address object, Shape shape) {
        Expression general = general("require", node, object, shape);
        if (machine.isProgram() || (shape.runs().length > 0 && shape.runs()[0].leaf() instanceof Shape.Union)) {
            draft.call(general);
            return;
        }
        if (shape.runs().length == 0) {
            Expression tag = new CellCode.Cell(object.id(), object.address()).tag();
            Condition isInUnion = Condition.of(tag, Relation.NOT_EQUAL, Cells.READY);
            draft.recoverIf(
                    List.of(Condition.of(members.get(shape, "mayBeAbsent"), Relation.NOT_EQUAL, 0), isInUnion),
                    Statement.call(general));
            return;
        }
        CellCode.Cell first = new CellCode.Cell(object.id(), object.address().plus(shape.runs()[0].offset()));
        Condition isDoubtful =
                Condition.of(cells.shadow(first).apply(Opcode.IXOR, first.tag()), Relation.GREATER_EQUAL, Cells.READY);
        // A dormant object may have no memory at all.
        Expression end = members.get(machine.memory, "shadow").length();
        draft.recoverIf(
                List.of(Condition.of(first.address(), Relation.GREATER_EQUAL, end), isDoubtful),
                Statement.call(general));
    }

    private void protect(Node node, Address object, Shape shape) {
        if (!hasFewCells(shape) || shape.hasMutable()) {
            draft.perform(members.callOn(machine.lifetimes, "protect", object.address(), shape(shape)));
            return;
        }
        for (WholeObjects.Leaf part : WholeObjects.leaves(shape)) {
            CellCode.Cell cell = cell(object, part);
            Expression state = draft.define(cells.shadow(cell));
            cells.setShadow(cell, CellCode.readOnly(state).apply(Opcode.IADD, CellCode.stepToUnsetConst(state)));
        }
        forgetChunks(node, object, shape);
    }

    private void destroy(Node node, Address object, Shape shape) {
        if (!hasFewCells(shape)) {
            draft.perform(members.callOn(machine.lifetimes, "destroy", object.address(), shape(shape)));
            return;
        }
        for (WholeObjects.Leaf part : WholeObjects.leaves(shape))
            cells.setShadow(cell(object, part), Expression.of(Cells.destroyed(shape)));
        forgetChunks(node, object, shape);
    }

    void activate(Node node) {
        Operation.Activate activate = (Operation.Activate) node.detail;
        Address union = draft.pointer(node.input(0));
        Expression shape = shape(activate.union());
        Expression member = Expression.of(activate.member());
        draft.call(
                activate.initialises()
                        ? members.callOn(machine.unions, "switchTo", union.id(), union.address(), shape, member)
                        : members.callOn(
                                machine.lifetimes,
                                "activate",
                                union.id(),
                                union.address(),
                                shape,
                                member,
                                draft.site(node)));
    }

    void copy(Node node) {
        Operation.Copy copy = (Operation.Copy) node.detail;
        Address target = draft.pointer(node.input(0));
        Address source = draft.pointer(node.input(1));
        draft.call(members.callOn(
                machine.lifetimes,
                "copy",
                target.id(),
                target.address(),
                source.id(),
                source.address(),
                shape(copy.shape()),
                Expression.of(copy.assigns() ? 1 : 0),
                draft.site(node)));
    }

    void allocate(Node node) {
        Expression origin = members.object(node.origin());
        if (node.origin().storage() == Origin.Storage.NEW
                && hasFewCells(node.origin().shape())) {
            beginOne(node, members.callOn(machine.blocks, "takeNew", origin, draft.site(node)));
            return;
        }
        Expression id = draft.call(
                members.callOn(machine.heap, "allocate", origin, draft.number(node.input(0)), draft.site(node)));
        Expression address = draft.define(members.callOn(machine.blocks, "address", id));
        Expression end = address.apply(Opcode.IADD, members.callOn(machine.blocks, "size", id));
        draft.bind(node, Address.packed(id, address, draft.define(Address.pack(address, end))));
    }

    Expression checkRelease(Node node) {
        Operation.CheckRelease check = (Operation.CheckRelease) node.detail;
        Address pointer = draft.pointer(node.input(0));
        Expression storage = members.object(check.storage(), Origin.Storage.class);
        return draft.call(members.callOn(
                machine.heap,
                "checkRelease",
                pointer.id(),
                pointer.address(),
                storage,
                shape(check.shape()),
                draft.site(node)));
    }

    void requireCell(Node node) {
        ReplacedCell cell = (ReplacedCell) node.detail;
        Expression state = draft.shared(node.input(0));
        Expression allowed = Expression.of(cell.need().allowedStates)
                .apply(Opcode.ISHR, state.toInt())
                .and(1);
        draft.failIf(
                Condition.of(allowed, Relation.EQUAL, 0),
                members.callOn(cell, "fault", members.object(machine), state, draft.site(node)));
    }

    void requireLive(Node node) {
        Expression end = draft.shared(node.input(0));
        draft.failIf(
                Condition.of(end, Relation.GREATER_EQUAL, 0),
                members.callOn(draft.unit, "ended", members.object(node.origin()), end, draft.site(node)));
    }
}
