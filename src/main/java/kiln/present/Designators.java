package kiln.present;

import java.util.List;
import kiln.lower.Unit;
import kiln.machine.Blocks;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Shape;
import kiln.machine.Subobjects;
import kiln.machine.program.Addresses;
import kiln.model.type.Type;

/** Names what a pointer points to, as in {@code &table[3]}. A block from {@code new} is named by its number. */
final class Designators {
    private Designators() {}

    static String address(Unit unit, Value.Stored target) {
        Blocks blocks = unit.machine.blocks;
        Pointer pointer = target.pointer();
        long id = pointer.id();
        if (Addresses.isWild(id)) return "0x" + Long.toHexString(Addresses.toInteger(pointer));
        if (!Parts.exists(blocks, id))
            return blocks.ended(id) instanceof Blocks.Ended ended
                    ? "<dangling: &" + name(ended.origin(), id) + ">"
                    : "<dangling>";
        String whole = "&" + name(blocks.origin(id), id);
        Shape shape = target.type().isVoid() ? null : unit.shapes.of(target.type());
        boolean isPastTheEnd = shape != null && pointer.address() == pointer.high() && pointer.low() < pointer.high();
        int offset = pointer.address() - blocks.address(id);
        List<Subobjects.Step> path = shape == null && offset == 0
                ? List.of()
                : unit.machine.subobjects.path(
                        unit.machine.isProgram() ? blocks.pointer(id).id() : id,
                        pointer.address() - (shape != null && isPastTheEnd ? shape.size() : 0),
                        shape);
        // Memory from malloc has no declared type, and is taken as an array of what is pointed to.
        int stride = shape == null ? 0 : shape.size();
        if (path == null
                && stride > 0
                && stride < blocks.size(id)
                && offset % stride == 0
                && isUntyped(blocks.origin(id))) return whole + "[" + offset / stride + "]";
        if (path == null) return whole + (offset == 0 ? "" : " + " + offset + " bytes");
        if (!isPastTheEnd) return whole + Subobjects.spell(path);
        if (path.isEmpty() || path.getLast().container() instanceof Shape.Composite)
            return whole + Subobjects.spell(path) + " + 1";
        return whole + Subobjects.spell(path.subList(0, path.size() - 1)) + "["
                + (path.getLast().index() + 1) + "]";
    }

    private static boolean isUntyped(Origin origin) {
        return origin.storage().isDynamic() || !(origin.shape().type() instanceof Type);
    }

    private static String name(Origin origin, long id) {
        if (origin.isNamed()) return origin.name().toString();
        return origin.storage().isDynamic() ? "heap#" + Pointers.slot(id) : "<temporary>";
    }
}
