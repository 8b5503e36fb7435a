package kiln.profile;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.optimise.SourceLoop;
import kiln.source.Location;

/**
 * The instructions that follow from one step, outside calls and inner loops, by the interpreter's counts. A step may be an
 * accessor's call or a round of a long loop, so time is shared in proportion to this.
 */
final class StepWork {
    /** Instructions for each step, by place. */
    final Map<Location, Double> places = new LinkedHashMap<>();

    private double total;

    /** At least 1. */
    double total() {
        return Math.max(total, 1);
    }

    /** For each step of a body, by the step's place. */
    static Map<Location, StepWork> of(Body body) {
        // Each block belongs to its innermost loop, or to the function; the key is that loop's header, or 0 if there is
        // none.
        List<Block> blocks = body.blocks();
        int[] regions = new int[blocks.size()];
        for (SourceLoop loop : SourceLoop.findAll(body))
            loop.blocks().stream()
                    .forEach(block -> regions[block] = loop.header().number());
        long[] stepCounts = new long[blocks.size()];
        Map<Integer, StepWork> byRegion = new HashMap<>();
        Map<Location, StepWork> byStep = new HashMap<>();
        for (Block block : blocks) {
            int region = regions[block.number()];
            for (Instruction instruction : block.instructions()) {
                if (!(instruction.operation() instanceof Operation.Step)) continue;
                stepCounts[region] += block.executions;
                byStep.put(instruction.site().location(), byRegion.computeIfAbsent(region, _ -> new StepWork()));
            }
        }
        for (Block block : blocks) {
            int region = regions[block.number()];
            if (block.executions > 0 && byRegion.get(region) instanceof StepWork work)
                work.count(block, (double) block.executions / Math.max(stepCounts[region], 1));
        }
        return byStep;
    }

    /** An instruction that cannot fail has no place, and is counted with the next that has one, which uses its result. */
    private void count(Block block, double frequency) {
        int waiting = 0;
        for (Instruction instruction : block.instructions()) {
            if (isWork(instruction.operation())) waiting++;
            Location place = instruction.site().location();
            if (!place.isKnown() || waiting == 0) continue;
            places.merge(place, waiting * frequency, Double::sum);
            total += waiting * frequency;
            waiting = 0;
        }
    }

    /** The optimiser removes nearly all of the rest. */
    private static boolean isWork(Operation operation) {
        return !(operation instanceof Operation.Number
                || operation instanceof Operation.Address
                || operation instanceof Operation.Move
                || operation instanceof Operation.Subobject
                || operation instanceof Operation.Check
                || operation instanceof Operation.CheckBounds
                || operation instanceof Operation.Begin
                || operation instanceof Operation.End
                || operation instanceof Operation.Step
                || operation instanceof Operation.Call);
    }
}
