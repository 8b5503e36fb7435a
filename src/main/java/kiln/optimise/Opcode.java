package kiln.optimise;

/** What a {@link Node} does. Those without a comment mean what the {@code Operation} of the same name means. */
public enum Opcode {
    /** A number in {@code bits} (and the high word in {@code detail}), or a {@code Pointer}. It is in no block. */
    CONSTANT,
    /** The value that starts at word {@code offset} of the arguments, or of the interpreter's frame for a loop. */
    PARAMETER,
    /** One input for each predecessor of its block. */
    PHI,
    BINARY,
    NEGATE,
    COMPARE,
    CONVERT,
    REINTERPRET,
    /** The pointer {@code offset} bytes on, whose bounds lie {@code bits} bytes before that and {@code size} after. */
    SUBOBJECT,
    ADVANCE,
    DIFFERENCE,
    COMPARE_POINTERS,
    IS_NOT_NULL,
    DOWNCAST,
    REBOUND,
    CHECK_OBJECT,
    CHECK_ACCESS,
    /** What remains of a check once the block is known to be live. */
    CHECK_BOUNDS,
    /** What remains of a check for access after one for an object: the block may still be dormant. */
    CHECK_AWAKE,
    LOAD,
    STORE,
    /** {@code (pointer)}: the state that a copy of the cell has, READY or WRITABLE. It fails if the cell is absent. */
    STATE,
    /** {@code (pointer)}: the value of a cell, unchecked, or anything if it is uninitialised. */
    PEEK,
    /** {@code (pointer, value, state)}: a {@link #STORE} of a cell that may be uninitialised. */
    PUT,
    /** {@code (pointer, value)}: a store to a cell that is known to be initialised and writable. */
    OVERWRITE,
    /** {@code (state)}: the check of a {@link ReplacedCell}. */
    REQUIRE_CELL,
    /** {@code (state)}: the state after a {@link UnionStep}. */
    UNION_STEP,
    /** {@code (site of its end, or -1)}: the check that a replaced object, whose origin is the detail, is live. */
    REQUIRE_LIVE,
    /** {@code (integer)}: the same value, with the narrower range that a test before it allows. */
    NARROW,
    /** {@code (condition, value, otherwise)}, on integers. */
    SELECT,
    BEGIN,
    END,
    /** {@code (id, or 0)}: the end of an object that {@link Sinking} begins only on some paths. */
    END_IF_BEGUN,
    LIFETIME,
    ACTIVATE,
    COPY,
    ALLOCATE,
    CHECK_RELEASE,
    FREE,
    STEP,
    /** The detail is a {@link CallSite}, as it is for {@link #CALL_INDIRECT}. */
    CALL,
    CALL_INDIRECT,
    VIRTUAL_TARGET,
    INVOKE,
    /** Whether the running loop has just been superseded, so that it should go back to the interpreter. */
    IS_STALE,
    JUMP,
    BRANCH,
    SWITCH,
    RETURN,
    FAIL,
    /** Stores its inputs at the frame offsets in the detail, and resumes the interpreter at block {@code offset}. */
    EXIT
}
