package kiln.evaluate;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import kiln.diagnostic.Report;
import kiln.interpret.Interpreter;
import kiln.lower.EntryPoint;
import kiln.machine.Blocks;
import kiln.machine.ExceptionState;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.model.Evaluation;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.value.Constant;
import kiln.source.Location;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** Runs evaluations on the machine, each with its own limits, even in the middle of another. */
final class Runner {
    /** One evaluation: everything that may fault, giving the value. */
    interface Task {
        Lazy<Constant> run();
    }

    /** Steps between reports of progress. Each one makes HotSpot keep a slow path, so compiled code gets many. */
    private static final long COMPILED_SLICE = 1 << 26;

    private static final long INTERPRETED_SLICE = 1 << 22;

    /** The longest failed evaluation that is run again for the arguments of its calls. */
    private static final long LONGEST_REPEATED = 1 << 20;

    private final Machine machine;
    private final Interpreter interpreter;
    private final Reports reports;
    private final List<Observer> observers = new ArrayList<>();
    private @Nullable Progress progress;
    private int nesting;
    private int failuresSinceSweep;

    Runner(Interpreter interpreter, Tokens tokens) {
        this.machine = interpreter.machine();
        this.interpreter = interpreter;
        this.reports = new Reports(machine.sites, tokens);
    }

    void watch(Progress watcher) {
        progress = watcher;
    }

    void observe(Observer observer) {
        observers.add(observer);
    }

    /** Evaluates the expression at {@code start}, which initialises the variable if there is one. */
    Evaluation run(Location start, @Nullable Variable variable, Task task) {
        Watch watch = progress == null ? null : new Watch(progress, start, variable);
        Machine.Budget outer =
                machine.startBudget(watch, interpreter.canCompile() ? COMPILED_SLICE : INTERPRETED_SLICE);
        ExceptionState outerExceptions = machine.exceptions;
        machine.exceptions = newExceptionState(variable);
        nesting++;
        for (Observer observer : observers) observer.started(start, variable);
        try {
            Lazy<Constant> value = task.run();
            return new Evaluation.Success(value, machine.stepsTaken(), machine.deepestNesting());
        } catch (Fault fault) {
            return failed(withArguments(fault, task, variable), start, variable);
        } catch (StackOverflowError _) {
            return failed(Problem.DEPTH_LIMIT.at(0, machine.deepestNesting()), start, variable);
        } finally {
            for (Observer observer : observers) observer.finished();
            machine.restoreBudget(outer);
            machine.exceptions = outerExceptions;
            if (watch != null && watch.hasReported) watch.watcher.finished();
            if (--nesting == 0) sweep();
        }
    }

    private static ExceptionState newExceptionState(@Nullable Variable variable) {
        return new ExceptionState(
                variable != null && !variable.is(Variable.Trait.CONSTEXPR) && !variable.is(Variable.Trait.CONSTINIT));
    }

    /** Compiled code keeps no arguments, so a short evaluation that failed there is repeated in the interpreter. */
    private Fault withArguments(Fault fault, Task task, @Nullable Variable variable) {
        Problem problem = fault.failure().problem();
        if (problem == Problem.INVALID
                || problem == Problem.INTERRUPTED
                || machine.stepsTaken() > LONGEST_REPEATED
                || !lacksArguments(fault)) return fault;
        announceRepetition();
        Machine.Budget spent = machine.startBudget(
                site -> {
                    throw Problem.INTERRUPTED.at(site, 0);
                },
                2 * LONGEST_REPEATED);
        machine.exceptions = newExceptionState(variable);
        try {
            interpreter.withoutCompiledCode(task::run);
            return fault;
        } catch (Fault again) {
            // A difference between the tiers must not be hidden.
            return again.failure().problem() == problem && place(again).equals(place(fault)) ? again : fault;
        } catch (StackOverflowError _) {
            return fault;
        } finally {
            machine.restoreBudget(spent);
        }
    }

    void announceRepetition() {
        for (Observer observer : observers) observer.repeating();
    }

    private Location place(Fault fault) {
        return machine.sites.get(fault.site()).location();
    }

    private boolean lacksArguments(Fault fault) {
        if (machine.sites.get(fault.site()).caller() != null) return true;
        for (Fault.Call call : fault.calls().subList(0, Math.min(fault.calls().size(), Interpreter.DESCRIBED_CALLS))) {
            if (call.arguments() == null || machine.sites.get(call.site()).caller() != null) return true;
        }
        return false;
    }

    private Evaluation failed(Fault fault, Location start, @Nullable Variable variable) {
        failuresSinceSweep++;
        Problem problem = fault.failure().problem();
        if (problem == Problem.INVALID) return new Evaluation.Failure(null);
        Report report = reports.of(fault, start, variable);
        if (problem == Problem.INTERRUPTED) throw new Interrupted(report);
        return new Evaluation.Failure(report);
    }

    /** Runs code on an object, then the check, and then makes sure that what the code allocated has been released. */
    void execute(EntryPoint entry, Pointer object, Runnable check) {
        long outerMark = machine.blocks.startCounting();
        int outerVolatiles = machine.hidden.volatileCount();
        try {
            try {
                continueWith(entry, object);
            } finally {
                machine.hidden.revealVolatiles(outerVolatiles);
            }
            check.run();
            checkLeaks(machine);
        } finally {
            machine.blocks.stopCounting(outerMark);
        }
    }

    static void checkLeaks(Machine machine) {
        Origin leaked = machine.blocks.firstLeak();
        if (leaked != null)
            throw Problem.LEAK
                    .with(leaked)
                    .at(machine.sites.at(leaked.location(), "").number());
    }

    /** Runs more code as part of the current {@link #execute}. */
    void continueWith(EntryPoint entry, Pointer object) {
        object.write(machine.words, 0);
        interpreter.runOnce(entry.function());
    }

    /** Frees what failed evaluations left behind, rarely enough that looking for it costs little. */
    private void sweep() {
        Blocks blocks = machine.blocks;
        if (failuresSinceSweep * 256L < blocks.slotCount()) return;
        failuresSinceSweep = 0;
        for (long id : blocks.liveBlocks()) blocks.end(id, 0);
    }

    private final class Watch implements IntConsumer {
        private final Progress watcher;
        private final Location start;
        private final @Nullable Variable variable;
        private final long began = System.nanoTime();
        private boolean hasReported;

        Watch(Progress watcher, Location start, @Nullable Variable variable) {
            this.watcher = watcher;
            this.start = start;
            this.variable = variable;
        }

        @Override
        public void accept(int site) {
            hasReported = true;
            var snapshot = new Progress.Snapshot(
                    variable == null ? "a constant expression" : "'" + variable + "'",
                    start,
                    machine.sites.get(site).location(),
                    machine.stepsTaken(),
                    machine.memory.used(),
                    Duration.ofNanos(System.nanoTime() - began));
            if (!watcher.carryOn(snapshot)) throw Problem.INTERRUPTED.at(site, snapshot.steps());
        }
    }
}
