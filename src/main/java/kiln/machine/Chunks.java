package kiln.machine;

import java.util.Arrays;

/**
 * A summary of the shadow, so that a large array of numbers costs one entry for each chunk of memory, rather than one for each
 * cell, to test or to mark again as it was. Only a chunk that lies wholly within a large array has an entry.
 *
 * <p>An entry says that the cells at all multiples of some size are initialised, outside any union, and all writable or all const.
 * Whatever takes one of those properties from a cell must {@link #forget} its chunk.
 */
public final class Chunks {
    public static final int BITS = 12;
    public static final int SIZE = 1 << BITS;

    /** An array of this many bytes has a whole chunk, wherever it lies. */
    static final int LARGE = 2 * SIZE;

    // The parts of an entry, which is 0 if nothing is known.
    private static final int SCALAR_SIZE = 0xF;
    private static final int CONST = 0x10;

    /** The chunk's scalars count as uninitialised, but its cells are still those of an earlier object. */
    private static final int STALE = 0x20;

    private final Memory memory;

    /** Compiled code writes to it directly. */
    public byte[] entries;

    Chunks(Memory memory, int bytes) {
        this.memory = memory;
        entries = new byte[bytes >> BITS];
    }

    void grow(int bytes) {
        entries = Arrays.copyOf(entries, bytes >> BITS);
    }

    private static int entry(int scalarSize, char cell) {
        if (scalarSize > Long.BYTES) return 0;
        return cell == Cells.READY ? scalarSize : cell == Cells.INITIALISED ? scalarSize | CONST : 0;
    }

    private static int firstWhole(int address) {
        return (address + SIZE - 1) >> BITS;
    }

    void forget(int address) {
        entries[address >>> BITS] = 0;
    }

    void forget(int address, int size) {
        if (size == 0) return;
        for (int chunk = address >> BITS; chunk <= (address + size - 1) >> BITS; chunk++) entries[chunk] = 0;
    }

    /** Sets the cells of numbers with nothing between them, unless they are known to be so already. */
    void fill(int address, int count, int scalarSize, char cell) {
        int end = address + count * scalarSize;
        int entry = entry(scalarSize, cell);
        int done = address;
        for (int chunk = address >> BITS, start = chunk << BITS; start < end; chunk++, start += SIZE) {
            boolean isKnown = entry != 0 && (entries[chunk] & ~STALE) == entry;
            entries[chunk] = (byte) (isKnown || (start >= address && start + SIZE <= end) ? entry : 0);
            if (!isKnown) continue;
            write(done, start, scalarSize, cell);
            done = start + SIZE;
        }
        write(done, end, scalarSize, cell);
    }

    private void write(int from, int to, int scalarSize, char cell) {
        if (from < to) CellRuns.fill(memory.shadow, from, (to - from) / scalarSize, scalarSize, scalarSize, cell);
    }

    /** Begins a large array of uninitialised numbers, but leaves its whole chunks to be overwritten, or to {@link #finishStamp}. */
    void postponeStamp(int address, Run run) {
        int end = address + run.count() * run.stride();
        for (int chunk = firstWhole(address); chunk < end >> BITS; chunk++) entries[chunk] |= STALE;
        int head = (firstWhole(address) << BITS) - address;
        int tail = end & (SIZE - 1);
        fill(address, head / run.stride(), run.stride(), (char) Cells.WRITABLE);
        fill(end - tail, tail / run.stride(), run.stride(), (char) Cells.WRITABLE);
    }

    void finishStamp(int address, Run run) {
        int end = (address + run.count() * run.stride()) >> BITS;
        for (int chunk = firstWhole(address); chunk < end; chunk++) {
            int first = chunk;
            while (chunk < end && (entries[chunk] & STALE) != 0) chunk++;
            fill(first << BITS, ((chunk - first) << BITS) / run.stride(), run.stride(), (char) Cells.WRITABLE);
        }
    }

    /** The start of an address's chunk if that is known to be initialised, and otherwise of the next. */
    public int firstInitialised(int address, int scalarSize, boolean mustBeWritable) {
        return ((address >> BITS) + (shows(address >> BITS, scalarSize, mustBeWritable) ? 0 : 1)) << BITS;
    }

    /** The end of the chunks that are known to be initialised, from one's start to at most that of the {@code last} address. */
    public int endOfInitialised(int start, int last, int scalarSize, boolean mustBeWritable) {
        int chunk = start >> BITS;
        while (chunk <= last >> BITS && shows(chunk, scalarSize, mustBeWritable)) chunk++;
        return chunk << BITS;
    }

    private boolean shows(int chunk, int scalarSize, boolean mustBeWritable) {
        return (entries[chunk] & (mustBeWritable ? SCALAR_SIZE | CONST : SCALAR_SIZE)) == scalarSize;
    }

    /** Finds out about the whole chunks between two addresses within one array. */
    public void survey(int from, int to, int scalarSize) {
        if (to - from < LARGE) return;
        for (int chunk = firstWhole(from); chunk < to >> BITS; chunk++) {
            int entry = entries[chunk] == 0 ? entry(scalarSize, memory.shadow[chunk << BITS]) : 0;
            if (entry != 0 && CellRuns.areAlike(memory.shadow, chunk << BITS, SIZE / scalarSize, scalarSize))
                entries[chunk] = (byte) entry;
        }
    }

    /** As {@link CellRuns#allAre}, for numbers with nothing between them. */
    public boolean allAre(int address, int count, int scalarSize, char cell, int ignored) {
        int end = address + count * scalarSize;
        int done = address;
        if (cell == Cells.READY) {
            survey(address, end, scalarSize);
            for (int chunk = firstWhole(address); chunk < end >> BITS; chunk++) {
                if (!shows(chunk, scalarSize, ignored != Cells.WRITABLE)) continue;
                if (!areInShadow(done, chunk << BITS, scalarSize, cell, ignored)) return false;
                done = (chunk + 1) << BITS;
            }
        }
        return areInShadow(done, end, scalarSize, cell, ignored);
    }

    private boolean areInShadow(int from, int to, int scalarSize, char cell, int ignored) {
        return from == to || CellRuns.allAre(memory.shadow, from, (to - from) / scalarSize, scalarSize, cell, ignored);
    }
}
