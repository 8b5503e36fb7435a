package kiln.parse;

import java.util.List;
import java.util.Set;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.options.Feature;
import kiln.options.Standard;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Attribute;
import kiln.syntax.BodySyntax;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Deferred;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Fundamental;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import kiln.syntax.Qualifiers;
import kiln.syntax.RefQualifier;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;
import kiln.syntax.Specifiers;
import kiln.syntax.StatementSyntax;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;

/** [expr.reflect], [basic.splice], [stmt.expand] The syntax of reflection. */
final class ReflectionParser extends ParserPart {
    ReflectionParser(Parser parser) {
        super(parser);
    }

    /** The brackets of a splice are two tokens each, so whatever balances brackets needs no more rules. */
    boolean isSplice(int index) {
        return kindAt(index) == TokenKind.LEFT_BRACKET && kindAt(index + 1) == TokenKind.COLON;
    }

    boolean atSplice() {
        return isSplice(at(TokenKind.TEMPLATE) ? parser.position + 1 : parser.position);
    }

    private void requireReflection(String feature) {
        if (!parser.options.has(Feature.REFLECTION)) throw Problem.NEEDS_LATER_STANDARD.at(here(), feature, "C++26");
    }

    /** {@code takesArguments} says that a following {@code <} starts template arguments. */
    Name.Splice splice(boolean takesArguments) {
        requireReflection("a splice");
        Location location = here();
        boolean outer = open(TokenKind.LEFT_BRACKET);
        advance();
        parser.unevaluatedDepth++;
        Spanned operand = parser.expressions.constant();
        parser.unevaluatedDepth--;
        if (!accept(TokenKind.COLON)) throw expected("':]'");
        close(TokenKind.RIGHT_BRACKET, outer);
        Location end = here();
        return new Name.Splice(
                operand, takesArguments && at(TokenKind.LESS) ? parser.names.templateArguments() : null, location, end);
    }

    ExpressionSyntax reflect() {
        Location location = advance();
        if (at(TokenKind.LEFT_BRACE)) return parser.injection.tokenSequence(location);
        return new ExpressionSyntax.Reflect(operand(), location, here());
    }

    TypeId operand() {
        parser.unevaluatedDepth++;
        TypeId operand = nameOrType();
        parser.unevaluatedDepth--;
        return operand;
    }

    private TypeId nameOrType() {
        boolean continues =
                peek(1) == TokenKind.IDENTIFIER || peek(1) == TokenKind.OPERATOR || peek(1) == TokenKind.TEMPLATE;
        if (at(TokenKind.SCOPE) && !continues) return named(new Name.Global(advance()));
        if ((!parser.names.atName() && !at(TokenKind.OPERATOR)) || parser.specifiers.atTypeIntrinsic())
            return parser.declarators.typeId();
        int start = mark();
        Name name = parser.names.name(NameParser.Context.EXPRESSION);
        Meaning.Kind kind = parser.names.meaning(name).kind();
        if (kind == Meaning.Kind.UNDECLARED && name instanceof Name.Simple simple && name.qualifier() == null)
            parser.binder.requireDeclared(simple, parser.scope);
        if (kind != Meaning.Kind.TYPE) return named(name);
        reset(start);
        return parser.declarators.typeId();
    }

    private static TypeId named(Name name) {
        return TypeId.of(new TypeSpecifier.Named(name), name.location());
    }

    StatementSyntax expansion() {
        if (!parser.options.atLeast(Standard.CXX26))
            throw Problem.NEEDS_LATER_STANDARD.at(here(), "'template for'", "C++26");
        Location location = advance();
        advance();
        Scope outerScope = parser.scope;
        parser.scope = outerScope.enterSketch(Scope.Kind.BLOCK);
        boolean hasInitial = parser.statements.semicolonsInParentheses() > 0;
        boolean outer = open(TokenKind.LEFT_PAREN);
        StatementSyntax initial = hasInitial ? parser.statements.initialStatement() : null;
        Declaration variable = parser.simpleDeclarations.single(DeclaratorParser.Form.NAMED);
        int start = expect(TokenKind.COLON).index() + 1;
        Spanned range = new Spanned(parser.expressions.expressionOrBraced(), start, parser.position);
        close(TokenKind.RIGHT_PAREN, outer);
        parser.binder.declare(variable, parser.scope);
        Location bodyStart = here();
        StatementSyntax body = parser.statements.substatement();
        parser.scope = outerScope;
        return new StatementSyntax.Expansion(initial, variable, range, body, bodyStart, here(), location);
    }

    boolean atConstevalBlock() {
        return at(TokenKind.CONSTEVAL) && peek(1) == TokenKind.LEFT_BRACE;
    }

    /** [dcl.pre] The block is the body of {@code []() static consteval -> void}. */
    Declaration constevalBlock() {
        requireReflection("a consteval block");
        Location location = advance();
        Scope outer = parser.scope;
        parser.scope = outer.enterSketch(Scope.Kind.FUNCTION);
        BodySyntax body = parser.statements.functionBody();
        parser.scope = outer;
        Declarator.FunctionPart function = new Declarator.FunctionPart(
                List.of(), false, Qualifiers.NONE, RefQualifier.NONE, Declarator.Throwing.UNSPECIFIED, null, List.of());
        Declaration.Simple callOperator = new Declaration.Simple(
                List.of(),
                Specifiers.of(new TypeSpecifier.Builtin(Fundamental.VOID, false), location),
                new Declarator(
                        Name.Simple.of(Operator.CALL.functionName(), location),
                        List.of(function),
                        false,
                        List.of(),
                        location,
                        location),
                Set.of(Specifier.STATIC, Specifier.CONSTEVAL),
                null,
                null,
                null,
                Deferred.of(body));
        return new Declaration.ConstevalBlock(
                new ExpressionSyntax.Lambda(
                        ExpressionSyntax.CaptureDefault.NONE, List.of(), callOperator, List.of(), Set.of(), location),
                location,
                here());
    }

    Attribute annotation() {
        requireReflection("an annotation");
        Location location = advance();
        boolean outer = parser.inTemplateArguments;
        parser.inTemplateArguments = false;
        ArgumentSyntax value = new ArgumentSyntax.OfValue(parser.expressions.constant());
        parser.inTemplateArguments = outer;
        List<Name.Simple> packs = optionalExpansion(location.index());
        return new Attribute(
                Attribute.ANNOTATION,
                List.of(packs.isEmpty() ? value : new ArgumentSyntax.Expanded(value, packs)),
                location);
    }
}
