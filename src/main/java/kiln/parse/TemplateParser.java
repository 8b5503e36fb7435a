package kiln.parse;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.model.scope.Scope;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Declarator;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Spanned;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [temp.pre], [temp.param], [expr.prim.req] Template heads, requires-clauses and requires-expressions. */
final class TemplateParser extends ParserPart {
    TemplateParser(Parser parser) {
        super(parser);
    }

    /** [dcl.fct] The heads of a function, with the parameters invented for its {@code auto} parameters. */
    static List<TemplateHeadSyntax> withInvented(
            List<TemplateHeadSyntax> heads, Declarator.FunctionPart function, boolean extendLast, Location location) {
        if (function.invented().isEmpty()) return heads;
        List<TemplateHeadSyntax> all = new ArrayList<>(heads);
        TemplateHeadSyntax own = extendLast ? all.removeLast() : new TemplateHeadSyntax(List.of(), null, location);
        List<TemplateParameterSyntax> parameters = new ArrayList<>(own.parameters());
        parameters.addAll(function.invented());
        all.add(new TemplateHeadSyntax(parameters, own.constraint(), own.location()));
        return all;
    }

    /** Parses from the {@code <}, and leaves the parser in the scope of the parameters. */
    TemplateHeadSyntax head(Location location) {
        boolean outer = open(TokenKind.LESS);
        List<TemplateParameterSyntax> parameters = new ArrayList<>();
        if (!atClosingAngle()) {
            parser.scope = parser.scope.enterTemplateHead();
            do {
                parameters.add(parameter());
                parser.binder.declareTemplateParameter(parameters.getLast(), parser.scope);
            } while (accept(TokenKind.COMMA));
        }
        close(TokenKind.GREATER, outer);
        TemplateHeadSyntax head = new TemplateHeadSyntax(parameters, optionalRequiresClause(), location);
        if (!parameters.isEmpty()) parser.scope.setHead(head);
        return head;
    }

    private TemplateParameterSyntax parameter() {
        parser.attributes.skip();
        Location location = here();
        if (accept(TokenKind.TEMPLATE)) {
            Scope outer = parser.scope;
            TemplateHeadSyntax head = head(location);
            parser.scope = outer;
            if (!accept(TokenKind.TYPENAME)) expect(TokenKind.CLASS);
            boolean isPack = accept(TokenKind.ELLIPSIS);
            List<Name.Simple> packs = isPack ? takePacks(location.index()) : List.of();
            String name = optionalName();
            return new TemplateParameterSyntax.OfTemplate(
                    name, isPack, head, packs, optionalDefaultTemplate(), location);
        }
        if ((at(TokenKind.CLASS) || at(TokenKind.TYPENAME)) && endsTypeParameter(1)) {
            advance();
            return typeParameter(null, location);
        }
        if (parser.names.atName() && !at(TokenKind.DECLTYPE)) {
            int start = mark();
            if (parser.names.name(NameParser.Context.TYPE) instanceof Name.Simple concept
                    && !at(TokenKind.AUTO)
                    && !at(TokenKind.DECLTYPE)
                    && parser.names.meaning(concept).kind() == Meaning.Kind.CONCEPT) {
                return typeParameter(concept, location);
            }
            reset(start);
        }
        Specifiers specifiers = parser.specifiers.typeSpecifiers();
        Declarator declarator = parser.declarators.declarator(DeclaratorParser.Form.OPTIONAL_NAME);
        boolean isPack = declarator.isPack() || accept(TokenKind.ELLIPSIS);
        List<Name.Simple> packs = isPack ? takePacks(location.index()) : List.of();
        ArgumentSyntax defaultArgument =
                accept(TokenKind.ASSIGN) ? new ArgumentSyntax.OfValue(parser.expressions.spannedAssignment()) : null;
        return new TemplateParameterSyntax.OfValue(
                declarator.identifier(), isPack, new TypeId(specifiers, declarator), packs, defaultArgument, location);
    }

