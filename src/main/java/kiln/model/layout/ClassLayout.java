package kiln.model.layout;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.type.Type;
import org.jspecify.annotations.Nullable;

/** Where the bases and members of a complete class lie. A dynamic class has its virtual table pointer at offset 0. */
public final class ClassLayout {
    long size;
    long dataSize;
    long nonVirtualSize;
    int alignment = 1;
    int nonVirtualAlignment = 1;
    boolean empty = true;
    boolean pod;

    @Nullable
    ClassEntity primaryBase;

    final long[] fieldBitOffsets;
    final Map<ClassEntity, Long> baseOffsets = new LinkedHashMap<>();
    final Map<ClassEntity, Long> virtualBaseOffsets = new LinkedHashMap<>();

    ClassLayout(int fieldCount) {
        fieldBitOffsets = new long[fieldCount];
    }

    public static ClassLayout of(ClassEntity entity) {
        return new LayoutBuilder(entity).build();
    }

    /** A class's attribute passes over a member that is not a POD, unless that is packed itself. */
    public static boolean isPacked(Field field) {
        if (field.is(Field.Trait.PACKED) || !field.parent().is(ClassEntity.Trait.PACKED))
            return field.is(Field.Trait.PACKED);
        Type element = field.type().innermostElement();
        return !element.isClass()
                || element.asClass().layout().pod
                || element.asClass().is(ClassEntity.Trait.PACKED);
    }

    public long size() {
        return size;
    }

    /** The size without tail padding that a derived class may reuse; 0 for an empty class. */
    public long dataSize() {
        return empty ? 0 : dataSize;
    }

    public int alignment() {
        return alignment;
    }

    /** Whether the class has no data and no virtual table pointer. */
    public boolean isEmpty() {
        return empty;
    }

    /** The base that shares this class's virtual table pointer. */
    public @Nullable ClassEntity primaryBase() {
        return primaryBase;
    }

    public long offsetOf(Field field) {
        return fieldBitOffsets[field.index()] / 8;
    }

    public long bitOffsetOf(Field field) {
        return fieldBitOffsets[field.index()];
    }

    /** The size of a base subobject of this class, which leaves out the virtual bases. */
    public long nonVirtualSize() {
        return nonVirtualSize;
    }

    /** Where every virtual base, direct or not, lies in a complete object. */
    public Map<ClassEntity, Long> virtualBaseOffsets() {
        return Collections.unmodifiableMap(virtualBaseOffsets);
    }

    /** The offset of a direct base; that of a virtual one holds only in a complete object of this class. */
    public long offsetOf(ClassEntity.Base base) {
        return requireNonNull((base.isVirtual() ? virtualBaseOffsets : baseOffsets).get(base.entity()));
    }
}
