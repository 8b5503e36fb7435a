package kiln.interpret;

import kiln.ir.Instruction;
import kiln.machine.Scalar;
import kiln.machine.program.CellAccess;
import org.jspecify.annotations.Nullable;

/** One decoded instruction, with its registers turned into frame offsets. {@link Decoder} fills in what it uses. */
@SuppressWarnings("NullAway.Init") // Which fields are set depends on the opcode.
final class Node {
    /** What the interpreter dispatches on: an operation, or a frequent special case of one. */
    enum Opcode {
        NUMBER,
        MOVE_1,
        MOVE_2,
        MOVE_3,
        ADD_I32,
        ADD_U64,
        INTEGER_BINARY,
        FLOAT_BINARY,
        FLIP_BITS,
        COMPARE,
        WRAP,
        CONVERT,
        SUBOBJECT,
        REBOUND,
        ADVANCE,
        ADVANCE_UNSIGNED,
        DIFFERENCE,
        POINTERS_EQUAL,
        POINTERS_ORDERED,
        IS_NOT_NULL,
        CHECK_OBJECT,
        CHECK_ACCESS,
        CHECK_BOUNDS,
        LOAD_NUMBER,
        LOAD_POINTER,
        LOAD_WIDE,
        STORE,
        BEGIN,
        END,
        OBJECT,
        STEP,
        CALL,
        CALL_INDIRECT,
        INVOKE,
        JUMP,
        BRANCH,
        SWITCH,
        RETURN,
        FAIL
    }

    Opcode opcode;
    Instruction instruction;
    int site;
    int result;
    int first;
    int second;

    /** Immediate operands. */
    int offset;

    int size;
    long bits;
    Scalar type;
    Object detail;

    @Nullable
    CellAccess access;

    /** The frame offset of each word that a call passes. */
    int[] arguments;

    @Nullable
    Routine callee;

    /** Whether a direct call is in the user's own code. */
    boolean isUserCall;
}
