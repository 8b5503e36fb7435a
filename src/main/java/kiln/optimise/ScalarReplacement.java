package kiln.optimise;

import java.util.List;
import java.util.Objects;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Cells;
import kiln.machine.Operator;
import kiln.machine.Origin;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.optimise.ReplacedCell.Need;
import kiln.optimise.Variables.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each small local object whose address goes nowhere by a value and a state for each cell. The checks become
 * tests of those states, which nearly always fold away.
 */
final class ScalarReplacement {
    private static final int MOST_CELLS = 32;

    private record Slot(Scalar type, int offset, Variable value, Variable state) {}

    /** An object that may be replaced. {@code end} is the site that ended it, or -1. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Local(Origin origin, Slot[] slots, Variable end) {
        @Nullable
        Slot find(int offset) {
            for (Slot slot : slots) {
                if (slot.offset() == offset) return slot;
            }
            return null;
        }

        Slot at(int offset) {
            return Objects.requireNonNull(find(offset));
        }
    }

    private final Folding folding;
    private final Variables variables;

    /** By the number of the node that begins them. */
    private final @Nullable Local[] locals;

    private int count;
    private BasicBlock block;

    private ScalarReplacement(Graph graph, Folding folding) {
        this.folding = folding;
        variables = new Variables(graph);
        locals = new Local[graph.number()];
        block = graph.entry();
    }

    private static boolean isSmall(Shape shape) {
        return WholeObjects.hasAtMost(MOST_CELLS, shape);
    }

    /** Whether a pointer is known to point into an object that could be replaced. */
    static boolean isSmallLocal(Node pointer) {
        Node base = pointer.base();
        return base.opcode == Opcode.BEGIN && isSmall(base.origin().shape());
    }

    /** Gives whether any object was replaced. */
    static boolean run(Graph graph, Folding folding) {
        ScalarReplacement pass = new ScalarReplacement(graph, folding);
        pass.findLocals(graph);
        if (pass.count == 0) return false;
        for (BasicBlock block : graph.blocks) {
            pass.block = block;
            for (Node node : block.takeNodes()) pass.rewrite(node);
        }
        pass.variables.finish();
        return true;
    }

    private void findLocals(Graph graph) {
        for (BasicBlock current : graph.blocks) {
            for (Node node : current.nodes) {
                if (node.opcode == Opcode.BEGIN && isSmall(node.origin().shape())) track(node);
                else if (count > 0) noteEscapes(node);
            }
            noteEscapes(current.terminator);
        }
        for (BasicBlock current : graph.blocks) {
            for (Node phi : current.phis) noteEscapes(phi);
        }
    }

    private void track(Node begin) {
        List<WholeObjects.Cell> cells = WholeObjects.cells(begin.origin().shape());
        Slot[] slots = new Slot[cells.size()];
        for (int i = 0; i < slots.length; i++) {
            Scalar type = cells.get(i).type();
            slots[i] = new Slot(
                    type,
                    cells.get(i).offset(),
                    new Variable(RegisterKind.of(type)),
                    new Variable(RegisterKind.INTEGER));
        }
        locals[begin.number] = new Local(begin.origin(), slots, new Variable(RegisterKind.INTEGER));
        count++;
    }

    private @Nullable Local localOf(Node value) {
        Node base = value.base();
        return base.opcode == Opcode.BEGIN ? locals[base.number] : null;
    }

    private void noteEscapes(Node user) {
        for (int i = 0; i < user.inputCount(); i++) {
            Node input = user.input(i);
            Local local = localOf(input);
            if (local == null || isUnderstood(user, i, local)) continue;
            locals[input.base().number] = null;
            count--;
        }
    }

    private static boolean isUnderstood(Node user, int index, Local local) {
        Node pointer = user.input(index);
        return switch (user.opcode) {
            case SUBOBJECT, END -> true;
            case CHECK_ACCESS, CHECK_OBJECT -> pointer.isDereferenceable();
            case LOAD, STORE, STATE, PEEK, PUT -> index == 0 && holds(local, user.offset, user.type);
            case COPY -> holds(local, pointer.baseOffset(), ((Operation.Copy) user.detail).shape());
            case LIFETIME -> {
                Operation.Lifetime lifetime = (Operation.Lifetime) user.detail;
                Shape shape = lifetime.shape();
                boolean startsConst = shape.runs().length > 0 && shape.runs()[0].isConst();
                yield holds(local, pointer.baseOffset(), shape)
                        && !(lifetime.event() == Operation.Event.CREATE && startsConst);
            }
            default -> false;
        };
    }

