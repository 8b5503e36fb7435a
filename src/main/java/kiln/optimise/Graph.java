package kiln.optimise;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A function, or one of its loops, in SSA form. */
public final class Graph {
    private static final int UNVISITED = -1;
    private static final int LONG_LOOP = 30;

    /** After {@link #order}, the reachable blocks in reverse postorder. Nothing jumps to the first. */
    public List<BasicBlock> blocks = new ArrayList<>();

    /** How many calls, inlined or not, may nest within it. */
    public int depth;

    /** Roughly how much code it needs; set by {@link DeadCode}. */
    public int weight;

    Graph() {}

    BasicBlock entry() {
        return blocks.getFirst();
    }

    BasicBlock newBlock(double frequency) {
        BasicBlock block = new BasicBlock(frequency);
        block.number = blocks.size();
        blocks.add(block);
        return block;
    }

    /** Whether it loops for so long that the cost of calling it does not matter. */
    public boolean runsLong() {
        for (BasicBlock block : blocks) {
            if (block.frequency > LONG_LOOP) return true;
        }
        return false;
    }

    public boolean hasLoops() {
        return !Loop.headers(this).isEmpty();
    }

    /** The weight of what runs for each entry. */
    public double work() {
        double work = 0;
        for (BasicBlock block : blocks) {
            for (Node node : block.nodes) work += block.frequency * DeadCode.weight(node);
        }
        return work;
    }

    /** Drops the unreachable blocks and numbers the others. */
    void order() {
        for (BasicBlock block : blocks) block.number = UNVISITED;
        List<BasicBlock> postorder = new ArrayList<>(blocks.size());
        visit(entry(), postorder);
        for (BasicBlock block : postorder) {
            for (int i = block.predecessors.size() - 1; i >= 0; i--) {
                if (block.predecessors.get(i).number == UNVISITED) block.removePredecessor(i);
            }
        }
        blocks = new ArrayList<>(postorder.reversed());
        for (int i = 0; i < blocks.size(); i++) blocks.get(i).number = i;
    }

    private static void visit(BasicBlock block, List<BasicBlock> postorder) {
        block.number = 0;
        for (int i = block.successors.size() - 1; i >= 0; i--) {
            BasicBlock successor = block.successors.get(i);
            if (successor.number == UNVISITED) visit(successor, postorder);
        }
        postorder.add(block);
    }

    /** Gives every edge from a branch to a merge a block of its own, where code for just that edge can go. */
    public void splitCriticalEdges() {
        for (BasicBlock block : new ArrayList<>(blocks)) {
            for (int i = 0; block.successors.size() > 1 && i < block.successors.size(); i++) {
                BasicBlock target = block.successors.get(i);
                if (target.predecessors.size() == 1) continue;
                BasicBlock edge = newBlock(block.frequency);
                edge.end(new Node(Opcode.JUMP, null, Node.NO_INPUTS));
                edge.predecessors.add(block);
                edge.successors.add(target);
                block.successors.set(i, edge);
                target.predecessors.set(target.predecessors.indexOf(block), edge);
            }
        }
        order();
    }

    /** Numbers the phis and nodes from 0, and gives their count. */
    public int number() {
        int count = 0;
        for (BasicBlock block : blocks) {
            for (Node phi : block.phis) phi.number = count++;
            for (Node node : block.nodes) node.number = count++;
        }
        return count;
    }

    /** The iterative algorithm of Cooper, Harvey and Kennedy. */
    void findDominators() {
        for (BasicBlock block : blocks) block.dominator = null;
        for (boolean changed = true; changed; ) {
            changed = false;
            for (BasicBlock block : blocks) {
                BasicBlock dominator = null;
                for (BasicBlock predecessor : block.predecessors) {
                    if (predecessor.dominator == null && predecessor.number != 0) continue;
                    dominator = dominator == null ? predecessor : commonDominator(dominator, predecessor);
                }
                changed |= block.dominator != dominator;
                block.dominator = dominator;
            }
        }
    }

    static BasicBlock commonDominator(BasicBlock first, BasicBlock second) {
        while (first != second) {
            if (first.number > second.number) first = Objects.requireNonNull(first.dominator);
            else second = Objects.requireNonNull(second.dominator);
        }
        return first;
    }

    /** Moves the nodes from an index on, and the exits, to a new block. The caller ends the old one. */
    BasicBlock split(BasicBlock block, int index) {
        BasicBlock rest = newBlock(block.frequency);
        List<Node> moved = block.nodes.subList(index, block.nodes.size());
        for (Node node : moved) rest.add(node);
        moved.clear();
        rest.inheritExits(block);
        return rest;
    }

    @Override
    public String toString() {
        return GraphPrinter.print(this);
    }
}
