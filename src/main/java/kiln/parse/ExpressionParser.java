package kiln.parse;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.ExpressionSyntax.CastStyle;
import kiln.syntax.ExpressionSyntax.Query;
import kiln.syntax.InitializerSyntax;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import kiln.syntax.Spanned;
import kiln.syntax.TypeId;
import org.jspecify.annotations.Nullable;

/** [expr.compound] Operators, from the comma down to the postfix ones. */
final class ExpressionParser extends ParserPart {
    ExpressionParser(Parser parser) {
        super(parser);
    }

    ExpressionSyntax expression() {
        int start = parser.position;
        ExpressionSyntax left = assignment();
        while (at(TokenKind.COMMA) && peek(1) != TokenKind.ELLIPSIS) {
            Location location = advance();
            left = call(start, new ExpressionSyntax.Binary(Operator.COMMA, left, assignment(), location));
        }
        return left;
    }

    ExpressionSyntax expressionOrBraced() {
        return at(TokenKind.LEFT_BRACE) ? parser.initializers.braced() : expression();
    }

    Spanned spannedAssignment() {
        int start = parser.position;
        return new Spanned(parser.initializers.clause(), start, parser.position);
    }

    Spanned constant() {
        int start = parser.position;
        ExpressionSyntax value = parser.lambdas.constantIf(true, () -> conditional(binary(Operators.LOWEST_BINARY)));
        return new Spanned(spanning(start, value), start, parser.position);
    }

    ExpressionSyntax assignment() {
        if (at(TokenKind.CO_YIELD)) {
            parser.sawCoroutineKeyword = true;
            Location location = advance();
            return new ExpressionSyntax.Yield(parser.initializers.clause(), location);
        }
        int start = parser.position;
        ExpressionSyntax left = binary(Operators.LOWEST_BINARY);
        if (at(TokenKind.QUESTION)) return spanning(start, conditional(left));
        Operator operator = Operators.of(kind());
        if (operator == null
                || (operator != Operator.ASSIGN && operator.computation() == null)
                || peek(1) == TokenKind.ELLIPSIS) return left;
        Location location = advance();
        return call(start, new ExpressionSyntax.Binary(operator, left, parser.initializers.clause(), location));
    }

    private ExpressionSyntax conditional(ExpressionSyntax condition) {
        if (!at(TokenKind.QUESTION)) return condition;
        Location location = advance();
        boolean outer = parser.inTemplateArguments;
        parser.inTemplateArguments = false;
        ExpressionSyntax whenTrue = at(TokenKind.COLON) ? null : expression();
        parser.inTemplateArguments = outer;
        expect(TokenKind.COLON);
        return new ExpressionSyntax.Conditional(
                condition, whenTrue, outer ? constant().expression() : assignment(), location);
    }

    ExpressionSyntax binary(int lowest) {
        int start = parser.position;
        ExpressionSyntax left = cast();
        while (true) {
            Operator operator = Operators.of(kind());
            if (operator == null || (parser.inTemplateArguments && atClosingAngle()) || peek(1) == TokenKind.ELLIPSIS)
                return left;
            int precedence = Operators.precedence(operator);
            if (precedence < lowest) return left;
            Location location = advance();
            left = call(start, new ExpressionSyntax.Binary(operator, left, binary(precedence + 1), location));
        }
    }

    /** Ends an expression that may call a function which argument-dependent lookup finds. */
    private ExpressionSyntax call(int start, ExpressionSyntax expression) {
        if (parser.scope.isDependent())
            parser.binder.noteCall(expression.location(), start, parser.position, parser.scope);
        return spanning(start, expression);
    }

    /** Whether the token can begin an operand, but cannot continue an expression. */
    boolean atOperand() {
        return switch (kind()) {
            case IDENTIFIER, NUMBER, CHARACTER, STRING, TILDE, BANG, SCOPE, REFLECT, INTERPOLATED -> true;
            default -> kind().isKeyword();
        };
    }

