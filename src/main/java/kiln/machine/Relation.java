package kiln.machine;

/** A comparison. Only {@code NOT_EQUAL} holds when an operand is a NaN. */
public enum Relation {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,
    GREATER,
    GREATER_EQUAL;

    /** Whether the relation holds of two operands whose three-way comparison gives {@code order}. */
    public boolean holds(int order) {
        return switch (this) {
            case EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_EQUAL -> order >= 0;
        };
    }

    /** Whether the relation holds of two numbers of the given type, given their bits. */
    public boolean holds(Scalar type, long left, long right) {
        if (!type.isFloating()) {
            return holds(type == Scalar.U64 ? Long.compareUnsigned(left, right) : Long.compare(left, right));
        }
        double a = Floats.value(type, left);
        double b = Floats.value(type, right);
        if (a == b) return holds(0);
        return a < b ? holds(-1) : a > b ? holds(1) : this == NOT_EQUAL;
    }

    public boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }
}
