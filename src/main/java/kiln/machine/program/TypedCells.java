package kiln.machine.program;

import java.util.Arrays;
import kiln.machine.Cells;
import kiln.machine.Memory;

/** Cuts and joins the {@linkplain CellType cells} of a program's memory, keeping its value and state. Nothing here fails. */
public final class TypedCells {
    static final char BYTE = CellType.BYTE.ready;
    static final char FRESH_BYTE = CellType.BYTE.fresh();

    private static final int FEW_BYTES = 64;
    private static final int ANTICIPATED = 1024;

    private final Memory memory;

    /** Whether a member of a writable object has ever been made const. */
    boolean hasConstMembers;

    private boolean hasGuardedCells;

    TypedCells(Memory memory) {
        this.memory = memory;
    }

    /** The address of the scalar that a byte of a live block belongs to. */
    int head(int address) {
        char[] shadow = memory.shadow;
        int at = address;
        while (CellType.continues(shadow[at])) at--;
        return at;
    }

    /** Turns a scalar into bytes. Those of a pointer are its value as an integer. */
    void dissolve(int head) {
        char cell = memory.cell(head);
        CellType type = CellType.of(cell);
        if (type.size == 1 && type != CellType.BOOL) return;
        if (isPointer(cell)) memory.write64(head, Addresses.toInteger(memory.readId(head), (int) memory.read64(head)));
        fill(head, type.size, (BYTE & (cell | ~Cells.READY)) | (cell & CellType.ENDED));
    }

    /** Whether a cell holds an initialised pointer, and so has provenance. */
    static boolean isPointer(int cell) {
        return ((cell & ~CellType.GUARDED) | Cells.WRITABLE | CellType.LOOSE)
                == (CellType.POINTER.ready | CellType.LOOSE);
    }

    /** Makes sure that no scalar lies partly within a range, which is not empty. */
    void isolate(int address, int size) {
        if (CellType.continues(memory.cell(address))) dissolve(head(address));
        // The cell after a block is stale, so it can only make this look further.
        if (!CellType.continues(memory.cell(address + size))) return;
        int last = head(address + size - 1);
        if (last + CellType.of(memory.cell(last)).size > address + size) dissolve(last);
    }

    /** Makes the data of a range be its object representation. */
    void exposePointers(int address, int size) {
        for (int at = address & -Long.BYTES; at < address + size; at += Long.BYTES) {
            if (isPointer(memory.cell(at))) dissolve(at);
        }
    }

    /** Makes a range one scalar with the given cell. */
    void join(int address, int size, int cell) {
        isolate(address, size);
        fill(address + 1, size - 1, CellType.CONTINUATION);
        memory.setCell(address, cell);
    }

    void fill(int address, int size, int cell) {
        char[] shadow = memory.shadow;
        int first = Math.min(size, FEW_BYTES);
        for (int at = address; at < address + first; at++) shadow[at] = (char) cell;
        if (first < size) repeat(address, first, size);
    }

    /** Repeats the cells of the first {@code period} bytes of a range throughout it. */
    void repeat(int address, int period, int size) {
        for (int done = period; done < size && done > 0; done += Math.min(done, size - done)) {
            System.arraycopy(memory.shadow, address, memory.shadow, address + done, Math.min(done, size - done));
        }
    }

    /** The first byte of a range, which is not empty, that is uninitialised; or -1. */
    public int firstUninitialised(int address, int size) {
        char[] shadow = memory.shadow;
        for (int at = head(address); at < address + size; at++) {
            char cell = shadow[at];
            if ((cell & Cells.INITIALISED) == 0 && !CellType.continues(cell)) return Math.max(at, address);
        }
        return -1;
    }

    /** A byte of a range that is const, or -1. Only the ends are tried, since what is const is nearly always a complete object. */
    int firstConst(int address, int size) {
        if (size == 0) return -1;
        if ((memory.cell(address) & Cells.WRITABLE) == 0) return address;
        return (memory.cell(address + size - 1) & Cells.WRITABLE) == 0 ? address + size - 1 : -1;
    }

    void setBits(int address, int size, int bits) {
        char[] shadow = memory.shadow;
        for (int at = address; at < address + size; at++) shadow[at] = (char) (shadow[at] | bits);
    }

    void protect(int address, int size) {
        char[] shadow = memory.shadow;
        for (int at = address; at < address + size; at++) shadow[at] = (char) (shadow[at] & ~Cells.WRITABLE);
    }

    /** [basic.life] Ends the lifetime of every scalar in a range, which is not empty. */
    public void end(int address, int size) {
        isolate(address, size);
        char[] shadow = memory.shadow;
        int end = address + size;
        // The cells of an array of scalars repeat, and copying them is much quicker than looking at each.
        if (size > FEW_BYTES && Arrays.equals(shadow, address, end - FEW_BYTES, shadow, address + FEW_BYTES, end)) {
            end(address, FEW_BYTES);
            repeat(address, FEW_BYTES, size);
            return;
        }
        for (int at = address; at < end; at++) {
            int cell = shadow[at];
            if (CellType.continues(cell)) cell = CellType.CONTINUATION;
            else
                cell = ((CellType.PARTIAL.isIn(cell) ? BYTE : cell & 0xFF) & ~Cells.INITIALISED)
                        | Cells.WRITABLE
                        | CellType.ENDED;
            shadow[at] = (char) cell;
        }
    }

