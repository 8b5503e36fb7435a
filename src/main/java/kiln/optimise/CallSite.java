package kiln.optimise;

import kiln.ir.Block;
import kiln.ir.Function;
import kiln.ir.Operation;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a call: its callee or else its profile, and the lowered block that counts how often it has run. It
 * is {@code unseen} if it stayed a call only because it had not run when its function was optimised.
 */
public record CallSite(@Nullable Function callee, Operation.@Nullable CallProfile profile, Block block, State state) {
    /** What the inliner made of the call. */
    public enum State {
        UNDECIDED,
        KEPT,
        UNSEEN
    }

    CallSite in(State decided) {
        return new CallSite(callee, profile, block, decided);
    }

    CallSite to(Function target) {
        return new CallSite(target, null, block, State.UNDECIDED);
    }
}
