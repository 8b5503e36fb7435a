package kiln.machine.program;

import kiln.machine.Blocks;
import kiln.machine.Cells;
import kiln.machine.Memory;
import kiln.machine.Origin;
import kiln.machine.Problem;
import kiln.machine.Shape;
import org.jspecify.annotations.Nullable;

/**
 * The slow paths of a program's loads and stores. Each makes the checks that one comparison of the cell could not, and leaves memory
 * so that the ordinary read or write is right. It also retypes the cell where it may, so that the next such access is quick.
 */
public final class Scalars {
    private static final int RUN = 4;

    private final Memory memory;
    private final Blocks blocks;
    private final TypedCells cells;
    private final Addresses addresses;
    private final ProgramFaults faults;

    Scalars(Memory memory, Blocks blocks, TypedCells cells, Addresses addresses, ProgramFaults faults) {
        this.memory = memory;
        this.blocks = blocks;
        this.cells = cells;
        this.addresses = addresses;
        this.faults = faults;
    }

    public void checkLoad(long id, int address, CellAccess access, int site) {
        if ((memory.cell(address) | Cells.WRITABLE | CellType.LOOSE) != access.readable())
            prepareLoad(id, address, access, site);
    }

    public void checkStore(long id, int address, CellAccess access, int site) {
        if (memory.cell(address) != access.written()) prepareStore(id, address, access, site);
    }

    public void prepareLoad(long id, int address, CellAccess access, int site) {
        CellType type = access.type();
        if (checkGuard(id, address, access, site) == type.ready) return;
        if (type != CellType.BYTE) {
            checkPlace(id, address, type, site);
            checkType(id, address, access, false, site);
        }
        int unset = cells.firstUninitialised(address, type.size);
        if (unset >= 0 && access.mergesBits()) {
            prepareStore(id, address, access, site);
            memory.zeroData(address, type.size);
            return;
        }
        if (unset >= 0) throw faults.uninitialised(id, unset, site);
        if (type == CellType.BOOL && (memory.read(address) & 0xFE) != 0) {
            throw faults.about(
                    Problem.INVALID_BOOL.with(faults.name(id, address), memory.read(address) & 0xFF), id, site);
        }
        present(address, type);
        if (type != CellType.POINTER && continuesArray(id, address, type))
            cells.anticipate(address + type.size, end(id), type, TypedCells.BYTE, type.ready | CellType.LOOSE);
    }

    /** [dcl.type.cv] A guarded cell takes only volatile accesses. Gives it without its guard, or 0 if it has none. */
    private int checkGuard(long id, int address, CellAccess access, int site) {
        char cell = memory.cell(address);
        if (!CellType.isGuarded(cell)) return 0;
        if (!access.isVolatile() && !access.creates())
            throw faults.about(Problem.VOLATILE_AS_PLAIN.with(faults.name(id, address)), id, site);
        return cell & ~CellType.GUARDED;
    }

    /**
     * [basic.life] An assignment to an element that a container has removed. A pointer is let through, since that is how a pool
     * links the storage that it has taken back.
     */
    private void checkRevival(long id, int address, CellAccess access, int site) {
        if (access.aliasing() == CellAccess.Aliasing.CXX
                && access.type() != CellType.POINTER
                && faults.belongsToLibrary(id)) throw faults.uninitialised(id, address, site);
    }

    /** Whether a scalar in memory without a declared type follows several of its own type. */
    private boolean continuesArray(long id, int address, CellType type) {
        if (type.size == 1
                || address - RUN * type.size < blocks.address(id)
                || !blocks.origin(id).isUntyped()) return false;
        for (int i = 1; i <= RUN; i++) {
            if (!type.isIn(memory.cell(address - i * type.size))) return false;
        }
        return true;
    }

    private int end(long id) {
        return blocks.address(id) + blocks.size(id);
    }

    /** For the copy of a scalar, which may be uninitialised: its state, {@code READY} or {@code WRITABLE}. */
    public int prepareCopy(long id, int address, CellAccess access, int site) {
        CellType type = access.type();
        checkPlace(id, address, type, site);
        if (cells.firstUninitialised(address, type.size) >= 0) return Cells.WRITABLE;
        present(address, type);
        return Cells.READY;
    }

    /** Makes initialised memory readable as a type. */
    private void present(int address, CellType type) {
        cells.exposePointers(address, type.size);
        if (type == CellType.BYTE || (type != CellType.POINTER && committed(address, type) != null)) return;
        boolean isConst = cells.firstConst(address, type.size) >= 0;
        cells.join(address, type.size, type.ready | CellType.LOOSE);
        if (isConst) cells.protect(address, type.size);
        if (type == CellType.POINTER) memory.writePointer(address, addresses.fromInteger(memory.read64(address)));
    }

