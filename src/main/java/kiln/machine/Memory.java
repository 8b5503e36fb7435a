package kiln.machine;

import java.util.Arrays;

/**
 * The arena: data, a shadow of {@linkplain Cells cell states}, and the provenance of stored pointers. Nothing here
 * checks or fails, apart from running out of memory; {@link Machine} puts the predicates and slow paths together.
 * Every scalar is naturally aligned. The arrays are replaced when the arena grows.
 */
public final class Memory {
    static final int FIRST_ADDRESS = 16;

    public static final int PAGE_BITS = 14;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final int LARGEST = Integer.MAX_VALUE - 2 * PAGE_SIZE;

    private static final long[] ZEROS = new long[1 << 9];
    private static final char[] RAW_CELLS = new char[1 << 11];

    private final long limit;
    private int top = FIRST_ADDRESS;
    // Compiled code reaches the three arrays directly.
    public long[] data = new long[PAGE_SIZE / 8];
    public char[] shadow = new char[PAGE_SIZE];

    /** Pages, made on first use, of the id and bounds that go with each word of data. */
    public long[][] provenance = new long[1][];

    public final Chunks chunks = new Chunks(this, PAGE_SIZE);

    Memory(long limit) {
        this.limit = Math.min(limit, LARGEST);
    }

    /** The bytes of address space handed out so far. */
    public int used() {
        return top;
    }

    public long limit() {
        return limit;
    }

    /** Makes the next range start at a multiple of a power of two. */
    void align(int alignment, int site) {
        reserve(-top & (alignment - 1), site);
    }

    int reserve(long size, int site) {
        long end = (top + size + 15) & -16;
        if (end > limit) throw exhausted(site);
        if (end > shadow.length) grow(end, site);
        int address = top;
        top = (int) end;
        return address;
    }

    /** A little is added even to a huge request, or the next small one would copy it all. */
    private void grow(long needed, int site) {
        int pages = (int) (Math.min(Math.max(needed + needed / 16, shadow.length * 3L / 2), limit) >> PAGE_BITS) + 1;
        try {
            data = Arrays.copyOf(data, pages * (PAGE_SIZE / 8));
            provenance = Arrays.copyOf(provenance, pages);
            chunks.grow(pages * PAGE_SIZE);
            shadow = Arrays.copyOf(shadow, pages * PAGE_SIZE);
        } catch (OutOfMemoryError _) {
            throw Problem.MEMORY_LIMIT.at(site, top);
        }
    }

    Fault exhausted(int site) {
        return Problem.MEMORY_LIMIT.at(site, limit);
    }

    public char cell(int address) {
        return shadow[address];
    }

    public void setCell(int address, int cell) {
        shadow[address] = (char) cell;
        chunks.forget(address);
    }

    /** Sets the cell of each leaf of a run that starts at an address. */
    void setCells(int address, Run run, char cell) {
        if (run.count() == 1) {
            setCell(address, cell);
            return;
        }
        if (run.isLarge()) {
            chunks.fill(address, run.count(), run.stride(), cell);
            return;
        }
        chunks.forget(address, (run.count() - 1) * run.stride() + 1);
        CellRuns.fill(
                shadow,
                address,
                run.count(),
                run.stride(),
                run.leaf() instanceof Shape.Cell ? run.leaf().size() : 0,
                cell);
    }

    /** Whether every cell of a run of dense numbers is the id's tag, but for the state bit to ignore. */
    boolean allHave(long id, int address, Run run, int ignored) {
        return chunks.allAre(address, run.count(), run.stride(), (char) id, ignored);
    }

    public void zeroData(int address, int size) {
        int at = address;
        int end = address + size;
        for (; at < end && (at & 7) != 0; at++) write(at, 0xFF, 0);
        for (int word = at >>> 3; word < end >>> 3; word += ZEROS.length)
            System.arraycopy(ZEROS, 0, data, word, Math.min(ZEROS.length, (end >>> 3) - word));
        for (at = Math.max(at, end & -8); at < end; at++) write(at, 0xFF, 0);
    }

    /** Copies numbers between ranges that are apart, or the same. */
    public void copyData(int target, int source, int size) {
        int done = 0;
        for (; done < size && ((target + done) & 7) != 0; done++) write(target + done, 0xFF, read(source + done));
        int from = source + done;
        int to = (target + done) >>> 3;
        int words = (size - done) >>> 3;
        if ((from & 7) == 0) System.arraycopy(data, from >>> 3, data, to, words);
        else for (int i = 0; i < words; i++) data[to + i] = readAcross(from + i * Long.BYTES, Long.BYTES);
        done += words * Long.BYTES;
        if (done < size) write(target + done, -1L >>> -((size - done) << 3), readAcross(source + done, size - done));
    }

