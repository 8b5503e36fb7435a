package kiln.optimise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import kiln.ir.Block;
import kiln.ir.Body;

/** A loop of a lowered body, or a piece of one that is too long to compile whole: its first block, and the numbers of all. */
public record SourceLoop(Block header, BitSet blocks, boolean isPiece) {
    private static final int LONGEST_PIECE = 1_300;
    private static final int FEWEST_RUNS = 2;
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

    /** Cuts a body into stretches, and gives a piece for each block through which one of them has been entered. */
    public static List<SourceLoop> pieces(Body body) {
        List<Block> all = body.blocks();
        int[] ends = new int[all.size()];
        for (int start = 0, end = 0; start < all.size(); start = end) {
            int size = all.get(end++).instructions().size();
            while (end < all.size() && (size += all.get(end).instructions().size()) <= LONGEST_PIECE) end++;
            Arrays.fill(ends, start, end, end);
        }
        BitSet entered = new BitSet();
        entered.set(0);
        for (Block block : all) {
            for (Block successor : block.successors()) {
                if (ends[successor.number()] != ends[block.number()]) entered.set(successor.number());
            }
        }
        List<SourceLoop> pieces = new ArrayList<>();
        for (Block header : all) {
            if (!entered.get(header.number()) || header.executions < FEWEST_RUNS) continue;
            BitSet blocks = new BitSet();
            blocks.set(header.number(), ends[header.number()]);
            pieces.add(new SourceLoop(header, blocks, true));
        }
        return pieces;
    }

    public boolean contains(Block block) {
        return blocks.get(block.number());
    }
}