    /** Also marks the cell initialised. */
    public void prepareStore(long id, int address, CellAccess access, int site) {
        CellType type = access.type();
        char cell = memory.cell(address);
        if (checkGuard(id, address, access, site) == type.ready) return;
        faults.noteTyped(address, site);
        if (CellType.hasEnded(cell) && type.isIn(cell)) checkRevival(id, address, access, site);
        boolean isAsDeclared = ((cell & ~CellType.ENDED) | Cells.INITIALISED) == type.ready;
        if (isAsDeclared) memory.setCell(address, type.ready);
        else if (!retypeQuickly(id, address, access)) retype(id, address, access, site);
    }

    /** The usual first store to allocated memory, and the usual change of a union's member. */
    private boolean retypeQuickly(long id, int address, CellAccess access) {
        CellType type = access.type();
        CellAccess.Aliasing aliasing = access.aliasing();
        if (aliasing == CellAccess.Aliasing.MAY_ALIAS || (address & (type.size - 1)) != 0) return false;
        if (aliasing != CellAccess.Aliasing.UNCHECKED && blocks.origin(id).keepsItsType()) return false;
        char[] shadow = memory.shadow;
        char first = shadow[address];
        if (CellType.continues(first) || (first & Cells.WRITABLE) == 0) return false;
        if (CellType.of(first).size != type.size) {
            if (end(id) - address < type.size) return false;
            for (int i = 0; i < type.size; i++) {
                if ((shadow[address + i] | Cells.INITIALISED) != TypedCells.BYTE) return false;
            }
            cells.fill(address + 1, type.size - 1, CellType.CONTINUATION);
            if (continuesArray(id, address, type))
                cells.anticipate(address + type.size, end(id), type, TypedCells.FRESH_BYTE, type.fresh());
        }
        shadow[address] = type.ready;
        return true;
    }

    private void retype(long id, int address, CellAccess access, int site) {
        CellType type = access.type();
        if (type != CellType.BYTE) {
            checkPlace(id, address, type, site);
            checkType(id, address, access, true, site);
        }
        int constant = cells.firstConst(address, type.size);
        // An initialisation may be placement new.
        boolean mayReplace = access.creates() && blocks.origin(id).mayReplaceConst();
        if (constant >= 0 && !mayReplace) throw faults.constModified(id, constant, site);
        cells.join(
                address,
                type.size,
                access.aliasing() == CellAccess.Aliasing.MAY_ALIAS ? type.ready | CellType.LOOSE : type.ready);
    }

    private void checkPlace(long id, int address, CellType type, int site) {
        int start = blocks.address(id);
        int end = start + blocks.size(id);
        if (end - address < type.size) throw faults.tooShort(id, address, start, end, type.size, site);
        if ((address & (type.alignment() - 1)) != 0) throw faults.misaligned(id, address, type, type.size, site);
    }

    /** A declared object has its declared type. Any other memory has the type of the last store, which only a read can conflict with. */
    private void checkType(long id, int address, CellAccess access, boolean writes, int site) {
        CellAccess.Aliasing aliasing = access.aliasing();
        if (aliasing == CellAccess.Aliasing.UNCHECKED || aliasing == CellAccess.Aliasing.MAY_ALIAS) return;
        Origin origin = blocks.origin(id);
        Shape declared = origin.keepsItsType() ? declaredAt(origin.shape(), address - blocks.address(id)) : null;
        // Each member of a declared union has its own declared type, and C lets one be read after another was written.
        if (declared instanceof Shape.Union && aliasing == CellAccess.Aliasing.C) return;
        if (declared instanceof Shape.Cell cell
                && (cell.cellType() != CellType.BYTE || aliasing == CellAccess.Aliasing.C)) {
            if (!cell.cellType().mayAlias(access.type()))
                throw faults.aliasing(id, address, access, writes, "'" + cell + "'", site);
        } else if (!writes) {
            CellType found = committed(address, access.type());
            if (found != null && !found.mayAlias(access.type())) throw faults.retyped(id, address, access, found, site);
        }
    }

    /** The scalar or outermost union that holds a byte of a shape, or null for padding. */
    private static @Nullable Shape declaredAt(Shape shape, int offset) {
        if (shape instanceof Shape.Array array)
            return array.size() == 0
                    ? null
                    : declaredAt(array.element(), offset % array.element().size());
        if (!(shape instanceof Shape.Struct struct)) return shape;
        for (Shape.Member member : struct.members()) {
            int within = offset - member.offset();
            Shape found = within >= 0 && within < member.shape().size() ? declaredAt(member.shape(), within) : null;
            if (found != null) return found;
        }
        return null;
    }

    /** A type that a store has given to part of the memory for a scalar, if any. */
    private @Nullable CellType committed(int address, CellType type) {
        for (int at = cells.head(address); at < address + type.size; at++) {
            char cell = memory.cell(at);
            if (!CellType.continues(cell) && (cell & (CellType.LOOSE | Cells.INITIALISED)) == Cells.INITIALISED)
                return CellType.of(cell);
        }
        return null;
    }
}
