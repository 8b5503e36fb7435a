package kiln.semantics.template;

import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the element that is better than all others, under a relation that is only a partial order. */
public final class Tournament {
    private Tournament() {}

    public static <T> @Nullable T winner(List<T> entrants, BiPredicate<T, T> isBetter) {
        int best = 0;
        for (int index = 1; index < entrants.size(); index++) {
            if (!isBetter.test(entrants.get(best), entrants.get(index))) best = index;
        }
        for (int index = 0; index < best; index++) {
            if (!isBetter.test(entrants.get(best), entrants.get(index))) return null;
        }
        return entrants.get(best);
    }
}
