package kiln.travel;

import static java.util.Objects.requireNonNull;

import kiln.diagnostic.Unsupported;
import kiln.ir.Function;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.lower.Mark;
import kiln.machine.Fault;
import kiln.machine.program.Exits;
import kiln.model.problem.IllFormed;
import org.jspecify.annotations.Nullable;

/**
 * One run forwards. Short calls and loops are left to compiled code, which cannot stop. If that meets anything to stop
 * for, the journey goes back to a checkpoint and approaches the place in smaller pieces, until it is interpreting there.
 */
final class Journey {
    /** Something to stop for. Without a stop, it lies somewhere in compiled code within the moment's step. */
    record Event(Moment moment, @Nullable Stop stop) {}

    /** After Ctrl-C in a long compiled call, the journey stops at most this far into it. */
    private static final long LONGEST_CATCHING_UP = 1 << 24;

    private final Timeline timeline;
    private final Runner runner;
    private final Goal goal;
    private final Tripwires.Mode mode;
    private final Moment origin;
    private final Caution caution;
    private Moment until;
    private Stop arrival = new Stop.Arrived();
    private @Nullable Event last;

    /** In {@code ABORT} mode it ends at the first event after the present, and in {@code RECORD} mode it passes them. */
    Journey(Timeline timeline, Goal goal, Tripwires.Mode mode, Moment until) {
        this.timeline = timeline;
        this.goal = goal;
        this.mode = mode;
        this.until = until;
        runner = timeline.runner;
        origin = runner.now();
        caution = new Caution(origin.steps());
    }

    /** The last event that was passed. */
    @Nullable
    Event last() {
        return last;
    }

    Stop run() {
        rememberWatches();
        while (true) {
            Moment now = runner.now();
            if (!now.isBefore(until)) return arrival;
            if (timeline.takeInterruption()) return new Stop.Interrupted();
            boolean counts = mode == Tripwires.Mode.RECORD || origin.isBefore(now);
            if (counts && stopHere() instanceof Stop stop && endsAt(now, stop)) return stop;
            if (runner.isAtEnd()) return new Stop.AtEnd();
            try {
                if (advance(now) instanceof Stop stop) return stop;
            } catch (Fault fault) {
                return timeline.stuckAt(now, new Stop.Faulted(fault));
            } catch (Unsupported gap) {
                return timeline.stuckAt(now, new Stop.Refused(gap));
            } catch (IllFormed conflict) {
                return timeline.stuckAt(now, new Stop.Unlinkable(requireNonNull(conflict.report())));
            }
        }
    }

    private void rememberWatches() {
        for (Watch watch : goal.watches()) watch.remember(runner);
    }

    private boolean endsAt(Moment moment, Stop stop) {
        last = new Event(moment, stop);
        return mode == Tripwires.Mode.ABORT;
    }

    private @Nullable Stop stopHere() {
        Call call = runner.top();
        if (call.depth <= goal.depth()) return new Stop.Arrived();
        if (!(Code.markOf(call.next()) instanceof Mark mark)) return null;
        for (Trap trap : goal.traps()) {
            try {
                if (trap.isAt(mark) && holds(trap.condition(mark), call, mark)) return new Stop.Trapped(trap, null);
            } catch (Fault fault) {
                return new Stop.Trapped(trap, fault);
            }
        }
        return mark.kind() == Mark.Kind.LINE && goal.linesIn().test(call) ? new Stop.Arrived() : null;
    }

    private boolean holds(@Nullable Function condition, Call call, Mark mark) {
        if (condition == null) return true;
        runner.runAside(condition, call, mark);
        return runner.machine.words[0] != 0;
    }

    private @Nullable Stop advance(Moment now) {
        Call call = runner.top();
        Instruction next = call.next();
        Loop loop = null;
        if (next.operation() instanceof Operation.Step) {
            timeline.checkpoints.takeIfDue(caution.stepsToTrouble(now.steps(), until.steps()));
            loop = call.code.loopAt(now.index());
        }
        if (loop != null) {
            Pace pace = loop.rounds.at(call.depth);
            pace.visit(call, now.steps(), 1);
            long rounds = mayCompile(call, loop) ? caution.allowance(pace, now.steps(), until.steps()) : 0;
            Loop compiled = loop;
            if (rounds > 0) return attempt(pace, now, now.steps(), () -> runner.runLoop(compiled, rounds));
        } else if (runner.callee() instanceof Code callee) {
            Pace pace = callee.pace(call.depth + 1);
            if (caution.allowance(pace, now.steps() + 1, until.steps()) > 0)
                return attempt(pace, now, now.steps() + 1, () -> runner.runCall(callee));
        }
        runner.execute();
        Stop change = null;
        for (Watch watch : goal.watches()) {
            if (watch.changedBy(runner, call, next)) change = new Stop.Changed(watch, call.code.location(now.index()));
        }
        return change != null && endsAt(now, change) ? change : null;
    }

    private boolean mayCompile(Call call, Loop loop) {
        if (!loop.canBeOutlined() || (loop.hasLines && goal.linesIn().test(call))) return false;
        for (Watch watch : goal.watches()) {
            if (!watch.allowsCompiling(call, loop)) return false;
        }
        return true;
    }

    /** Runs compiled code, whose first step is given, and undoes it if it passes anything that it must not. */
    private @Nullable Stop attempt(Pace pace, Moment now, long firstStep, Runnable compiled) {
        if (mode != Tripwires.Mode.IGNORE || until.steps() - firstStep > Timeline.WORTH_RECOMPILING)
            runner.codes.armFor(goal);
        if (completes(compiled)) return null;
        long reached = runner.machine.stepsTaken();
        caution.noteFailure(pace, firstStep, reached);
        if (timeline.takeInterruption()) {
            long step = Math.clamp(reached, firstStep, firstStep + LONGEST_CATCHING_UP);
            if (step < until.steps()) until = Moment.startOf(step);
            arrival = new Stop.Interrupted();
        }
        timeline.checkpoints.restore(timeline.checkpoints.lastBy(now));
        Stop back = runner.now().isBefore(origin) ? timeline.runTo(origin) : null;
        rememberWatches();
        return back instanceof Stop.Interrupted ? back : null;
    }

    private boolean completes(Runnable compiled) {
        Tripwires tripwires = runner.tripwires;
        tripwires.mode = mode;
        tripwires.lastSpring = -1;
        timeline.deadline = until.steps();
        try {
            compiled.run();
        } catch (Tripwires.Abort | Exits.Exit | IllFormed | Fault | Unsupported | StackOverflowError _) {
            return false;
        } finally {
            timeline.deadline = Timeline.NO_COMPILED_CODE;
            tripwires.disarm();
        }
        if (runner.machine.stepsTaken() >= until.steps()) return false;
        if (tripwires.lastSpring >= 0) last = new Event(Moment.startOf(tripwires.lastSpring), null);
        return true;
    }
}
