package kiln.lower.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.ir.RegisterKind;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.layout.ClassLayout;
import kiln.model.layout.Sizes;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ComplexType;
import kiln.model.type.Type;
import kiln.model.type.VectorType;
import kiln.syntax.Fundamental;
import org.jspecify.annotations.Nullable;

/**
 * Maps types to shapes. Offsets are the ABI's, except that every scalar is naturally aligned and every bit-field has a
 * cell of its own; only {@code bit_cast} could tell, and it works from the ABI's layout.
 */
public sealed class Shapes permits ProgramShapes {
    /** Larger objects can never be created, so their sizes may saturate here. */
    static final long LARGEST = Integer.MAX_VALUE - (1L << 20);

    /** A class's shape, with the members for its bases and then its fields; virtual bases and padding have none. */
    private record Layout(Shape.Composite shape, List<Shape.@Nullable Member> parts, long dataSize, int alignment) {}

    /** A base or field that awaits its place. */
    private record Slot(int index, Object name, Type type, long offset, boolean isMutable) {}

    private final Map<Type, Shape> shapes = new HashMap<>();
    private final Map<ClassEntity, Layout> layouts = new HashMap<>();

    /** Whether values of the type live in memory only, rather than in registers. */
    public static boolean isAggregate(Type type) {
        return type.isClass() || type.isArray() || type.isComplex() || type.isVector();
    }

    /** How a value of a type that is not an aggregate is held. */
    public static Scalar scalar(Type type) {
        if (type.isReference()) return type.nonReference().isFunction() ? Scalar.U64 : Scalar.POINTER;
        if (type.isPointer()) return type.pointee().isFunction() ? Scalar.U64 : Scalar.POINTER;
        if (type.isMemberPointer() || type.isNullptr()) return Scalar.U64;
        Fundamental kind = type.fundamental();
        return switch (kind.size()) {
            case 1 -> kind.isSigned() ? Scalar.I8 : Scalar.U8;
            case 2 -> kind.isSigned() && !kind.isFloating() ? Scalar.I16 : Scalar.U16;
            case 4 -> kind.isFloating() ? Scalar.F32 : kind.isSigned() ? Scalar.I32 : Scalar.U32;
            case 8 -> kind.isFloating() ? Scalar.F64 : kind.isSigned() ? Scalar.I64 : Scalar.U64;
            default -> Scalar.WIDE;
        };
    }

    /** The register that passes a value of the type; an aggregate goes by pointer. */
    public static RegisterKind kind(Type type) {
        return isAggregate(type) ? RegisterKind.POINTER : RegisterKind.of(scalar(type));
    }

    /** The element type of an array, complex number or vector. */
    public static Type element(Type type) {
        if (type instanceof ArrayType array) return array.element();
        return type.unqualified() instanceof ComplexType complex
                ? complex.element()
                : ((VectorType) type.unqualified()).element();
    }

    public Shape of(Type qualified) {
        Type type = qualified.unqualified();
        if (type.isClass()) {
            return type.asClass().isComplete() ? complete(type.asClass()) : new Shape.Struct(type, 1, List.of());
        }
        Shape shape = shapes.get(type);
        if (shape == null) {
            shape = isAggregate(type) ? sequence(type) : cell(type);
            Type element = type.innermostElement();
            if (!element.isClass() || element.asClass().isComplete()) shapes.put(type, shape);
        }
        return shape;
    }

    public Shape.Member member(Field field) {
        return requireNonNull(parts(field.parent()).get(field.parent().bases().size() + field.index()));
    }

    /** A virtual base lies there only in a complete object. */
    public Shape.Member base(ClassEntity derived, ClassEntity base) {
        int index = 0;
        while (derived.bases().get(index).entity() != base) index++;
        return requireNonNull(parts(derived).get(index));
    }

    /** The offset of the base at the end of a path that has no virtual step. */
    public int offset(ClassEntity derived, List<ClassEntity.Base> path) {
        int offset = 0;
        ClassEntity current = derived;
        for (ClassEntity.Base base : path) {
            offset += base(current, base.entity()).offset();
            current = base.entity();
        }
        return offset;
    }

    public Shape.Union union(ClassEntity entity) {
        return (Shape.Union) complete(entity);
    }

