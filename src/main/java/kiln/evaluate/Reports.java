package kiln.evaluate;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Note;
import kiln.diagnostic.Report;
import kiln.machine.Fault;
import kiln.machine.Problem;
import kiln.machine.Site;
import kiln.machine.Sites;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Turns a fault into a report, with the calls that led to it. */
final class Reports {
    /** A deep stack keeps this many calls at each end. */
    private static final int KEPT_CALLS = 5;

    /** One position in one function, and the arguments of the call made there, if known. */
    private record Position(Site site, @Nullable String arguments) {}

    private Reports() {}

    /** The report, placed at {@code start} if the fault has no place; null if an earlier error is the cause. */
    static @Nullable Report of(Fault fault, Sites sites, Location start) {
        if (fault.failure().problem() == Problem.INVALID) return null;
        List<Position> stack = new ArrayList<>();
        addInlined(sites.get(fault.site()), null, stack);
        List<Fault.Call> calls = fault.calls();
        boolean atCall = !calls.isEmpty()
                && calls.getFirst().site() == fault.site()
                && fault.failure().problem().isRaisedByCall();
        for (Fault.Call call : calls.subList(atCall ? 1 : 0, calls.size()))
            addInlined(sites.get(call.site()), call.arguments(), stack);
        List<Note> context = new ArrayList<>();
        int skipped = stack.size() - 1 - 2 * KEPT_CALLS;
        for (int i = 1; i < stack.size(); i++) {
            Position caller = stack.get(i);
            if (skipped > 1 && i == KEPT_CALLS + 1) {
                context.add(new Note(caller.site().location(), "in " + skipped + " more calls"));
                i += skipped - 1;
                continue;
            }
            String callee = stack.get(i - 1).site().routine().toString();
            if (callee.isEmpty()) continue;
            String arguments = caller.arguments() == null ? "..." : caller.arguments();
            context.add(new Note(caller.site().location(), "in call to '" + callee + "(" + arguments + ")'"));
        }
        Location location = stack.isEmpty() ? start : stack.getFirst().site().location();

        if (context.isEmpty() && !location.equals(start) && start.isKnown()) {
            context.add(new Note(start, "in this constant expression"));
        }
        return new Report(location, fault.failure(), context);
    }

    /** Generated code has no place, and is left out. */
    private static void addInlined(Site site, @Nullable String arguments, List<Position> stack) {
        for (Site current = site; current != null; current = current.caller()) {
            if (current.location().isKnown()) stack.add(new Position(current, current == site ? arguments : null));
        }
    }
}
