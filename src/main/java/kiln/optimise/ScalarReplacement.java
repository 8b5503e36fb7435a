package kiln.optimise;

import java.util.List;
import java.util.Objects;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Cells;
import kiln.machine.Machine;
import kiln.machine.Operator;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.optimise.LocalObject.Overlay;
import kiln.optimise.LocalObject.Slot;
import kiln.optimise.ReplacedCell.Need;
import kiln.optimise.Variables.Variable;

/**
 * Replaces each small local object whose address goes nowhere by a value and a state for each cell. The checks become
 * tests of those states, which nearly always fold away.
 */
final class ScalarReplacement {
    private final Folding folding;
    private final UnionStates unionStates;
    private final Escapes escapes;
    private final Variables variables;
    private BasicBlock block;

    private ScalarReplacement(Graph graph, Folding folding, UnionStates unionStates, Escapes escapes) {
        this.folding = folding;
        this.unionStates = unionStates;
        this.escapes = escapes;
        variables = new Variables(graph);
        block = graph.entry();
    }

    /** Gives whether any object was replaced. */
    static boolean run(Graph graph, Folding folding, UnionStates unionStates) {
        Escapes escapes = new Escapes(graph, !folding.machine.isProgram());
        if (!escapes.foundAny()) return false;
        ScalarReplacement pass = new ScalarReplacement(graph, folding, unionStates, escapes);
        for (BasicBlock block : graph.blocks) {
            pass.block = block;
            for (Node node : block.takeNodes()) pass.rewrite(node);
        }
        pass.variables.finish();
        return true;
    }

    private void rewrite(Node node) {
        LocalObject local = escapes.localOf(node.inputCount() == 0 ? node : node.input(0));
        if (local == null && node.opcode == Opcode.COPY) local = escapes.localOf(node.input(1));
        if (local == null || node.opcode == Opcode.SUBOBJECT) {
            folding.append(block, node);
            return;
        }
        switch (node.opcode) {
            case BEGIN -> begin(node, local);
            case END -> write(local.end, Node.integer(node.position.innermost().number()));
            case CHECK_ACCESS, CHECK_OBJECT ->
                add(new Node(Opcode.REQUIRE_LIVE, null, read(local.end)).with(local.origin), node);
            case LOAD -> load(node, local, local.slot(node.offset, node.view));
            case PEEK -> node.replaceWith(read(local.slot(node.offset, 0).value()));
            case STATE -> {
                Node state = require(node, local, local.slot(node.offset, 0), Need.PRESENCE);
                node.replaceWith(change(state, Cells.INITIALISED, Cells.READY, node));
            }
            case STORE, PUT -> store(node, local, local.slot(node.offset, node.view));
            case ACTIVATE -> advance(node, local, UnionStep.activate((Operation.Activate) node.detail));
            case COPY -> copy(node, (Operation.Copy) node.detail);
            default -> lifetime(node, local, (Operation.Lifetime) node.detail);
        }
    }

    private void begin(Node node, LocalObject local) {
        if (local.origin.isNamed()) folding.remarks.add(node, "replace", "kept ", local.origin, " in registers");
        write(local.end, Node.integer(-1));
        for (Slot slot : local.slots) reset(slot);
        for (Overlay overlay : local.overlays) {
            UnionStep fresh = new UnionStep(folding.machine, unionStates, overlay.place(), 0, 0, (_, _, _, _) -> {});
            write(overlay.state(), Node.integer(fresh.next(UnionStep.FRESH, 0)));
        }
    }

    private void load(Node node, LocalObject local, Slot slot) {
        if (slot.view() == 0) require(node, local, slot, Need.READ);
        else step(node, local, slot.offset(), slot.view(), Machine::checkRead);
        node.replaceWith(read(slot.value()));
    }

    private void store(Node node, LocalObject local, Slot slot) {
        write(slot.value(), node.input(1));
        if (slot.view() != 0) {
            write(slot.state(), step(node, local, slot.offset(), slot.view(), UnionStep.store(node.mode())));
            return;
        }
        Node state = node.opcode == Opcode.PUT ? node.input(2) : Node.integer(Cells.READY);
        switch (node.mode()) {
            case INITIALISE -> {}
            case INITIALISE_CONST -> state = change(state, Cells.READY, Cells.INITIALISED, node);
            case ASSIGN -> require(node, local, slot, node.access == null ? Need.WRITE : Need.CREATION);
            case ASSIGN_OR_CREATE -> require(node, local, slot, Need.CREATION);
        }
        write(slot.state(), state);
    }

    private void copy(Node node, Operation.Copy copy) {
        for (WholeObjects.Leaf leaf : WholeObjects.leaves(copy.shape())) {
            if (leaf.run().leaf() instanceof Shape.Union union) copyUnion(node, union, leaf.offset(), copy.assigns());
            else for (Node part : WholeObjects.expand(node, leaf)) rewrite(part);
        }
    }

    private void copyUnion(Node node, Shape.Union union, int offset, boolean assigns) {
        LocalObject target = Objects.requireNonNull(escapes.localOf(node.input(0)));
        LocalObject source = Objects.requireNonNull(escapes.localOf(node.input(1)));
        int to = node.input(0).baseOffset() + offset;
        int from = node.input(1).baseOffset() + offset;
        Node state = step(node, source, from, 0, UnionStep.copy(union, false));
        if (assigns) step(node, target, to, 0, UnionStep.copy(union, true));
        write(target.overlay(to).state(), state);
        List<Slot> slots = target.overlay(to).slots();
        for (int i = 0; i < slots.size(); i++)
            write(slots.get(i).value(), read(source.overlay(from).slots().get(i).value()));
    }

