package kiln.machine.program;

import java.util.Arrays;
import kiln.machine.Blocks;
import kiln.machine.Cells;
import kiln.machine.Lifetimes;
import kiln.machine.Machine;
import kiln.machine.Memory;
import kiln.machine.Origin;
import kiln.machine.Problem;
import kiln.machine.Run;
import kiln.machine.Scalar;
import kiln.machine.Shape;

/**
 * Operations on a program's whole objects. A union is only bytes here, whose cells say what was last stored. Padding is initialised,
 * since its value is unspecified rather than indeterminate.
 */
public final class ProgramLifetimes extends Lifetimes {
    private static final int LARGEST_COPIED_SHADOW = 1 << 10;

    private final Memory memory;
    private final Blocks blocks;
    private final TypedCells cells;
    private final ProgramFaults faults;

    public ProgramLifetimes(Machine machine, ProgramMemory program) {
        super(machine.memory, machine.blocks, machine.subobjects, machine.unions, machine.faults, machine.empties);
        memory = machine.memory;
        blocks = machine.blocks;
        cells = program.cells;
        faults = program.faults;
    }

    @Override
    public long begin(Origin origin, int site) {
        long id = blocks.take(origin, site);
        stamp(id, blocks.address(id), origin.shape());
        return id;
    }

    @Override
    public void stamp(long id, int address, Shape shape) {
        stamp(address, shape, shape.size());
        if (shape.hasPadding()) memory.zeroData(address, shape.size());
    }

    /** Stamps the first {@code size} bytes of an object, which hold all its data. */
    private void stamp(int address, Shape shape, int size) {
        if (shape.freshShadow.length >= size) {
            System.arraycopy(shape.freshShadow, 0, memory.shadow, address, size);
            return;
        }
        if (size == 0) return;
        switch (shape) {
            case Shape.Cell cell -> {
                cells.fill(address, size, TypedCells.BYTE);
                cells.fill(address, cell.scalar().size(), CellType.CONTINUATION);
                memory.setCell(address, cell.cellType().fresh());
            }
            case Shape.Array array -> {
                stamp(address, array.element(), array.element().size());
                cells.repeat(address, array.element().size(), size);
            }
            case Shape.Union _ -> cells.fill(address, size, TypedCells.FRESH_BYTE);
            case Shape.Struct struct -> {
                cells.fill(address, size, TypedCells.BYTE);
                for (Shape.Member member : struct.members())
                    stamp(
                            address + member.offset(),
                            member.shape(),
                            member.shape().dataSize());
            }
        }
        if (size <= LARGEST_COPIED_SHADOW)
            shape.freshShadow = Arrays.copyOfRange(memory.shadow, address, address + size);
    }

    /** [basic.life] Any writable storage that is large enough will do. A variable that is reused may no longer have its own type. */
    @Override
    public void create(long id, int address, Shape shape, int site) {
        int size = shape.dataSize();
        if (size == 0) return;
        // A jump backwards may pass the declaration of a const variable again.
        boolean isDeclaredAgain =
                blocks.origin(id).shape() == shape && blocks.origin(id).storage() == Origin.Storage.VARIABLE;
        if (!isDeclaredAgain && !blocks.origin(id).mayReplaceConst()) checkWritable(id, address, size, site);
        checkAligned(id, address, shape, site);
        blocks.origin(id).noteCreated(shape);
        cells.isolate(address, size);
        stamp(address, shape, size);
    }

    private void checkAligned(long id, int address, Shape shape, int site) {
        if ((address & (shape.alignment() - 1)) != 0)
            throw faults.misaligned(id, address, "'" + shape + "'", shape.alignment(), site);
    }

    private void checkWritable(long id, int address, int size, int site) {
        int constant = cells.firstConst(address, size);
        if (constant >= 0) throw faults.constModified(id, constant, site);
    }

    @Override
    public void zero(long id, int address, Shape shape) {
        int size = shape.dataSize();
        if (size == 0) return;
        cells.isolate(address, size);
        memory.zeroData(address, size);
        if ((address & (shape.alignment() - 1)) != 0) {
            cells.fill(address, size, TypedCells.BYTE);
            return;
        }
        stamp(address, shape, size);
        cells.setBits(address, size, Cells.INITIALISED);
        for (Run run : shape.runs()) {
            if (!(run.leaf() instanceof Shape.Cell cell && cell.scalar() == Scalar.POINTER)) continue;
            for (int at = address + run.offset(); at < address + run.end(); at += run.stride())
                memory.writePointer(at, 0, 0, 0);
        }
    }

    @Override
    public void protect(int address, Shape shape) {
        cells.protect(address, shape.dataSize());
        for (Run run : shape.runs()) {

            if (!run.isMutable() && !(run.leaf() instanceof Shape.Union union && hasMutable(union))) continue;
            for (int at = address + run.offset(); at < address + run.end(); at += run.stride())
                cells.setBits(at, run.leaf().size(), Cells.WRITABLE);
        }
    }

    /** Mutable members stay writable, so the optimiser's folding of reads passes them by. */
    @Override
    public void freeze(long id, int address, Shape shape) {
        protect(address, shape);
        markFrozen(id);
    }

    private static boolean hasMutable(Shape.Union union) {
        for (Shape.Member member : union.members()) {
            if (member.isMutable() || member.shape().hasMutable()) return true;
        }
        return false;
    }

    @Override
    public void unprotect(int address, Shape shape) {
        cells.setBits(address, shape.dataSize(), Cells.WRITABLE);
    }

    /** [basic.life] Checks that the object has not been destroyed. */
    @Override
    public void require(long id, int address, Shape shape, int site) {
        if (shape.runs().length == 0
                || !(shape.runs()[0].leaf() instanceof Shape.Cell cell)
                || cell.cellType() == CellType.BYTE) return;
        int first = address + shape.runs()[0].offset();
        if (CellType.hasEnded(memory.cell(first))) throw faults.uninitialised(id, first, site);
    }

    @Override
    public void destroy(int address, Shape shape) {
        int size = shape.dataSize();
        if (size > 0) cells.end(address, size);
    }

    /** C17 6.2.6.1p6: members that are not initialised stay so. An assignment's operands may overlap only exactly. */
    @Override
    public void copy(long targetId, int target, long sourceId, int source, Shape shape, boolean assigns, int site) {
        int size = shape.dataSize();
        if (size == 0) return;
        checkAligned(sourceId, source, shape, site);
        checkAligned(targetId, target, shape, site);
        if (assigns) checkWritable(targetId, target, size, site);
        if (target != source && Math.abs(target - source) < size) {
            int start = blocks.address(targetId);
            throw faults.about(
                    Problem.OVERLAPPING_COPY.with(
                            "an assignment", size, source - start, target - start, blocks.origin(targetId)),
                    targetId,
                    site);
        }
        cells.move(target, source, size, 0);
        if ((size == 1 || shape instanceof Shape.Cell) && (memory.cell(target) & Cells.INITIALISED) == 0)
            faults.noteUnsetCopy(targetId, target, site);
    }
}
