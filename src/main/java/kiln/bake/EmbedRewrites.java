package kiln.bake;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.diagnostic.Note;
import kiln.model.EmbeddedFile;
import kiln.model.TranslationUnit;
import kiln.model.entity.Variable;
import kiln.options.Environment;
import kiln.options.LanguageOptions;
import kiln.options.Proposal;
import kiln.source.Embeds;
import kiln.source.Inclusion;
import kiln.source.Resource;
import kiln.source.TokenKind;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * [cpp.embed] Writes {@code #embed} and {@code __has_embed} for a compiler that lacks them, or that would look for the files beside
 * Kiln's copies.
 */
final class EmbedRewrites {
    /** Anything shorter is as quick to compile as a list. */
    private static final int SHORTEST_STRING = 1 << 12;

    private static final int NUMBERS_PER_LINE = 256;

    private static final String MACROS = """
            #ifndef __STDC_EMBED_FOUND__
            #define __STDC_EMBED_NOT_FOUND__ 0
            #define __STDC_EMBED_FOUND__ 1
            #define __STDC_EMBED_EMPTY__ 2
            #endif""";

    private final Tokens tokens;
    private final LanguageOptions options;
    private final EmbedReaders readers;
    private final List<EmbeddedFile> files;
    private final List<EmbeddedArray> arrays = new ArrayList<>();

    /** Has the log count as heavy whatever may read a large array. */
    EmbedRewrites(TranslationUnit unit, EvaluationLog log, Tokens tokens, LanguageOptions options) {
        this.tokens = tokens;
        this.options = options;
        readers = log.embedReaders();
        files = log.definitions().embeddedFiles();
        for (EmbeddedFile file : files) bakeReaders(file.array(), log);
        if (tokens.embeds().directives().isEmpty()) return;
        int smallest = options.hostHasEmbed() ? EmbedReaders.LARGEST_LISTED + 1 : SHORTEST_STRING;
        for (TranslationUnit.Evaluated evaluated : unit.evaluated()) {
            if (evaluated instanceof TranslationUnit.Initialized definition
                    && EmbeddedArray.of(definition, tokens) instanceof EmbeddedArray array
                    && array.size() >= smallest) {
                arrays.add(array);
                bakeReaders(array.variable, log);
            }
        }
    }

    private void bakeReaders(Variable array, EvaluationLog log) {
        for (EvaluationLog.Entry reader : readers.of(array, tokens))
            log.countAsHeavy(reader.result(), reader.location());
    }

    /** Comes last, when it is known which evaluations have been baked. Adds a note for what the compiler will be slow to read. */
    void apply(BakedSource source, List<TranslationUnit.Evaluated> baked, List<Note> notes) {
        Embeds embeds = tokens.embeds();
        if (options.has(Proposal.EMBED)) {
            List<Edit> edits = new EmbedHeader(files, array -> unbakedReader(array, baked) != null).edits(tokens);
            for (Inclusion.Site hint : embeds.hints()) edits.add(Edit.ofDirective(hint, ""));
            if (!edits.isEmpty()) source.rewrite(edits, List.of(), List.of());
        }
        if ((embeds.directives().isEmpty() && embeds.questions().isEmpty())
                || (options.hostHasEmbed() && source.isUnchanged() && arrays.isEmpty())) return;
        applyToDirectives(source, baked, notes);
    }

    private void applyToDirectives(BakedSource source, List<TranslationUnit.Evaluated> baked, List<Note> notes) {
        Embeds embeds = tokens.embeds();
        List<Edit> edits = new ArrayList<>();
        List<String> preamble = new ArrayList<>(List.of(MACROS));
        Set<Embeds.Directive> done = new HashSet<>();
        for (EmbeddedArray array : arrays) {
            try {
                EmbeddedArray.Form form = formOf(array, baked);
                edits.addAll(form.edits());
                preamble.addAll(form.preamble());
                done.addAll(array.directives);
            } catch (Unbakeable refusal) {
                if (array.size() > EmbedReaders.LARGEST_LISTED && !options.hostHasEmbed())
                    notes.add(new Note(
                            array.variable.location(),
                            "the compiler gets '" + array.variable.name()
                                    + "' as a list of numbers, which is slow, because " + refusal.reason()));
            }
        }
        for (Embeds.Directive directive : embeds.directives()) {
            if (!done.contains(directive)) edits.add(Edit.ofDirective(directive.site(), textOf(directive)));
        }
        for (Embeds.Question question : embeds.questions()) {
            // A library that asks the compiler itself can do without.
            if (source.isUsers(question.site().includer()))
                edits.add(Edit.ofCondition(
                        question.site(), (question.isFirst() ? "if " : "elif ") + (question.holds() ? 1 : 0)));
        }
        if (!edits.isEmpty()) source.rewrite(edits, List.of(), preamble);
    }

    private EmbeddedArray.Form formOf(EmbeddedArray array, List<TranslationUnit.Evaluated> baked) {
        if (array.size() <= EmbedReaders.LARGEST_LISTED) return array.asString();
        try {
            if (unbakedReader(array.variable, baked) instanceof EvaluationLog.Entry reader)
                throw new Unbakeable("it may be read by a constant expression that is not baked, at "
                        + tokens.position(reader.location()));
            return array.asAssembled(isNeededAtRunTime(array, baked));
        } catch (Unbakeable refusal) {
            if (options.hostHasEmbed()) throw refusal;
            try {
                return array.asString();
            } catch (Unbakeable _) {
                throw refusal;
            }
        }
    }

    private EvaluationLog.@Nullable Entry unbakedReader(Variable array, List<TranslationUnit.Evaluated> baked) {
        return readers.of(array, tokens).stream()
                .filter(reader -> !reader.isAmong(baked))
                .findFirst()
                .orElse(null);
    }

    private boolean isNeededAtRunTime(EmbeddedArray array, List<TranslationUnit.Evaluated> baked) {
        for (int mention : array.mentions()) {
            boolean isGone = array.isOperandOf(mention, Set.of(TokenKind.SIZEOF))
                    || baked.stream()
                            .anyMatch(evaluated ->
                                    evaluated.holds(mention) && Reach.isSelfContained(Replacements.typeOf(evaluated)));
            if (!isGone) return true;
        }
        return !array.variable.isPotentiallyConstant() || array.variable.is(Variable.Trait.INLINE);
    }

    private String textOf(Embeds.Directive directive) {
        var editor = new TokenEditor(tokens);
        return editor.spell(directive.start(), directive.first(), _ -> true) + " " + textOf(directive.resource()) + " "
                + editor.spell(directive.suffix(), directive.end(), _ -> true);
    }

    private String textOf(Resource resource) {
        int size = resource.bytes().length;
        String path = Environment.realPath(resource.file());
        if (options.hostHasEmbed()
                && size > 0
                && resource.isRepeatable()
                && path.chars().noneMatch(unit -> unit == '"' || unit < ' ')) {
            String offset = resource.offset() == 0
                    ? ""
                    : (options.clangHost() ? " clang::__offset__(" : " __gnu__::__offset__(") + resource.offset() + ")";
            return "\n#embed \"" + path + "\" __limit__(" + size + ")" + offset + "\n";
        }
        var text = new StringBuilder();
        for (int start = 0; start < size; start += NUMBERS_PER_LINE)
            text.append(start == 0 ? "" : ",\n")
                    .append(resource.spell(start, Math.min(start + NUMBERS_PER_LINE, size)));
        return text.toString();
    }
}
