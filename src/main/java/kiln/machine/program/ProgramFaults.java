package kiln.machine.program;

import kiln.machine.Blocks;
import kiln.machine.Failure;
import kiln.machine.Fault;
import kiln.machine.Faults;
import kiln.machine.Memory;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Shape;
import kiln.machine.Sites;
import org.jspecify.annotations.Nullable;

/** Words the failures of a program's accesses to memory. */
public final class ProgramFaults {
    private record UnsetCopy(long id, int address, int site) {}

    private static final int TYPINGS = 1 << 11;

    private @Nullable UnsetCopy unsetCopy;

    private final Memory memory;
    private final Blocks blocks;
    private final Faults faults;
    private final TypedCells cells;
    private final JumpTargets jumps;

    private final Sites sites;

    /** The address and site of some recent first stores. */
    private final long[] typings = new long[TYPINGS];

    ProgramFaults(Memory memory, Blocks blocks, Sites sites, Faults faults, TypedCells cells, JumpTargets jumps) {
        this.jumps = jumps;
        this.memory = memory;
        this.blocks = blocks;
        this.sites = sites;
        this.faults = faults;
        this.cells = cells;
    }

    /** A phrase for the scalar that a byte belongs to. */
    public String name(long id, int address) {
        Origin origin = blocks.origin(id);
        Pointer whole = blocks.pointer(id);
        if (origin.isUntyped()) return "offset " + (address - whole.address()) + " of " + origin;
        int start = address < whole.high() ? cells.head(address) : address;
        return faults.name(whole.id(), start, null);
    }

    Fault about(Failure failure, long id, int site) {
        return Faults.created(failure, blocks.origin(id)).at(site);
    }

    /** The fault for an access of {@code size} bytes that the pointer's bounds do not hold. */
    public Fault tooShort(long id, int address, int low, int high, long size, int site) {
        if (!blocks.isLive(id) || (low == high && address == high && blocks.size(id) > 0))
            return faults.noObject(id, address, high, site);
        Origin origin = blocks.origin(id);
        String within = high - low == blocks.size(id) ? origin.toString() : "an array or member within " + origin;
        return about(Problem.TOO_SHORT.with(Long.toUnsignedString(size), address - low, within, high - low), id, site);
    }

    /** Whether the C++ library has allocated a block as raw storage. */
    boolean belongsToLibrary(long id) {
        Origin origin = blocks.origin(id);
        return origin.storage() == Origin.Storage.OPERATOR_NEW && sites.isLibrary(sites.at(origin.location(), ""));
    }

    /** Remembers the last copy of a scalar that was not initialised. */
    void noteUnsetCopy(long id, int address, int site) {
        unsetCopy = new UnsetCopy(id, address, site);
    }

    public Fault uninitialised(long id, int address, int site) {
        Problem problem = CellType.hasEnded(memory.cell(cells.head(address))) ? Problem.ENDED : Problem.UNINITIALISED;
        if (jumps.hasTaken(id, address)) problem = Problem.CHANGED_SINCE_SETJMP;
        Failure failure = problem.with(name(id, address));
        if (unsetCopy instanceof UnsetCopy copy && Pointers.sameBlock(copy.id(), id) && copy.address() == address)
            failure = failure.note(sites.get(copy.site()).location(), "an uninitialised value was copied there");
        return about(failure, id, site);
    }

    public Fault constModified(long id, int address, int site) {
        Origin origin = blocks.origin(id);
        return about(
                origin.isLiteral() ? Problem.LITERAL_MODIFIED.with() : Problem.CONST_MODIFIED.with(name(id, address)),
                id,
                site);
    }

    public Fault misaligned(long id, int address, Object type, int alignment, int site) {
        return about(misalignment(id, address, type, alignment), id, site);
    }

    private Failure misalignment(long id, int address, Object type, int alignment) {
        return Problem.MISALIGNED.with(
                type, "offset " + (address - blocks.address(id)) + " of " + blocks.origin(id), alignment);
    }

    void noteMisalignedCast(long id, int address, Shape wanted, int alignment, int site) {
        faults.noteMiscast(id, address, () -> misalignment(id, address, "'" + wanted + "'", alignment), site);
    }

    void noteMiscast(long id, int address, Shape found, Shape wanted, int site) {
        faults.noteMiscast(
                id,
                address,
                () -> Problem.ALIASING.with(
                        faults.name(blocks.pointer(id).id(), address, found),
                        "accessed",
                        "'" + wanted + "'",
                        "'" + found + "'"),
                site);
    }

    /** Notes a store that may have given memory its type. */
    void noteTyped(int address, int site) {
        typings[entry(address)] = (long) address << Integer.SIZE | site;
    }

    private static int entry(int address) {
        return (address >>> 1) & (TYPINGS - 1);
    }

    /** The fault for a read of memory that a store has given another type, with that store if it is still known. */
    Fault retyped(long id, int address, CellAccess access, CellType found, int site) {
        Failure failure = aliasing(id, address, access, false, found, site).failure();
        int head = cells.head(address);
        long typing = typings[entry(head)];
        return (typing >>> Integer.SIZE == head
                        ? failure.note(sites.get((int) typing).location(), "it was written as " + found + " here")
                        : failure)
                .at(site);
    }

    /** The fault for an access to memory that holds another type. */
    Fault aliasing(long id, int address, CellAccess access, boolean writes, Object found, int site) {
        if (access.aliasing() == CellAccess.Aliasing.UNION_MEMBER) {
            return about(Problem.PUNNED_MEMBER.with(blocks.origin(id), access.type(), found), id, site);
        }
        return about(
                Problem.ALIASING.with(name(id, address), writes ? "written" : "read", access.type(), found), id, site);
    }
}
