package kiln.parse;

import java.util.List;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.ExpressionSyntax.CastStyle;
import kiln.syntax.Intrinsics;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [expr.prim] Primary expressions, with the postfix expressions that begin with a keyword or a type. */
final class PrimaryParser extends ParserPart {
    PrimaryParser(Parser parser) {
        super(parser);
    }

    ExpressionSyntax primary() {
        Location location = here();
        return switch (kind()) {
            case NUMBER, EMBEDDED, CHARACTER, TRUE, FALSE, NULLPTR, GNU_NULL, INTERPOLATED ->
                new ExpressionSyntax.Literal(advance());
            case STRING -> strings();
            case GENERIC -> parser.c.genericSelection();
            case THIS -> {
                parser.lambdas.mention(Name.Simple.of("this", location));
                yield new ExpressionSyntax.This(advance());
            }
            case LEFT_PAREN -> parenthesized();
            case LEFT_BRACKET -> parser.reflection.atSplice() ? named() : parser.lambdas.lambda();
            case REFLECT -> parser.reflection.reflect();
            case REQUIRES -> parser.templates.requiresExpression();
            case STATIC_CAST -> namedCast(CastStyle.STATIC);
            case DYNAMIC_CAST -> namedCast(CastStyle.DYNAMIC);
            case CONST_CAST -> namedCast(CastStyle.CONST);
            case REINTERPRET_CAST -> namedCast(CastStyle.REINTERPRET);
            case TYPEID -> {
                advance();
                yield new ExpressionSyntax.Inspect(
                        ExpressionSyntax.Query.TYPEID, parser.expressions.parenthesizedTypeOrExpression(), location);
            }
            case IDENTIFIER, SCOPE, OPERATOR, DECLTYPE -> named();
            default -> {
                if (parser.reflection.atSplice()) yield named();
                if (!parser.specifiers.atTypeKeyword()) throw expected("an expression");
                yield construct(parser.specifiers.singleTypeSpecifier(), location);
            }
        };
    }

    private ExpressionSyntax strings() {
        Location location = here();
        while (at(TokenKind.STRING)) advance();
        return new ExpressionSyntax.Strings(parser.position - location.index(), location);
    }

    private ExpressionSyntax named() {
        Location location = here();
        if (parser.injection.atReflexpr()) return parser.injection.reflexpr();
        if (at(TokenKind.IDENTIFIER) && text().startsWith("__")) {
            ExpressionSyntax intrinsic = intrinsic();
            if (intrinsic != null) return intrinsic;
        }
        if (parser.isC) return new ExpressionSyntax.Id(identifier(), location);
        if (parser.specifiers.atTypeIntrinsic()) return construct(parser.specifiers.singleTypeSpecifier(), location);
        Name name = parser.names.name(NameParser.Context.EXPRESSION);
        if (at(TokenKind.LEFT_PAREN) || at(TokenKind.LEFT_BRACE)) {
            Meaning meaning = parser.names.meaning(name);
            boolean unknownOutsideTemplates =
                    meaning.kind() == Meaning.Kind.DEPENDENT && parser.scope.templateDepth() == 0;
            if (meaning.isType() || (unknownOutsideTemplates && at(TokenKind.LEFT_BRACE)))
                return construct(new TypeSpecifier.Named(name), location);
        }
        if (!at(TokenKind.LEFT_PAREN)
                && parser.scope.templateDepth() > 0
                && name instanceof Name.Simple simple
                && name.qualifier() == null) parser.binder.requireDeclared(simple, parser.scope);
        parser.lambdas.mention(name);
        return new ExpressionSyntax.Id(name, name.location());
    }

    private @Nullable ExpressionSyntax intrinsic() {
        if (peek(1) != TokenKind.LEFT_PAREN) return null;
        String name = text();
        Location location = here();
        boolean bitCast = name.equals("__builtin_bit_cast");
        if (bitCast || name.equals("__builtin_offsetof")) {
            advance();
            boolean outer = open(TokenKind.LEFT_PAREN);
            TypeId type = parser.declarators.typeId();
            expect(TokenKind.COMMA);
            Location start = here();
            ExpressionSyntax operand = bitCast
                    ? parser.expressions.assignment()
                    : parser.expressions.postfix(new ExpressionSyntax.Id(identifier(), start), start);
            close(TokenKind.RIGHT_PAREN, outer);
            return bitCast
                    ? new ExpressionSyntax.Cast(CastStyle.BIT_CAST, type, operand, location)
                    : new ExpressionSyntax.Offsetof(type, operand, location);
        }
        if (!Intrinsics.yieldsValue(name) || !isFreeForIntrinsic()) return null;
        advance();
        return new ExpressionSyntax.Intrinsic(
                name, parser.names.argumentList(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN), location);
    }

    /** Libraries declare class templates, and functions, with the names that later compilers took for intrinsics. */
    boolean isFreeForIntrinsic() {
        Meaning.Kind kind = parser.names.meaning(Name.Simple.of(text(), here())).kind();
        return kind == Meaning.Kind.UNDECLARED || kind == Meaning.Kind.TYPE_TEMPLATE || kind == Meaning.Kind.TYPE;
    }

    private ExpressionSyntax construct(TypeSpecifier type, Location location) {
        if (!at(TokenKind.LEFT_PAREN) && !at(TokenKind.LEFT_BRACE)) throw expected("'(' or '{' after the type");
        return new ExpressionSyntax.Construct(TypeId.of(type, location), parser.initializers.initializer(), location);
    }

    private ExpressionSyntax namedCast(CastStyle style) {
        Location location = advance();
        boolean outer = open(TokenKind.LESS);
        TypeId type = parser.declarators.typeId();
        close(TokenKind.GREATER, outer);
        return new ExpressionSyntax.Cast(
                style, type, parser.expressions.parenthesized().expression(), location);
    }

    private ExpressionSyntax parenthesized() {
        Location location = here();
        boolean outer = open(TokenKind.LEFT_PAREN);
        ExpressionSyntax result;
        if (at(TokenKind.LEFT_BRACE)) {
            result = new ExpressionSyntax.Statements(parser.blocks.wholeBlock(), location);
        } else if (accept(TokenKind.ELLIPSIS)) {
            Operator operator = foldOperator();
            result = new ExpressionSyntax.Fold(
                    operator, true, parser.expressions.cast(), expandPacks(location.index()), null, location);
        } else {
            ExpressionSyntax inner = parser.expressions.expression();
            boolean folds = peek(1) == TokenKind.ELLIPSIS && !at(TokenKind.RIGHT_PAREN);
            result = folds ? fold(inner, location) : new ExpressionSyntax.Parenthesized(inner, location);
        }
        close(TokenKind.RIGHT_PAREN, outer);
        return result;
    }

    /** [expr.prim.fold] */
    private ExpressionSyntax fold(ExpressionSyntax first, Location location) {
        Operator operator = foldOperator();
        advance();
        if (at(TokenKind.RIGHT_PAREN))
            return new ExpressionSyntax.Fold(operator, false, first, expandPacks(location.index()), null, location);
        List<Name.Simple> packs = takePacks(location.index());
        if (foldOperator() != operator) throw expected("the same operator on both sides of '...'");
        ExpressionSyntax second = parser.expressions.cast();
        return packs.isEmpty()
                ? new ExpressionSyntax.Fold(operator, true, second, expandPacks(location.index()), first, location)
                : new ExpressionSyntax.Fold(operator, false, first, packs, second, location);
    }

    private Operator foldOperator() {
        Operator operator = Operators.of(kind());
        if (operator == null) throw expected("a binary operator");
        advance();
        return operator;
    }
}
