package kiln.bake;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kiln.diagnostic.Note;
import kiln.model.TranslationUnit;
import kiln.options.LanguageOptions;
import kiln.source.Location;
import kiln.source.Tokens;

/** Decides which evaluations of a translation unit are baked, and says why any other heavy one is not. */
public final class Baker {
    /** The source with values in it, and a note for each heavy evaluation that the compiler must still do. */
    public record Result(BakedSource source, List<Note> leftToCompiler) {}

    private record Text(Class<?> kind, int start, int end) {}

    private Baker() {}

    /** Adds to the edits that the source has already. With {@code keepsCode}, the object can be compared with the original's. */
    public static Result bake(
            BakedSource source,
            TranslationUnit unit,
            EvaluationLog log,
            Tokens tokens,
            LanguageOptions options,
            boolean keepsCode) {
        var editor = new TokenEditor(tokens);
        List<Note> left = new ArrayList<>();
        var persistent = new PersistentVariables();
        var embeds = new EmbedRewrites(unit, log, tokens, options);
        List<TranslationUnit.Evaluated> baked = new ArrayList<>();
        Map<Text, List<TranslationUnit.Evaluated>> heavy = heavyTexts(unit, log);
        for (List<TranslationUnit.Evaluated> evaluations : heavy.values()) {
            TranslationUnit.Evaluated representative = Replacements.representative(evaluations);
            if (source.hasRewritten(editor.place(representative.start()))) continue;
            var site = new Site(editor, options, representative.scope());
            persistent.share(site);
            try {
                for (TranslationUnit.Evaluated evaluated : evaluations) log.requireNoNameRead(evaluated.result());
                if (evaluations.stream().anyMatch(PersistentVariables::isOne))
                    persistent.write(source, site, evaluations);
                else source.add(new Replacements(site, evaluations, log.definitions()).edits(), site);
                baked.addAll(evaluations);
            } catch (Unbakeable refusal) {
                left.add(note(new Location(representative.start()), describe(representative), refusal.reason()));
            }
        }
        for (Location location : log.heavyPlacesOutside(unit)) {
            if (location.index() >= 0 && source.hasRewritten(editor.place(location.index()))) continue;
            // Parts of an expression are also evaluated on their own, to check for narrowing for instance.
            if (heavy.keySet().stream()
                    .noneMatch(text -> text.start <= location.index() && location.index() < text.end)) {
                left.add(note(location, "this evaluation", "values are not baked in such a place"));
            }
        }
        if (!baked.isEmpty() && !keepsCode)
            new LongLists(log, tokens, baked).shorten(source, new Site(editor, options, null));
        embeds.apply(source, baked, left);
        return new Result(source, left);
    }

    /** Every evaluation of each stretch of source that is heavy, or keeps heap memory, at least once. */
    private static Map<Text, List<TranslationUnit.Evaluated>> heavyTexts(TranslationUnit unit, EvaluationLog log) {
        Map<Text, List<TranslationUnit.Evaluated>> texts = new LinkedHashMap<>();
        for (TranslationUnit.Evaluated evaluated : unit.evaluated()) {
            if (log.isHeavy(evaluated.result()) || PersistentVariables.isOne(evaluated))
                texts.putIfAbsent(textOf(evaluated), new ArrayList<>());
        }
        for (TranslationUnit.Evaluated evaluated : unit.evaluated()) {
            List<TranslationUnit.Evaluated> evaluations = texts.isEmpty() ? null : texts.get(textOf(evaluated));
            if (evaluations != null) evaluations.add(evaluated);
        }
        return texts;
    }

    private static Text textOf(TranslationUnit.Evaluated evaluated) {
        return new Text(evaluated.getClass(), evaluated.start(), evaluated.end());
    }

    private static String describe(TranslationUnit.Evaluated evaluated) {
        return switch (evaluated) {
            case TranslationUnit.Initialized initialized ->
                "'" + initialized.variable().name() + "'";
            case TranslationUnit.Asserted _ -> "this static_assert";
            case TranslationUnit.Required _ -> "this constant";
            case TranslationUnit.Invoked _ -> "this consteval call";
        };
    }

    private static Note note(Location location, String subject, String reason) {
        return new Note(location, "Kiln leaves " + subject + " to the compiler because " + reason);
    }
}
