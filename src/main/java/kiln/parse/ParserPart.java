package kiln.parse;

import java.util.List;
import java.util.function.Supplier;
import kiln.diagnostic.Unsupported;
import kiln.model.Transcript;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.options.Standard;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.Name;
import org.jspecify.annotations.Nullable;

/** The token-level operations that every part of the grammar is written in. */
abstract class ParserPart {
    private static final int MAXIMUM_NESTING = 10_000;

    final Parser parser;

    ParserPart(Parser parser) {
        this.parser = parser;
    }

    final TokenKind kind() {
        return parser.splitShift ? TokenKind.GREATER : parser.tokens.kind(parser.position);
    }

    final TokenKind kindAt(int index) {
        return index < parser.tokens.size() ? parser.tokens.kind(index) : TokenKind.END;
    }

    final TokenKind peek(int ahead) {
        return kindAt(parser.position + ahead);
    }

    final String text() {
        return parser.tokens.text(parser.position);
    }

    final Location here() {
        return new Location(parser.position);
    }

    final boolean at(TokenKind wanted) {
        return kind() == wanted;
    }

    final boolean atWord(String word) {
        return at(TokenKind.IDENTIFIER) && text().equals(word);
    }

    /** [basic.contract] */
    final void refuseContract(String word) {
        if (atWord(word) && parser.options.atLeast(Standard.CXX26)) throw new Unsupported(here(), "contracts");
    }

    /** [dcl.contract.func] */
    final void refuseContractSpecifiers() {
        refuseContract("pre");
        refuseContract("post");
    }

    final boolean atClosingAngle() {
        return at(TokenKind.GREATER) || at(TokenKind.SHIFT_RIGHT);
    }

    final Location advance() {
        Location location = here();
        if (!at(TokenKind.END)) parser.position++;
        parser.splitShift = false;
        return location;
    }

    final boolean accept(TokenKind wanted) {
        if (!at(wanted)) return false;
        advance();
        return true;
    }

    final Location expect(TokenKind wanted) {
        if (!at(wanted)) throw expected("'" + wanted.spelling() + "'");
        return advance();
    }

    final void expectClosingAngle() {
        if (at(TokenKind.SHIFT_RIGHT)) parser.splitShift = true;
        else expect(TokenKind.GREATER);
    }

    final Name.Simple identifier() {
        if (!at(TokenKind.IDENTIFIER)) throw expected("an identifier");
        String text = text();
        return Name.Simple.of(text, advance());
    }

    final IllFormed expected(String what) {
        return Problem.EXPECTED.at(here(), what, at(TokenKind.END) ? kind().spelling() : "'" + text() + "'");
    }

    /** Accepts a later standard's syntax, as the compilers do, unless {@code -pedantic-errors} forbids it. */
    final void extension(Standard since, String feature, Location location) {
        if (parser.options.pedanticErrors()
                && !parser.options.atLeast(since)
                && !parser.tokens.isSpeltInSystemHeader(location)) {
            parser.binder.report(Problem.NEEDS_LATER_STANDARD.at(
                    location, feature, since.name().replace("XX", "++")));
        }
    }

    final int mark() {
        return parser.position * 2 + (parser.splitShift ? 1 : 0);
    }

    final void reset(int mark) {
        parser.position = mark / 2;
        parser.splitShift = mark % 2 == 1;
        List<Name.Simple> packs = parser.unexpandedPacks;
        while (!packs.isEmpty() && packs.getLast().location().index() >= parser.position) packs.removeLast();
    }

    /** Tells the transcript that the syntax runs from a token to the position. */
    final <T> T spanning(int start, T syntax) {
        if (parser.transcript != null) parser.transcript.parsed(syntax, spanFrom(start));
        return syntax;
    }

    final Transcript.Span spanFrom(int start) {
        return new Transcript.Span(start, parser.position, parser.splitShift, parser.scope);
    }

    /** What must be put back when a parse is abandoned. */
    record State(int mark, Scope scope, boolean inTemplateArguments, int nesting, int unevaluatedDepth) {}

    final State state() {
        return new State(mark(), parser.scope, parser.inTemplateArguments, parser.nesting, parser.unevaluatedDepth);
    }

    final void restore(State state) {
        reset(state.mark());
        parser.scope = state.scope();
        parser.inTemplateArguments = state.inTemplateArguments();
        parser.nesting = state.nesting();
        parser.unevaluatedDepth = state.unevaluatedDepth();
    }

    /** Parses tentatively: on an error, or a null result, everything is as it was. */
    final <T> @Nullable T attempt(Supplier<@Nullable T> production) {
        State start = state();
        try {
            T result = production.get();
            if (result != null) return result;
        } catch (IllFormed _) {
            // The caller goes on to the other reading, whose error is the one to show.
        }
        restore(start);
        return null;
    }

