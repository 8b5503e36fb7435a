package kiln.bake;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.diagnostic.Note;
import kiln.model.Evaluation;
import kiln.model.TranslationUnit;
import kiln.options.LanguageOptions;
import kiln.source.Location;
import kiln.source.Tokens;

/** Decides which evaluations of a translation unit are baked, and says why any other heavy one is not. */
public final class Baker {
    /** The source with values in it, and a note for each heavy evaluation that the compiler must still do. */
    public record Result(BakedSource source, List<Note> leftToCompiler) {}

    // Counts rather than times, so that the output is reproducible. Both are safely under GCC's and Clang's default
    // limits.
    private static final long HEAVY_STEPS = 20_000;
    private static final int HEAVY_DEPTH = 400;

    private Baker() {}

    static boolean isHeavy(Evaluation.Success result) {
        return result.steps() > HEAVY_STEPS || result.depth() > HEAVY_DEPTH;
    }

    public static Result bake(TranslationUnit unit, EvaluationLog log, Tokens tokens, LanguageOptions options) {
        var source = new BakedSource(tokens.sources());
        var replacements = new Replacements(new TokenEditor(tokens), options);
        List<Note> left = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        for (TranslationUnit.Evaluated evaluated : unit.evaluated()) {
            if (!isHeavy(evaluated.result()) || !seen.add(evaluated.start())) continue;
            try {
                requireOneValue(evaluated, unit);
                source.add(replacements.of(evaluated));
            } catch (Unbakeable refusal) {
                left.add(note(new Location(evaluated.start()), describe(evaluated), refusal.reason()));
            }
        }
        for (Location location : log.heavyPlacesOutside(unit)) {
            left.add(note(location, "this evaluation", "only the user's own variables and static_asserts are baked"));
        }
        return new Result(source, left);
    }

    /** Text that initialises several variables cannot be given the value of one. */
    private static void requireOneValue(TranslationUnit.Evaluated evaluated, TranslationUnit unit) {
        if (!(evaluated instanceof TranslationUnit.Initialized initialized) || initialized.instantiated()) return;
        for (TranslationUnit.Evaluated other : unit.evaluated()) {
            if (other instanceof TranslationUnit.Initialized twin
                    && twin.start() == initialized.start()
                    && twin.variable() != initialized.variable()) {
                throw new Unbakeable("its initialiser is evaluated more than once");
            }
        }
    }

    private static String describe(TranslationUnit.Evaluated evaluated) {
        return switch (evaluated) {
            case TranslationUnit.Initialized initialized ->
                "'" + initialized.variable().name() + "'";
            case TranslationUnit.Asserted _ -> "this static_assert";
            default -> "this constant";
        };
    }

    private static Note note(Location location, String subject, String reason) {
        return new Note(location, "Kiln leaves " + subject + " to the compiler because " + reason);
    }
}