    /** The position of a union's field among the members of its shape. */
    public static int memberIndex(Field field) {
        int index = 0;
        for (Field earlier : field.parent().fields().subList(0, field.index())) {
            if (!earlier.isPadding()) index++;
        }
        return index;
    }

    Shape cell(Type type) {
        return new Shape.Cell(type, scalar(type));
    }

    Shape.Composite complete(ClassEntity entity) {
        return layout(entity).shape();
    }

    /** The members for a class's bases and then its fields. */
    List<Shape.@Nullable Member> parts(ClassEntity entity) {
        return layout(entity).parts();
    }

    private Shape sequence(Type type) {
        Shape element = of(element(type));
        long length = type instanceof ArrayType array
                ? Math.max(array.length(), 0)
                : type instanceof VectorType vector ? vector.length() : 2;
        return new Shape.Array(type, element, (int) Math.min(length, LARGEST / Math.max(element.size(), 1)));
    }

    private Layout layout(ClassEntity entity) {
        Layout layout = layouts.get(entity);
        // A closure gains members for constants after its body, in which other constants may have been evaluated.
        if (layout == null || layout.parts().size() < entity.fields().size()) {
            layout = build(entity);
            layouts.put(entity, layout);
        }
        return layout;
    }

    private Layout build(ClassEntity entity) {

        Shape.@Nullable Member[] placed =
                new Shape.Member[entity.bases().size() + entity.fields().size()];
        List<Shape.Member> members = new ArrayList<>();
        long dataSize = 0;
        long size = Math.max(entity.layout().size(), 1);
        int alignment = 1;
        int view = entity.isUnion() ? 1 : 0;
        for (Slot slot : slots(entity)) {
            Shape shape = of(slot.type());
            long occupied =
                    slot.type().isClass() ? layout(slot.type().asClass()).dataSize() : shape.size();
            int needed = alignment(slot.type());
            long offset = slot.offset();
            if (occupied > 0 && !entity.isUnion()) offset = Sizes.roundUp(Math.max(offset, dataSize), needed);
            offset = Math.min(offset, LARGEST - shape.size());
            var member = new Shape.Member(
                    slot.name(), (int) offset, view, shape, slot.type().isConst(), slot.isMutable());
            members.add(member);
            if (slot.index() >= 0) placed[slot.index()] = member;
            if (occupied > 0) dataSize = Math.max(dataSize, offset + occupied);
            if (entity.isUnion()) view += shape.views();
            size = Math.max(size, offset + shape.size());
            alignment = Math.max(alignment, needed);
        }
        int total = (int) Math.min(Sizes.roundUp(size, alignment), LARGEST);
        return new Layout(
                entity.isUnion()
                        ? new Shape.Union(entity.type(), total, members)
                        : new Shape.Struct(entity.type(), total, members),
                Arrays.<Shape.@Nullable Member>asList(placed),
                entity.isUnion() ? total : dataSize,
                alignment);
    }

    /** The virtual table pointer or primary base, then the other bases and the fields. */
    private static List<Slot> slots(ClassEntity entity) {
        ClassLayout layout = entity.layout();
        List<Slot> slots = new ArrayList<>();
        boolean needsTable = entity.isDynamic();
        int index = 0;
        for (ClassEntity.Base base : entity.bases()) {
            if (!base.isVirtual()) {
                boolean primary = base.entity() == layout.primaryBase();
                Slot slot = new Slot(index, Shape.BASE, base.entity().type(), layout.offsetOf(base), false);
                slots.add(primary ? 0 : slots.size(), slot);
                needsTable &= !primary;
            }
            index++;
        }
        if (needsTable) slots.addFirst(new Slot(-1, "<dynamic type>", BuiltinType.SIZE, 0, false));
        for (Field field : entity.fields()) {
            if (!field.isPadding()) {
                slots.add(new Slot(
                        index, field.name(), field.type(), layout.offsetOf(field), field.is(Field.Trait.MUTABLE)));
            }
            index++;
        }
        return slots;
    }

    private int alignment(Type type) {
        if (type.isClass()) return layout(type.asClass()).alignment();
        return isAggregate(type) ? alignment(element(type)) : scalar(type).size();
    }

    /** A class as a base, which leaves out any virtual bases. */
    public Shape asBase(ClassEntity entity) {
        return of(entity.type());
    }
}
