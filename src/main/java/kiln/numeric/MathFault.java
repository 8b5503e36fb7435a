package kiln.numeric;

/** Why a call of a mathematical function is not a constant expression. */
public enum MathFault {
    NONE("has a value"),
    DOMAIN("has an argument outside its domain"),
    POLE("has a pole at this argument"),
    OVERFLOW("overflows"),
    /** The result is too small to keep the format's full precision. */
    UNDERFLOW("underflows"),
    /** No error in C, but GCC folds only a few functions on an infinity or a NaN. */
    NOT_FINITE("has an argument that is not finite");

    private final String description;

    MathFault(String description) {
        this.description = description;
    }

    /** Completes a sentence whose subject is the call, like "log(0)". */
    public String description() {
        return description;
    }
}
