package kiln.machine;

import kiln.machine.Origin.Storage;
import kiln.machine.program.ProgramHeap;
import org.jspecify.annotations.Nullable;

/** Dynamic storage: new-expressions and {@code std::allocator}. {@link Blocks#free} ends a block. */
public final class Heap {
    private final Memory memory;
    private final Blocks blocks;
    private final Lifetimes lifetimes;
    private final Faults faults;

    private final @Nullable ProgramHeap program;

    Heap(Memory memory, Blocks blocks, Lifetimes lifetimes, Faults faults, @Nullable ProgramHeap program) {
        this.program = program;
        this.memory = memory;
        this.blocks = blocks;
        this.lifetimes = lifetimes;
        this.faults = faults;
    }

    /** The id of a block of {@code count} objects: uninitialised ones, or for an allocator only room for them. */
    public long allocate(Origin origin, long count, int site) {
        Shape shape = origin.shape();
        if (count < 0) throw Problem.ARRAY_LENGTH.at(site, count);
        if (count > Integer.MAX_VALUE || count * shape.size() > Integer.MAX_VALUE) throw memory.exhausted(site);
        int size = (int) count * shape.size();
        long id = blocks.takeDynamic(origin, size, origin.alignment(), site);
        int address = blocks.address(id);
        if (origin.storage() == Storage.ALLOCATOR) {
            memory.clear(address, size);
        } else {
            for (int at = address; at < address + size; at += shape.size()) lifetimes.stamp(id, at, shape);
        }
        return id;
    }

    /** [expr.delete] Checks that a pointer may be released in the given way, and gives the number of elements. */
    public long checkRelease(long id, int address, Storage storage, Shape shape, int site) {
        if (!blocks.isLive(id)) reject(id, address, storage, shape, site);
        Origin origin = blocks.origin(id);
        if (origin.storage() != storage
                || origin.shape() != shape
                || blocks.address(id) != address
                || origin.mayReplaceConst()) {
            reject(id, address, storage, shape, site);
        }
        return storage == Storage.NEW ? 1 : blocks.size(id) / Math.max(shape.size(), 1);
    }

    /** A program may also delete an object that it has created in storage from {@code operator new}, or one that is const. */
    private void reject(long id, int address, Storage storage, Shape shape, int site) {
        if (program == null) throw badRelease(id, address, storage, shape, site);
        program.checkDelete(id, address, storage, shape, site);
    }

    private Fault badRelease(long id, int address, Storage storage, Shape shape, int site) {
        String form =
                storage == Storage.NEW ? "'delete'" : storage == Storage.NEW_ARRAY ? "'delete[]'" : "'deallocate'";
        if (id == 0) return Problem.NOT_ALLOCATED.at(site, form);
        if (!blocks.exists(id)) return faults.ended(Problem.DOUBLE_DELETE, id).at(site);
        Origin origin = blocks.origin(id);
        Failure failure;
        if (origin.storage() != storage) failure = Problem.MISMATCHED_DELETE.with(form, origin);
        else if (origin.shape() == shape && blocks.address(id) != address) failure = Problem.NOT_ALLOCATED.with(form);
        else failure = Problem.DELETE_THROUGH_BASE.with(origin, shape);
        return Faults.created(failure, origin).at(site);
    }
}
