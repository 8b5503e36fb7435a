package kiln.model;

import java.util.List;
import kiln.model.entity.Namespace;
import kiln.model.entity.Variable;
import kiln.syntax.Declaration;

/** An analysed file, with the constants that it defines outside system headers, in order of evaluation. */
public record TranslationUnit(Namespace global, List<Evaluated> evaluated) {
    /**
     * One evaluation and the tokens that asked for it, {@code end} excluded. In a template, the same tokens are {@code instantiated}
     * any number of times.
     */
    public sealed interface Evaluated {
        int start();

        int end();

        boolean instantiated();

        Evaluation.Success result();
    }

    /** A constant-initialised variable. The tokens are its whole initialiser, with the {@code =}, parentheses or braces. */
    public record Initialized(
            Variable variable,
            Declaration.Simple declaration,
            int start,
            int end,
            boolean instantiated,
            Evaluation.Success result)
            implements Evaluated {}

    /** A {@code static_assert} that held. The tokens are its condition. */
    public record Asserted(int start, int end, boolean instantiated, Evaluation.Success result) implements Evaluated {}
}
