package kiln.jit;

import kiln.optimise.Position;
import org.jspecify.annotations.Nullable;

/** Steps that compiled code has taken but will charge together. The list names the one at which the fuel ran out. */
record Steps(Position last, @Nullable Steps earlier, int count) {
    static Steps after(@Nullable Steps earlier, Position step) {
        return new Steps(step, earlier, earlier == null ? 1 : earlier.count + 1);
    }

    /** The step that has the given number of others before it. */
    Position position(long index) {
        return earlier == null || count == index + 1 ? last : earlier.position(index);
    }
}
