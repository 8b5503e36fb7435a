package kiln.optimise;

import java.util.BitSet;
import java.util.List;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.Operation;

/** The part of a body that is compiled for one loop, and the registers that it hands back to the interpreter. */
final class Region {
    private final BitSet blocks;
    private final BitSet assigned = new BitSet();
    private final BitSet[] liveOnEntry;

    Region(Body body, SourceLoop loop) {
        blocks = (BitSet) loop.blocks().clone();
        liveOnEntry = liveness(body);
        BitSet begun = new BitSet();
        for (Block block : body.blocks()) {
            // Leaving while one of the loop's own objects is live would force that object into memory.
            boolean follows = !loop.isPiece() && block.number() > loop.header().number();
            if (follows && liveOnEntry[block.number()].intersects(begun)) blocks.set(block.number());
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
    BitSet handedBackAt(Block block) {
        BitSet registers = (BitSet) liveOnEntry[block.number()].clone();
        registers.and(assigned);
        return registers;
    }

    private static BitSet[] liveness(Body body) {
        List<Block> all = body.blocks();
        BitSet[] live = new BitSet[all.size()];
        for (Block block : all) live[block.number()] = new BitSet();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block block : all.reversed()) {
                BitSet registers = new BitSet();
                for (Block successor : block.successors()) registers.or(live[successor.number()]);
                for (Instruction instruction : block.instructions().reversed()) {
                    if (instruction.result() != Instruction.NONE) registers.clear(instruction.result());
                    for (int i = 0; i < instruction.operandCount(); i++) registers.set(instruction.operand(i));
                }
                changed |= !registers.equals(live[block.number()]);
                live[block.number()] = registers;
            }
        }
        return live;
    }
}