    private static boolean holds(Local local, int offset, Scalar type) {
        Slot slot = local.find(offset);
        return slot != null && slot.type() == type;
    }

    private static boolean holds(Local local, int offset, Shape shape) {
        if (!isSmall(shape)) return false;
        for (WholeObjects.Cell cell : WholeObjects.cells(shape)) {
            if (!holds(local, offset + cell.offset(), cell.type())) return false;
        }
        return true;
    }

    private void rewrite(Node node) {
        Local local =
                node.opcode == Opcode.BEGIN ? localOf(node) : node.inputCount() == 0 ? null : localOf(node.input(0));
        if (local == null && node.opcode == Opcode.COPY) local = localOf(node.input(1));
        if (local == null || node.opcode == Opcode.SUBOBJECT) {
            folding.append(block, node);
        } else if (WholeObjects.isExpandable(node, MOST_CELLS)) {
            for (Node part : WholeObjects.expand(node)) rewrite(part);
        } else {
            replace(node, local);
        }
    }

    private void replace(Node node, Local local) {
        switch (node.opcode) {
            case BEGIN -> {
                if (local.origin().isNamed())
                    folding.remarks.add(node, "replace", "kept ", local.origin(), " in registers");
                write(local.end(), Node.integer(-1));
                for (Slot slot : local.slots()) reset(slot);
            }
            case END ->
                write(local.end(), Node.integer(node.position.innermost().number()));
            case CHECK_ACCESS, CHECK_OBJECT ->
                add(new Node(Opcode.REQUIRE_LIVE, null, read(local.end())).with(local.origin()), node);
            case LOAD -> {
                require(node, local, local.at(node.offset), Need.READ);
                node.replaceWith(read(local.at(node.offset).value()));
            }
            case PEEK -> node.replaceWith(read(local.at(node.offset).value()));
            case STATE -> {
                Node state = require(node, local, local.at(node.offset), Need.PRESENCE);
                node.replaceWith(change(state, Cells.INITIALISED, Cells.READY, node));
            }
            case STORE, PUT -> store(node, local, local.at(node.offset));
            default -> lifetime(node, local, (Operation.Lifetime) node.detail);
        }
    }

    private void store(Node node, Local local, Slot slot) {
        Node state = node.opcode == Opcode.PUT ? node.input(2) : Node.integer(Cells.READY);
        switch (node.mode()) {
            case INITIALISE -> {}
            case INITIALISE_CONST -> state = change(state, Cells.READY, Cells.INITIALISED, node);
            case ASSIGN -> require(node, local, slot, Need.WRITE);
            case ASSIGN_OR_CREATE -> require(node, local, slot, Need.CREATION);
        }
        write(slot.state(), state);
        write(slot.value(), node.input(1));
    }

    private void lifetime(Node node, Local local, Operation.Lifetime lifetime) {
        int start = node.input(0).baseOffset();
        List<WholeObjects.Cell> cells = WholeObjects.cells(lifetime.shape());
        if (cells.isEmpty()) return;
        if (lifetime.event() == Operation.Event.CREATE) {
            require(node, local, local.at(start + cells.getFirst().offset()), Need.CREATION);
        }
        Node anyState = Node.integer(0);
        for (WholeObjects.Cell cell : cells) {
            Slot slot = local.at(start + cell.offset());
            switch (lifetime.event()) {
                case CREATE -> reset(slot);
                case DESTROY -> write(slot.state(), Node.integer(Cells.DESTROYED));
                case PROTECT -> {
                    if (!cell.run().isMutable()) change(slot, Cells.READY, Cells.INITIALISED, node);
                }
                case UNPROTECT -> {
                    if (!cell.run().isConst()) change(slot, Cells.INITIALISED, Cells.READY, node);
                }
                case REQUIRE ->
                    anyState = add(
                            Node.arithmetic(Opcode.BINARY, Operator.OR, Scalar.U64, anyState, read(slot.state())),
                            node);
                case ZERO -> throw new IllegalArgumentException("zeroing is expanded");
            }
        }
        if (lifetime.event() != Operation.Event.REQUIRE) return;
        ReplacedCell check = new ReplacedCell(local.origin(), start, Need.PRESENCE, lifetime.shape());
        add(new Node(Opcode.REQUIRE_CELL, null, anyState).with(check), node);
    }

    private void reset(Slot slot) {
        write(slot.state(), Node.integer(Cells.WRITABLE));
        write(slot.value(), Node.zero(slot.value().kind));
    }

    private Node require(Node node, Local local, Slot slot, Need need) {
        Node state = read(slot.state());
        ReplacedCell check = new ReplacedCell(local.origin(), slot.offset(), need, null);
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
