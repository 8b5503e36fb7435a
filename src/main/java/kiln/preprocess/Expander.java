package kiln.preprocess;

import java.util.ArrayList;
import java.util.List;
import kiln.options.LanguageOptions;
import kiln.source.SourceMap;
import kiln.source.TokenKind;
import org.jspecify.annotations.Nullable;

/** [cpp.rescan] Hands out tokens with every macro replaced, reading from pending replacements and then from the file. */
final class Expander {
    /** Where tokens come from once no replacement is pending. */
    interface Input {
        Token next();

        boolean nextIsLeftParen();
    }

    /** Tokens waiting to be rescanned: a macro's replacement, or an argument, whose end is not read past. */
    private static final class Context {
        final List<Token> tokens;
        final @Nullable Macro macro;
        final @Nullable Context outer;
        int index;

        Context(List<Token> tokens, @Nullable Macro macro, @Nullable Context outer) {
            this.tokens = tokens;
            this.macro = macro;
            this.outer = outer;
        }
    }

    private final Input input;
    private final SourceMap sources;
    private final Problems problems;
    private final Substitution substitution;

    /** Whether {@code F()} omits the arguments of {@code F(...)}, as opposed to passing one empty one. */
    private final boolean emptyMeansOmitted;

    private final Token endOfArgument;
    private @Nullable Context context;

    /** A macro's name passes the space before it to the next token, even if it expands to nothing. */
    private boolean owesSpace;

    Expander(Input input, SourceMap sources, Vocabulary vocabulary, Problems problems, LanguageOptions options) {
        this.input = input;
        this.sources = sources;
        this.problems = problems;
        this.substitution = new Substitution(vocabulary, problems);
        this.emptyMeansOmitted = options.gnu() || options.clangHost();
        this.endOfArgument = new Token(vocabulary.end, 0, SourceMap.NO_EXPANSION, false, false);
    }

    Token next() {
        while (true) {
            Token result = expand(nextUnexpanded());
            if (result != null) return result;
        }
    }

    /** Whether tokens of an earlier replacement remain to be read. */
    boolean hasPending() {
        Context current = activeContext();
        if (current == null) owesSpace = false;
        return current != null;
    }

    /** Returns the token that stands for this one, or null after queueing the replacement of the macro it names. */
    @Nullable
    Token expand(Token token) {
        Macro macro = token.symbol().macro;
        if (macro == null || token.isPainted() || (macro.isFunctionLike && !nextIsLeftParen())) return token;
        int expansion = sources.expand(token.text(), token.address(), token.expansion());
        sources.endExpansion(expansion, token.address() + token.symbol().bytes.length);
        if (macro.builtin != null)
            return token.replacedBy(macro.builtin.evaluate(token)).within(expansion);
        Arguments arguments = macro.isFunctionLike ? collectArguments(token, macro, expansion) : Arguments.NONE;
        if (arguments == null) return token;
        context = new Context(substitution.replace(macro, arguments, expansion, this), macro, context);
        macro.isExpanding = true;
        owesSpace = token.hasSpaceBefore();
        return null;
    }

    Token nextUnexpanded() {
        Context current = activeContext();
        Token token;
        if (current == null) token = input.next();
        else token = current.index < current.tokens.size() ? current.tokens.get(current.index++) : endOfArgument;
        if (owesSpace) {
            owesSpace = false;
            token = token.withSpaceBefore(true);
        }
        Macro macro = token.symbol().macro;
        return macro != null && macro.isExpanding ? token.painted() : token;
    }

    /** Drops the pending tokens of a directive that was abandoned. */
    void discardPending() {
        for (; context != null; context = context.outer) {
            if (context.macro != null) context.macro.isExpanding = false;
        }
    }

    /** [cpp.subst] Replaces the macros in an argument as if it were the rest of the file. */
    List<Token> expandInIsolation(List<Token> argument) {
        if (!namesMacro(argument)) return argument;
        Context outer = context;
        context = new Context(argument, null, outer);
        List<Token> result = new ArrayList<>();
        for (Token token = next(); !token.isEnd(); token = next()) result.add(token);
        context = outer;
        return result;
    }

    private static boolean namesMacro(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).symbol().macro != null) return true;
        }
        return false;
    }

    /** Leaves the replacements that have been read to their end, which lets their macros expand again. */
    private @Nullable Context activeContext() {
        Context current = context;
        while (current != null && current.macro != null && current.index == current.tokens.size()) {
            current.macro.isExpanding = false;
            current = current.outer;
        }
        context = current;
        return current;
    }

    private boolean nextIsLeftParen() {
        Context current = activeContext();
        if (current == null) return input.nextIsLeftParen();
        return current.index < current.tokens.size()
                && current.tokens.get(current.index).is(TokenKind.LEFT_PAREN);
    }

    private @Nullable Arguments collectArguments(Token name, Macro macro, int expansion) {
        nextUnexpanded();
        List<List<Token>> values = new ArrayList<>();
        List<Token> value = new ArrayList<>();
        int depth = 0;
        Token token = nextUnexpanded();
        for (; depth > 0 || !token.is(TokenKind.RIGHT_PAREN); token = nextUnexpanded()) {
            if (token.isEnd()) {
                problems.error(name, "cpp.replace", "the arguments of macro " + name.describe() + " never end");
                return null;
            }
            if (token.is(TokenKind.LEFT_PAREN)) depth++;
            else if (token.is(TokenKind.RIGHT_PAREN)) depth--;
            boolean inVariadicPart = macro.isVariadic && values.size() + 1 == macro.parameters.size();
            if (depth == 0 && token.is(TokenKind.COMMA) && !inVariadicPart) {
                values.add(value);
                value = new ArrayList<>();
            } else {
                value.add(token.expansion() == SourceMap.NO_EXPANSION ? token.within(expansion) : token);
            }
        }
        values.add(value);
        sources.endExpansion(expansion, token.address() + 1);
        if (token.expansion() == SourceMap.NO_EXPANSION) {
            sources.endExpansion(sources.outermost(expansion), token.address() + 1);
        }
        return matchParameters(name, macro, values);
    }

    private @Nullable Arguments matchParameters(Token name, Macro macro, List<List<Token>> values) {
        int wanted = macro.parameters.size();
        boolean looksEmpty = values.size() == 1 && values.getFirst().isEmpty();
        if (wanted == 0 && looksEmpty) return Arguments.NONE;
        boolean omitsVariadic = macro.isVariadic && values.size() == wanted - 1;
        if (omitsVariadic) values.add(List.of());
        if (values.size() == wanted) return new Arguments(values, omitsVariadic || (emptyMeansOmitted && looksEmpty));
        String takes = macro.isVariadic ? "at least " + (wanted - 1) : Integer.toString(wanted);
        problems.error(
                name,
                "cpp.replace",
                "macro " + name.describe() + " takes " + takes + " arguments but is given " + values.size());
        return null;
    }
}
