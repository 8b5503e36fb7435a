package kiln.optimise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kiln.ir.Block;

/** Consecutive blocks of a body that is too long to compile whole: those from {@code start}, and before {@code end}. */
public final class Stretch {
    private static final int FEWEST_RUNS = 2;

    /** Cutting a loop costs as much as handing over this many registers. */
    private static final int LOOP_CUT = 100;

    private final BodyFacts facts;
    private final List<SourceLoop> loops;
    private final int start;
    private final int end;

    Stretch(BodyFacts facts) {
        this(facts, SourceLoop.findAll(facts.body), 0, facts.body.blocks().size());
    }

    private Stretch(BodyFacts facts, List<SourceLoop> loops, int start, int end) {
        this.facts = facts;
        this.loops = loops;
        this.start = start;
        this.end = end;
    }

    /** Its number of instructions. */
    public int size() {
        int size = 0;
        for (Block block : facts.body.blocks().subList(start, end))
            size += block.instructions().size();
        return size;
    }

    /** Two stretches, cut near the middle where least must pass between them; or none, if it is one block. */
    public List<Stretch> halves() {
        if (end - start < 2) return List.of();
        int whole = size();
        int best = start + 1;
        int leastCost = Integer.MAX_VALUE;
        for (int cut = start + 1, before = 0; cut < end; cut++) {
            before += facts.body.blocks().get(cut - 1).instructions().size();
            if (leastCost == Integer.MAX_VALUE) best = cut;
            if (3 * before < whole) continue;
            int cost = cost(cut);
            if (cost < leastCost) {
                best = cut;
                leastCost = cost;
            }
            if (3 * before > 2 * whole) break;
        }
        return List.of(new Stretch(facts, loops, start, best), new Stretch(facts, loops, best, end));
    }

    private int cost(int cut) {
        int cost = facts.liveOnEntry[cut].cardinality();
        for (SourceLoop loop : loops) {
            if (loop.header().number() < cut && loop.blocks().get(cut)) cost += LOOP_CUT;
        }
        return cost;
    }

    /** A piece for each block through which it has been entered. */
    public List<SourceLoop> pieces() {
        List<Block> all = facts.body.blocks();
        BitSet entered = new BitSet();
        entered.set(0);
        for (Block block : all) {
            if (block.number() >= start && block.number() < end) continue;
            for (Block successor : block.successors()) entered.set(successor.number());
        }
        List<SourceLoop> pieces = new ArrayList<>();
        for (Block header : all.subList(start, end)) {
            if (!entered.get(header.number()) || header.executions < FEWEST_RUNS) continue;
            BitSet blocks = new BitSet();
            blocks.set(header.number(), end);
            pieces.add(new SourceLoop(header, blocks, true));
        }
        return pieces;
    }
}
