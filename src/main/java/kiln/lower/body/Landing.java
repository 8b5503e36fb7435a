package kiln.lower.body;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.source.Location;

/**
 * [except.ctor] Where exceptions from a stretch of code go: a try-block's handlers, or the function's caller. The cleanups on
 * the way are emitted after that code, and places that have the same ones to run share them.
 */
final class Landing {
    private record Source(Builder.Label label, Scopes.Position position) {}

    /** One cleanup, and the pad that follows it. */
    private static final class Pad {
        final Builder.Label label = new Builder.Label();
        final Map<Scopes.Entry, Pad> earlier = new HashMap<>();
    }

    private record Step(Pad pad, Scopes.Entry entry, Pad next) {}

    private final List<Source> sources = new ArrayList<>();

    /** The label to jump to when an exception is thrown at a position. */
    Builder.Label from(Scopes.Position position) {
        sources.add(new Source(new Builder.Label(), position));
        return sources.getLast().label();
    }

    /** Emits the cleanups, once their scopes have been left, and continues where they are done. */
    void arrive(Builder code) {
        Pad end = new Pad();
        List<Step> steps = new ArrayList<>();
        for (Source source : sources) {
            Pad pad = end;
            for (Scopes.Entry entry : source.position().pendingUpTo(this).reversed()) {
                Pad next = pad;
                pad = next.earlier.get(entry);
                if (pad != null) continue;
                pad = new Pad();
                next.earlier.put(entry, pad);
                steps.add(new Step(pad, entry, next));
            }
            code.redirect(source.label(), pad.label);
        }
        for (Step step : steps.reversed()) {
            code.place(step.pad().label);
            Location exit = step.entry().endOfScope();
            if (code.isReachable()) step.entry().cleanup.emit(exit);
            code.jump(step.next().label);
        }
        code.place(end.label);
    }
}
