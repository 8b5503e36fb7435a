package kiln.vector;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import kiln.machine.Scalar;

/** The values that one expression has in a batch of consecutive iterations, in a Java array of its type's width. */
public final class Lanes {
    static final int CAPACITY = 1 << 10;

    public final Scalar type;
    final MemorySegment bytes;
    private final Object array;

    Lanes(Scalar type, int capacity) {
        this.type = type;
        bytes = switch (type) {
            case I8, U8 -> MemorySegment.ofArray(new byte[capacity]);
            case I16, U16 -> MemorySegment.ofArray(new short[capacity]);
            case I32, U32 -> MemorySegment.ofArray(new int[capacity]);
            case I64, U64 -> MemorySegment.ofArray(new long[capacity]);
            case F32 -> MemorySegment.ofArray(new float[capacity]);
            case F64 -> MemorySegment.ofArray(new double[capacity]);
            case POINTER, WIDE -> throw new IllegalArgumentException(type.name());
        };
        array = bytes.heapBase().orElseThrow();
    }

    /** The same array, taken with the other signedness. */
    Lanes(Scalar type, Lanes other) {
        this.type = type;
        bytes = other.bytes;
        array = other.array;
    }

    /** Copies the first lanes from consecutive elements. A copy with a constant layout needs fewer checks. */
    void load(MemorySegment from, long address, int count) {
        if (array instanceof float[] floats)
            MemorySegment.copy(from, ValueLayout.JAVA_FLOAT_UNALIGNED, address, floats, 0, count);
        else if (array instanceof double[] doubles)
            MemorySegment.copy(from, ValueLayout.JAVA_DOUBLE_UNALIGNED, address, doubles, 0, count);
        else if (array instanceof int[] ints)
            MemorySegment.copy(from, ValueLayout.JAVA_INT_UNALIGNED, address, ints, 0, count);
        else MemorySegment.copy(from, layout(), address, array, 0, count);
    }

    /**
     * Between two segments the JDK copies a short range with a loop of long accesses, from which C2 can drop stores.
     * The forms that take an array have no such loop.
     */
    void store(MemorySegment to, long address, int count) {
        if (array instanceof float[] floats)
            MemorySegment.copy(floats, 0, to, ValueLayout.JAVA_FLOAT_UNALIGNED, address, count);
        else if (array instanceof double[] doubles)
            MemorySegment.copy(doubles, 0, to, ValueLayout.JAVA_DOUBLE_UNALIGNED, address, count);
        else if (array instanceof int[] ints)
            MemorySegment.copy(ints, 0, to, ValueLayout.JAVA_INT_UNALIGNED, address, count);
        else MemorySegment.copy(array, 0, to, layout(), address, count);
    }

    private ValueLayout layout() {
        if (array instanceof long[]) return ValueLayout.JAVA_LONG_UNALIGNED;
        return array instanceof short[] ? ValueLayout.JAVA_SHORT_UNALIGNED : ValueLayout.JAVA_BYTE;
    }

    boolean isWide() {
        return type.size() == Long.BYTES;
    }

    byte[] octets() {
        return (byte[]) array;
    }

    short[] shorts() {
        return (short[]) array;
    }

    int[] ints() {
        return (int[]) array;
    }

    long[] longs() {
        return (long[]) array;
    }

    float[] floats() {
        return (float[]) array;
    }

    double[] doubles() {
        return (double[]) array;
    }
}
