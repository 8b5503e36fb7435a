package kiln.evaluate;

import java.time.Duration;
import kiln.source.Location;

/** Hears about long evaluations, on their own thread, a few times a second at most. Short ones never call it. */
public interface Progress {
    /**
     * How far one evaluation has come.
     *
     * @param what the variable's name in quotes, or a phrase for any other constant expression
     * @param start where the evaluation was asked for
     * @param current the loop or function that is running
     */
    record Snapshot(String what, Location start, Location current, long steps, long memoryBytes, Duration elapsed) {}

    /** Whether to carry on. If not, the evaluation throws {@link Interrupted}. */
    boolean carryOn(Snapshot snapshot);

    /** An evaluation that was reported has ended, in any way. */
    void finished();
}
