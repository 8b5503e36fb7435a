package kiln.debug;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import kiln.diagnostic.Report;
import kiln.diagnostic.Unsupported;
import kiln.interpret.Interpreter;
import kiln.jit.Jit;
import kiln.lower.Mark;
import kiln.lower.Unit;
import kiln.lower.data.Shapes;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.model.entity.Function;
import kiln.model.type.Type;
import kiln.present.Value;
import kiln.source.Location;
import kiln.source.Tokens;
import kiln.travel.Call;
import kiln.travel.Goal;
import kiln.travel.MemoryWatch;
import kiln.travel.Moment;
import kiln.travel.Stop;
import kiln.travel.Timeline;
import kiln.travel.Trap;
import kiln.travel.Watch;
import org.jspecify.annotations.Nullable;

/** One session on one subject, whichever way its user talks to it. */
public final class Debugger {
    private final Subject subject;
    private final Subject.Run run;
    private final Tokens tokens;
    private final Timeline timeline;
    private final Inspector inspector;
    private final Breakpoints breakpoints;
    private final Trap userLines;
    private final Trap allLines = mark -> mark.kind() == Mark.Kind.LINE;
    private final Moment start;
    private final Moment firstLine;
    private boolean entersLibrary;

    /** Stops at the first line. What the subject prints goes to {@code output}. */
    public Debugger(Subject subject, Sources sources, PrintStream output) {
        this.subject = subject;
        tokens = subject.scopes().tokens();
        run = subject.prepare(output);
        Unit unit = run.unit();
        timeline = new Timeline(
                unit,
                run.root(),
                () -> new Interpreter(unit.machine, unit.program, unit.options.tier(), new Jit.Factory(unit.options)));
        inspector = new Inspector(subject, unit, timeline);
        breakpoints = new Breakpoints(new Spots(subject.scopes(), sources, unit, timeline), inspector, unit, timeline);
        userLines = mark -> mark.kind() == Mark.Kind.LINE && !isLibrary(mark);
        start = timeline.now();
        timeline.forwards(new Goal(List.of(userLines), List.of()));
        firstLine = timeline.now();
    }

    public Subject subject() {
        return subject;
    }

    public Inspector inspector() {
        return inspector;
    }

    public Breakpoints breakpoints() {
        return breakpoints;
    }

    /** Says whether steps stop in system headers. */
    public void enterLibrary(boolean enters) {
        entersLibrary = enters;
    }

    public boolean entersLibrary() {
        return entersLibrary;
    }

    /** The steps taken so far: calls, and arrivals at the start of a loop. */
    public long steps() {
        return timeline.now().steps();
    }

    /** Any thread may call it. */
    public void interrupt() {
        timeline.interrupt();
    }

    /** Comes before each request of the user's, on any thread. */
    public void forgetInterruption() {
        timeline.forgetInterruption();
    }

    private boolean isLibrary(Mark mark) {
        return tokens.isInSystemHeader(mark.location());
    }

    /** Innermost first, without generated code. They are good until the next move. */
    public List<StackFrame> frames() {
        List<StackFrame> frames = new ArrayList<>();
        Map<Function, String> names = new HashMap<>();
        for (Call call : timeline.stack().reversed()) {
            if (!(call.mark() instanceof Mark mark)) continue;
            String name = mark.function() == null
                    ? subject.title()
                    : names.computeIfAbsent(mark.function(), isLibrary(mark) ? Spots::shortName : Function::fullName);
            frames.add(new StackFrame(frames.size(), call, mark, name, call.location(), isLibrary(mark)));
        }
        return frames;
    }

    /** The frame to show first: the innermost in which steps stop. */
    public @Nullable StackFrame focus(List<StackFrame> frames) {
        return frames.stream()
                .filter(frame -> entersLibrary || !frame.isLibrary())
                .findFirst()
                .orElse(frames.isEmpty() ? null : frames.getFirst());
    }

    /** Goes back to the first line. */
    public void restart() {
        timeline.moveTo(firstLine);
    }

    /** Starts again and continues. A breakpoint on the first line counts. */
    public Halt run() {
        timeline.moveTo(start);
        return move(Motion.CONTINUE, false, null);
    }

    /** Moves, from the point of view of a frame if there is one. */
    public Halt move(Motion motion, boolean isReverse, @Nullable StackFrame frame) {
        boolean leaves = motion == Motion.FINISH && frame != null && frame.isFunction();
        Moment earliest = frame != null && leaves ? timeline.callOf(frame.call()) : firstLine;
        if (earliest.compareTo(firstLine) < 0) earliest = firstLine;
        Supplier<@Nullable Value> result = frame != null && leaves && !isReverse ? resultOf(frame) : null;
        Map<Watchpoint, String> before = watchedTexts();
        Goal goal = goal(motion, isReverse, frame);
        while (true) {
            Stop stop = go(goal.watching(watches()), isReverse, earliest);
            if (stop instanceof Stop.Changed(Watch watch, Location location)) {
                Watchpoint point = watchpointOf(watch);
                StackFrame writer = focus(frames());
                boolean isWithinLibrary = writer != null && writer.number() > 0 && point.isContainer();
                if (writer != null && isWithinLibrary) leaveLibrary(writer, isReverse);
                String text = point.currentText(inspector.presenter());
                if (isWithinLibrary && text.equals(before.get(point)) && !text.contains("... ")) continue;
                return new Halt.Changed(
                        point,
                        requireNonNull(before.get(point)),
                        text,
                        writer != null && writer.number() > 0 ? writer.location() : location);
            }
            if (stop instanceof Stop.Arrived && result != null) return new Halt.Returned(result.get());
            return stop instanceof Stop.AtStart && earliest != firstLine ? new Halt.Stepped() : explain(stop);
        }
    }

