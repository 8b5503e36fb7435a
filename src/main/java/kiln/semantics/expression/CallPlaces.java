package kiln.semantics.expression;

import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.scope.Written;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.BodySyntax;
import kiln.syntax.Declaration;
import kiln.syntax.StatementSyntax;
import org.jspecify.annotations.Nullable;

/** [support.srcloc] Which of a call's tokens the host takes for its place. The front end knows a call by its name or its brace. */
final class CallPlaces extends RuleSet {
    CallPlaces(Rules rules) {
        super(rules);
    }

    /** {@code callee} is the function whose default argument asks, or the member whose initialiser does. */
    Location of(Location call, @Nullable Entity callee) {
        int token = call.index();
        if (!call.isKnown()) return call;
        boolean isFunction = callee instanceof Function;
        boolean constructs = !(callee instanceof Function function) || function.isConstructor();
        if (rules.options.clangHost())
            return new Location(is(token, TokenKind.LEFT_BRACE) && !isFunction ? closing(token) : start(token));
        int bracket = is(token, TokenKind.IDENTIFIER) ? afterName(token) : token;
        if (!is(bracket, TokenKind.LEFT_PAREN) && !is(bracket, TokenKind.LEFT_BRACE)) return call;
        return new Location(constructs ? closing(bracket) : bracket);
    }

    /** Where GCC is when a constructor takes its default member initialisers: at the end of its own, or else at its body. */
    Location ofConstructor(Function constructor, Location name) {
        Written<Declaration.Simple> definition = rules.functions.definition(constructor);
        if (definition == null || definition.syntax().body() == null) return name;
        BodySyntax body = definition.syntax().body().get();
        StatementSyntax block =
                body.statement() instanceof StatementSyntax.Try guarded ? guarded.body() : body.statement();
        return new Location(block.location().index() - (body.initializers().isEmpty() ? 0 : 1));
    }

    private boolean is(int token, TokenKind kind) {
        return token >= 0 && token < rules.tokens.size() && rules.tokens.kind(token) == kind;
    }

    /** The first token of a qualified name. */
    private int start(int token) {
        int first = is(token, TokenKind.LEFT_BRACE) && is(token - 1, TokenKind.IDENTIFIER) ? token - 1 : token;
        while (is(first - 1, TokenKind.SCOPE)) first -= is(first - 2, TokenKind.IDENTIFIER) ? 2 : 1;
        return first;
    }

    /** Passes a name with its template arguments, if it has any. */
    private int afterName(int name) {
        int token = name + 1;
        if (!is(token, TokenKind.LESS)) return token;
        for (int depth = 0; token < rules.tokens.size() && !is(token, TokenKind.SEMICOLON); token++) {
            switch (rules.tokens.kind(token)) {
                case LESS -> depth++;
                case GREATER -> depth--;
                case SHIFT_RIGHT -> depth -= 2;
                case LEFT_PAREN, LEFT_BRACE -> token = closing(token);
                default -> {}
            }
            if (depth <= 0) return token + 1;
        }
        return name;
    }

    private int closing(int opening) {
        int depth = 0;
        for (int token = opening; token < rules.tokens.size(); token++) {
            if (is(token, TokenKind.LEFT_PAREN) || is(token, TokenKind.LEFT_BRACE)) depth++;
            else if ((is(token, TokenKind.RIGHT_PAREN) || is(token, TokenKind.RIGHT_BRACE)) && --depth == 0)
                return token;
        }
        return opening;
    }
}
