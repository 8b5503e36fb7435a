package kiln.parse;

import kiln.source.TokenKind;
import kiln.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** The operator that a token spells, and how tightly it binds. */
final class Operators {
    static final int LOWEST_BINARY = 1;

    private Operators() {}

    static @Nullable Operator of(TokenKind kind) {
        return switch (kind) {
            case PLUS -> Operator.PLUS;
            case MINUS -> Operator.MINUS;
            case STAR -> Operator.STAR;
            case SLASH -> Operator.DIVIDE;
            case PERCENT -> Operator.REMAINDER;
            case CARET -> Operator.XOR;
            case AMPERSAND -> Operator.AMPERSAND;
            case PIPE -> Operator.BIT_OR;
            case SHIFT_LEFT -> Operator.SHIFT_LEFT;
            case SHIFT_RIGHT -> Operator.SHIFT_RIGHT;
            case TILDE -> Operator.COMPLEMENT;
            case BANG -> Operator.NOT;
            case ASSIGN -> Operator.ASSIGN;
            case PLUS_ASSIGN -> Operator.PLUS_ASSIGN;
            case MINUS_ASSIGN -> Operator.MINUS_ASSIGN;
            case STAR_ASSIGN -> Operator.STAR_ASSIGN;
            case SLASH_ASSIGN -> Operator.DIVIDE_ASSIGN;
            case PERCENT_ASSIGN -> Operator.REMAINDER_ASSIGN;
            case CARET_ASSIGN -> Operator.XOR_ASSIGN;
            case AMPERSAND_ASSIGN -> Operator.AMPERSAND_ASSIGN;
            case PIPE_ASSIGN -> Operator.BIT_OR_ASSIGN;
            case SHIFT_LEFT_ASSIGN -> Operator.SHIFT_LEFT_ASSIGN;
            case SHIFT_RIGHT_ASSIGN -> Operator.SHIFT_RIGHT_ASSIGN;
            case EQUAL -> Operator.EQUAL;
            case NOT_EQUAL -> Operator.NOT_EQUAL;
            case LESS -> Operator.LESS;
            case GREATER -> Operator.GREATER;
            case LESS_EQUAL -> Operator.LESS_EQUAL;
            case GREATER_EQUAL -> Operator.GREATER_EQUAL;
            case SPACESHIP -> Operator.THREE_WAY;
            case AND -> Operator.AND;
            case OR -> Operator.OR;
            case INCREMENT -> Operator.INCREMENT;
            case DECREMENT -> Operator.DECREMENT;
            case COMMA -> Operator.COMMA;
            case ARROW -> Operator.ARROW;
            case ARROW_STAR -> Operator.ARROW_STAR;
            case DOT_STAR -> Operator.DOT_STAR;
            case CO_AWAIT -> Operator.AWAIT;
            default -> null;
        };
    }

    /** The precedence of a binary operator above the conditional operator; 0 for any other. */
    static int precedence(Operator operator) {
        return switch (operator) {
            case OR -> LOWEST_BINARY;
            case AND -> 2;
            case BIT_OR -> 3;
            case XOR -> 4;
            case AMPERSAND -> 5;
            case EQUAL, NOT_EQUAL -> 6;
            case LESS, GREATER, LESS_EQUAL, GREATER_EQUAL -> 7;
            case THREE_WAY -> 8;
            case SHIFT_LEFT, SHIFT_RIGHT -> 9;
            case PLUS, MINUS -> 10;
            case STAR, DIVIDE, REMAINDER -> 11;
            case DOT_STAR, ARROW_STAR -> 12;
            default -> 0;
        };
    }
}
