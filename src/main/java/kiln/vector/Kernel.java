package kiln.vector;

import java.lang.foreign.MemorySegment;
import kiln.ir.Intrinsic;
import kiln.machine.BulkSteps;
import kiln.machine.Machine;
import kiln.machine.Memory;
import org.jspecify.annotations.Nullable;

/**
 * {@code (count, arguments) -> iterations done}: the first iterations of a loop, in batches. Nothing is written until a
 * batch has passed every check. It stops at a batch that might fail, and the loop itself goes on from there, so it never
 * reports a fault of its own.
 */
public final class Kernel implements Intrinsic {
    /** It gives up for good after wasting this many more iterations than it has done. */
    private static final int PATIENCE = 1 << 16;

    /** The bytes of lanes that a batch may use, so that they stay in the processor's first cache. */
    private static final int WORKING_SET = 1 << 15;

    private static final int SMALLEST_BATCH = 256;

    /** A number that grows by a step with each iteration. */
    record Counter(Argument value, Argument step) {}

    /** Steps that only the iterations with a truth value of 1 take. */
    record Detour(Lanes taken, int steps) {}

    private final Argument[] arguments;
    private final Stream[] streams;
    private final Pass[] passes;
    private final Pass.Test[] tests;
    private final Reduction[] reductions;
    private final Counter[] counters;
    private final Detour[] detours;
    private final @Nullable RowSum rowSum;
    private final int steps;
    private final int mostSteps;
    private final int batch;

    /** The iterations to leave to the loop at first, since a short run would not pay for compiling the passes. */
    private long delay;

    private long credit = PATIENCE;
    private boolean remembersChecks;
    private int evaluation;

    Kernel(Recipe recipe, long delay) {
        this.delay = delay;
        arguments = recipe.arguments.toArray(new Argument[0]);
        streams = recipe.streams.toArray(new Stream[0]);
        passes = recipe.passes.toArray(new Pass[0]);
        tests = recipe.tests.toArray(new Pass.Test[0]);
        reductions = recipe.reductions.toArray(new Reduction[0]);
        counters = recipe.counters.toArray(new Counter[0]);
        detours = recipe.detours.toArray(new Detour[0]);
        rowSum = recipe.rowSum;
        steps = recipe.steps;
        mostSteps = recipe.mostSteps;
        batch = Math.clamp(WORKING_SET / Math.max(recipe.laneBytes, 1), SMALLEST_BATCH, Lanes.CAPACITY) & -64;
    }

    /**
     * Makes the kernel check each cell only once between calls of the result. Nothing in between may make a cell of its
     * streams less usable.
     */
    public Intrinsic.Reading rememberChecks() {
        remembersChecks = true;
        return (_, _) -> forget();
    }

    private void forget() {
        for (Stream stream : streams) stream.forget();
    }

    @Override
    public void apply(Machine machine, int site) {
        long[] words = machine.words;
        long count = words[0];
        for (int i = 0; i < arguments.length; i++) arguments[i].bits = words[i + 1];
        if (delay > 0) delay -= rowSum == null ? count : count * rowSum.width();
        if (delay > 0 || credit < 0) {
            words[0] = 0;
            return;
        }
        // The last test of the loop's condition may take steps too.
        boolean mayRun =
                BulkSteps.areAvailable(machine, (count + 1) * (mostSteps + (rowSum == null ? 0 : rowSum.stepsPerRow())))
                        && areIndependent(machine, count);
        long done = mayRun ? run(machine, count, site) : 0;
        credit += done == count ? done : done - batch;
        words[0] = done;
    }

    private boolean areIndependent(Machine machine, long count) {
        for (Stream stream : streams) {
            if (!machine.blocks.isLive(stream.id.bits)) return false;
            if (!stream.isWritten()) continue;
            if (!stream.isSpreadOut()) return false;
            for (Stream other : streams) {
                if (other != stream && !stream.permits(other, count)) return false;
            }
        }
        return true;
    }

    private long run(Machine machine, long count, int site) {
        if (!remembersChecks || evaluation != machine.blocks.evaluation()) forget();
        evaluation = machine.blocks.evaluation();
        for (Stream stream : streams) stream.survey(machine.memory, count);
        MemorySegment arena = MemorySegment.ofArray(machine.memory.data);
        long done = 0;
        while (done < count) {
            int size = (int) Math.min(count - done, batch);
            if (!compute(machine.memory, arena, size)) break;
            for (Reduction reduction : reductions) reduction.commit();
            for (Stream stream : streams) stream.commit(machine.memory, arena, size);
            for (Counter counter : counters) counter.value().bits += counter.step().bits * size;
            int taken = size * steps + (rowSum == null ? 0 : rowSum.commit(arena, size));
            for (Detour detour : detours)
                taken += detour.steps() * IntPasses.sum(detour.taken().ints(), size);
            BulkSteps.take(machine, taken, site);
            done += size;
        }
        return done;
    }

    private boolean compute(Memory memory, MemorySegment arena, int size) {
        for (Stream stream : streams) {
            if (stream.hasRows()) continue;
            if (!stream.admits(memory, size)) return false;
            if (stream.loaded != null) stream.load(memory, arena, stream.loaded, size);
        }
        for (Pass pass : passes) pass.run(size);
        for (Pass.Test test : tests) {
            if (!test.holds(size)) return false;
        }
        return rowSum == null || rowSum.compute(memory, arena, size, remembersChecks);
    }
}
