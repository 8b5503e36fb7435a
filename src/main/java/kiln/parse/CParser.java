package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import kiln.model.problem.Problem;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ClassKey;
import kiln.syntax.Declarator;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Fundamental;
import kiln.syntax.Name;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Specifier;
import kiln.syntax.Specifiers;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** The grammar that only C has. */
final class CParser extends ParserPart {
    CParser(Parser parser) {
        super(parser);
    }

    boolean atTypedefName() {
        return at(TokenKind.IDENTIFIER)
                && parser.names.meaning(Name.Simple.of(text(), here())).isType();
    }

    /** An undeclared name that only a declarator can follow is reported as a missing type. */
    boolean atTypeName() {
        if (!at(TokenKind.IDENTIFIER)) return false;
        return atTypedefName() || (peek(1) == TokenKind.IDENTIFIER);
    }

    /** C17 6.2.3: tags have a name space of their own, which the key in the name provides. */
    @Nullable
    Name tag(ClassKey key) {
        if (!at(TokenKind.IDENTIFIER)) return null;
        Name.Simple name = identifier();
        return Name.Simple.of(key.name().toLowerCase(Locale.ROOT) + " " + name.identifier(), name.location());
    }

    static TypeSpecifier implicitInt() {
        return new TypeSpecifier.Builtin(Fundamental.INT, false);
    }

    /** C17 6.7.6.3: a parameter of an identifier list, which is an int unless the definition declares it. */
    @Nullable
    ParameterSyntax oldStyleParameter() {
        if (!at(TokenKind.IDENTIFIER)
                || (peek(1) != TokenKind.COMMA && peek(1) != TokenKind.RIGHT_PAREN)
                || atTypedefName()) return null;
        Name.Simple name = identifier();
        return oldStyle(
                Specifiers.of(implicitInt(), name.location()),
                new Declarator(name, List.of(), false, List.of(), name.location(), here()));
    }

    private static ParameterSyntax oldStyle(Specifiers written, Declarator declarator) {
        Specifiers specifiers = new Specifiers(
                written.type(),
                written.qualifiers(),
                Set.of(Specifier.OLD_STYLE),
                null,
                written.attributes(),
                written.location());
        return new ParameterSyntax(specifiers, declarator, List.of(), false, null);
    }

    /** C17 6.9.1: the declarations between an identifier list and the body. */
    void oldStyleDeclarations(List<ParameterSyntax> parameters) {
        while (parser.specifiers.start() == SpecifierParser.Start.DECLARATION) {
            Specifiers specifiers = parser.specifiers.typeSpecifiers();
            do {
                Declarator declarator = parser.declarators.declarator(DeclaratorParser.Form.NAMED);
                int index = 0;
                while (index < parameters.size()
                        && !parameters.get(index).declarator().identifier().equals(declarator.identifier())) index++;
                if (index == parameters.size())
                    throw Problem.NO_MATCHING_DECLARATION.at(declarator.location(), declarator.identifier());
                parameters.set(index, oldStyle(specifiers, declarator));
            } while (accept(TokenKind.COMMA));
            expect(TokenKind.SEMICOLON);
        }
    }

    /** C17 6.7.9, with GNU's ranges and its older forms {@code member: value} and {@code [index] value}. */
    ExpressionSyntax designation() {
        Location location = here();
        List<ExpressionSyntax.Designator> designators = new ArrayList<>();
        if (at(TokenKind.IDENTIFIER)) {
            designators.add(new ExpressionSyntax.MemberDesignator(identifier()));
            expect(TokenKind.COLON);
        }
        while (at(TokenKind.DOT) || at(TokenKind.LEFT_BRACKET))
            designators.add(accept(TokenKind.DOT) ? new ExpressionSyntax.MemberDesignator(identifier()) : index());
        accept(TokenKind.ASSIGN);
        return new ExpressionSyntax.Designation(designators, parser.initializers.clause(), location);
    }

    private ExpressionSyntax.Designator index() {
        boolean outer = open(TokenKind.LEFT_BRACKET);
        ExpressionSyntax first = parser.expressions.constant().expression();
        ExpressionSyntax last =
                accept(TokenKind.ELLIPSIS) ? parser.expressions.constant().expression() : first;
        close(TokenKind.RIGHT_BRACKET, outer);
        return new ExpressionSyntax.IndexDesignator(first, last);
    }

    /** C17 6.5.1.1 */
    ExpressionSyntax genericSelection() {
        Location location = advance();
        boolean outer = open(TokenKind.LEFT_PAREN);
        ExpressionSyntax controlling = parser.expressions.assignment();
        List<ExpressionSyntax.Association> associations = new ArrayList<>();
        while (accept(TokenKind.COMMA)) {
            TypeId type = accept(TokenKind.DEFAULT) ? null : parser.declarators.typeId();
            expect(TokenKind.COLON);
            associations.add(new ExpressionSyntax.Association(type, parser.expressions.assignment()));
        }
        close(TokenKind.RIGHT_PAREN, outer);
        return new ExpressionSyntax.GenericSelection(controlling, associations, location);
    }
}
