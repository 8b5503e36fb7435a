package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.options.LanguageOptions;
import kiln.options.Proposal;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.source.Tokens;
import kiln.syntax.Declaration;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.StatementSyntax;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeId;

/** The syntax of the {@code injection} proposal: token sequences (P3294), metaclasses (P0707), and the tokens that they inject. */
public final class InjectionParser extends ParserPart {
    InjectionParser(Parser parser) {
        super(parser);
    }

    /** Parses and binds the declarations from {@code start} to the next end of file, as members of a namespace or class. */
    public static void declarations(Tokens tokens, LanguageOptions options, Binder binder, Scope scope, int start) {
        Parser parser = new Parser(tokens, options, binder, scope, start);
        if (scope.kind() == Scope.Kind.NAMESPACE) {
            parser.declarations.translationUnit();
        } else {
            parser.classes.members();
            parser.classes.expect(TokenKind.END);
        }
    }

    /** Parses the statements from {@code start} to the next end of file, for the caller to elaborate. */
    public static List<StatementSyntax> statements(
            Tokens tokens, LanguageOptions options, Binder binder, Scope scope, int start) {
        Parser parser = new Parser(tokens, options, binder, scope.enterSketch(Scope.Kind.BLOCK), start);
        List<StatementSyntax> statements = parser.blocks.sequence();
        parser.statements.expect(TokenKind.END);
        return statements;
    }

    private void requireProposal(String feature) {
        if (!parser.options.has(Proposal.INJECTION))
            throw Problem.NEEDS_LATER_STANDARD.at(here(), feature, "-fkiln-proposal=injection");
    }

    /** From the brace after {@code ^^}. The interpolators of a nested sequence are its own. */
    ExpressionSyntax tokenSequence(Location location) {
        requireProposal("a token sequence");
        int end = closingBrace(parser.position);
        List<ExpressionSyntax.TokenPiece> pieces = new ArrayList<>();
        int start = advance().index() + 1;
        while (parser.position < end) {
            if (at(TokenKind.BACKSLASH)) {
                if (start < parser.position) pieces.add(new ExpressionSyntax.Verbatim(start, parser.position));
                pieces.add(interpolator());
                start = parser.position;
            } else if (accept(TokenKind.REFLECT)) {
                if (at(TokenKind.LEFT_BRACE)) parser.position = closingBrace(parser.position);
            } else {
                advance();
            }
        }
        if (start < end || pieces.isEmpty()) pieces.add(new ExpressionSyntax.Verbatim(start, end));
        expect(TokenKind.RIGHT_BRACE);
        return new ExpressionSyntax.TokenLiteral(pieces, location);
    }

    private ExpressionSyntax.TokenPiece interpolator() {
        Location location = advance();
        String kind = atWord("id") || atWord("tokens") ? identifier().identifier() : "value";
        if (!at(TokenKind.LEFT_PAREN)) throw expected("'(', 'id(' or 'tokens(' after '\\'");
        return new ExpressionSyntax.Interpolator(
                kind, parser.initializers.arguments(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN), location);
    }

    boolean atReflexpr() {
        return peek(1) == TokenKind.LEFT_PAREN && atWord("reflexpr") && parser.options.has(Proposal.INJECTION);
    }

    /** P1240's spelling of {@code ^^}. */
    ExpressionSyntax reflexpr() {
        Location location = advance();
        boolean outer = open(TokenKind.LEFT_PAREN);
        TypeId operand = parser.reflection.operand();
        close(TokenKind.RIGHT_PAREN, outer);
        return new ExpressionSyntax.Reflect(operand, location, here());
    }

    boolean atMetaclass() {
        return peek(1) == TokenKind.LEFT_PAREN && (at(TokenKind.CLASS) || at(TokenKind.STRUCT));
    }

    /** The class itself is left as tokens, which are parsed as the prototype. */
    Declaration metaclass(List<TemplateHeadSyntax> heads) {
        requireProposal("a metaclass");
        if (!heads.isEmpty()) throw new Unsupported(here(), "a metaclass on a class template");
        Location location = advance();
        List<ExpressionSyntax> functions = parser.initializers.arguments(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN);
        if (functions.isEmpty()) throw Problem.EXPECTED.at(location, "a function in the parentheses", "'()'");
        Location start = here();
        parser.attributes.skip();
        Name.Simple name = identifier();
        while (!at(TokenKind.LEFT_BRACE) && !at(TokenKind.SEMICOLON) && !at(TokenKind.END)) {
            if (isOpeningBracket(kind())) skipBalanced();
            else advance();
        }
        if (!at(TokenKind.LEFT_BRACE)) throw expected("'{'");
        skipBalanced();
        expect(TokenKind.SEMICOLON);
        return new Declaration.Metaclass(functions, name, start, location, here());
    }
}
