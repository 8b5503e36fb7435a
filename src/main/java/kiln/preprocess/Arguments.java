package kiln.preprocess;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one macro call. Each is expanded at most once, and only if the replacement needs it. */
final class Arguments {
    static final Arguments NONE = new Arguments(List.of(), false);

    private final List<List<Token>> written;
    private final List<@Nullable List<Token>> expanded;
    private final boolean omitsVariadic;

    Arguments(List<List<Token>> written, boolean omitsVariadic) {
        this.written = written;
        this.expanded = new ArrayList<>(Collections.nCopies(written.size(), null));
        this.omitsVariadic = omitsVariadic;
    }

    List<Token> written(int parameter) {
        return written.get(parameter);
    }

    List<Token> expanded(int parameter, Expander expander) {
        List<Token> tokens = expanded.get(parameter);
        if (tokens == null) {
            tokens = expander.expandInIsolation(written.get(parameter));
            expanded.set(parameter, tokens);
        }
        return tokens;
    }

    /** Whether the call has no variable arguments at all, as opposed to one empty one. */
    boolean omitsVariadic() {
        return omitsVariadic;
    }
}
