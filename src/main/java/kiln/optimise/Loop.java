package kiln.optimise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop of a graph. Its blocks are in order, so the header is the first. */
record Loop(List<BasicBlock> blocks, BitSet members) {
    /** Needs the dominators. Null if the cycle through the header can be entered elsewhere. */
    static @Nullable Loop at(BasicBlock header, Graph graph) {
        BitSet members = new BitSet();
        members.set(header.number);
        List<BasicBlock> pending = new ArrayList<>();
        for (BasicBlock latch : header.predecessors) {
            if (latch.number < header.number) continue;
            if (!header.dominates(latch)) return null;
            pending.add(latch);
        }
        while (!pending.isEmpty()) {
            BasicBlock block = pending.removeLast();
            if (!members.get(block.number)) pending.addAll(block.predecessors);
            members.set(block.number);
        }
        List<BasicBlock> blocks = new ArrayList<>();
        for (int i = header.number; i >= 0; i = members.nextSetBit(i + 1)) blocks.add(graph.blocks.get(i));
        return new Loop(blocks, members);
    }

    BasicBlock header() {
        return blocks.getFirst();
    }

    boolean contains(BasicBlock block) {
        return members.get(block.number);
    }

    boolean defines(Node value) {
        return !value.isConstant() && contains(value.block);
    }
}
