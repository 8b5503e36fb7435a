package kiln.lower.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.program.CellType;
import kiln.model.Definitions;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.layout.ClassLayout;
import kiln.model.layout.Sizes;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.syntax.Fundamental;
import org.jspecify.annotations.Nullable;

/**
 * Maps a program's types to shapes, exactly as the ABI lays them out. Bit-fields and misaligned members have no cells of their own:
 * like unions, they are bytes.
 */
public final class ProgramShapes extends Shapes {

    /** A class as a complete object and as a base, and the members for its bases and then its fields. */
    private record Layout(Shape.Composite complete, Shape.Composite asBase, List<Shape.@Nullable Member> parts) {}

    private final Definitions definitions;
    private final Map<ClassEntity, Layout> layouts = new HashMap<>();

    public ProgramShapes(Definitions definitions) {
        this.definitions = definitions;
    }

    public static CellType cellType(Type type) {
        if (type.isNullptr()) return CellType.CODE;
        if (type.isReference() || type.isPointer())
            return scalar(type) == Scalar.POINTER ? CellType.POINTER : CellType.CODE;
        if (type.isMemberPointer()) return CellType.CODE;
        Fundamental kind = type.fundamental();
        return switch (kind.size()) {
            case 1 -> kind == Fundamental.BOOL ? CellType.BOOL : CellType.BYTE;
            case 2 -> CellType.SHORT;
            case 4 -> kind.isFloating() ? CellType.FLOAT : CellType.INT;
            case 8 ->
                kind.isFloating()
                        ? CellType.DOUBLE
                        : kind.rank() == Fundamental.LONG.rank() ? CellType.LONG : CellType.LONG_LONG;
            default -> kind.isFloating() ? CellType.LONG_DOUBLE : CellType.INT128;
        };
    }

    /** Whether a member may lie at an address that its type is not aligned for. */
    public static boolean isPacked(Field field) {
        ClassLayout layout = field.parent().layout();
        int needed = checkedAlignment(field.type());
        return !field.isBitField() && (layout.alignment() < needed || layout.offsetOf(field) % needed != 0);
    }

    private static int checkedAlignment(Type type) {
        return type.isReference() ? Long.BYTES : Math.min(Sizes.alignmentOf(type), Long.BYTES);
    }

    @Override
    Shape cell(Type type) {
        // GNU arithmetic on pointers to these moves by bytes.
        if (type.isVoid() || type.isFunction()) return new Shape.Cell(type, Scalar.U8, CellType.BYTE, 1);
        return new Shape.Cell(
                type,
                scalar(type),
                cellType(type),
                type.isMemberPointer() ? (int) Sizes.sizeOf(type) : scalar(type).size());
    }

    @Override
    Shape.Composite complete(ClassEntity entity) {
        return layout(entity).complete();
    }

    @Override
    List<Shape.@Nullable Member> parts(ClassEntity entity) {
        return layout(entity).parts();
    }

    @Override
    public Shape asBase(ClassEntity entity) {
        return entity.isComplete() ? layout(entity).asBase() : of(entity.type());
    }

    private Layout layout(ClassEntity entity) {
        Layout layout = layouts.get(entity);
        if (layout == null) {
            // A downcast looks for the very shape of its class, which may have been created in another unit.
            ClassEntity resolved = entity.bases().isEmpty() ? entity : definitions.resolve(entity);
            layout = resolved == entity ? build(entity) : layout(resolved);
            layouts.put(entity, layout);
        }
        return layout;
    }

    private Layout build(ClassEntity entity) {
        ClassLayout abi = entity.layout();
        List<Shape.@Nullable Member> parts = new ArrayList<>();
        List<Shape.Member> members = new ArrayList<>();
        boolean inheritsTable = false;
        for (ClassEntity.Base base : entity.bases()) {
            parts.add(member("", abi.offsetOf(base), asBase(base.entity())));
            if (!base.isVirtual()) members.add(requireNonNull(parts.getLast()));
            inheritsTable |= !base.isVirtual() && base.entity() == abi.primaryBase();
        }
        if (entity.isDynamic() && !inheritsTable) members.addFirst(member("<dynamic type>", 0, of(BuiltinType.SIZE)));
        for (Field field : entity.fields()) {
            Shape.Member member = field.isPadding() ? null : field(field, abi);
            parts.add(member);
            if (member != null) members.add(member);
        }
        int size = limited(abi.size());
        int alignment = checkedAlignment(entity.type());
        if (entity.isUnion()) {
            var union = new Shape.Union(entity.type(), size, limited(abi.dataSize()), alignment, members);
            return new Layout(union, union, parts);
        }
        int ownSize = entity.hasVirtualBases() ? limited(abi.nonVirtualSize()) : size;
        var asBase = new Shape.Struct(
                entity.type(), ownSize, Math.min(limited(abi.dataSize()), ownSize), alignment, members);
        if (!entity.hasVirtualBases()) return new Layout(asBase, asBase, parts);
        List<Shape.Member> all = new ArrayList<>(members);
        abi.virtualBaseOffsets().forEach((base, offset) -> all.add(member("", offset, asBase(base))));
        return new Layout(
                new Shape.Struct(entity.type(), size, limited(abi.dataSize()), alignment, all), asBase, parts);
    }

    private Shape.Member field(Field field, ClassLayout abi) {
        Shape shape = of(field.type());
        if (field.isBitField()) {
            int bytes = (int) (abi.bitOffsetOf(field) % Byte.SIZE + field.bitWidth() + Byte.SIZE - 1) / Byte.SIZE;
            shape = new Shape.Union(field.type(), bytes, List.of());
        } else if (isPacked(field)) {
            shape = new Shape.Union(field.type(), shape.size(), shape.dataSize(), 1, List.of());
        }
        return new Shape.Member(
                field.name(),
                limited(abi.offsetOf(field)),
                0,
                shape,
                false,
                field.is(Field.Trait.MUTABLE) || isLibraryStorage(field.type()));
    }

    /** A const {@code std::function} keeps a mutable lambda in such a union, and calls it. */
    private static boolean isLibraryStorage(Type type) {
        return type.isClass() && type.asClass().isUnion() && type.asClass().isInStd();
    }

    private static Shape.Member member(String name, long offset, Shape shape) {
        return new Shape.Member(name, limited(offset), 0, shape, false, false);
    }

    private static int limited(long size) {
        return (int) Math.min(size, LARGEST);
    }
}
