package kiln.optimise;

import java.util.ArrayList;

/** Sends an edge that brings a constant to a branch, as an inlined predicate does, straight to the branch's target. */
final class JumpThreading {
    /** The most steps that are repeated on each such edge. */
    private static final int LONGEST_COPY = 6;

    private JumpThreading() {}

    /** Needs the use counts. Gives whether anything changed. */
    static boolean run(Graph graph) {
        boolean changed = false;
        for (BasicBlock block : new ArrayList<>(graph.blocks)) {
            if (!onlyBranchesOnPhi(block)) continue;
            Node phi = block.phis.getFirst();
            for (int i = block.predecessors.size() - 1; i >= 0; i--) {
                int taken = Simplifier.successorFor(block.terminator, phi.input(i));
                if (taken < 0) continue;
                bypass(graph, block, i, block.successors.get(taken));
                changed = true;
            }
        }
        return changed;
    }

    private static boolean onlyBranchesOnPhi(BasicBlock block) {
        Node last = block.terminator;
        if (block.phis.size() != 1 || (last.opcode != Opcode.BRANCH && last.opcode != Opcode.SWITCH)) return false;
        if (last.input(0) != block.phis.getFirst() || last.input(0).uses != 1) return false;
        if (block.nodes.size() > LONGEST_COPY) return false;
        for (Node node : block.nodes) {
            if (node.opcode != Opcode.STEP && node.opcode != Opcode.END) return false;
        }
        return !block.isLoopHeader();
    }

    private static void bypass(Graph graph, BasicBlock block, int edge, BasicBlock target) {
        BasicBlock source = block.predecessors.get(edge);
        BasicBlock detour = graph.newBlock(Math.min(source.frequency, target.frequency));
        detour.number = block.number;
        for (Node node : block.nodes) detour.add(node.duplicate());
        source.successors.set(source.successors.indexOf(block), detour);
        detour.predecessors.add(source);
        block.removePredecessor(edge);
        detour.end(new Node(Opcode.JUMP, null, Node.NO_INPUTS));
        detour.successors.add(target);
        target.addPredecessorLike(detour, block);
    }
}
