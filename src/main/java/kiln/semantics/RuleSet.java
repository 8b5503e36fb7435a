package kiln.semantics;

import java.util.function.Supplier;
import kiln.model.problem.IllFormed;
import kiln.options.Standard;
import org.jspecify.annotations.Nullable;

/** One group of the language's rules. They are mutually recursive, so each reaches the others through {@link Rules}. */
public abstract class RuleSet {
    protected final Rules rules;

    protected RuleSet(Rules rules) {
        this.rules = rules;
    }

    protected final boolean since(Standard standard) {
        return rules.options.atLeast(standard);
    }

    /** Whether a construct is valid, as substitution and the type traits ask; nothing is reported. */
    protected final boolean isValid(Runnable construct) {
        try {
            construct.run();
            return true;
        } catch (IllFormed _) {
            return false;
        }
    }

    /** The result of a construct; null, with nothing reported, if it is ill-formed. */
    protected final <T> @Nullable T orNull(Supplier<? extends @Nullable T> construct) {
        try {
            return construct.get();
        } catch (IllFormed _) {
            return null;
        }
    }
}