    /** Up to eight bytes, which may lie in two words. */
    private long readAcross(int address, int size) {
        return (data[address >>> 3] >>> (address << 3)) | (data[(address + size - 1) >>> 3] << 1 << ~(address << 3));
    }

    /** Marks a range as holding no object. */
    public void clear(int address, int size) {
        chunks.forget(address, size);
        // Unlike Arrays.fill, copying is fast before HotSpot has compiled anything.
        for (int done = 0; done < size; done += RAW_CELLS.length) {
            System.arraycopy(RAW_CELLS, 0, shadow, address + done, Math.min(RAW_CELLS.length, size - done));
        }
    }

    public boolean isReadable(long id, int address) {
        return (shadow[address] | Cells.WRITABLE) == (char) id;
    }

    public boolean isWritable(long id, int address) {
        return (shadow[address] | Cells.INITIALISED) == (char) id;
    }

    public void markUninitialised(long id, int address) {
        shadow[address] = Cells.uninitialised(id);
        chunks.forget(address);
    }

    public void markInitialised(long id, int address) {
        shadow[address] = (char) id;
    }

    public void markConst(long id, int address) {
        shadow[address] = (char) (id & ~Cells.WRITABLE);
        chunks.forget(address);
    }

    /** The bits from {@code address} to the end of its word; the caller keeps as many as its type has. */
    public long read(int address) {
        return data[address >>> 3] >> (address << 3);
    }

    public long read64(int address) {
        return data[address >>> 3];
    }

    /** Writes the bits of {@code value} that {@code mask} selects: 0xFF, 0xFFFF or 0xFFFFFFFF. */
    public void write(int address, long mask, long value) {
        long[] words = data;
        int shift = address << 3;
        words[address >>> 3] = (words[address >>> 3] & ~(mask << shift)) | ((value & mask) << shift);
    }

    public void write64(int address, long value) {
        data[address >>> 3] = value;
    }

    /** A number of at most 64 bits, as a register holds it. */
    public long readNumber(Scalar type, int address) {
        return type.wrap(read(address));
    }

    public void writeNumber(Scalar type, int address, long value) {
        write(address, -1L >>> -(type.size() * 8), value);
    }

    /** The id of the pointer stored at an address; {@link #read64} gives its address. */
    public long readId(int address) {
        return provenance[address >>> PAGE_BITS][entry(address)];
    }

    public long readBounds(int address) {
        return provenance[address >>> PAGE_BITS][entry(address) + 1];
    }

    public Pointer readPointer(int address) {
        return Pointer.of(readId(address), (int) read64(address), readBounds(address));
    }

    public void writePointer(int address, long id, int target, long bounds) {
        long[] page = page(address);
        page[entry(address)] = id;
        page[entry(address) + 1] = bounds;
        data[address >>> 3] = target;
    }

    public void writePointer(int address, Pointer pointer) {
        writePointer(address, pointer.id(), pointer.address(), pointer.bounds());
    }

    public void copyProvenance(int target, int source) {
        long[] page = page(target);
        page[entry(target)] = readId(source);
        page[entry(target) + 1] = readBounds(source);
    }

    /** Copies an initialised scalar's value, but not its state. */
    public void copyValue(Scalar type, int target, int source) {
        if (type == Scalar.POINTER) {
            writePointer(target, readId(source), (int) read64(source), readBounds(source));
        } else if (type == Scalar.WIDE) {
            write64(target, read64(source));
            write64(target + 8, read64(source + 8));
        } else {
            writeNumber(type, target, read(source));
        }
    }

    /** Copies data and provenance, whatever the range holds, but not its state. */
    void copyBytes(int target, int source, int size) {
        int done = 0;
        if (((target | source) & 7) == 0) {
            for (; done + 8 <= size; done += 8) {
                int from = source + done;
                if (provenance[from >>> PAGE_BITS] != null && readId(from) != 0) {
                    writePointer(target + done, readId(from), 0, readBounds(from));
                } else if (read64(from) == 0) {
                    writePointer(target + done, 0, 0, 0);
                }
                write64(target + done, read64(from));
            }
        }
        for (; done < size; done++) write(target + done, 0xFF, read(source + done));
    }

    /** The page of provenance for an address. */
    public long[] page(int address) {
        long[] page = provenance[address >>> PAGE_BITS];
        return page != null ? page : newPage(address);
    }

    /** Makes the page for an address that has none. */
    public long[] newPage(int address) {
        long[] page = new long[PAGE_SIZE / 4];
        provenance[address >>> PAGE_BITS] = page;
        return page;
    }

    private static int entry(int address) {
        return (address & (PAGE_SIZE - 8)) >>> 2;
    }
}
