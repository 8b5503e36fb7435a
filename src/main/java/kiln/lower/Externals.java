package kiln.lower;

import kiln.ir.Intrinsic;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import org.jspecify.annotations.Nullable;

/** The functions that a program calls but that have no body, because they are written in Java. */
public interface Externals {
    /** The function's code, whose words are its parameters; null if there is none. */
    @Nullable
    Intrinsic find(Function function);

    /** The object of a variable such as {@code stdout}; null if there is none. */
    default @Nullable Pointer find(Variable variable, Machine machine) {
        return null;
    }

    /** Fails if the program ends while they still need something that it has destroyed. */
    default void checkAtExit(Machine machine) {}
}
