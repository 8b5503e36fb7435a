package kiln.parse;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import kiln.diagnostic.Unsupported;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.options.Standard;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeId;

/** [dcl.pre] The declarations of namespaces, classes and blocks. Each is bound as soon as it is parsed. */
final class DeclarationParser extends ParserPart {
    private boolean cLinkage;

    DeclarationParser(Parser parser) {
        super(parser);
    }

    void translationUnit() {
        while (true) {
            namespaceMembers();
            if (at(TokenKind.END)) return;
            parser.binder.report(expected("a declaration"));
            advance();
        }
    }

    private void namespaceMembers() {
        while (!at(TokenKind.RIGHT_BRACE) && !at(TokenKind.END)) {
            parser.names.forget();
            if (atModuleDeclaration()) throw new Unsupported(here(), "modules");
            recovering(() -> declaration(_ -> {}));
        }
    }

    /** [module.unit], [module.import] Compilers that have modules switched off still let the two words be names. */
    private boolean atModuleDeclaration() {
        int word = parser.position + (at(TokenKind.EXPORT) ? 1 : 0);
        if (kindAt(word) != TokenKind.IDENTIFIER || !parser.options.atLeast(Standard.CXX20)) return false;
        String text = parser.tokens.text(word);
        return (text.equals("module") || text.equals("import"))
                && parser.binder
                                .classify(Name.Simple.of(text, new Location(word)), parser.scope)
                                .kind()
                        == Meaning.Kind.UNDECLARED
                && kindAt(word + 1) != TokenKind.LEFT_PAREN;
    }

    /** Parses one declaration, binds each name that it declares and passes it on. */
    void declaration(Consumer<Declaration> collector) {
        Scope scope = parser.scope;
        int start = parser.position;
        List<Declaration> declared = new ArrayList<>(0);
        declaration(List.of(), false, declaration -> {
            parser.binder.declare(declaration, scope);
            collector.accept(declaration);
            if (parser.transcript != null) declared.add(declaration);
        });
        if (parser.transcript != null) parser.transcript.parsedDeclaration(declared, spanFrom(start));
        parser.deferrals.parsePending();
        // Within a lambda, the ellipsis may still follow.
        if (!scope.isSketch() && !takePacks(start).isEmpty())
            parser.binder.report(Problem.UNEXPANDED_PACK.at(new Location(start)));
    }

    private void declaration(List<TemplateHeadSyntax> heads, boolean isExtern, Consumer<Declaration> sink) {
        int start = mark();
        while (at(TokenKind.EXTENSION) || at(TokenKind.EXPORT)) advance();
        parser.attributes.skip();
        Location location = here();
        if (parser.reflection.atConstevalBlock() || parser.injection.atMetaclass()) {
            sink.accept(
                    at(TokenKind.CONSTEVAL) ? parser.reflection.constevalBlock() : parser.injection.metaclass(heads));
            return;
        }
        switch (parser.reflection.atSplice() ? TokenKind.LEFT_BRACKET : kind()) {
            case SEMICOLON -> advance();
            case TEMPLATE -> template(heads, sink);
            case NAMESPACE -> namespace(sink);
            case USING -> using(heads, sink);
            case STATIC_ASSERT -> sink.accept(staticAssert());
            case CONCEPT -> sink.accept(concept(heads));
            case ASM -> parser.statements.assembly();
            default -> {
                if (at(TokenKind.INLINE) && peek(1) == TokenKind.NAMESPACE) {
                    namespace(sink);
                } else if (at(TokenKind.EXTERN) && peek(1) == TokenKind.STRING) {
                    linkage(sink);
                } else if (peek(1) == TokenKind.TEMPLATE
                        && (at(TokenKind.EXTERN) || at(TokenKind.INLINE) || at(TokenKind.STATIC))) {
                    parser.position += 2;
                    declaration(
                            List.of(),
                            false,
                            inner -> sink.accept(new Declaration.ExplicitInstantiation(true, inner, location)));
                } else {
                    reset(start);
                    Set<Specifier> implied = EnumSet.noneOf(Specifier.class);
                    if (isExtern) implied.add(Specifier.EXTERN);
                    if (cLinkage && !parser.deferrals.inClass()) implied.add(Specifier.C_LINKAGE);
                    parser.simpleDeclarations.declaration(heads, implied, sink);
                }
            }
        }
    }

