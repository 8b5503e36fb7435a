package kiln.vector;

import java.lang.foreign.MemorySegment;
import kiln.machine.CellRuns;
import kiln.machine.Cells;
import kiln.machine.Memory;
import kiln.machine.Pointers;
import kiln.machine.Scalar;
import org.jspecify.annotations.Nullable;

/** The evenly spaced cells that one access of a loop touches. They are known to lie within their array. */
public final class Stream {
    private static final int UNUSED = -1;

    final Scalar type;
    final Argument id;
    final Argument address;
    final Argument stride;

    /** If each iteration touches a row of cells, for a {@link RowSum}, their number. */
    private final @Nullable Argument rowWidth;

    /** What the cells hold before an iteration, if that is needed. */
    @Nullable
    Lanes loaded;

    /** What they hold after it, if they are written. */
    @Nullable
    Lanes stored;

    /** The total that is kept in the stream's only cell. */
    @Nullable
    Reduction total;

    /** Whether the cells' first use reads them, and whether it begins their lifetimes. */
    boolean isReadFirst;

    boolean isCreated;

    /** Whether the cells must hold objects, whatever is done with them. */
    boolean mustExist;

    /** Places in the order of the loop's body. */
    int lastRead = UNUSED;

    int firstWrite = UNUSED;

    private boolean needsMarking;

    // The addresses whose cells have passed, since the enclosing loops were entered, through a pointer with this id.
    private long passedId;
    private int passedFrom;
    private int passedTo;

    Stream(Scalar type, Argument id, Argument address, Argument stride, @Nullable Argument rowWidth) {
        this.rowWidth = rowWidth;
        this.type = type;
        this.id = id;
        this.address = address;
        this.stride = stride;
    }

    boolean hasRows() {
        return rowWidth != null;
    }

    int width() {
        return rowWidth == null ? 1 : (int) rowWidth.bits;
    }

    public boolean isUsed() {
        return isReadFirst || isWritten();
    }

    public boolean keepsTotal() {
        return total != null;
    }

    public boolean isWritten() {
        return firstWrite != UNUSED;
    }

    /** Whether reading a batch of {@code other} before writing a batch of this stream gives what the loop would. */
    boolean permits(Stream other, long count) {
        if (!Pointers.sameBlock(id.bits, other.id.bits)) return true;
        if (end(count) <= other.start(count) || other.end(count) <= start(count)) return true;
        if (hasRows() || other.hasRows()) return false;
        return stride.bits == other.stride.bits && permitsAt(other, other.address.bits - address.bits, stride.bits);
    }

    /** The same, for a stream that keeps a constant distance from this one. */
    public boolean permitsAt(Stream other, long distance, long step) {
        if (step == 0) return distance >= type.size() || -distance >= other.type.size();
        long phase = Math.floorMod(distance, Math.abs(step));
        if (phase >= type.size() && phase + other.type.size() <= Math.abs(step)) return true;
        boolean isReadAhead = phase == 0 && distance / step >= 0 && other.type.size() == type.size();
        return isReadAhead && !other.isWritten() && other.lastRead < firstWrite;
    }

    /** Whether each iteration has a cell to itself, unless that cell holds a total. */
    boolean isSpreadOut() {
        return total != null || hasRows() || Math.abs(stride.bits) >= type.size();
    }

    private long start(long count) {
        return address.bits + Math.min(stride.bits * (count - 1), 0);
    }

    private long end(long count) {
        return address.bits + Math.max(stride.bits * (count - 1), 0) + (long) type.size() * width();
    }

    void forget() {
        passedId = 0;
    }

    /** Whether the next cells are all in a state that lets the loop do what it does with them. */
    boolean admits(Memory memory, int count) {
        return admits(memory, (int) address.bits, count, (int) stride.bits);
    }

    /** Likewise for some of the next rows. */
    boolean admitsRows(Memory memory, int first, int count) {
        boolean adjoin = stride.bits == (long) width() * type.size();
        for (int row = first; row < first + (adjoin ? 1 : count); row++) {
            if (!admits(
                    memory, (int) (address.bits + row * stride.bits), adjoin ? count * width() : width(), type.size()))
                return false;
        }
        return true;
    }

