package kiln.optimise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kiln.ir.Block;
import kiln.ir.Instruction;
import kiln.ir.Operation;

/** The part of a body that is compiled for one loop, and the registers that it hands back to the interpreter. */
final class Region {
    final BodyFacts facts;
    private final BitSet blocks;
    private final BitSet assigned = new BitSet();

    Region(BodyFacts facts, SourceLoop loop) {
        this.facts = facts;
        blocks = (BitSet) loop.blocks().clone();
        BitSet begun = new BitSet();
        for (Block block : facts.body.blocks()) {
            // Leaving while one of the loop's own objects is live would force that object into memory.
            boolean follows = !loop.isPiece() && block.number() > loop.header().number();
            if (follows && !liveAmong(begun, block).isEmpty()) blocks.set(block.number());
            if (!contains(block)) continue;
            for (Instruction instruction : block.instructions()) {
                if (instruction.result() != Instruction.NONE) assigned.set(instruction.result());
                if (instruction.operation() instanceof Operation.Begin) begun.set(instruction.result());
            }
        }
    }

    boolean contains(Block block) {
        return blocks.get(block.number());
    }

    /** The registers to store before the interpreter resumes at a block. */
    List<Integer> handedBackAt(Block block) {
        return liveAmong(assigned, block);
    }

    private List<Integer> liveAmong(BitSet registers, Block block) {
        List<Integer> live = new ArrayList<>();
        for (int register : facts.liveness.onEntry(block)) {
            if (registers.get(register)) live.add(register);
        }
        return live;
    }
}
