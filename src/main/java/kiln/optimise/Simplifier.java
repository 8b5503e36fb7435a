package kiln.optimise;

import java.util.Collections;
import java.util.List;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import org.jspecify.annotations.Nullable;

/** Folds constants, propagates copies, resolves branches and joins blocks, until nothing more follows. */
final class Simplifier {
    private final Folding folding;

    Simplifier(Folding folding) {
        this.folding = folding;
    }

    /** Leaves the graph ordered and without dead code. */
    void run(Graph graph) {
        do {
            do {
                graph.order();
                removeRedundantPhis(graph);
            } while (sweep(graph));
            joinBlocks(graph);
            DeadCode.remove(graph, folding.remarks);
        } while (JumpThreading.run(graph));
    }

    private static void removeRedundantPhis(Graph graph) {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (BasicBlock block : graph.blocks) changed |= removeRedundantPhis(block);
        }
    }

    private static boolean removeRedundantPhis(BasicBlock block) {
        boolean changed = false;
        for (int i = block.phis.size() - 1; i >= 0; i--) {
            Node phi = block.phis.get(i);
            Node only = onlyInput(phi);
            if (only == null) continue;
            phi.replaceWith(only);
            block.phis.remove(i);
            changed = true;
        }
        return changed;
    }

    private static @Nullable Node onlyInput(Node phi) {
        Node only = null;
        for (int i = 0; i < phi.inputCount(); i++) {
            Node input = phi.input(i);
            if (input == phi) continue;
            if (only != null && !only.isSame(input)) return null;
            only = input;
        }
        return only;
    }

    /** Gives whether another sweep may find more: an edge has gone, or the phi of a loop has. */
    private boolean sweep(Graph graph) {
        boolean again = false;
        for (BasicBlock block : graph.blocks) {
            if (block.number != 0 && block.predecessors.isEmpty()) {
                keepOnly(block, -1);
                continue;
            }
            removeRedundantPhis(block);
            for (Node phi : block.phis) {
                if (phi.kind == RegisterKind.INTEGER) Ranges.infer(phi);
            }
            for (Node node : block.takeNodes()) folding.append(block, node);
            again |= resolveBranch(block);
        }
        for (BasicBlock block : graph.blocks) again |= removeRedundantPhis(block);
        return again;
    }

    private static boolean resolveBranch(BasicBlock block) {
        Node last = block.terminator;
        if (last.opcode != Opcode.BRANCH && last.opcode != Opcode.SWITCH) return false;
        while (last.opcode == Opcode.BRANCH && testsAgainstZero(last.input(0))) {
            if (last.input(0).relation() == Relation.EQUAL) Collections.swap(block.successors, 0, 1);
            last.inputs[0] = last.input(0).input(0);
        }
        int taken = successorFor(last, last.input(0));
        if (taken < 0) return false;
        keepOnly(block, taken);
        block.end(new Node(Opcode.JUMP, null, Node.NO_INPUTS));
        return true;
    }

    private static boolean testsAgainstZero(Node node) {
        return node.opcode == Opcode.COMPARE
                && node.type == Scalar.I64
                && node.relation().isEquality()
                && node.input(1).isConstant()
                && node.input(1).bits == 0;
    }

    /** The index of the successor that a branch or switch takes on a value, or -1 if that is not known. */
    static int successorFor(Node terminator, Node value) {
        if (!value.isConstant()) return -1;
        if (terminator.opcode == Opcode.BRANCH) return value.bits != 0 ? 0 : 1;
        List<Long> values = ((Operation.Switch) terminator.detail).values();
        int index = values.indexOf(value.bits);
        return index < 0 ? values.size() : index;
    }

    private static void keepOnly(BasicBlock block, int kept) {
        for (int i = block.successors.size() - 1; i >= 0; i--) {
            if (i == kept) continue;
            BasicBlock successor = block.successors.remove(i);
            successor.removePredecessor(successor.predecessors.indexOf(block));
        }
    }

    private static void joinBlocks(Graph graph) {
        boolean joined = false;
        for (BasicBlock block : graph.blocks) {
            while (block.successors.size() == 1 && block.terminator.opcode == Opcode.JUMP) {
                BasicBlock next = block.successors.getFirst();
                if (next.predecessors.size() != 1) break;
                for (Node node : next.nodes) block.add(node);
                block.successors.clear();
                block.inheritExits(next);
                joined = true;
            }
        }
        if (joined) graph.order();
    }
}
