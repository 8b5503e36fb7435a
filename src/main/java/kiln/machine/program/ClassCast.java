package kiln.machine.program;

import java.util.ArrayList;
import java.util.List;
import kiln.machine.Blocks;
import kiln.machine.Machine;
import kiln.machine.Shape;
import org.jspecify.annotations.Nullable;

/**
 * [basic.lval], C17 6.5p7: a program's cast of a pointer to a class. If the address is misaligned, or another class was declared there, the cast itself is harmless,
 * so the result only loses its bounds: an access through it fails, and a further cast restores them.
 */
public final class ClassCast {
    private final Shape wanted;
    private final int alignment;
    private final boolean checksType;

    // What was last found to be fine.
    private @Nullable Shape lastShape;
    private int lastOffset;

    public ClassCast(Shape wanted, int alignment, boolean checksType) {
        this.wanted = wanted;
        this.alignment = alignment;
        this.checksType = checksType;
    }

    /** Whether the pointer may be used. */
    public boolean admits(Machine machine, long id, int address, int site) {
        Blocks blocks = machine.blocks;
        if (!blocks.isLive(id)) return true;
        if ((address & (alignment - 1)) != 0) {
            machine.programMemory().faults.noteMisalignedCast(id, address, wanted, alignment, site);
            return false;
        }
        if (!checksType || !blocks.origin(id).keepsItsType()) return true;
        Shape shape = blocks.origin(id).shape();
        int offset = address - blocks.address(id);
        if (offset >= blocks.size(id)) return true;
        while (shape instanceof Shape.Array array) shape = array.element();
        offset %= shape.size();
        if (shape == lastShape && offset == lastOffset) return true;
        List<Shape> found = new ArrayList<>();
        if (holds(shape, offset, found) || found.isEmpty()) {
            lastShape = shape;
            lastOffset = offset;
            return true;
        }
        machine.programMemory().faults.noteMiscast(id, address, found.getFirst(), wanted, site);
        return false;
    }

    /** Whether the class may be at an offset in a shape. The other classes that start there are listed. */
    private boolean holds(Shape shape, int offset, List<Shape> found) {
        if (offset == 0 && shape instanceof Shape.Struct && (isSame(shape, wanted) || startsWith(wanted, shape)))
            return true;
        return switch (shape) {
            case Shape.Union _ -> true;
            case Shape.Cell cell -> cell.cellType() == CellType.BYTE && found.isEmpty();
            case Shape.Array array ->
                array.size() > 0
                        && (isBytes(array)
                                || holds(
                                        array.element(),
                                        offset % array.element().size(),
                                        found));
            case Shape.Struct struct -> {
                if (offset == 0) found.add(struct);
                for (Shape.Member member : struct.members()) {
                    int within = offset - member.offset();
                    if (within >= 0 && within < member.shape().size() && holds(member.shape(), within, found))
                        yield true;
                }
                yield false;
            }
        };
    }

    private static boolean isBytes(Shape.Array array) {
        return array.element() instanceof Shape.Cell cell && cell.cellType() == CellType.BYTE;
    }

    /** C17 6.5p7 lets an aggregate alias the types of its members. */
    private static boolean startsWith(Shape whole, Shape part) {
        if (whole instanceof Shape.Array array)
            return isSame(array.element(), part) || startsWith(array.element(), part);
        if (!(whole instanceof Shape.Composite composite)) return false;
        for (Shape.Member member : composite.members()) {
            if (member.offset() == 0 && (isSame(member.shape(), part) || startsWith(member.shape(), part))) return true;
        }
        return false;
    }

    /** Each translation unit has its own shapes. */
    private static boolean isSame(Shape first, Shape second) {
        return first == second || first.toString().equals(second.toString());
    }
}
