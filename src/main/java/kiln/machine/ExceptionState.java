package kiln.machine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [except] The try-blocks and exceptions of one evaluation. */
public final class ExceptionState {
    /** A try-block, or a specification such as {@code throw(int)}. The search for a handler ends at one that stops the exception. */
    public interface Attempt {
        boolean catches(Thrown exception);

        boolean stops(Thrown exception);
    }

    /** An exception object, which lives as long as a throw, a handler or an {@code exception_ptr} refers to it. */
    public static final class Thrown {
        public final Pointer object;
        public int references;
        public int timesThrown;

        /** The function whose specification has stopped it, if one has. */
        public Location forbiddenBy = Location.NONE;

        public Thrown(Pointer object) {
            this.object = object;
        }
    }

    /** Set from the return of a function that is left by unwinding until its caller asks. */
    public boolean isUnwinding;

    /** By the id of its object. */
    public final Map<Long, Thrown> live = new HashMap<>();

    private final boolean isTrial;
    private final List<Attempt> attempts = new ArrayList<>();
    private final List<Thrown> uncaught = new ArrayList<>();
    private final List<Thrown> handled = new ArrayList<>();

    /** A trial is an initialisation that happens at run time if it is not constant. */
    public ExceptionState(boolean isTrial) {
        this.isTrial = isTrial;
    }

    public void enter(Attempt attempt) {
        attempts.add(attempt);
    }

    public void leave() {
        attempts.removeLast();
    }

    /** [except.handle] Throws, and tells whether a handler will catch. If none will, the stack is left as it is. */
    public boolean raise(Thrown exception) {
        exception.references++;
        uncaught.add(exception);
        for (int i = attempts.size() - 1; i >= 0; i--) {
            if (attempts.get(i).catches(exception)) return true;
            if (attempts.get(i).stops(exception)) break;
        }
        return false;
    }

    /** The exception for which the stack is being unwound. */
    public Thrown inFlight() {
        return uncaught.getLast();
    }

    public void beginHandler() {
        handled.add(uncaught.removeLast());
    }

    /** [except.handle] The call of {@code std::terminate} counts as a handler. */
    public void beginTermination(Thrown exception) {
        if (!uncaught.remove(exception)) exception.references++;
        handled.add(exception);
    }

    /** Gives the exception, whose reference the caller must drop. */
    public Thrown endHandler() {
        return handled.removeLast();
    }

    /** [except.handle] The currently handled exception. */
    public @Nullable Thrown current(int site) {
        if (!handled.isEmpty()) return handled.getLast();
        requireWholeHistory(site);
        return null;
    }

    public int uncaughtCount(int site) {
        requireWholeHistory(site);
        return uncaught.size();
    }

    /** {@code const int n = std::uncaught_exceptions();} must count the exceptions of whoever runs it. */
    private void requireWholeHistory(int site) {
        if (isTrial) throw Problem.FORBIDDEN.at(site, "asking about the exceptions of the surrounding code");
    }

    Runnable save() {
        List<Runnable> parts = new ArrayList<>(List.of(
                Rewindable.saveContents(attempts),
                Rewindable.saveContents(uncaught),
                Rewindable.saveContents(handled),
                live::clear));
        live.forEach((id, exception) -> {
            int references = exception.references;
            int timesThrown = exception.timesThrown;
            parts.add(() -> {
                live.put(id, exception);
                exception.references = references;
                exception.timesThrown = timesThrown;
            });
        });
        boolean wasUnwinding = isUnwinding;
        return () -> {
            parts.forEach(Runnable::run);
            isUnwinding = wasUnwinding;
        };
    }
}
