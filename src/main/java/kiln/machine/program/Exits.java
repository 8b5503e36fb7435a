package kiln.machine.program;

import java.util.ArrayList;
import java.util.List;
import kiln.machine.Pointer;
import kiln.machine.Rewindable;
import org.jspecify.annotations.Nullable;

/** [basic.start.term] What a program has left to do when it ends. */
public final class Exits {
    /** A function to call, with the object that it destroys, if any. */
    public record Handler(int function, Pointer object, boolean isThreadLocal) {}

    /** Leaves every call at once. No local variable is destroyed. */
    @SuppressWarnings("serial") // Never serialised.
    public static final class Exit extends RuntimeException {
        public final int status;
        public final boolean runsHandlers;

        /** What the calls in progress hold in registers, or null if that is not known. */
        public final @Nullable List<Pointer> roots;

        /** What the calls that it has left so far held, or null once one of them could not tell. */
        private @Nullable List<Pointer> held = new ArrayList<>();

        public Exit(int status, boolean runsHandlers, @Nullable List<Pointer> roots) {
            super(null, null, false, false);
            this.status = status;
            this.runsHandlers = runsHandlers;
            this.roots = roots;
        }

        public void hold(Pointer pointer) {
            if (held != null && !pointer.isNull()) held.add(pointer);
        }

        /** It leaves compiled code, which keeps only the values that it still needs. */
        public Exit leavingCompiledCode() {
            held = null;
            return this;
        }

        /** The same, once it has left every call. */
        public Exit arrived() {
            return roots != null ? this : new Exit(status, runsHandlers, held);
        }
    }

    private final List<Handler> handlers = new ArrayList<>();
    private final List<Handler> threadHandlers = new ArrayList<>();

    Exits() {}

    public void add(Handler handler) {
        (handler.isThreadLocal() ? threadHandlers : handlers).add(handler);
    }

    /** Takes the next to run: the latest, with those for thread storage first. */
    public @Nullable Handler take() {
        List<Handler> next = threadHandlers.isEmpty() ? handlers : threadHandlers;
        return next.isEmpty() ? null : next.removeLast();
    }

    Runnable save() {
        Runnable ordinary = Rewindable.saveContents(handlers);
        Runnable threadLocal = Rewindable.saveContents(threadHandlers);
        return () -> {
            ordinary.run();
            threadLocal.run();
        };
    }
}
