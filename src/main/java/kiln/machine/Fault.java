package kiln.machine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends an evaluation. No call stack is kept while code runs: each frame adds its call as the fault passes through. */
@SuppressWarnings("serial") // Never serialised.
public final class Fault extends RuntimeException {
    /** A call in progress: its site number, and the text of its arguments where the tier still has them. */
    public record Call(int site, @Nullable String arguments) {}

    private final Failure failure;
    private final int site;
    private final List<Call> calls = new ArrayList<>();

    Fault(Failure failure, int site) {
        super(null, null, false, false);
        this.failure = failure;
        this.site = site;
    }

    public Failure failure() {
        return failure;
    }

    public int site() {
        return site;
    }

    /** The calls that were not inlined, innermost first. */
    public List<Call> calls() {
        return calls;
    }

    /**
     * Records that the fault came out of the call at {@code callSite}; the caller rethrows the result. A fault at the
     * call's own site, such as a callee without a definition, may be recorded too: reports leave that entry out.
     */
    public Fault through(int callSite) {
        return through(callSite, null);
    }

    public Fault through(int callSite, @Nullable String arguments) {
        calls.add(new Call(callSite, arguments));
        return this;
    }
}
