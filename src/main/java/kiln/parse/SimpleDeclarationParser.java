package kiln.parse;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.options.Standard;
import kiln.source.TokenKind;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Attribute;
import kiln.syntax.BodySyntax;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Deferred;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.InitializerSyntax;
import kiln.syntax.Name;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateHeadSyntax;

/** [dcl.pre], [dcl.fct.def] Declarations made of specifiers and declarators. */
final class SimpleDeclarationParser extends ParserPart {
    SimpleDeclarationParser(Parser parser) {
        super(parser);
    }

    void declaration(List<TemplateHeadSyntax> heads, Set<Specifier> implied, Consumer<Declaration> sink) {
        int start = parser.position;
        Specifiers specifiers = parser.specifiers.declarationSpecifiers(heads, implied);
        if (specifiers.has(Specifier.FRIEND) && (at(TokenKind.ELLIPSIS) || at(TokenKind.COMMA))) {
            friends(heads, specifiers, start, sink);
            return;
        }
        if (accept(TokenKind.SEMICOLON)) {
            sink.accept(new Declaration.TypeOnly(heads, specifiers));
            return;
        }
        if (atStructuredBindings()) {
            sink.accept(structuredBindings(specifiers));
            expect(TokenKind.SEMICOLON);
            return;
        }
        do {
            Declaration.Simple declaration = initDeclarator(heads, specifiers);
            sink.accept(declaration);
            if (declaration.body() != null) return;
        } while (accept(TokenKind.COMMA));
        expect(TokenKind.SEMICOLON);
    }

    /** [class.friend] A list of friend types, of which the first has been read. */
    private void friends(List<TemplateHeadSyntax> heads, Specifiers first, int firstToken, Consumer<Declaration> sink) {
        extension(Standard.CXX26, "a list or pack of friends", here());
        sink.accept(new Declaration.TypeOnly(heads, first, optionalExpansion(firstToken)));
        while (accept(TokenKind.COMMA)) {
            int start = parser.position;
            Specifiers next = parser.specifiers.declarationSpecifiers(heads, Set.of(Specifier.FRIEND));
            if (next.type() == null) throw expected("a type");
            sink.accept(new Declaration.TypeOnly(heads, next, optionalExpansion(start)));
        }
        expect(TokenKind.SEMICOLON);
    }

    /** The one declaration of a condition, a range-based for statement or a handler, with its initialiser if it has one. */
    Declaration single(DeclaratorParser.Form form) {
        Specifiers specifiers = parser.specifiers.declarationSpecifiers(List.of(), Set.of());
        if (specifiers.type() == null) throw expected("a type");
        if (atStructuredBindings()) return structuredBindings(specifiers);
        Declarator declarator = parser.declarators.declarator(form);
        return Declaration.Simple.of(specifiers, declarator, atInitializer() ? initializer(declarator, false) : null);
    }

    private boolean atInitializer() {
        return at(TokenKind.ASSIGN) || at(TokenKind.LEFT_BRACE) || at(TokenKind.LEFT_PAREN);
    }

    boolean atStructuredBindings() {
        int bracket = at(TokenKind.AMPERSAND) || at(TokenKind.AND) ? 1 : 0;
        return peek(bracket) == TokenKind.LEFT_BRACKET
                && (peek(bracket + 1) == TokenKind.IDENTIFIER || peek(bracket + 1) == TokenKind.ELLIPSIS);
    }

    private Declaration structuredBindings(Specifiers specifiers) {
        Declarator reference = parser.declarators.pointerOperatorsOnly();
        expect(TokenKind.LEFT_BRACKET);
        List<Name.Simple> names = new ArrayList<>();
        int pack = -1;
        do {
            if (at(TokenKind.ELLIPSIS)) {
                extension(Standard.CXX26, "a structured binding pack", here());
                if (pack >= 0) throw Problem.NOT_ALLOWED_HERE.at(here(), "a second pack");
                if (parser.scope.templateDepth() == 0)
                    throw Problem.NOT_ALLOWED_HERE.at(here(), "a pack outside a template");
                advance();
                pack = names.size();
            }
            names.add(identifier());
            parser.attributes.skip();
        } while (accept(TokenKind.COMMA));
        expect(TokenKind.RIGHT_BRACKET);
        parser.attributes.skip();
        return new Declaration.StructuredBindings(
                specifiers, reference, names, pack, atInitializer() ? parser.initializers.initializer() : null);
    }