    private Stop go(Goal goal, boolean isReverse, Moment earliest) {
        return isReverse ? timeline.backwards(goal, earliest) : timeline.forwards(goal);
    }

    /** A container makes sense only between the library's calls, so this goes to one end of the frame's call. */
    private void leaveLibrary(StackFrame caller, boolean isReverse) {
        int depth = caller.call().depth();
        if (isReverse) timeline.moveTo(timeline.callOf(timeline.stack().get(depth)));
        else timeline.forwards(new Goal(List.of(), List.of(), _ -> false, depth));
    }

    private List<Watch> watches() {
        return breakpoints.enabled(Watchpoint.class).stream()
                .map(Watchpoint::refresh)
                .toList();
    }

    private Goal goal(Motion motion, boolean isReverse, @Nullable StackFrame frame) {
        List<Trap> traps = new ArrayList<>();
        for (Breakpoint.InCode breakpoint : breakpoints.enabled(Breakpoint.InCode.class)) traps.add(breakpoint.trap);
        if (motion == Motion.STEP || (motion == Motion.NEXT && frame == null))
            traps.add(entersLibrary ? allLines : userLines);
        if (frame == null) return new Goal(traps, List.of());
        int depth = frame.call().depth();
        if (motion == Motion.FINISH && !isReverse && frame.isFunction())
            return new Goal(traps, List.of(), _ -> false, depth - 1);
        if (motion != Motion.NEXT) return new Goal(traps, List.of());
        Set<Long> entries = frames().stream()
                .filter(other -> other.call().depth() <= depth && (entersLibrary || !other.isLibrary()))
                .map(other -> other.call().entry())
                .collect(Collectors.toSet());
        return new Goal(traps, List.of(), call -> entries.contains(call.entry()), 0);
    }

    /** What gives a function's result just after it has returned. */
    private Supplier<@Nullable Value> resultOf(StackFrame frame) {
        Type type = requireNonNull(frame.mark().function()).type().result();
        Machine machine = run.unit().machine;
        Value object = Shapes.isAggregate(type)
                ? new Value.Stored(type, Pointer.read(frame.call().value(0), 0))
                : null;
        return () -> type.isVoid() || machine.exceptions.isUnwinding
                ? null
                : object != null ? object : Value.Held.of(type, machine.words);
    }

    private Map<Watchpoint, String> watchedTexts() {
        return breakpoints.enabled(Watchpoint.class).stream()
                .collect(Collectors.toMap(point -> point, point -> point.currentText(inspector.presenter())));
    }

    private Watchpoint watchpointOf(Watch watch) {
        return breakpoints.enabled(Watchpoint.class).stream()
                .filter(point -> point.watch == watch)
                .findFirst()
                .orElseThrow();
    }

    private Halt explain(Stop stop) {
        return switch (stop) {
            case Stop.Arrived _, Stop.Changed _ -> new Halt.Stepped();
            case Stop.Trapped(Trap trap, Fault fault) ->
                breakpoints.enabled(Breakpoint.InCode.class).stream()
                        .filter(breakpoint -> breakpoint.trap == trap)
                        .<Halt>map(breakpoint -> new Halt.AtBreakpoint(
                                breakpoint, fault == null ? "" : fault.failure().message()))
                        .findFirst()
                        .orElse(new Halt.Stepped());
            case Stop.Faulted(Fault fault) -> explain(fault);
            case Stop.Unlinkable(Report report) -> new Halt.Faulted(report, false);
            case Stop.Refused(Unsupported gap) ->
                new Halt.Refused(Inspector.refusal(gap).reason());
            case Stop.Interrupted _ -> new Halt.Interrupted();
            case Stop.AtStart _ -> new Halt.AtStart();
            case Stop.AtEnd _ -> new Halt.Ended(run.ending());
        };
    }

    private Halt explain(Fault fault) {
        try {
            return new Halt.Faulted(run.report(fault, placeOf(fault)), goToAllocation(run.lostBlock(fault)));
        } catch (Unsupported gap) {
            return explain(new Stop.Refused(gap));
        }
    }

    private boolean goToAllocation(long id) {
        if (id == 0) return false;
        var lifetime = new MemoryWatch(run.unit().machine, List.of(new Pointer(id, 0, 0, 0)), _ -> false);
        return timeline.backwards(new Goal(List.of(), List.of(lifetime)), firstLine) instanceof Stop.Changed;
    }

    private Location placeOf(Fault fault) {
        Location location = run.unit().machine.sites.get(fault.site()).location();
        if (location.isKnown()) return location;
        List<StackFrame> frames = frames();
        return frames.isEmpty() ? subject.location() : frames.getFirst().location();
    }
}
