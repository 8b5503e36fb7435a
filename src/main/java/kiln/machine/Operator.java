package kiln.machine;

/** A binary arithmetic operator. Floating types have only the first four. */
public enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    /** C++20's left shift, which checks only its count. */
    SHIFT_LEFT("<<"),
    /** The signed left shift before C++20, which also rejects negative values and lost bits. */
    SHIFT_LEFT_STRICT("<<"),
    SHIFT_RIGHT(">>"),
    AND("&"),
    OR("|"),
    XOR("^");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public String toString() {
        return symbol;
    }
}
