package kiln.bake;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kiln.model.TranslationUnit;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.value.Constant;
import kiln.source.Inclusion;
import kiln.source.Location;
import kiln.source.Place;
import kiln.source.SourceMap;
import kiln.source.TokenKind;
import kiln.source.Tokens;

/**
 * Fills a local array from a string rather than from a long list of numbers, which the compiler would go through again in each
 * instantiation. No constant expression can do that, so every one that may reach the array must have been baked.
 */
record LongLists(EvaluationLog log, Tokens tokens, List<TranslationUnit.Evaluated> baked) {
    /** Fewer tokens than this take the compiler under a quarter of a second. */
    private static final int SHORTEST = 1 << 17;

    private static final Set<TokenKind> SPELT_TYPES = Set.of(
            TokenKind.CHAR,
            TokenKind.SHORT,
            TokenKind.INT,
            TokenKind.LONG,
            TokenKind.UNSIGNED,
            TokenKind.FLOAT,
            TokenKind.DOUBLE);

    /** The element type is given, not deduced, so the bytes of one type can never fill an array of another. */
    private static final String FILL = """
            #ifndef KILN_BAKED_FILL
            #define KILN_BAKED_FILL
            namespace kiln_baked {
            inline bool kiln_copy(void* kiln_to, const char* kiln_from, unsigned long kiln_size) noexcept { return __builtin_memcpy(kiln_to, kiln_from, kiln_size) == kiln_to; }
            template <class KilnT> constexpr KilnT* kiln_fill(KilnT* kiln_to, const char* kiln_from, unsigned long kiln_size) noexcept { return kiln_size == 0 || kiln_copy(kiln_to, kiln_from, kiln_size) ? kiln_to : nullptr; }
            }
            #endif""";

    void shorten(BakedSource source, Site site) {
        int open = -1;
        for (int token = 0; token < tokens.size(); token++) {
            TokenKind kind = tokens.kind(token);
            if (isPartOfList(kind)) continue;
            if (kind == TokenKind.RIGHT_BRACE && open >= 0 && token - open > SHORTEST) {
                try {
                    List<Edit> edits = edits(open, token);
                    site.preamble.add(FILL);
                    source.add(edits, site);
                } catch (Unbakeable _) {
                    // The list stays as the user wrote it.
                }
            }
            open = kind == TokenKind.LEFT_BRACE ? token : -1;
        }
    }

    private static boolean isPartOfList(TokenKind kind) {
        return kind == TokenKind.NUMBER || kind == TokenKind.COMMA || kind == TokenKind.MINUS || kind == TokenKind.PLUS;
    }

    /** {@code T name[] = {...}} becomes {@code T name[N] = {}, *unused = kiln_fill<T>(name, "...", size)}. */
    private List<Edit> edits(int open, int close) {
        int bracket = tokens.kind(open - 1) == TokenKind.ASSIGN ? open - 2 : open - 1;
        if (tokens.kind(bracket) != TokenKind.RIGHT_BRACKET) throw new Unbakeable("it follows no array's bound");
        int name = bracket;
        for (int depth = -1; depth < 0; depth += TokenEditor.nesting(tokens.kind(name))) name--;
        name--;
        Variable array = arrayNamedAt(name);
        if (!array.isAutomatic()
                || !(array.type() instanceof ArrayType type && type.element().isArithmetic())
                || type.element().qualifiers() != 0
                || !(array.initializer() instanceof Expression.Literal(Constant.PackedArray packed, var _, var _)))
            throw new Unbakeable("it is no local array that can be changed");
        if (isInstantiated(array) && !SPELT_TYPES.contains(tokens.kind(name - 1)))
            throw new Unbakeable("its type may depend on a template argument");
        List<Edit> edits = new ArrayList<>();
        if (bracket == name + 2) edits.add(new TokenEditor(tokens).insertBefore(bracket, Long.toString(type.length())));
        byte[] bytes = packed.bytes();
        edits.add(replaceList(
                open,
                close,
                "{}, *kiln_filled_" + array.name() + " __attribute__((unused)) = " + Prelude.NAMESPACE
                        + "kiln_fill<" + type.element().fundamental().spelling() + ">(" + array.name()
                        + ", __extension__ "
                        + Numbers.string(bytes, bytes.length) + ", " + bytes.length + ")"));
        return edits;
    }

    private static boolean isInstantiated(Entity entity) {
        return (entity instanceof Function function && function.is(Function.Trait.INSTANTIATED))
                || (entity.owner() instanceof Entity owner && isInstantiated(owner));
    }

    /** The variable that a token declares, as a baked evaluation has it. */
    private Variable arrayNamedAt(int name) {
        List<Variable> arrays = new ArrayList<>();
        var reach = new Reach(
                log.definitions(),
                tokens,
                node -> node instanceof Variable variable && variable.location().index() == name);
        for (EvaluationLog.Entry evaluation : log.entries()) {
            if (!(reach.find(evaluation) instanceof Variable array)) continue;
            if (!evaluation.isAmong(baked)) throw new Unbakeable("the compiler may have to evaluate it");
            arrays.add(array);
        }
        if (arrays.isEmpty()) throw new Unbakeable("no evaluation reaches it");
        return arrays.getFirst();
    }

    /** The numbers may come from {@code #include}s, but nothing else may happen between the braces. */
    private Edit replaceList(int open, int close, String text) {
        for (int token = open; token <= close; token++) {
            if (tokens.expansion(new Location(token)) != SourceMap.NO_EXPANSION)
                throw new Unbakeable("a macro writes part of it");
        }
        Place from = tokens.expansionPlace(new Location(open));
        Place to = tokens.expansionPlace(new Location(close));
        if (from.inclusion() != to.inclusion() || !tokens.text(close).equals("}"))
            throw new Unbakeable("it is spread over several files");
        int start = from.offset();
        for (Inclusion part : tokens.sources().inclusions()) {
            if (!(part.site() instanceof Inclusion.Site site) || site.includer() != from.inclusion()) continue;
            if (site.start() < start || site.start() > to.offset()) continue;
            requireOnlyNumbers(from.inclusion(), start, site.start());
            requireOnlyNumbers(part, 0, part.file().length());
            start = site.end();
        }
        requireOnlyNumbers(from.inclusion(), start, to.offset());
        return new Edit(from.inclusion(), from.offset(), to.offset() + 1, text);
    }

    private static void requireOnlyNumbers(Inclusion inclusion, int start, int end) {
        String text = inclusion.file().text(start, end);
        if (text.contains("#") || text.contains("%:") || text.contains("??") || text.contains("_"))
            throw new Unbakeable("a directive, a pragma or a literal's own suffix may stand in its text");
    }
}
