package kiln.machine;

/** The type of one memory cell or arithmetic operation. A {@code long} holds an integer sign- or zero-extended. */
public enum Scalar {
    I8(1),
    U8(1),
    I16(2),
    U16(2),
    I32(4),
    U32(4),
    I64(8),
    U64(8),
    F32(4),
    F64(8),
    /** An object pointer or a reference. Function and member pointers are integers. */
    POINTER(8),
    /** 128 bits that only intrinsics interpret: {@code __int128}, {@code long double}, {@code __float128}. */
    WIDE(16);

    private final int size;

    Scalar(int size) {
        this.size = size;
    }

    /** The size in bytes, which is also the alignment. */
    public int size() {
        return size;
    }

    public boolean isSigned() {
        return this == I8 || this == I16 || this == I32 || this == I64;
    }

    public boolean isFloating() {
        return this == F32 || this == F64;
    }

    /** Reduces an integer modulo 2^width into this type's range; other types keep their own bits. */
    public long wrap(long value) {
        return switch (this) {
            case I8 -> (byte) value;
            case U8 -> value & 0xFFL;
            case I16 -> (short) value;
            case U16 -> value & 0xFFFFL;
            case I32 -> (int) value;
            case U32, F32 -> value & 0xFFFF_FFFFL;
            case I64, U64, F64, POINTER, WIDE -> value;
        };
    }
}
