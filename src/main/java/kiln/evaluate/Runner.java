package kiln.evaluate;

import kiln.interpret.Interpreter;
import kiln.lower.EntryPoint;
import kiln.machine.Blocks;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.model.Evaluation;
import kiln.model.entity.Lazy;
import kiln.model.value.Constant;
import kiln.options.Limits;
import kiln.source.Location;

/** Runs evaluations on the machine, each with its own limits, even in the middle of another. */
final class Runner {
    /** One evaluation: everything that may fault, giving the value. */
    interface Task {
        Lazy<Constant> run();
    }

    private final Machine machine;
    private final Interpreter interpreter;
    private int nesting;
    private int failuresSinceSweep;

    Runner(Interpreter interpreter) {
        this.machine = interpreter.machine();
        this.interpreter = interpreter;
    }

    Evaluation run(Location start, Task task) {
        Limits limits = machine.limits();
        long outerFuel = machine.fuel;
        int outerHeadroom = machine.headroom;
        int outerLowest = machine.lowestHeadroom;
        int outerCall = machine.blocks.userCall;
        machine.blocks.userCall = 0;
        machine.fuel = limits.steps();
        machine.headroom = limits.callDepth();
        machine.lowestHeadroom = limits.callDepth();
        nesting++;
        try {
            Lazy<Constant> value = task.run();
            return new Evaluation.Success(
                    value, limits.steps() - machine.fuel, limits.callDepth() - machine.lowestHeadroom);
        } catch (Fault fault) {
            return failed(fault, start);
        } catch (StackOverflowError _) {
            return failed(Problem.DEPTH_LIMIT.at(0, limits.callDepth() - machine.lowestHeadroom), start);
        } finally {
            machine.blocks.userCall = outerCall;
            machine.fuel = outerFuel;
            machine.headroom = outerHeadroom;
            machine.lowestHeadroom = outerLowest;
            if (--nesting == 0) sweep();
        }
    }

    private Evaluation failed(Fault fault, Location start) {
        failuresSinceSweep++;
        return new Evaluation.Failure(Reports.of(fault, machine.sites, start));
    }

    /** Runs code on an object, then the check, and then makes sure that what the code allocated has been released. */
    void execute(EntryPoint entry, Pointer object, Runnable check) {
        long outerMark = machine.blocks.startCounting();
        try {
            object.write(machine.words, 0);
            interpreter.runOnce(entry.function());
            check.run();
            Origin leaked = machine.blocks.firstLeak();
            if (leaked != null)
                throw Problem.LEAK
                        .with(leaked)
                        .at(machine.sites.at(leaked.location(), "").number());
        } finally {
            machine.blocks.stopCounting(outerMark);
        }
    }

    /** Frees what failed evaluations left behind, rarely enough that looking for it costs little. */
    private void sweep() {
        Blocks blocks = machine.blocks;
        if (failuresSinceSweep * 256L < blocks.slotCount()) return;
        failuresSinceSweep = 0;
        for (long id : blocks.liveBlocks()) blocks.end(id, 0);
    }
}
