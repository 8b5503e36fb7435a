package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.InitializerSyntax;
import org.jspecify.annotations.Nullable;

/** [dcl.init] Initialisers, braced lists and lists of arguments. */
final class InitializerParser extends ParserPart {
    private static final int SHORTEST_NUMBER_LIST = 64;

    InitializerParser(Parser parser) {
        super(parser);
    }

    List<ExpressionSyntax> arguments(TokenKind opening, TokenKind closing) {
        boolean outer = open(opening);
        List<ExpressionSyntax> arguments = new ArrayList<>();
        if (!at(closing)) {
            do arguments.add(possiblyExpandedClause());
            while (accept(TokenKind.COMMA));
        }
        close(closing, outer);
        return arguments;
    }

    ExpressionSyntax clause() {
        return at(TokenKind.LEFT_BRACE) ? spanning(parser.position, braced()) : parser.expressions.assignment();
    }

    private ExpressionSyntax possiblyExpandedClause() {
        int start = parser.position;
        ExpressionSyntax clause = clause();
        if (!at(TokenKind.ELLIPSIS)) return clause;
        Location location = advance();
        return new ExpressionSyntax.Expanded(
                clause, parser.names.isIntegerPack(start) ? takePacks(start) : expandPacks(start), location);
    }

    InitializerSyntax initializer() {
        int start = parser.position;
        if (at(TokenKind.LEFT_PAREN)) {
            return new InitializerSyntax(
                    InitializerSyntax.Style.PARENTHESES,
                    arguments(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN),
                    start,
                    parser.position);
        }
        if (accept(TokenKind.ASSIGN))
            return new InitializerSyntax(InitializerSyntax.Style.EQUALS, List.of(clause()), start, parser.position);
        return new InitializerSyntax(InitializerSyntax.Style.BRACES, List.of(braced()), start, parser.position);
    }

    ExpressionSyntax braced() {
        Location location = here();
        ExpressionSyntax numbers = numberList();
        if (numbers != null) return numbers;
        boolean outer = open(TokenKind.LEFT_BRACE);
        List<ExpressionSyntax> clauses = new ArrayList<>();
        while (!at(TokenKind.RIGHT_BRACE)) {
            clauses.add(atDesignator() ? designated() : possiblyExpandedClause());
            if (!accept(TokenKind.COMMA)) break;
        }
        close(TokenKind.RIGHT_BRACE, outer);
        return new ExpressionSyntax.Braced(clauses, location);
    }

    private ExpressionSyntax designated() {
        if (parser.isC) return parser.c.designation();
        Location location = here();
        if (at(TokenKind.LEFT_BRACKET))
            return new ExpressionSyntax.Designated(
                    "",
                    arguments(TokenKind.LEFT_BRACKET, TokenKind.RIGHT_BRACKET).getFirst(),
                    initializer(),
                    location);
        if (accept(TokenKind.DOT)) {
            String member = identifier().identifier();
            if (!at(TokenKind.ASSIGN) && !at(TokenKind.LEFT_BRACE)) throw expected("'=' or '{'");
            return new ExpressionSyntax.Designated(member, null, initializer(), location);
        }
        String member = identifier().identifier();
        int start = advance().index();
        return new ExpressionSyntax.Designated(
                member,
                null,
                new InitializerSyntax(InitializerSyntax.Style.EQUALS, List.of(clause()), start, parser.position),
                location);
    }

    /** GNU C++ also has {@code member: value} and {@code [index] = value}. */
    private boolean atDesignator() {
        if (at(TokenKind.LEFT_BRACKET))
            return parser.isC
                    || (peek(1) != TokenKind.RIGHT_BRACKET
                            && kindAt(afterBalanced(parser.position)) == TokenKind.ASSIGN);
        return at(TokenKind.DOT) || (at(TokenKind.IDENTIFIER) && peek(1) == TokenKind.COLON);
    }

    private @Nullable ExpressionSyntax numberList() {
        int index = parser.position + 1;
        int count = 0;
        while (kindAt(index) != TokenKind.RIGHT_BRACE) {
            if (kindAt(index) == TokenKind.MINUS || kindAt(index) == TokenKind.PLUS) index++;
            if (kindAt(index++) != TokenKind.NUMBER) return null;
            count++;
            if (kindAt(index) == TokenKind.COMMA) index++;
            else if (kindAt(index) != TokenKind.RIGHT_BRACE) return null;
        }
        if (count < SHORTEST_NUMBER_LIST) return null;
        Location location = here();
        parser.position = index + 1;
        return new ExpressionSyntax.NumberList(count, location);
    }
}
