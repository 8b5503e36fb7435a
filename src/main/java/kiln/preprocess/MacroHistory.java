package kiln.preprocess;

import java.util.ArrayList;
import java.util.List;
import kiln.source.Location;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** What each directive did to a macro, so that a debugger's expression can be read with the macros of an earlier place. */
final class MacroHistory {
    /** A change that came before the token with the given index. */
    private record Change(
            int token,
            Symbol name,
            @Nullable Macro before,
            @Nullable Macro after) {}

    private final Tokens tokens;
    private final List<Change> changes = new ArrayList<>();

    MacroHistory(Tokens tokens) {
        this.tokens = tokens;
    }

    /** A null macro undefines the name. */
    void define(Symbol name, @Nullable Macro macro) {
        changes.add(new Change(tokens.size(), name, name.macro, macro));
        name.macro = macro;
    }

    /** An unknown place stands for the end. */
    void asAt(Location place, Runnable action) {
        int kept = changes.size();
        while (place.isKnown() && kept > 0 && changes.get(kept - 1).token > place.index()) kept--;
        List<Change> later = List.copyOf(changes.subList(kept, changes.size()));
        for (Change change : later.reversed()) change.name.macro = change.before;
        try {
            action.run();
        } finally {
            for (Change change : later) change.name.macro = change.after;
        }
    }
}
