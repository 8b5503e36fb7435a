package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.source.TokenKind;
import kiln.source.Tokens;
import kiln.syntax.BodySyntax;
import kiln.syntax.Deferred;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.InitializerSyntax;
import kiln.syntax.Spanned;

/** Skips the constructs that are parsed later: complete-class contexts [class.mem], and function bodies. */
final class Deferrals extends ParserPart {
    private final List<Deferred<?>> pending = new ArrayList<>();
    private int classDepth;

    Deferrals(Parser parser) {
        super(parser);
    }

    record Progress(int pending, int classDepth) {}

    Progress progress() {
        return new Progress(pending.size(), classDepth);
    }

    /** Forgets what an abandoned statement deferred. */
    void restore(Progress state) {
        while (pending.size() > state.pending()) pending.removeLast();
        classDepth = state.classDepth();
    }

    void enterClass() {
        classDepth++;
    }

    void leaveClass() {
        classDepth--;
    }

    boolean inClass() {
        return classDepth > 0;
    }

    /** Parses what must be checked even if nothing uses it, unless a class around it is still incomplete. */
    void parsePending() {
        if (inClass() || pending.isEmpty()) return;
        List<Deferred<?>> ready = List.copyOf(pending);
        pending.clear();
        for (Deferred<?> deferred : ready) {
            try {
                deferred.get();
            } catch (IllFormed error) {
                parser.binder.report(error);
            }
        }
    }

    private interface Production<T> {
        T parse(Parser parser);
    }

    /** Defers the tokens from the position to {@code end}. */
    private <T> Deferred<T> defer(int end, Production<T> production) {
        int start = parser.position;
        Scope scope = parser.scope;
        Tokens tokens = parser.tokens;
        Deferred<T> deferred = Deferred.by(() -> {
            Parser later =
                    new Parser(tokens, parser.options, parser.binder, scope.enterSketch(Scope.Kind.FUNCTION), start);
            T syntax = production.parse(later);
            if (!later.unexpandedPacks.isEmpty() && !isWithinBody(scope))
                throw Problem.UNEXPANDED_PACK.at(
                        later.unexpandedPacks.getFirst().location());
            if (later.position != end) throw later.deferrals.expected("'" + tokens.text(end) + "'");
            return syntax;
        });
        if (parser.options.forceBodies() || !tokens.isInSystemHeader(here())) pending.add(deferred);
        parser.position = end;
        return deferred;
    }

    Deferred<Spanned> noexceptCondition() {
        return defer(afterBalanced(parser.position), later -> later.expressions.parenthesized());
    }

    Deferred<ExpressionSyntax> defaultArgument() {
        return inClass()
                ? defer(endOfClause(parser.position), later -> later.initializers.clause())
                : Deferred.of(parser.initializers.clause());
    }

    Deferred<InitializerSyntax> memberInitializer() {
        return defer(
                at(TokenKind.ASSIGN) ? endOfClause(parser.position + 1) : afterBalanced(parser.position),
                later -> later.initializers.initializer());
    }

    Deferred<BodySyntax> body() {
        int index = parser.position;
        boolean isTryBlock = kindAt(index) == TokenKind.TRY;
        if (isTryBlock) index++;
        if (kindAt(index) == TokenKind.COLON) index = afterMemberInitializers(index);
        if (kindAt(index) != TokenKind.LEFT_BRACE) {
            parser.position = Math.min(index, parser.tokens.size() - 1);
            throw expected("a function body");
        }
        index = afterBalanced(index);
        while (isTryBlock && kindAt(index) == TokenKind.CATCH) index = afterBalanced(afterBalanced(index + 1));
        return defer(index, later -> later.statements.functionBody());
    }

    /** A brace begins the body only after a complete initialiser; after a name it begins the initialiser. */
    private int afterMemberInitializers(int colon) {
        int index = colon + 1;
        boolean complete = false;
        while (kindAt(index) != TokenKind.END
                && kindAt(index) != TokenKind.SEMICOLON
                && !(complete && kindAt(index) == TokenKind.LEFT_BRACE)) {
            boolean bracket = isOpeningBracket(kindAt(index));
            boolean endsName = kindAt(index) == TokenKind.LEFT_BRACKET || kindAt(index - 1) == TokenKind.DECLTYPE;
            complete = (bracket && !endsName) || kindAt(index) == TokenKind.ELLIPSIS;
            index = bracket ? afterBalanced(index) : index + 1;
        }
        return index;
    }

    private int endOfClause(int start) {
        boolean sawLess = false;
        for (int index = start; ; ) {
            TokenKind kind = kindAt(index);
            if (endsList(kind) || (kind == TokenKind.COMMA && !(sawLess && isInsideAngles(index)))) return index;
            if (kind == TokenKind.ELLIPSIS && kindAt(index + 1) == TokenKind.RIGHT_PAREN) return index;
            sawLess |= kind == TokenKind.LESS;
            index = isOpeningBracket(kind) ? afterBalanced(index) : index + 1;
        }
    }

    /** A comma separates template arguments if an unmatched {@code >} follows it before the next initialiser does. */
    private boolean isInsideAngles(int comma) {
        int depth = 0;
        for (int index = comma + 1; !endsList(kindAt(index)) && kindAt(index) != TokenKind.ASSIGN; ) {
            TokenKind kind = kindAt(index);
            depth += kind == TokenKind.LESS
                    ? 1
                    : kind == TokenKind.GREATER ? -1 : kind == TokenKind.SHIFT_RIGHT ? -2 : 0;
            if (depth < 0) return true;
            index = isOpeningBracket(kind) ? afterBalanced(index) : index + 1;
        }
        return false;
    }

    private static boolean endsList(TokenKind kind) {
        return kind == TokenKind.RIGHT_PAREN
                || kind == TokenKind.SEMICOLON
                || kind == TokenKind.RIGHT_BRACE
                || kind == TokenKind.END;
    }

    /** A local class inside a lambda may still be part of a pack expansion. */
    private static boolean isWithinBody(Scope start) {
        for (Scope scope = start; scope != null; scope = scope.parent()) {
            if (scope.isLocal()) return true;
        }
        return false;
    }
}
