package kiln.optimise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kiln.ir.Block;
import kiln.ir.Body;

/** Consecutive blocks of a body that is too long to compile whole: those from {@code start}, and before {@code end}. */
public final class Stretch {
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

    public Body body() {
        return facts.body;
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
        int cost = facts.liveness.onEntry(body().blocks().get(cut)).size();
        for (SourceLoop loop : loops) {
            if (loop.header().number() < cut && loop.blocks().get(cut)) cost += LOOP_CUT;
        }
        return cost;
    }

    /** A piece for each block through which it can be entered, with the later blocks that can follow that one. */
    public List<SourceLoop> pieces() {
        List<Block> blocks = body().blocks();
        List<SourceLoop> pieces = new ArrayList<>();
        for (Block header : blocks.subList(start, end)) {
            if (!isEntrance(header)) continue;
            BitSet reached = new BitSet();
            reached.set(header.number());
            for (int number = header.number(); number >= 0; number = reached.nextSetBit(number + 1)) {
                for (Block successor : blocks.get(number).successors()) {
                    if (successor.number() > number && successor.number() < end) reached.set(successor.number());
                }
            }
            pieces.add(new SourceLoop(header, reached, true));
        }
        return pieces;
    }

    private boolean isEntrance(Block block) {
        for (Block predecessor : facts.liveness.predecessors(block)) {
            if (predecessor.number() < start || predecessor.number() >= end) return true;
        }
        return block.number() == 0;
    }
}
