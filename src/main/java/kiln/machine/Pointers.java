package kiln.machine;

/**
 * The encoding of pointers, and the operations on them that need no memory.
 *
 * <p>A pointer is {@code (long id, int address, int low, int high)}, with {@code low <= address <= high}: the bounds
 * are those of the array it points into, or of its single object. Null is all zeroes. As words, it is {@code id},
 * {@code address} and {@link #bounds}.
 *
 * <p>An id holds a block's generation (22 bits) and slot (26 bits) above a 16-bit tag. The tag is what the shadow holds
 * for an initialised, writable cell that this pointer may touch: a {@linkplain Shape view} above two state bits.
 */
public final class Pointers {
    /** The number of words that a pointer takes in a frame or in {@link Machine#words}. */
    public static final int WORDS = 3;

    public static final int SLOT_SHIFT = 16;
    public static final int GENERATION_SHIFT = 42;
    public static final int SLOT_LIMIT = 1 << 26;
    public static final int GENERATION_LIMIT = 1 << 22;

    private Pointers() {}

    public static long id(int slot, int generation) {
        return ((long) generation << GENERATION_SHIFT) | ((long) slot << SLOT_SHIFT) | Cells.READY;
    }

    public static int slot(long id) {
        return (int) (id >>> SLOT_SHIFT) & (SLOT_LIMIT - 1);
    }

    public static int generation(long id) {
        return (int) (id >>> GENERATION_SHIFT);
    }

    public static int view(long id) {
        return Cells.view((char) id);
    }

    /** What to add to an id to move it by {@code view} views. */
    public static int viewStep(int view) {
        return view << 2;
    }

    public static long bounds(int low, int high) {
        return ((long) high << 32) | Integer.toUnsignedLong(low);
    }

    public static int low(long bounds) {
        return (int) bounds;
    }

    public static int high(long bounds) {
        return (int) (bounds >>> 32);
    }

    public static boolean sameBlock(long first, long second) {
        return (first ^ second) >>> 16 == 0;
    }

    /** [expr.add] The address {@code count} elements on, where a negative {@code stride} moves backwards. */
    public static int advance(int address, int low, int high, long count, int stride, int site) {
        long moved = address + count * stride;
        if ((int) count != count || moved < low || moved > high) {
            throw outside(address, low, high, count, stride, site);
        }
        return (int) moved;
    }

    /** As {@link #advance}, for a U64 count. */
    public static int advanceUnsigned(int address, int low, int high, long count, int stride, int site) {
        if (count < 0) throw hugeIndex(low, high, count, stride, site);
        return advance(address, low, high, count, stride, site);
    }

    /** [expr.add] Both pointers must point into the same array. */
    public static long difference(
            long id, int address, int low, long otherId, int otherAddress, int otherLow, int stride, int site) {
        if (id != otherId || low != otherLow) throw Problem.UNRELATED_DIFFERENCE.at(site);
        int elements = (address - otherAddress) / stride;
        return elements;
    }

    /** [expr.rel] Addresses may be ordered only within one complete object. */
    public static void checkOrdered(long id, long otherId, int site) {
        if (!sameBlock(id, otherId)) throw Problem.UNRELATED_ORDER.at(site);
    }

    private static Fault outside(int address, int low, int high, long count, int stride, int site) {
        long step = stride < 0 ? -count : count;
        if (high == 0) return Problem.NULL_ARITHMETIC.at(site, step);
        int size = Math.abs(stride);
        return Problem.INDEX.at(site, (address - low) / size + step, (high - low) / size);
    }

    private static Fault hugeIndex(int low, int high, long count, int stride, int site) {
        return Problem.INDEX.at(site, Long.toUnsignedString(count), (high - low) / Math.abs(stride));
    }
}
