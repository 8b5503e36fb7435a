package kiln.model;

import kiln.diagnostic.Report;
import kiln.model.entity.Lazy;
import kiln.model.value.Constant;
import org.jspecify.annotations.Nullable;

/** The outcome of one constant evaluation. */
public sealed interface Evaluation {
    /** {@code depth} is the deepest nesting of calls. The value is built on demand, since most large ones are never looked at. */
    record Success(Lazy<Constant> result, long steps, int depth) implements Evaluation {
        // Counts rather than times, so that what is baked is reproducible. Both are under GCC's and Clang's limits.
        private static final long HEAVY_STEPS = 20_000;
        private static final int HEAVY_DEPTH = 400;

        public static boolean isHeavy(long steps, int depth) {
            return steps > HEAVY_STEPS || depth > HEAVY_DEPTH;
        }

        public boolean isHeavy() {
            return isHeavy(steps, depth);
        }

        public Constant value() {
            return result.get();
        }
    }

    /** The report is null if the cause is an invalid entity, whose error has been reported already. */
    record Failure(@Nullable Report report) implements Evaluation {}
}
