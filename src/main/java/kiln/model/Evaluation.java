package kiln.model;

import kiln.diagnostic.Report;
import kiln.model.entity.Lazy;
import kiln.model.value.Constant;
import org.jspecify.annotations.Nullable;

/** The outcome of one constant evaluation. */
public sealed interface Evaluation {
    /** {@code depth} is the deepest nesting of calls. The value is built on demand, since most large ones are never looked at. */
    record Success(Lazy<Constant> result, long steps, int depth) implements Evaluation {
        public Constant value() {
            return result.get();
        }
    }

    /** The report is null if the cause is an invalid entity, whose error has been reported already. */
    record Failure(@Nullable Report report) implements Evaluation {}
}
