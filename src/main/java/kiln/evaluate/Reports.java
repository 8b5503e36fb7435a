package kiln.evaluate;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Note;
import kiln.diagnostic.Report;
import kiln.machine.Fault;
import kiln.machine.Site;
import kiln.machine.Sites;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.source.Location;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** Turns a fault into a report, with the calls that led to it. */
final class Reports {
    /** A deep stack keeps this many calls at each end. */
    private static final int KEPT_CALLS = 5;

    /** One position in one function, and the arguments of the call made there, if known. */
    private record Position(Site site, @Nullable String arguments) {}

    private final Sites sites;
    private final Tokens tokens;

    Reports(Sites sites, Tokens tokens) {
        this.sites = sites;
        this.tokens = tokens;
    }

    /** The report for the expression at {@code start}. Most are never shown, so the notes are worded on demand. */
    Report of(Fault fault, Location start, @Nullable Variable variable) {
        List<Position> stack = stack(fault);
        Lazy<List<Note>> notes = Lazy.by(() -> context(stack, start, variable));
        List<Note> context = new AbstractList<>() {
            @Override
            public Note get(int index) {
                return notes.get().get(index);
            }

            @Override
            public int size() {
                return notes.get().size();
            }
        };
        return new Report(stack.isEmpty() ? start : stack.getFirst().site().location(), fault.failure(), context);
    }

    private List<Position> stack(Fault fault) {
        List<Position> stack = new ArrayList<>();
        addInlined(sites.get(fault.site()), null, stack);
        List<Fault.Call> calls = fault.calls();
        boolean atCall = !calls.isEmpty()
                && calls.getFirst().site() == fault.site()
                && fault.failure().problem().isRaisedByCall();
        for (Fault.Call call : calls.subList(atCall ? 1 : 0, calls.size())) {
            addInlined(sites.get(call.site()), call.arguments(), stack);
        }
        return stack;
    }

    /** Generated code has no place, and is left out. */
    private static void addInlined(Site site, @Nullable String arguments, List<Position> stack) {
        for (Site current = site; current != null; current = current.caller()) {
            if (current.location().isKnown()) stack.add(new Position(current, current == site ? arguments : null));
        }
    }

    private List<Note> context(List<Position> stack, Location start, @Nullable Variable variable) {
        List<Note> context = new ArrayList<>();
        int hidden = stack.size() - 1 - 2 * KEPT_CALLS;
        for (int i = 1; i < stack.size(); i++) {
            Position caller = stack.get(i);
            Location call = caller.site().location();
            if (hidden <= 1 || i <= KEPT_CALLS || i > KEPT_CALLS + hidden) {
                String callee = stack.get(i - 1).site().routine().toString();
                String arguments = caller.arguments() == null ? "..." : caller.arguments();
                if (!callee.isEmpty()) context.add(new Note(call, "in call to '" + callee + "(" + arguments + ")'"));
            } else if (i == KEPT_CALLS + 1) {
                context.add(new Note(call, "in " + hidden + " more calls"));
            }
        }
        Location outermost = stack.isEmpty() ? start : stack.getLast().site().location();
        if (variable != null && isOnAnotherLine(variable.location(), outermost)) {
            context.add(new Note(variable.location(), "in the initialiser of '" + variable + "'"));
        } else if (isOnAnotherLine(start, outermost)) {
            context.add(new Note(start, "in this constant expression"));
        }
        return context;
    }

    private boolean isOnAnotherLine(Location place, Location shown) {
        if (!place.isKnown() || !shown.isKnown()) return place.isKnown();
        var first = tokens.position(place);
        var second = tokens.position(shown);
        return first.line() != second.line() || !first.file().equals(second.file());
    }
}
