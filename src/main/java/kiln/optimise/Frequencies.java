package kiln.optimise;

import java.util.List;
import kiln.ir.Block;
import kiln.ir.Body;

/** Estimates how often each block of a body has run, although a loop's counts stop once it is compiled. */
public final class Frequencies {
    private Frequencies() {}

    /** By block number. Each run of a compiled loop is taken to be like those that were interpreted. */
    public static double[] of(Body body) {
        List<Block> blocks = body.blocks();
        double[] runs = new double[blocks.size()];
        boolean hasCompiledLoop = false;
        for (Block block : blocks) {
            runs[block.number()] = (double) block.executions;
            hasCompiledLoop |= block.compiledEntries > 0;
        }
        if (!hasCompiledLoop) return runs;
        for (SourceLoop loop : SourceLoop.findAll(body)) {
            long compiled = loop.header().compiledEntries;
            if (compiled == 0) continue;
            // The run during which it was compiled is in both counts.
            long all = entries(loop.header(), blocks);
            double scale = Math.max((double) all / Math.max(all - compiled + 1, 1), 1);
            for (int number = loop.header().number(); loop.blocks().get(number); number++) runs[number] *= scale;
        }
        return runs;
    }

    private static long entries(Block header, List<Block> blocks) {
        long entries = 0;
        for (Block block : blocks.subList(0, header.number())) {
            if (block.successors().contains(header)) entries += block.executions;
        }
        return entries;
    }
}
