package kiln.diagnostic;

import java.util.Locale;

/** The class of fault that a diagnostic reports; users and tests see it in brackets after the message. */
public enum Kind {
    SIGNED_OVERFLOW,
    DIVISION_BY_ZERO,
    BAD_SHIFT,
    FLOAT_RANGE,
    OUT_OF_BOUNDS,
    NULL_DEREFERENCE,
    UNINITIALIZED_READ,
    DANGLING,
    INACTIVE_UNION_MEMBER,
    CONST_MODIFICATION,
    UNRELATED_POINTERS,
    BAD_CAST,
    BAD_DELETE,
    LEAK,
    MISSING_RETURN,
    UNREACHABLE,
    UNCAUGHT_EXCEPTION,
    ASSERTION,
    STATIC_ASSERT,
    LIMIT,
    NOT_CONSTANT,
    ILL_FORMED,
    STRICT_ALIASING,
    RESTRICT,
    MISALIGNED,
    UNSEQUENCED,
    OVERLAPPING_COPY,
    BAD_CALL;

    /** The name that users see, such as {@code signed-overflow}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