    private boolean atCastOperand() {
        return switch (kind()) {
            case LEFT_PAREN, LEFT_BRACKET, PLUS, MINUS, STAR, AMPERSAND, AND, INCREMENT, DECREMENT -> true;
            default -> atOperand();
        };
    }

    ExpressionSyntax cast() {
        return spanning(parser.position, at(TokenKind.LEFT_PAREN) ? possibleCast() : unary());
    }

    private ExpressionSyntax possibleCast() {
        int start = mark();
        Location location = here();
        TypeId type = parenthesizedType();
        if (type != null && type.declarator().function() == null) {
            if (at(TokenKind.LEFT_BRACE)) return compoundLiteral(type, location);
            if (atCastOperand()) return new ExpressionSyntax.Cast(CastStyle.C_STYLE, type, cast(), location);
        }
        reset(start);
        return unary();
    }

    private ExpressionSyntax compoundLiteral(TypeId type, Location location) {
        return postfix(new ExpressionSyntax.Construct(type, parser.initializers.initializer(), location), location);
    }

    /** {@code (type-id)}, if that is what follows. */
    private @Nullable TypeId parenthesizedType() {
        int start = mark();
        boolean outer = open(TokenKind.LEFT_PAREN);
        TypeId type = parser.declarators.possibleTypeId();
        if (type != null && at(TokenKind.RIGHT_PAREN)) {
            close(TokenKind.RIGHT_PAREN, outer);
            return type;
        }
        reset(start);
        parser.nesting--;
        parser.inTemplateArguments = outer;
        return null;
    }

    private ExpressionSyntax unary() {
        Location location = here();
        return switch (kind()) {
            case PLUS, MINUS, STAR, AMPERSAND, TILDE, BANG, INCREMENT, DECREMENT, CO_AWAIT -> {
                Operator operator = requireNonNull(Operators.of(kind()));
                parser.sawCoroutineKeyword |= operator == Operator.AWAIT;
                advance();
                yield call(location.index(), new ExpressionSyntax.Prefix(operator, cast(), location));
            }
            case AND -> {
                advance();
                yield new ExpressionSyntax.LabelAddress(identifier().identifier(), location);
            }
            case EXTENSION -> {
                advance();
                yield cast();
            }
            case REAL, IMAGINARY -> {
                boolean imaginary = at(TokenKind.IMAGINARY);
                advance();
                yield new ExpressionSyntax.ComplexPart(imaginary, cast(), location);
            }
            case SIZEOF, ALIGNOF -> {
                Query query = at(TokenKind.SIZEOF) ? Query.SIZEOF : Query.ALIGNOF;
                advance();
                yield accept(TokenKind.ELLIPSIS)
                        ? sizeofPack(location)
                        : new ExpressionSyntax.Inspect(query, unevaluatedOperand(), location);
            }
            case NOEXCEPT -> {
                advance();
                parser.unevaluatedDepth++;
                ArgumentSyntax operand = new ArgumentSyntax.OfValue(parenthesized());
                parser.unevaluatedDepth--;
                yield new ExpressionSyntax.Inspect(Query.NOEXCEPT, operand, location);
            }
            case THROW -> {
                advance();
                yield new ExpressionSyntax.Throw(atCastOperand() ? assignment() : null, location);
            }
            case NEW, DELETE -> allocation(false);
            default -> {
                if (at(TokenKind.SCOPE) && (peek(1) == TokenKind.NEW || peek(1) == TokenKind.DELETE)) {
                    advance();
                    yield allocation(true);
                }
                yield postfix(parser.primaries.primary(), location);
            }
        };
    }

    Spanned parenthesized() {
        boolean outer = open(TokenKind.LEFT_PAREN);
        int start = parser.position;
        Spanned inner = new Spanned(expression(), start, parser.position);
        close(TokenKind.RIGHT_PAREN, outer);
        return inner;
    }

    /** The operand of {@code typeid}, which is evaluated if it is polymorphic. */
    ArgumentSyntax parenthesizedTypeOrExpression() {
        TypeId type = parenthesizedType();
        return type != null ? new ArgumentSyntax.OfType(type) : new ArgumentSyntax.OfValue(parenthesized());
    }

