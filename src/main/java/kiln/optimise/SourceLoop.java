package kiln.optimise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kiln.ir.Block;
import kiln.ir.Body;

/** A loop of a lowered body, or a piece of one that is too long to compile whole: its first block, and the numbers of all. */
public record SourceLoop(Block header, BitSet blocks, boolean isPiece) {
    /** Every loop, outermost first. Lowering numbers blocks so that only the jumps to headers go backwards. */
    public static List<SourceLoop> findAll(Body body) {
        List<Block> all = body.blocks();
        int[] ends = new int[all.size()];
        for (Block block : all) {
            for (Block successor : block.successors()) {
                if (successor.number() <= block.number()) ends[successor.number()] = block.number() + 1;
            }
        }
        List<SourceLoop> loops = new ArrayList<>();
        for (Block header : all) {
            if (ends[header.number()] == 0) continue;
            BitSet blocks = new BitSet();
            blocks.set(header.number(), ends[header.number()]);
            loops.add(new SourceLoop(header, blocks, false));
        }
        return loops;
    }

    /** Its number of instructions. */
    public int size(Body body) {
        int size = 0;
        for (int number = blocks.nextSetBit(0); number >= 0; number = blocks.nextSetBit(number + 1))
            size += body.blocks().get(number).instructions().size();
        return size;
    }

    public boolean contains(Block block) {
        return blocks.get(block.number());
    }
}