    private void template(List<TemplateHeadSyntax> outerHeads, Consumer<Declaration> sink) {
        Location location = advance();
        if (!at(TokenKind.LESS)) {
            declaration(
                    List.of(),
                    false,
                    inner -> sink.accept(new Declaration.ExplicitInstantiation(false, inner, location)));
            return;
        }
        Scope outer = parser.scope;
        List<TemplateHeadSyntax> heads = new ArrayList<>(outerHeads);
        heads.add(parser.templates.head(location));
        declaration(heads, false, sink);
        parser.scope = outer;
    }

    private void linkage(Consumer<Declaration> sink) {
        advance();
        boolean outer = cLinkage;
        cLinkage = text().equals("\"C\"");
        advance();
        try {
            if (accept(TokenKind.LEFT_BRACE)) {
                namespaceMembers();
                expect(TokenKind.RIGHT_BRACE);
            } else {
                declaration(List.of(), true, sink);
            }
        } finally {
            cLinkage = outer;
        }
    }

    private void namespace(Consumer<Declaration> sink) {
        boolean inline = accept(TokenKind.INLINE);
        Location location = advance();
        List<Attribute> attributes = new ArrayList<>(0);
        parser.attributes.parse(attributes);
        if (peek(1) == TokenKind.ASSIGN) {
            String alias = identifier().identifier();
            advance();
            sink.accept(new Declaration.NamespaceAlias(alias, parser.names.name(NameParser.Context.TYPE), location));
            expect(TokenKind.SEMICOLON);
            return;
        }
        Scope outer = parser.scope;
        do {
            inline |= accept(TokenKind.INLINE);
            String name = at(TokenKind.IDENTIFIER) ? identifier().identifier() : "";
            parser.scope = parser.binder.openNamespace(name, inline, location, parser.scope);
            inline = false;
        } while (accept(TokenKind.SCOPE));
        parser.binder.annotate(parser.scope, attributes);
        parser.attributes.skip();
        expect(TokenKind.LEFT_BRACE);
        namespaceMembers();
        expect(TokenKind.RIGHT_BRACE);
        parser.scope = outer;
    }

    private void using(List<TemplateHeadSyntax> heads, Consumer<Declaration> sink) {
        Location location = advance();
        if (accept(TokenKind.NAMESPACE)) {
            sink.accept(new Declaration.UsingNamespace(parser.names.name(NameParser.Context.TYPE), location));
            parser.attributes.skip();
        } else if (accept(TokenKind.ENUM)) {
            sink.accept(new Declaration.UsingEnum(parser.names.name(NameParser.Context.TYPE), location));
        } else if (at(TokenKind.IDENTIFIER) && peek(1) != TokenKind.SCOPE && peek(1) != TokenKind.LESS) {
            sink.accept(typeAlias(heads));
        } else {
            do sink.accept(usingDeclarator());
            while (accept(TokenKind.COMMA));
        }
        expect(TokenKind.SEMICOLON);
    }

    Declaration usingDeclarator() {
        int start = parser.position;
        boolean isTypename = accept(TokenKind.TYPENAME);
        Name name = parser.names.name(NameParser.Context.TYPE);
        parser.attributes.skip();
        return new Declaration.Using(name, isTypename, optionalExpansion(start), name.location(), here());
    }

    private Declaration typeAlias(List<TemplateHeadSyntax> heads) {
        Name.Simple name = identifier();
        List<Attribute> attributes = new ArrayList<>(0);
        parser.attributes.parse(attributes);
        expect(TokenKind.ASSIGN);
        TypeId type = new TypeId(
                parser.specifiers.definingTypeSpecifiers(),
                parser.declarators.declarator(DeclaratorParser.Form.ABSTRACT));
        return new Declaration.TypeAlias(heads, name.identifier(), type, attributes, name.location(), here());
    }

    private Declaration staticAssert() {
        Location location = advance();
        boolean outer = open(TokenKind.LEFT_PAREN);
        Spanned condition = parser.lambdas.constantIf(true, parser.expressions::spannedAssignment);
        ExpressionSyntax message = accept(TokenKind.COMMA) ? parser.expressions.assignment() : null;
        close(TokenKind.RIGHT_PAREN, outer);
        expect(TokenKind.SEMICOLON);
        return new Declaration.StaticAssert(condition, message, location);
    }

    private Declaration concept(List<TemplateHeadSyntax> heads) {
        if (heads.size() != 1) throw expected("one template head");
        advance();
        Name.Simple name = identifier();
        parser.attributes.skip();
        expect(TokenKind.ASSIGN);
        Spanned constraint = parser.expressions.constant();
        expect(TokenKind.SEMICOLON);
        return new Declaration.Concept(heads.getFirst(), name.identifier(), constraint, name.location());
    }
}
