package kiln.machine.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kiln.machine.Blocks;
import kiln.machine.Cells;
import kiln.machine.Faults;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Rewindable;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** A program's dynamic storage that has no type of its own: {@code malloc} and {@code operator new}. */
public final class ProgramHeap {
    /** What every block is aligned to at least. */
    public static final int ALIGNMENT = 16;

    private static final Shape BYTE = new Shape.Cell("unsigned char", Scalar.U8, CellType.BYTE, 1);

    private static final long LARGEST_ON_STACK = 1 << 28;

    private final List<Long> stack = new ArrayList<>();
    private final Machine machine;
    private final Blocks blocks;
    private final TypedCells cells;

    /** By site, the origin of what was last allocated there. */
    private @Nullable Origin[] origins = new Origin[64];

    /** Hears of allocations as they happen. */
    public interface Listener {
        void allocated(int site, long bytes);
    }

    public @Nullable Listener listener;

    ProgramHeap(Machine machine, TypedCells cells) {
        this.machine = machine;
        this.cells = cells;
        blocks = machine.blocks;
    }

    /** Uninitialised bytes, or null if the size, which is unsigned, is beyond the machine's limit. */
    public Pointer allocate(Origin.Storage storage, long size, int alignment, int site) {
        if (size < 0 || size > machine.memory.limit()) return Pointer.NULL;
        long id = blocks.takeDynamic(origin(storage, site), (int) size, alignment, site);
        if (listener != null) listener.allocated(site, size);
        Pointer block = blocks.pointer(id);
        cells.fill(block.address(), (int) size, TypedCells.FRESH_BYTE);
        return block;
    }

    private Origin origin(Origin.Storage storage, int site) {
        if (site >= origins.length) origins = Arrays.copyOf(origins, 2 * site);
        Origin origin = origins[site];
        if (origin == null || origin.storage() != storage) {
            origin = blocks.newOrigin(storage, BYTE, "", machine.sites.get(site).location());
            origins[site] = origin;
        }
        return origin;
    }

    public Pointer malloc(long size, int site) {
        return allocate(Origin.Storage.MALLOC, size, ALIGNMENT, site);
    }

    public void free(Pointer pointer, int site) {
        release(pointer, Origin.Storage.MALLOC, "'free'", site);
    }

    /** Always moves the block, so that every stale pointer is caught. */
    public Pointer realloc(Pointer old, long size, int site) {
        if (old.isNull()) return malloc(size, site);
        checkRelease(old.id(), old.address(), Origin.Storage.MALLOC, "'realloc'", site);
        Pointer block = size == 0 ? Pointer.NULL : malloc(size, site);
        if (block.isNull() && size != 0) return block;
        int kept = (int) Math.min(size, blocks.size(old.id()));
        if (kept > 0) cells.move(block.address(), old.address(), kept, 0);
        blocks.free(old.id(), site);
        return block;
    }

    /** Does nothing with a null pointer. */
    public void release(Pointer pointer, Origin.Storage storage, String form, int site) {
        if (pointer.isNull()) return;
        checkRelease(pointer.id(), pointer.address(), storage, form, site);
        blocks.free(pointer.id(), site);
    }

    /** Checks that a pointer is the start of a live block from the same family of functions. */
    public void checkRelease(long id, int address, Origin.Storage storage, String form, int site) {
        if (Pointers.slot(id) == 0) throw Problem.NOT_ALLOCATED.at(site, form);
        if (!blocks.isLive(id))
            throw machine.faults.ended(Problem.DOUBLE_DELETE, id).at(site);
        Origin origin = blocks.origin(id);
        if (origin.storage().family() != storage.family())
            throw Faults.created(Problem.MISMATCHED_DELETE.with(form, origin), origin)
                    .at(site);
        if (blocks.address(id) != address) {
            throw Faults.created(Problem.INTERIOR_RELEASE.with(form, address - blocks.address(id), origin), origin)
                    .at(site);
        }
    }

    /** [expr.delete] Each translation unit has its own shape for an enumeration or a pointer, so names are compared. */
    public void checkDelete(long id, int address, Origin.Storage storage, Shape shape, int site) {
        Origin origin = blocks.isLive(id) ? blocks.origin(id) : null;
        if (origin != null
                && origin.storage() == storage
                && !origin.isReused()
                && origin.shape() != shape
                && !origin.shape().toString().equals(shape.toString()))
            throw Faults.created(Problem.DELETE_THROUGH_BASE.with(origin, shape), origin)
                    .at(site);
        checkRelease(id, address, storage, storage == Origin.Storage.NEW ? "'delete'" : "'delete[]'", site);
        // The destructor may write, even through a pointer that has lost its const.
        if (origin != null && origin.mayReplaceConst()) cells.setBits(address, blocks.size(id), Cells.WRITABLE);
    }

    /** [new.delete.single] A sized deallocation must be given the size that was asked for. */
    public void checkSize(Pointer block, Origin.Storage storage, String form, long size, int site) {
        checkRelease(block.id(), block.address(), storage, form, site);
        if (size == blocks.size(block.id())) return;
        Origin origin = blocks.origin(block.id());
        throw Faults.created(Problem.WRONG_SIZE_RELEASED.with(form, size, origin, blocks.size(block.id())), origin)
                .at(site);
    }

    /** {@code alloca}: uninitialised bytes that last until a {@link #pop}. */
    public Pointer push(long size, int site) {
        Pointer block = size > LARGEST_ON_STACK ? Pointer.NULL : allocate(Origin.Storage.STACK, size, ALIGNMENT, site);
        if (block.isNull()) throw Problem.STACK_TOO_LARGE.at(site, Long.toUnsignedString(size));
        stack.add(block.id());
        return block;
    }

    public int stackDepth() {
        return stack.size();
    }

    /** Ends what has been pushed since the stack had the given depth. */
    public void pop(int depth, int site) {
        while (stack.size() > depth) blocks.end(stack.removeLast(), site);
    }

    /** An object that the library lends to the program, such as a {@code FILE}. It can end, but is never a leak. */
    public Pointer newHandle(int size, String name, int site) {
        Shape shape = new Shape.Union(name, size, List.of());
        return blocks.pointer(machine.lifetimes.begin(
                blocks.newOrigin(
                        Origin.Storage.VARIABLE,
                        shape,
                        name,
                        machine.sites.get(site).location()),
                site));
    }

    /** Zeroed bytes that last for the whole run, for the library's own objects. */
    public Pointer newStatic(int size, String name) {
        Shape shape = new Shape.Union(name, size, List.of());
        Pointer object = blocks.newStatic(blocks.newOrigin(Origin.Storage.STATIC, shape, name, Location.NONE), true);
        blocks.wake(object.id());
        cells.fill(object.address(), size, TypedCells.BYTE);
        return object;
    }

    /** A static copy of some bytes, with a terminator. */
    public Pointer newString(byte[] bytes, String name) {
        Pointer string = newStatic(bytes.length + 1, name);
        machine.programMemory().bytes.write(string, 0, bytes, bytes.length, 0);
        return string;
    }

    Runnable save() {
        return Rewindable.saveContents(stack);
    }
}