    /** Consumes an opening bracket, inside which {@code >} is an operator again; pass the result to {@link #close}. */
    final boolean open(TokenKind bracket) {
        if (++parser.nesting > MAXIMUM_NESTING) throw Problem.NESTED_TOO_DEEPLY.at(here(), MAXIMUM_NESTING);
        expect(bracket);
        boolean outer = parser.inTemplateArguments;
        parser.inTemplateArguments = bracket == TokenKind.LESS;
        return outer;
    }

    final Location close(TokenKind bracket, boolean outer) {
        Location location = here();
        if (bracket == TokenKind.GREATER) expectClosingAngle();
        else expect(bracket);
        parser.nesting--;
        parser.inTemplateArguments = outer;
        return location;
    }

    /** The index after the bracket that closes the one at the given index. */
    final int afterBalanced(int start) {
        int depth = 0;
        for (int index = start; ; index++) {
            switch (parser.tokens.kind(index)) {
                case LEFT_PAREN, LEFT_BRACKET, LEFT_BRACE -> depth++;
                case RIGHT_PAREN, RIGHT_BRACKET, RIGHT_BRACE -> {
                    if (--depth == 0) return index + 1;
                }
                case REFLECT -> {
                    if (kindAt(index + 1) == TokenKind.LEFT_BRACE) index = closingBrace(index + 1);
                }
                case END -> throw Problem.UNCLOSED_BRACKET.at(new Location(start), parser.tokens.text(start));
                default -> {}
            }
        }
    }

    /** In a token sequence, only the braces need be balanced. */
    final int closingBrace(int start) {
        int index = start;
        for (int depth = 1; depth > 0; ) {
            TokenKind kind = kindAt(++index);
            if (kind == TokenKind.END) throw Problem.UNCLOSED_BRACKET.at(new Location(start), "{");
            depth += kind == TokenKind.LEFT_BRACE ? 1 : kind == TokenKind.RIGHT_BRACE ? -1 : 0;
        }
        return index;
    }

    final boolean isOpeningBracket(TokenKind kind) {
        return kind == TokenKind.LEFT_PAREN || kind == TokenKind.LEFT_BRACKET || kind == TokenKind.LEFT_BRACE;
    }

    final void skipBalanced() {
        parser.position = afterBalanced(parser.position);
    }

    /** Takes the packs named since a token, which an ellipsis now expands. */
    final List<Name.Simple> takePacks(int since) {
        List<Name.Simple> all = parser.unexpandedPacks;
        int first = all.size();
        while (first > 0 && all.get(first - 1).location().index() >= since) first--;
        if (first == all.size()) return List.of();
        List<Name.Simple> tail = all.subList(first, all.size());
        List<Name.Simple> taken = List.copyOf(tail);
        tail.clear();
        return taken;
    }

    final List<Name.Simple> expandPacks(int since) {
        List<Name.Simple> packs = takePacks(since);
        if (packs.isEmpty()) throw Problem.NOTHING_TO_EXPAND.at(here());
        return spanning(since, packs);
    }

    /** The packs that a following ellipsis expands; none if there is no ellipsis. */
    final List<Name.Simple> optionalExpansion(int since) {
        return accept(TokenKind.ELLIPSIS) ? expandPacks(since) : List.of();
    }

    /** Runs one declaration or statement; after an error, reports it, skips the rest and returns false. */
    final boolean recovering(Runnable production) {
        State start = state();
        try {
            production.run();
            return true;
        } catch (IllFormed error) {
            parser.binder.report(error);
            int failed = parser.position;
            restore(start);
            skipConstruct(failed);
            return false;
        }
    }

    /** Skips to the first semicolon or closing brace, at the starting depth, that is not before the failure. */
    private void skipConstruct(int failed) {
        int start = parser.position;
        for (int braces = 0; !at(TokenKind.END); ) {
            TokenKind kind = kind();
            if (kind == TokenKind.RIGHT_BRACE && braces == 0 && parser.position > start) return;
            advance();
            if (kind == TokenKind.LEFT_BRACE) braces++;
            else if (kind == TokenKind.RIGHT_BRACE) braces = Math.max(braces - 1, 0);
            if (braces > 0 || parser.position <= failed) continue;
            if (kind == TokenKind.SEMICOLON) return;
            if (kind == TokenKind.RIGHT_BRACE
                    && !at(TokenKind.SEMICOLON)
                    && !at(TokenKind.RIGHT_PAREN)
                    && !at(TokenKind.COMMA)) return;
        }
    }
}
