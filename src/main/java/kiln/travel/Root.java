package kiln.travel;

import java.util.List;
import java.util.function.ToIntFunction;
import kiln.ir.Function;
import kiln.machine.Rewindable;
import kiln.machine.program.Exits;

/**
 * The whole of a run.
 *
 * @param function one with no parameters
 * @param exit takes a program's call of {@code exit}, and gives the function's block to carry on from
 * @param state all that the run changes
 */
public record Root(Function function, ToIntFunction<Exits.Exit> exit, List<Rewindable> state) {
    /** For a run that cannot exit. */
    public Root(Function function, List<Rewindable> state) {
        this(
                function,
                exit -> {
                    throw exit;
                },
                state);
    }
}
