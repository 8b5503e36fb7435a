package kiln.machine.program;

import java.util.Arrays;
import java.util.List;
import kiln.machine.Memory;
import kiln.machine.Pointer;

/** C17 7.13.2.1p3: a local variable, or part of one, as {@code setjmp} saw it. Whatever differs after a jump has no value. */
final class WatchedBytes {
    private static final int ALL_BITS = 0xFF;

    private final Pointer range;
    /** The address of the word that the copies start with. */
    private final int start;

    private final long[] data;
    private final char[] shadow;

    WatchedBytes(Memory memory, Pointer range) {
        this.range = range;
        start = range.low() & -Long.BYTES;
        data = Arrays.copyOfRange(memory.data, start >>> 3, (range.high() + 7) >>> 3);
        shadow = Arrays.copyOfRange(memory.shadow, start, range.high());
    }

    /** Makes what has changed uninitialised, and lists it. A byte loses only the bits that differ, as it may hold several bit-fields. */
    void unsetChanges(Memory memory, List<Pointer> lost) {
        var now = new WatchedBytes(memory, range);
        if (Arrays.equals(data, now.data) && Arrays.equals(shadow, now.shadow)) return;
        for (int at = range.low() - start; at < shadow.length; at++) {
            int known = now.knownBits(at);
            int changed = known & (~knownBits(at) | (valueAt(at) ^ now.valueAt(at)));
            if (changed == 0) continue;
            int head = now.head(at);
            CellType type = CellType.of(now.shadow[head]);
            boolean isPartlyKept = changed != known && (type == CellType.BYTE || type == CellType.PARTIAL);
            memory.setCell(
                    start + head,
                    isPartlyKept
                            ? CellType.partial(known & ~changed)
                            : (type == CellType.PARTIAL ? CellType.BYTE : type).fresh());
            at = head + type.size - 1;
            int from = !lost.isEmpty() && lost.getLast().high() == start + head
                    ? lost.removeLast().low()
                    : start + head;
            lost.add(new Pointer(range.id(), from, from, start + at + 1));
        }
    }

    private int head(int offset) {
        int at = offset;
        while (CellType.continues(shadow[at])) at--;
        return at;
    }

    private int knownBits(int offset) {
        return CellType.knownBits(shadow[head(offset)]);
    }

    /** Reading a pointer as bytes changes how it is kept, but not its value. */
    private int valueAt(int offset) {
        long word = data[offset >>> 3];
        if (word > 0 && TypedCells.isPointer(shadow[offset & -Long.BYTES]))
            word = Addresses.toInteger(range.id(), (int) word);
        return (int) (word >>> (offset << 3)) & ALL_BITS;
    }
}