    private boolean endsTypeParameter(int ahead) {
        return switch (peek(peek(ahead) == TokenKind.IDENTIFIER ? ahead + 1 : ahead)) {
            case ELLIPSIS, COMMA, GREATER, SHIFT_RIGHT, ASSIGN -> true;
            default -> false;
        };
    }

    private TemplateParameterSyntax typeParameter(Name.@Nullable Simple constraint, Location location) {
        boolean isPack = accept(TokenKind.ELLIPSIS);
        List<Name.Simple> packs = isPack ? takePacks(location.index()) : List.of();
        String name = optionalName();
        // A constraint has to be able to name its parameter.
        if (name.isEmpty() && constraint != null) name = "auto:" + location.index();
        ArgumentSyntax defaultArgument =
                accept(TokenKind.ASSIGN) ? new ArgumentSyntax.OfType(parser.declarators.typeId()) : null;
        return new TemplateParameterSyntax.OfType(name, isPack, constraint, packs, defaultArgument, location);
    }

    private String optionalName() {
        return at(TokenKind.IDENTIFIER) ? identifier().identifier() : "";
    }

    private @Nullable ArgumentSyntax optionalDefaultTemplate() {
        if (!accept(TokenKind.ASSIGN)) return null;
        Location location = here();
        return new ArgumentSyntax.OfType(
                TypeId.of(new TypeSpecifier.Named(parser.names.name(NameParser.Context.TYPE)), location));
    }

    @Nullable
    Spanned optionalRequiresClause() {
        if (!accept(TokenKind.REQUIRES)) return null;
        int start = parser.position;
        parser.unevaluatedDepth++;
        ExpressionSyntax constraint = junction(TokenKind.OR);
        parser.unevaluatedDepth--;
        return new Spanned(constraint, start, parser.position);
    }

    private ExpressionSyntax junction(TokenKind symbol) {
        ExpressionSyntax left = symbol == TokenKind.OR ? junction(TokenKind.AND) : parser.primaries.primary();
        while (at(symbol)) {
            Location location = advance();
            ExpressionSyntax right = symbol == TokenKind.OR ? junction(TokenKind.AND) : parser.primaries.primary();
            left = new ExpressionSyntax.Binary(requireNonNull(Operators.of(symbol)), left, right, location);
        }
        return left;
    }

    ExpressionSyntax requiresExpression() {
        Location location = advance();
        Scope outerScope = parser.scope;
        parser.unevaluatedDepth++;
        ParameterList list = new ParameterList(parser, false);
        if (at(TokenKind.LEFT_PAREN)) list.parse();
        boolean outer = open(TokenKind.LEFT_BRACE);
        List<ExpressionSyntax.Requirement> requirements = new ArrayList<>();
        while (!at(TokenKind.RIGHT_BRACE)) {
            requirements.add(requirement());
            expect(TokenKind.SEMICOLON);
        }
        close(TokenKind.RIGHT_BRACE, outer);
        parser.unevaluatedDepth--;
        parser.scope = outerScope;
        return new ExpressionSyntax.Requires(list.parameters, requirements, location);
    }

    private ExpressionSyntax.Requirement requirement() {
        if (accept(TokenKind.REQUIRES)) return new ExpressionSyntax.Nested(parser.expressions.constant());
        int start = mark();
        if (accept(TokenKind.TYPENAME)) {
            Name name = parser.names.name(NameParser.Context.TYPE);
            if (at(TokenKind.SEMICOLON)) return new ExpressionSyntax.ValidType(name);
            reset(start);
        }
        if (!accept(TokenKind.LEFT_BRACE))
            return new ExpressionSyntax.ValidExpression(parser.expressions.expression(), false, null);
        ExpressionSyntax expression = parser.expressions.expression();
        expect(TokenKind.RIGHT_BRACE);
        boolean isNoexcept = accept(TokenKind.NOEXCEPT);
        if (!accept(TokenKind.ARROW)) return new ExpressionSyntax.ValidExpression(expression, isNoexcept, null);
        if (!(parser.names.name(NameParser.Context.TYPE) instanceof Name.Simple concept)) throw expected("a concept");
        return new ExpressionSyntax.ValidExpression(expression, isNoexcept, concept);
    }
}