    /** Comes before so many iterations, so that their batches can be checked by the chunk. */
    void survey(Memory memory, long count) {
        if (passedId != id.bits) memory.chunks.survey((int) start(count), (int) end(count), type.size());
    }

    private boolean admits(Memory memory, int from, int count, int step) {
        int to = from + count * type.size();
        boolean isDense = step == type.size();
        boolean isSameBlock = isDense && passedId == id.bits;
        needsMarking = false;
        if (isSameBlock && from >= passedFrom && to <= passedTo) return true;
        if (!hasAdmissibleCells(memory, from, count, step)) return false;
        // Whatever changes the active member of a union does so unannounced.
        if (!isDense || needsMarking || Pointers.view(id.bits) != 0) return true;
        boolean adjoins = isSameBlock && from <= passedTo && to >= passedFrom;
        passedFrom = adjoins ? Math.min(from, passedFrom) : from;
        passedTo = adjoins ? Math.max(to, passedTo) : to;
        passedId = id.bits;
        return true;
    }

    private boolean hasAdmissibleCells(Memory memory, int first, int count, int step) {
        char ready = (char) id.bits;
        int last = first + (count - 1) * step;
        int low = Math.min(first, last);
        int high = Math.max(first, last);
        int gap = Math.abs(step);
        if (ready != Cells.READY) return hasAdmissibleCellsFrom(memory, low, count, gap);
        // The first and last chunks of an array are seldom whole.
        int from = memory.chunks.firstInitialised(low, type.size(), isWritten());
        int to = memory.chunks.endOfInitialised(from, high, type.size(), isWritten());
        if (from <= low && to > high) return true;
        if (to <= from || gap == 0) return hasAdmissibleCellsFrom(memory, low, count, gap);
        int before = Math.max(Math.ceilDiv(from - low, gap), 0);
        int known = Math.min(Math.ceilDiv(to - low, gap), count);
        return hasAdmissibleCellsFrom(memory, low, before, gap)
                && hasAdmissibleCellsFrom(memory, low + known * gap, count - known, gap);
    }

    private boolean hasAdmissibleCellsFrom(Memory memory, int first, int count, int step) {
        int distinct = step == 0 || CellRuns.areAlike(memory.shadow, first, count, step) ? 1 : count;
        char[] shadow = memory.shadow;
        char ready = (char) id.bits;
        for (int i = 0, at = first; i < distinct; i++, at += step) {
            if (shadow[at] != ready && !admitsUnusual(memory, at)) return false;
        }
        return true;
    }

    private boolean admitsUnusual(Memory memory, int at) {
        if (!isWritten()) return memory.isReadable(id.bits, at) || (!isReadFirst && memory.isWritable(id.bits, at));
        needsMarking = true;
        if (isReadFirst) return false;
        boolean isVacant = Cells.isVacant(memory.cell(at));
        return memory.isWritable(id.bits, at) || (isCreated && !mustExist && isVacant && Pointers.view(id.bits) == 0);
    }

    void load(Memory memory, MemorySegment arena, Lanes lanes, int count) {
        int at = (int) address.bits;
        int step = (int) stride.bits;
        if (step == type.size()) {
            lanes.load(arena, at, count);
        } else {
            Strides.gather(memory, at, step, lanes, count);
        }
    }

    void commit(Memory memory, MemorySegment arena, int count) {
        int at = (int) address.bits;
        int step = (int) stride.bits;
        if (total != null) memory.writeNumber(type, at, total.total.bits);
        if (needsMarking) CellRuns.fill(memory.shadow, at, count, step, type.size(), (char) id.bits);
        if (stored != null && step == type.size()) {
            stored.store(arena, at, count);
        } else if (stored != null) {
            Strides.scatter(stored, memory, at, step, count);
        }
        address.bits += (long) count * step;
    }
}
