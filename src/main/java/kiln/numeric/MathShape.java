package kiln.numeric;

import java.util.List;

/** The C signature of a mathematical function, apart from the floating type that its suffix chooses. */
public enum MathShape {
    UNARY(Slot.FLOATING, Slot.FLOATING),
    BINARY(Slot.FLOATING, Slot.FLOATING, Slot.FLOATING),
    TERNARY(Slot.FLOATING, Slot.FLOATING, Slot.FLOATING, Slot.FLOATING),
    TO_INT(Slot.INT, Slot.FLOATING),
    TO_LONG(Slot.LONG, Slot.FLOATING),
    TO_LONG_LONG(Slot.LONG_LONG, Slot.FLOATING),
    WITH_INT(Slot.FLOATING, Slot.FLOATING, Slot.INT),
    WITH_LONG(Slot.FLOATING, Slot.FLOATING, Slot.LONG),
    WITH_LONG_DOUBLE(Slot.FLOATING, Slot.FLOATING, Slot.LONG_DOUBLE),
    INT_FIRST(Slot.FLOATING, Slot.INT, Slot.FLOATING),
    STORES_INT(Slot.FLOATING, Slot.FLOATING, Slot.INT_POINTER),
    STORES_FLOATING(Slot.FLOATING, Slot.FLOATING, Slot.FLOATING_POINTER),
    BINARY_STORES_INT(Slot.FLOATING, Slot.FLOATING, Slot.FLOATING, Slot.INT_POINTER),
    STORES_BOTH(Slot.VOID, Slot.FLOATING, Slot.FLOATING_POINTER, Slot.FLOATING_POINTER);

    /** The type of a parameter or result. */
    public enum Slot {
        VOID,
        FLOATING,
        LONG_DOUBLE,
        INT,
        LONG,
        LONG_LONG,
        INT_POINTER,
        FLOATING_POINTER
    }

    private final Slot result;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Slot> parameters;

    MathShape(Slot result, Slot... parameters) {
        this.result = result;
        this.parameters = List.of(parameters);
    }

    public Slot result() {
        return result;
    }

    public List<Slot> parameters() {
        return parameters;
    }
}
