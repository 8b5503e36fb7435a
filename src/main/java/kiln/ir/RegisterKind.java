package kiln.ir;

import kiln.machine.Pointers;
import kiln.machine.Scalar;

/** What a register holds, and how many words it takes where values are passed as words. */
public enum RegisterKind {
    /** A {@code long}: any integer, sign- or zero-extended; a bool as 0 or 1; a function or member pointer. */
    INTEGER(1),
    /** As a word, its raw bits, zero-extended. */
    FLOAT(1),
    DOUBLE(1),
    /** See {@link Pointers}. */
    POINTER(Pointers.WORDS),
    /** The low word, then the high one. Only moves, constants, loads, stores, calls and intrinsics handle it. */
    WIDE(2);

    private final int words;

    RegisterKind(int words) {
        this.words = words;
    }

    public int words() {
        return words;
    }

    public static RegisterKind of(Scalar scalar) {
        return switch (scalar) {
            case I8, U8, I16, U16, I32, U32, I64, U64 -> INTEGER;
            case F32 -> FLOAT;
            case F64 -> DOUBLE;
            case POINTER -> POINTER;
            case WIDE -> WIDE;
        };
    }
}
