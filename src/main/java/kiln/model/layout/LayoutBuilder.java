package kiln.model.layout;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import org.jspecify.annotations.Nullable;

/** Lays out one class, by section 2.4 of the Itanium C++ ABI. */
final class LayoutBuilder {
    private record Placed(ClassEntity type, long offset) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Placed that && type == that.type && offset == that.offset;
        }

        @Override
        public int hashCode() {
            return type.hashCode() + (int) offset;
        }
    }

    private final ClassEntity entity;
    private final ClassLayout layout;
    private final Set<Placed> emptySubobjects = new HashSet<>();
    private long furthestEmpty = -1;
    private long dataBits;

    /** Where the last member ends, with the tail padding that {@code [[no_unique_address]]} lets others use. */
    private long paddedSize;

    LayoutBuilder(ClassEntity entity) {
        this.entity = entity;
        this.layout = new ClassLayout(entity.fields().size());
    }

    ClassLayout build() {
        layout.pod = entity.bases().isEmpty() && !entity.isDynamic() && !entity.is(ClassEntity.Trait.NOT_LAYOUT_POD);
        if (entity.isDynamic()) placeVirtualTablePointer();
        for (ClassEntity.Base base : entity.bases()) {
            if (!base.isVirtual() && base.entity() != layout.primaryBase)
                layout.baseOffsets.put(base.entity(), placeBase(base.entity()));
        }
        for (Field field : entity.fields()) placeField(field);
        layout.alignment = Math.max(layout.alignment, entity.requestedAlignment());
        layout.nonVirtualSize = layout.size;
        layout.nonVirtualAlignment = layout.alignment;
        placeVirtualBases(entity);
        layout.dataSize = dataBytes();
        layout.size = Math.max(layout.size, paddedSize);
        boolean hasNoSize = layout.size == 0 && (!layout.empty || entity.is(ClassEntity.Trait.FROM_C));
        layout.size = hasNoSize ? 0 : Sizes.roundUp(Math.max(layout.size, 1), layout.alignment);
        if (layout.pod) {
            layout.dataSize = layout.size;
            layout.nonVirtualSize = layout.size;
        }
        return layout;
    }

    private void placeVirtualTablePointer() {
        layout.empty = false;
        for (ClassEntity.Base base : entity.bases()) {
            if (!base.isVirtual() && base.entity().isDynamic()) {
                layout.primaryBase = base.entity();
                layout.baseOffsets.put(base.entity(), placeBase(base.entity()));
                return;
            }
        }
        ClassEntity shared = nearlyEmptyVirtualBase(entity);
        if (shared != null) {
            layout.primaryBase = shared;
            layout.virtualBaseOffsets.put(shared, placeBase(shared));
            return;
        }
        occupy(0, 8, entity.is(ClassEntity.Trait.PACKED) ? 1 : limited(8));
    }

    private static @Nullable ClassEntity nearlyEmptyVirtualBase(ClassEntity derived) {
        for (ClassEntity.Base base : derived.bases()) {
            if (base.isVirtual() && base.entity().isDynamic() && isNearlyEmpty(base.entity())) return base.entity();
            ClassEntity inner = nearlyEmptyVirtualBase(base.entity());
            if (inner != null) return inner;
        }
        return null;
    }

    /** Whether a dynamic class holds nothing but its pointer, with every empty base at the same address. */
    private static boolean isNearlyEmpty(ClassEntity entity) {
        return entity.layout().nonVirtualSize == 8 && hasBasesOnlyAtStart(entity);
    }

    private static boolean hasBasesOnlyAtStart(ClassEntity entity) {
        for (ClassEntity.Base base : entity.bases()) {
            if (!base.isVirtual() && (entity.layout().offsetOf(base) != 0 || !hasBasesOnlyAtStart(base.entity())))
                return false;
        }
        return true;
    }

    private void placeVirtualBases(ClassEntity derived) {
        for (ClassEntity.Base base : derived.bases()) {
            if (base.isVirtual() && !layout.virtualBaseOffsets.containsKey(base.entity())) {
                boolean shared = isPrimaryOfSomeBase(entity, base.entity());
                layout.virtualBaseOffsets.put(base.entity(), shared ? 0 : placeBase(base.entity()));
            }
            placeVirtualBases(base.entity());
        }
    }

    private static boolean isPrimaryOfSomeBase(ClassEntity derived, ClassEntity candidate) {
        for (ClassEntity.Base base : derived.bases()) {
            ClassLayout inner = base.entity().layout();
            if ((inner.primaryBase == candidate && !inner.baseOffsets.containsKey(candidate))
                    || isPrimaryOfSomeBase(base.entity(), candidate)) return true;
        }
        return false;
    }

    private long placeBase(ClassEntity base) {
        ClassLayout inner = base.layout();
        int alignment = limited(inner.nonVirtualAlignment);
        long offset = findOffset(base.type(), false, alignment, inner.empty);
        if (inner.empty) occupyNothing(offset, inner.size, alignment);
        else occupy(offset, inner.nonVirtualSize, alignment);
        return offset;
    }

    private void placeField(Field field) {
        Type type = field.type();
        boolean packed = ClassLayout.isPacked(field);
        int alignment = limited(Math.max(packed ? 1 : Sizes.alignmentOf(type), field.requestedAlignment()));
        if (type.isReference()
                || (type.innermostElement().isClass()
                        && !type.innermostElement().asClass().layout().pod)) layout.pod = false;
        if (field.isBitField()) {
            placeBitField(field, alignment, packed || entity.maximumFieldAlignment() != 0);
            return;
        }
        boolean overlapping = field.is(Field.Trait.NO_UNIQUE_ADDRESS) && type.isClass();
        boolean empty = overlapping && type.asClass().layout().empty;
        long offset = entity.isUnion() ? 0 : findOffset(type, true, alignment, empty);
        long size = Sizes.sizeOf(type);
        layout.fieldBitOffsets[field.index()] = offset * 8;
        if (empty) {
            occupyNothing(offset, size, alignment);
        } else {
            ClassLayout inner = overlapping ? type.asClass().layout() : null;
            occupy(offset, inner == null ? size : Math.max(inner.dataSize, inner.nonVirtualSize), alignment);
            paddedSize = Math.max(paddedSize, offset + size);
        }
    }

    private void placeBitField(Field field, int alignment, boolean mayStraddle) {
        long unit = Sizes.sizeOf(field.type()) * 8;
        long start = entity.isUnion() ? 0 : dataBits;
        if (field.requestedAlignment() != 0) start = Sizes.roundUp(start, field.requestedAlignment() * 8L);
        if (field.bitWidth() > unit && !mayStraddle) {
            // A field wider than its type is aligned as the largest integer that it could hold.
            unit = Math.min(Integer.highestOneBit(field.bitWidth()), Long.SIZE);
            alignment = Math.max(alignment, (int) unit / 8);
            start = Sizes.roundUp(start, unit);
        } else if (field.bitWidth() == 0 || (!mayStraddle && start % unit + field.bitWidth() > unit)) {
            start = Sizes.roundUp(start, unit);
        }
        layout.fieldBitOffsets[field.index()] = start;
        dataBits = Math.max(dataBits, start + field.bitWidth());
        layout.size = Math.max(layout.size, dataBytes());
        if (field.bitWidth() != 0) layout.empty = false;
        if (!field.isPadding()) layout.alignment = Math.max(layout.alignment, alignment);
    }

    /** [intro.object] Two empty subobjects of one type may not share an address. */
    private long findOffset(Type type, boolean isComplete, int alignment, boolean tryZero) {
        long offset = tryZero && !visitEmpty(type, isComplete, 0, false) ? 0 : Sizes.roundUp(dataBytes(), alignment);
        while (visitEmpty(type, isComplete, offset, false)) offset += alignment;
        visitEmpty(type, isComplete, offset, true);
        return offset;
    }

    /** Records the empty subobjects of an object at the offset, or tells whether one of them collides. */
    private boolean visitEmpty(Type type, boolean isComplete, long offset, boolean record) {
        if (!record && offset > furthestEmpty) return false;
        if (type instanceof ArrayType array)
            return array.length() > 0 && visitEmpty(array.element(), true, offset, record);
        if (!type.isClass()) return false;
        ClassEntity part = type.asClass();
        ClassLayout inner = part.layout();
        if (inner.empty && record) {
            emptySubobjects.add(new Placed(part, offset));
            furthestEmpty = Math.max(furthestEmpty, offset);
        } else if (inner.empty && emptySubobjects.contains(new Placed(part, offset))) {
            return true;
        }
        for (ClassEntity.Base base : part.bases()) {
            if (!base.isVirtual() && visitEmpty(base.entity().type(), false, offset + inner.offsetOf(base), record))
                return true;
        }
        for (Map.Entry<ClassEntity, Long> base : inner.virtualBaseOffsets.entrySet()) {
            if (isComplete && visitEmpty(base.getKey().type(), false, offset + base.getValue(), record)) return true;
        }
        for (Field field : part.fields()) {
            if (visitEmpty(field.type(), true, offset + inner.offsetOf(field), record)) return true;
        }
        return false;
    }

    private void occupy(long offset, long size, int alignment) {
        layout.empty = false;
        dataBits = Math.max(dataBits, (offset + size) * 8);
        occupyNothing(offset, size, alignment);
    }

    private void occupyNothing(long offset, long size, int alignment) {
        layout.size = Math.max(layout.size, offset + size);
        layout.alignment = Math.max(layout.alignment, alignment);
    }

    private long dataBytes() {
        return (dataBits + 7) / 8;
    }

    private int limited(int alignment) {
        return entity.maximumFieldAlignment() == 0 ? alignment : Math.min(alignment, entity.maximumFieldAlignment());
    }
}