    private void lifetime(Node node, LocalObject local, Operation.Lifetime lifetime) {
        Operation.Event event = lifetime.event();
        if (event != Operation.Event.ZERO && node.input(0).baseView() != 0) {
            advance(node, local, UnionStep.lifetime(event, lifetime.shape()));
            return;
        }
        int start = node.input(0).baseOffset();
        List<WholeObjects.Leaf> leaves = WholeObjects.leaves(lifetime.shape());
        if (leaves.isEmpty()) {
            if (event == Operation.Event.REQUIRE
                    && local.holder(start, lifetime.shape()) instanceof Shape.Member holder)
                requireAny(node, local, holder.offset(), holder.shape());
            return;
        }
        if (event == Operation.Event.REQUIRE) requireAny(node, local, start, lifetime.shape());
        if (event == Operation.Event.CREATE)
            require(node, local, local.slot(start + leaves.getFirst().offset(), 0), Need.CREATION);
        for (WholeObjects.Leaf leaf : leaves) {
            int offset = start + leaf.offset();
            boolean isExempt = event == Operation.Event.PROTECT
                    ? leaf.run().isMutable()
                    : event == Operation.Event.UNPROTECT && leaf.run().isConst();
            if (isExempt) continue;
            if (leaf.run().leaf() instanceof Shape.Union union) {
                UnionStep.Action action = event == Operation.Event.DESTROY
                        ? UnionStep.destroy(union, lifetime.shape())
                        : UnionStep.lifetime(event, union);
                write(local.overlay(offset).state(), step(node, local, offset, 0, action));
                continue;
            }
            switch (event) {
                case ZERO -> rewrite(WholeObjects.expand(node, leaf).getFirst());
                case CREATE -> reset(local.slot(offset, 0));
                case DESTROY ->
                    write(
                            local.slot(offset, 0).state(),
                            Node.integer(
                                    folding.machine.isProgram() ? Cells.DESTROYED : Cells.destroyed(lifetime.shape())));
                case PROTECT -> {
                    change(local.slot(offset, 0), Cells.READY, Cells.INITIALISED, node);
                    if (!folding.machine.isProgram())
                        change(local.slot(offset, 0), Cells.WRITABLE, Cells.UNSET_CONST, node);
                }
                case UNPROTECT -> {
                    change(local.slot(offset, 0), Cells.INITIALISED, Cells.READY, node);
                    change(local.slot(offset, 0), Cells.UNSET_CONST, Cells.WRITABLE, node);
                }
                case REQUIRE -> {}
            }
        }
    }

    private void requireAny(Node node, LocalObject local, int start, Shape shape) {
        Node any = Node.integer(0);
        for (WholeObjects.Leaf leaf : WholeObjects.leaves(shape)) {
            if (leaf.run().leaf() instanceof Shape.Union) continue;
            Node state = read(local.slot(start + leaf.offset(), 0).state());
            // A class outlives its parts, whose marks are all lower than its own.
            if (!folding.machine.isProgram() && !(shape instanceof Shape.Cell))
                state = add(
                        Node.arithmetic(
                                Opcode.COMPARE, Relation.LESS, Scalar.I64, state, Node.integer(Cells.destroyed(shape))),
                        node);
            any = add(Node.arithmetic(Opcode.BINARY, Operator.OR, Scalar.U64, any, state), node);
        }
        add(
                new Node(Opcode.REQUIRE_CELL, null, any)
                        .with(new ReplacedCell(local.origin, start, Need.PRESENCE, shape)),
                node);
    }

    /** Does something to the part of a union that a node points to. */
    private void advance(Node node, LocalObject local, UnionStep.Action action) {
        int offset = node.input(0).baseOffset();
        write(
                local.overlay(offset).state(),
                step(node, local, offset, node.input(0).baseView(), action));
    }

    /** The state that a union would have after an action. */
    private Node step(Node node, LocalObject local, int offset, int view, UnionStep.Action action) {
        Overlay overlay = local.overlay(offset);
        UnionStep step = new UnionStep(folding.machine, unionStates, overlay.place(), offset, view, action);
        return add(new Node(Opcode.UNION_STEP, RegisterKind.INTEGER, read(overlay.state())).with(step), node);
    }

    private void reset(Slot slot) {
        write(slot.state(), Node.integer(Cells.WRITABLE));
        write(slot.value(), Node.zero(slot.value().kind));
    }

    private Node require(Node node, LocalObject local, Slot slot, Need need) {
        Node state = read(slot.state());
        ReplacedCell check = new ReplacedCell(local.origin, slot.offset(), need, null);
        if (!check.alwaysPasses(state)) add(new Node(Opcode.REQUIRE_CELL, null, state).with(check), node);
        return state;
    }

    private void change(Slot slot, int from, int to, Node cause) {
        write(slot.state(), change(read(slot.state()), from, to, cause));
    }

    /** A state, with one of its values exchanged for another. */
    private Node change(Node state, int from, int to, Node cause) {
        if (state.isConstant()) return state.bits == from ? Node.integer(to) : state;
        Node matches =
                add(Node.arithmetic(Opcode.COMPARE, Relation.EQUAL, Scalar.I64, state, Node.integer(from)), cause);
        return add(new Node(Opcode.SELECT, RegisterKind.INTEGER, matches, Node.integer(to), state), cause);
    }

    private Node add(Node node, Node cause) {
        return folding.append(block, node.at(cause.position));
    }

    private Node read(Variable variable) {
        return variables.read(variable, block);
    }

    private void write(Variable variable, Node value) {
        variables.write(variable, block, value);
    }
}