    ArgumentSyntax unevaluatedOperand() {
        parser.unevaluatedDepth++;
        int start = parser.position;
        // In C++ a brace begins a compound literal only after sizeof.
        boolean isSizeof = parser.isC || kindAt(start - 1) == TokenKind.SIZEOF;
        TypeId type = at(TokenKind.LEFT_PAREN) ? parenthesizedType() : null;
        ArgumentSyntax operand = type != null && !(isSizeof && at(TokenKind.LEFT_BRACE))
                ? new ArgumentSyntax.OfType(type)
                : new ArgumentSyntax.OfValue(new Spanned(
                        type == null ? unary() : compoundLiteral(type, new Location(start)), start, parser.position));
        parser.unevaluatedDepth--;
        return operand;
    }

    private ExpressionSyntax sizeofPack(Location location) {
        boolean parenthesized = accept(TokenKind.LEFT_PAREN);
        Name.Simple pack = identifier();
        if (parenthesized) expect(TokenKind.RIGHT_PAREN);
        return new ExpressionSyntax.SizeofPack(pack, location);
    }

    private ExpressionSyntax allocation(boolean global) {
        Location location = here();
        if (accept(TokenKind.DELETE)) {
            boolean array = at(TokenKind.LEFT_BRACKET) && peek(1) == TokenKind.RIGHT_BRACKET;
            if (array) skipBalanced();
            return new ExpressionSyntax.Delete(global, array, cast(), location);
        }
        advance();
        List<ExpressionSyntax> placement = List.of();
        int start = mark();
        TypeId type = at(TokenKind.LEFT_PAREN) ? parenthesizedType() : null;
        if (type != null && atOperand()) {
            // new (T()) U: the parentheses held a placement argument after all.
            reset(start);
            type = null;
        }
        if (type == null && at(TokenKind.LEFT_PAREN)) {
            placement = parser.initializers.arguments(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN);
            if (accept(TokenKind.LEFT_PAREN)) {
                type = parser.declarators.typeId();
                expect(TokenKind.RIGHT_PAREN);
            }
        }
        if (type == null) type = parser.declarators.newTypeId();
        InitializerSyntax initializer =
                at(TokenKind.LEFT_PAREN) || at(TokenKind.LEFT_BRACE) ? parser.initializers.initializer() : null;
        return new ExpressionSyntax.New(global, placement, type, initializer, location);
    }

    ExpressionSyntax postfix(ExpressionSyntax first, Location start) {
        ExpressionSyntax operand = first;
        while (true) {
            spanning(start.index(), operand);
            switch (kind()) {
                case LEFT_PAREN -> {
                    Location location =
                            operand instanceof ExpressionSyntax.Id || operand instanceof ExpressionSyntax.Member
                                    ? operand.location()
                                    : here();
                    operand = new ExpressionSyntax.Call(
                            operand,
                            parser.initializers.arguments(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN),
                            start.index(),
                            parser.position,
                            location);
                    call(start.index(), operand);
                }
                case LEFT_BRACKET -> {
                    Location location = here();
                    operand = new ExpressionSyntax.Subscript(
                            operand,
                            parser.initializers.arguments(TokenKind.LEFT_BRACKET, TokenKind.RIGHT_BRACKET),
                            location);
                }
                case DOT, ARROW -> {
                    var object = new Spanned(operand, start.index(), parser.position);
                    boolean arrow = at(TokenKind.ARROW);
                    advance();
                    Name name = parser.names.member(object, arrow);
                    operand = new ExpressionSyntax.Member(operand, arrow, name, name.location());
                }
                case INCREMENT, DECREMENT ->
                    operand = call(
                            start.index(),
                            new ExpressionSyntax.Postfix(requireNonNull(Operators.of(kind())), operand, advance()));
                default -> {
                    return operand;
                }
            }
        }
    }
}
