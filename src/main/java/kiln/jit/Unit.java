package kiln.jit;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import kiln.ir.Function;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.model.Evaluation.Success;
import kiln.optimise.CallSite;
import kiln.optimise.Position;

/** What one compiled function or loop needs at run time, off its fast path. */
final class Unit {
    /** How often the calls that had never run must have run before it is worth compiling again. */
    private static final int TOLERATED_SURPRISES = 4_000;

    final Machine machine;
    final Function function;
    /** Whether HotSpot's second compiler is to compile it. The launcher's flags tell the two apart by class name. */
    final boolean isPolished;

    /** The calls or iterations left before the code must ask for a {@link #review}. */
    int credit;

    private boolean isStale;

    private final Jit jit;
    private final boolean isLoop;
    private final Map<Integer, Steps> uncharged = new HashMap<>();
    private final Map<Position, Integer> stepSites = new HashMap<>();
    private int surprises;

    Unit(Jit jit, Machine machine, Function function, boolean isLoop, boolean isPolished, int credit) {
        this.credit = credit;
        this.isPolished = isPolished;
        this.jit = jit;
        this.machine = machine;
        this.function = function;
        this.isLoop = isLoop;
    }

    /** Records the steps that have been taken, but not yet charged, when the operation at a site runs. */
    void noteUncharged(int site, Steps steps) {
        uncharged.put(site, steps);
    }

    /** The fault to throw for one that arose in the unit, or came out of its call at {@code callSite} unless that is 0. */
    Fault unwind(Fault fault, int callSite, long fuel) {
        if (callSite != 0) return fault.through(callSite);
        Steps steps = uncharged.get(fault.site());
        long left = machine.stepsLeft(fuel);
        if (steps == null || steps.count() <= left || !fault.calls().isEmpty()) return fault;
        return machine.outOfSteps(steps.position(left).newSite(machine.sites).number());
    }

    /** At the limit it leaves the fuel as it is, for {@link #unwind}. */
    long refuel(long fuel, int needed, int site) {
        if (machine.stepsLeft(fuel) < needed) throw machine.outOfSteps(site);
        return machine.refuel(fuel, needed, machine.trail == null ? site : stepAfter(fuel, site));
    }

    /** The site of the very step, among those charged together at a site, at which the fuel ran out. */
    private int stepAfter(long fuel, int site) {
        Steps steps = uncharged.get(site);
        if (steps == null) return site;
        return stepSites.computeIfAbsent(
                steps.position(fuel), step -> step.newSite(machine.sites).number());
    }

    /** Gives whether the code has been superseded, which quick code is once its credit has run out. */
    boolean review() {
        if (!isStale && !isPolished) {
            jit.noteBusy(function, isLoop);
            supersede();
        }
        credit = isStale ? 0 : Integer.MAX_VALUE;
        return isStale;
    }

    private void supersede() {
        isStale = true;
        credit = 0;
        jit.discard(function, isLoop);
    }

    /** Whether that many more calls may nest. They are then counted as having done so, which alone must not get a value baked. */
    boolean admits(int depth) {
        if (machine.headroom < depth) return false;
        long steps = machine.stepsTaken();
        int deepest = machine.deepestNesting();
        if (!Success.isHeavy(steps, deepest)
                && Success.isHeavy(steps, deepest + machine.lowestHeadroom - machine.headroom + depth)) return false;
        machine.lowestHeadroom = Math.min(machine.lowestHeadroom, machine.headroom - depth);
        return true;
    }

    Entry indirectEntry(long number, int site) {
        return jit.lowered(number, site).entry;
    }

    /** The entry for a call that had not run when the unit was compiled. */
    Entry unseenEntry(CallSite call, int site) {
        Entry entry = indirectEntry(Objects.requireNonNull(call.callee()).number(), site);
        call.block().executions++;
        if (++surprises == TOLERATED_SURPRISES && !isStale) supersede();
        return entry;
    }

    /** The fault for using a replaced object after the given site has ended it. */
    Fault ended(Origin origin, long end, int site) {
        long id = machine.lifetimes.begin(origin, site);
        machine.blocks.end(id, (int) end);
        return machine.faults.noObject(id, 0, 1, site);
    }

    Link link(Function callee) {
        return jit.link(callee);
    }
}
