package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.options.Standard;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.Declarator;
import kiln.syntax.Deferred;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateParameterSyntax;
import kiln.syntax.TypeSpecifier;

/** [dcl.fct] One parameter-declaration-clause. Parsing it leaves the parser in the scope of the parameters. */
final class ParameterList extends ParserPart {
    final List<ParameterSyntax> parameters = new ArrayList<>();
    final List<TemplateParameterSyntax> invented = new ArrayList<>(0);
    boolean variadic;
    private boolean hasTemplateScope;

    ParameterList(Parser parser, boolean underOwnHead) {
        super(parser);
        this.hasTemplateScope = underOwnHead;
    }

    void parse() {
        parser.scope = parser.scope.enterSketch(Scope.Kind.PARAMETERS);
        boolean outer = open(TokenKind.LEFT_PAREN);
        while (!at(TokenKind.RIGHT_PAREN) && !at(TokenKind.ELLIPSIS)) {
            ParameterSyntax parameter = parameter();
            parameters.add(parameter);
            parser.binder.declareParameter(parameter, parser.scope);
            if (!accept(TokenKind.COMMA)) break;
        }
        variadic = accept(TokenKind.ELLIPSIS);
        close(TokenKind.RIGHT_PAREN, outer);
    }

    private ParameterSyntax parameter() {
        if (parser.isC && parser.c.oldStyleParameter() instanceof ParameterSyntax oldStyle) return oldStyle;
        int start = parser.position;
        int first = mark();
        parser.attributes.skip();
        boolean isExplicitObject = at(TokenKind.THIS);
        if (isExplicitObject) {
            if (!parser.options.atLeast(Standard.CXX23) && !parser.tokens.isInSystemHeader(here()))
                throw Problem.NEEDS_LATER_STANDARD.at(here(), "an explicit object parameter", "C++23");
            advance();
        } else {
            // The attributes are read again as part of the specifiers.
            reset(first);
        }
        Specifiers specifiers = parser.specifiers.typeSpecifiers();
        Declarator declarator = parser.declarators.declarator(DeclaratorParser.Form.OPTIONAL_NAME);

        boolean isPlaceholder =
                specifiers.type() instanceof TypeSpecifier.Placeholder && !hasTrailingReturn(declarator);
        List<Name.Simple> packs = List.of();
        // [dcl.fct] In f(T...) the ellipsis belongs to the parameter if its type is a pack or auto, and to the function
        // otherwise.
        if (declarator.isPack() || at(TokenKind.ELLIPSIS)) packs = takePacks(start);
        boolean isPack = declarator.isPack() || ((isPlaceholder || !packs.isEmpty()) && accept(TokenKind.ELLIPSIS));
        if (isPlaceholder && specifiers.type() instanceof TypeSpecifier.Placeholder placeholder) {
            Name.Simple name = invent(placeholder, isPack, packs, specifiers.location());
            specifiers = specifiers.withType(new TypeSpecifier.Named(name));
            if (isPack) packs = List.of(name);
        }
        if (isPack && packs.isEmpty()) throw Problem.NOTHING_TO_EXPAND.at(declarator.location());
        Deferred<ExpressionSyntax> defaultArgument =
                accept(TokenKind.ASSIGN) ? parser.deferrals.defaultArgument() : null;
        return new ParameterSyntax(specifiers, declarator, packs, isExplicitObject, defaultArgument);
    }

    private static boolean hasTrailingReturn(Declarator declarator) {
        return !declarator.parts().isEmpty()
                && declarator.parts().getFirst() instanceof Declarator.FunctionPart function
                && function.trailingReturn() != null;
    }

    /** [dcl.fct] An {@code auto} parameter stands for a template parameter of its own. */
    private Name.Simple invent(
            TypeSpecifier.Placeholder placeholder, boolean isPack, List<Name.Simple> packs, Location location) {
        Name.Simple name = Name.Simple.of("auto:" + location.index(), location);
        TemplateParameterSyntax parameter = new TemplateParameterSyntax.OfType(
                name.identifier(), isPack, placeholder.constraint(), packs, null, location);
        invented.add(parameter);
        if (!hasTemplateScope || invented.size() == 1) parser.scope = parser.scope.enterTemplateHead();
        hasTemplateScope = true;
        parser.binder.declareTemplateParameter(parameter, parser.scope);
        return name;
    }
}