    private Declaration.Simple initDeclarator(List<TemplateHeadSyntax> heads, Specifiers specifiers) {
        boolean isMember = parser.scope.target().kind() == Scope.Kind.CLASS;
        Scope outer = parser.scope;
        DeclaratorParser.Parsed parsed = isMember && at(TokenKind.COLON)
                ? new DeclaratorParser.Parsed(Declarator.empty(here()), outer)
                : parser.declarators.parse(
                        isMember ? DeclaratorParser.Form.NAMED : DeclaratorParser.Form.NAMED_OR_INITIALIZED,
                        !heads.isEmpty());
        Declarator declarator = parsed.declarator();
        Declarator.FunctionPart function = declarator.function();
        if (specifiers.type() == null && function == null)
            throw Problem.MISSING_TYPE.at(declarator.location(), declarator.identifier());
        parser.scope = parsed.scope();
        if (function != null && parser.isC && function.isOldStyle())
            parser.c.oldStyleDeclarations(function.parameters());
        Set<Specifier> trailing = EnumSet.noneOf(Specifier.class);
        Spanned constraint = parser.templates.optionalRequiresClause();
        virtualSpecifiers(trailing);
        if (function != null) refuseContractSpecifiers();
        Spanned bitWidth =
                function == null && isMember && accept(TokenKind.COLON) ? parser.expressions.constant() : null;
        if (bitWidth != null && declarator.name() != null) parser.attributes.parse(declarator.attributes());
        parser.attributes.skip();
        Deferred<InitializerSyntax> initializer = null;
        Deferred<BodySyntax> body = null;
        if (function != null && (at(TokenKind.LEFT_BRACE) || at(TokenKind.COLON) || at(TokenKind.TRY))) {
            body = parser.deferrals.body();
        } else if (at(TokenKind.ASSIGN)
                && (function != null || peek(1) == TokenKind.DELETE || peek(1) == TokenKind.DEFAULT)) {
            trailing.add(specialDefinition(specifiers));
        } else if (atInitializer()) {
            boolean isField = isMember && !specifiers.has(Specifier.STATIC);
            initializer = isField
                    ? parser.deferrals.memberInitializer()
                    : Deferred.of(parser.lambdas.constantIf(
                            specifiers.has(Specifier.CONSTEXPR), () -> initializer(declarator, !heads.isEmpty())));
        }
        if (function != null && parser.classes.isInConstexprClass(specifiers, trailing))
            trailing.add(Specifier.CONSTEXPR);
        parser.scope = outer;
        List<TemplateHeadSyntax> allHeads = function == null
                        || function.invented().isEmpty()
                ? heads
                : TemplateParser.withInvented(heads, function, ownsLastHead(heads, declarator), declarator.location());
        return new Declaration.Simple(
                allHeads, specifiers, declarator, trailing, constraint, bitWidth, initializer, body);
    }

    /** Whether the last template head is the declaration's own, rather than that of a class in its qualifier. */
    private boolean ownsLastHead(List<TemplateHeadSyntax> heads, Declarator declarator) {
        if (heads.isEmpty() || declarator.name() == null || declarator.name().qualifier() == null)
            return !heads.isEmpty();
        int own = 0;
        for (TemplateHeadSyntax head : heads) own += head.parameters().isEmpty() ? 0 : 1;
        // [temp.expl.spec] An explicitly specialised class takes no head, and an instantiated one an empty head.
        for (Entity owner = parser.binder
                        .enterQualifier(declarator.name().qualifier(), parser.scope)
                        .entity();
                owner instanceof ClassEntity named;
                owner = named.owner()) {
            if (named.isPattern() && named.specializes() != null) own--;
        }
        return own > 0;
    }

    private void virtualSpecifiers(Set<Specifier> into) {
        while (atWord("override") || atWord("final") || atWord("__final")) {
            into.add(atWord("override") ? Specifier.OVERRIDE : Specifier.FINAL);
            advance();
            parser.attributes.skip();
        }
    }

    private Specifier specialDefinition(Specifiers specifiers) {
        advance();
        if (accept(TokenKind.DEFAULT)) return Specifier.DEFAULTED;
        if (accept(TokenKind.DELETE)) {
            if (at(TokenKind.LEFT_PAREN)) {
                extension(Standard.CXX26, "a reason for deleting a function", here());
                Spanned reason = parser.expressions.parenthesized();
                if (!(reason.expression() instanceof ExpressionSyntax.Strings))
                    throw Problem.EXPECTED.at(reason.location(), "a string literal", "an expression");
                specifiers
                        .attributes()
                        .add(new Attribute(
                                Attribute.DELETED, List.of(new ArgumentSyntax.OfValue(reason)), reason.location()));
            }
            return Specifier.DELETED;
        }
        expect(TokenKind.NUMBER);
        return Specifier.PURE;
    }

    /** [basic.scope.pdecl] A variable is in scope in its own initialiser. */
    private InitializerSyntax initializer(Declarator declarator, boolean isTemplate) {
        Scope outer = parser.scope;
        if (declarator.name() instanceof Name.Simple name && name.qualifier() == null && name.arguments() == null) {
            parser.scope = outer.enterSketch(Scope.Kind.PARAMETERS);
            parser.binder.announce(name, isTemplate, false, parser.scope);
        }
        InitializerSyntax initializer = parser.initializers.initializer();
        parser.scope = outer;
        return initializer;
    }
}
