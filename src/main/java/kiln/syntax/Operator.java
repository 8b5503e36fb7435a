package kiln.syntax;

import org.jspecify.annotations.Nullable;

/** [over.oper] The operators that can be overloaded, and the two that cannot but share their syntax. */
public enum Operator {
    PLUS("+"),
    MINUS("-"),
    STAR("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    XOR("^"),
    AMPERSAND("&"),
    BIT_OR("|"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    COMPLEMENT("~"),
    NOT("!"),
    ASSIGN("="),
    PLUS_ASSIGN("+=", PLUS),
    MINUS_ASSIGN("-=", MINUS),
    STAR_ASSIGN("*=", STAR),
    DIVIDE_ASSIGN("/=", DIVIDE),
    REMAINDER_ASSIGN("%=", REMAINDER),
    XOR_ASSIGN("^=", XOR),
    AMPERSAND_ASSIGN("&=", AMPERSAND),
    BIT_OR_ASSIGN("|=", BIT_OR),
    SHIFT_LEFT_ASSIGN("<<=", SHIFT_LEFT),
    SHIFT_RIGHT_ASSIGN(">>=", SHIFT_RIGHT),
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    GREATER(">"),
    LESS_EQUAL("<="),
    GREATER_EQUAL(">="),
    THREE_WAY("<=>"),
    AND("&&"),
    OR("||"),
    INCREMENT("++"),
    DECREMENT("--"),
    COMMA(","),
    ARROW("->"),
    ARROW_STAR("->*"),
    DOT_STAR(".*"),
    CALL("()"),
    SUBSCRIPT("[]"),
    AWAIT(" co_await");

    private final String spelling;
    private final String functionName;
    private final @Nullable Operator computation;

    Operator(String spelling) {
        this(spelling, null);
    }

    Operator(String spelling, @Nullable Operator computation) {
        this.spelling = spelling;
        this.functionName = "operator" + spelling;
        this.computation = computation;
    }

    public String spelling() {
        return spelling;
    }

    public String functionName() {
        return functionName;
    }

    /** The {@code +} of {@code +=}; null unless this is a compound assignment. */
    public @Nullable Operator computation() {
        return computation;
    }

    public boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }

    public boolean isRelational() {
        return this == LESS || this == GREATER || this == LESS_EQUAL || this == GREATER_EQUAL;
    }

    public boolean isComparison() {
        return isEquality() || isRelational() || this == THREE_WAY;
    }

    /** The operator that a function of this name overloads, if any. */
    public static @Nullable Operator named(String functionName) {
        for (Operator operator : values()) {
            if (operator.functionName.equals(functionName)) return operator;
        }
        return null;
    }
}