    /** Guards the scalars of a volatile object, and tells whether they were not guarded yet. */
    public boolean guard(int address, int size) {
        if (size == 0 || CellType.isGuarded(memory.cell(address))) return false;
        hasGuardedCells = true;
        for (int at = address; at < address + size; at++) {
            char cell = memory.cell(at);
            if (!CellType.continues(cell) && !CellType.PARTIAL.isIn(cell)) memory.setCell(at, cell | CellType.GUARDED);
        }
        return true;
    }

    private void unguard(int address, int size) {
        for (int at = address; at < address + size; at++) {
            if (CellType.isGuarded(memory.cell(at))) memory.setCell(at, memory.cell(at) & ~CellType.GUARDED);
        }
    }

    /** Up to 8 bytes of data at any address; the caller keeps as many as it asked for. */
    long readData(int address, int size) {
        long[] data = memory.data;
        int shift = (address & 7) << 3;
        long low = data[address >>> 3] >>> shift;
        return (address & 7) + size <= Long.BYTES ? low : low | data[(address >>> 3) + 1] << -shift;
    }

    /** Writes 1 to 8 bytes of data at any address. */
    void writeData(int address, int size, long value) {
        int first = Math.min(size, Long.BYTES - (address & 7));
        memory.write(address, -1L >>> -(first << 3), value);
        if (first < size) memory.write(address + first, -1L >>> -((size - first) << 3), value >>> (first << 3));
    }

    /** Moves a range, which is not empty, with its states and provenance, and sets some state bits in the copy. */
    void move(int target, int source, int size, int addedBits) {
        if (addedBits != 0 && size <= Long.BYTES && moveNumber(target, source, size)) return;
        boolean changesState = addedBits != 0 || hasConstMembers || firstConst(source, size) >= 0;
        isolate(source, size);
        isolate(target, size);

        boolean isAligned = ((target ^ source) & 7) == 0;
        if (isAligned) moveProvenance(target, source, size);
        else exposePointers(source, size);
        System.arraycopy(memory.shadow, source, memory.shadow, target, size);
        if (changesState) setBits(target, size, Cells.WRITABLE | addedBits);
        if (hasGuardedCells) unguard(target, size);
        moveData(target, source, size);
        if (!isAligned) dissolveMisaligned(target, size);
    }

    /** The usual {@code memcpy} to or from a number, which need not touch the source's cells, nor the target's type. */
    private boolean moveNumber(int target, int source, int size) {
        if (firstUninitialised(source, size) >= 0
                || isPointer(memory.cell(source & -Long.BYTES))
                || isPointer(memory.cell((source + size - 1) & -Long.BYTES))) return false;
        // A byte of bit-fields must take its mask along.
        for (int at = source; at < source + size; at++) {
            if (CellType.PARTIAL.isIn(memory.cell(at))) return false;
        }
        long value = readData(source, size);
        char cell = memory.cell(target);
        CellType type = CellType.continues(cell) ? CellType.BYTE : CellType.of(cell);
        if (size > 1 && type.size == size && type != CellType.POINTER) {
            memory.setCell(target, type.ready | CellType.LOOSE);
        } else {
            isolate(target, size);
            fill(target, size, BYTE);
        }
        writeData(target, size, value);
        return true;
    }

    /** Gives the bytes from an address on, while they have one state, a type that means nothing yet, so that a loop over them stays quick. */
    void anticipate(int address, int end, CellType type, char bytes, int cell) {
        char[] shadow = memory.shadow;
        for (int at = address; at + type.size <= Math.min(end, address + ANTICIPATED); at += type.size) {
            for (int i = 0; i < type.size; i++) {
                if (shadow[at + i] != bytes) return;
            }
            for (int i = 1; i < type.size; i++) shadow[at + i] = CellType.CONTINUATION;
            shadow[at] = (char) cell;
        }
    }

    private void moveProvenance(int target, int source, int size) {
        int first = (source + 7) & -Long.BYTES;
        int words = (source + size - first) >> 3;
        if (size > FEW_BYTES && !mayHoldPointers(source, size)) return;
        for (int i = 0; i < words; i++) {
            int from = first + ((target <= source ? i : words - 1 - i) << 3);
            if (isPointer(memory.cell(from))) memory.copyProvenance(from + target - source, from);
        }
    }

    /** False if no pointer has ever been stored near a range. */
    private boolean mayHoldPointers(int address, int size) {
        for (int page = address >>> Memory.PAGE_BITS; page <= (address + size - 1) >>> Memory.PAGE_BITS; page++) {
            if (memory.provenance[page] != null) return true;
        }
        return false;
    }

    private void moveData(int target, int source, int size) {

        if (((target | source) & 7) == 0) {
            int tail = size & 7;
            long last = readData(source + size - tail, tail);
            System.arraycopy(memory.data, source >>> 3, memory.data, target >>> 3, size >>> 3);
            if (tail > 0) writeData(target + size - tail, tail, last);
            return;
        }
        int pieces = (size + 7) >> 3;
        for (int i = 0; i < pieces; i++) {
            int offset = (target <= source ? i : pieces - 1 - i) << 3;
            int length = Math.min(size - offset, Long.BYTES);
            writeData(target + offset, length, readData(source + offset, length));
        }
    }

    private void dissolveMisaligned(int address, int size) {
        for (int at = address; at < address + size; ) {
            if ((memory.cell(at) | Cells.INITIALISED) == BYTE) {
                at++;
                continue;
            }
            CellType type = CellType.of(memory.cell(at));
            if ((at & (type.alignment() - 1)) != 0) dissolve(at);
            at += type.size;
        }
    }
}
