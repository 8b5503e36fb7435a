package kiln.optimise;

import java.util.Objects;
import kiln.ir.Operation.StoreMode;
import kiln.machine.Cells;
import kiln.machine.program.CellAccess;
import org.jspecify.annotations.Nullable;

/** Removes the computations, checks and loads that repeat earlier ones, and forwards stores to loads. */
final class Redundancy {
    private final Graph graph;
    private final Folding folding;
    private final ValueNumbering values = new ValueNumbering();
    private final @Nullable Knowledge[] onExit;
    private Knowledge known = new Knowledge();

    private Redundancy(Graph graph, Folding folding) {
        this.graph = graph;
        this.folding = folding;
        onExit = new Knowledge[graph.blocks.size()];
    }

    static void remove(Graph graph, Folding folding) {
        graph.number();
        graph.findDominators();
        Redundancy pass = new Redundancy(graph, folding);
        for (BasicBlock block : graph.blocks) {
            pass.known = pass.onEntry(block);
            for (Node node : block.takeNodes()) pass.visit(node, block);
            pass.onExit[block.number] = pass.known;
        }
    }

    private Knowledge onEntry(BasicBlock block) {
        Knowledge common = null;
        for (BasicBlock predecessor : block.predecessors) {
            if (predecessor.number >= block.number) continue;
            Knowledge other = Objects.requireNonNull(onExit[predecessor.number]);
            if (common == null) common = other.copy();
            else common.meet(other);
        }
        if (common == null) return new Knowledge();
        if (!block.isLoopHeader()) return common;
        Loop loop = Loop.at(block, graph);
        if (loop == null) return new Knowledge();
        for (BasicBlock member : loop.blocks()) {
            for (Node node : member.nodes) common.forgetEffects(node);
        }
        return common;
    }

    private void visit(Node node, BasicBlock block) {
        if (!folding.remains(node)) return;
        boolean needed = switch (node.opcode) {
            case CHECK_ACCESS, CHECK_AWAKE, CHECK_OBJECT -> check(node, block);
            case LOAD, PEEK, STATE -> read(node);
            case STORE, OVERWRITE -> store(node);
            case BEGIN, ALLOCATE -> {
                known.learnLive(node, true);
                yield true;
            }
            default -> {
                known.forgetEffects(node);
                yield !ValueNumbering.applies(node) || isFirst(node, block);
            }
        };
        if (needed) block.add(node);
    }

    private boolean isFirst(Node node, BasicBlock block) {
        Node first = values.find(node, block);
        if (first != node) node.replaceWith(first);
        return first == node;
    }

    private boolean check(Node node, BasicBlock block) {
        Node pointer = node.input(0);
        Node root = Provenance.block(pointer);
        Knowledge.Live live = known.live(root);
        boolean forAccess = node.opcode != Opcode.CHECK_OBJECT;
        if (folding.isAlwaysLive(root) || (live != null && (live.isAccessible() || !forAccess))) {
            node.opcode = Opcode.CHECK_BOUNDS;
            return !pointer.isDereferenceable() && isFirst(node, block);
        }
        if (live != null) node.opcode = Opcode.CHECK_AWAKE;
        known.learnLive(root, forAccess);
        values.find(new Node(Opcode.CHECK_BOUNDS, null, pointer), block);
        return true;
    }

    private boolean read(Node node) {
        if (node.isVolatile()) return true;
        Knowledge.Content content = known.content(node.input(0), node.offset, node.view, node.type);
        if (content != null && !hasSameCheck(content.access(), node.access)) content = null;
        if (content != null)
            node.replaceWith(node.opcode == Opcode.STATE ? Node.integer(Cells.READY) : content.value());
        else if (node.opcode == Opcode.LOAD) known.learn(node, node, false);
        return content == null;
    }

    /** Whether a program's read is sure to pass, given that an earlier access to the same cell did. */
    private static boolean hasSameCheck(@Nullable CellAccess earlier, @Nullable CellAccess read) {
        return earlier == null || read == null || earlier.type() == read.type();
    }

    private boolean store(Node node) {
        Knowledge.Content content = known.content(node.input(0), node.offset, node.view, node.type);
        boolean staysWritable = node.mode() != StoreMode.INITIALISE_CONST;
        if (content != null && node.mode() == StoreMode.ASSIGN_OR_CREATE) node.detail = StoreMode.ASSIGN;
        if (content != null && content.isWritable() && staysWritable && node.access == null)
            node.opcode = Opcode.OVERWRITE;
        known.forgetEffects(node);
        known.learn(node, node.input(1), staysWritable);
        return true;
    }
}
