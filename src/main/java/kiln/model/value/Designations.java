package kiln.model.value;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.layout.Sizes;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;

/** Finds the subobjects that a constant pointer may stand for, by its offset, its bounds and its type. */
public final class Designations {
    /** One step from an object to a part of it. */
    public sealed interface Step {}

    public record Element(long index) implements Step {}

    public record Base(ClassEntity derived, ClassEntity.Base base) implements Step {}

    public record Member(Field field) implements Step {}

    /** The way to a subobject. A pointer past the end of an array is to an element, and one past anything else is marked. */
    public record Path(List<Step> steps, boolean isPastEnd) {}

    private final Constant.Pointer pointer;
    private final Type pointee;
    private final boolean isPastEnd;

    /** The offset of a byte of the object that the pointer points to, or past. */
    private final long inside;

    private final List<Step> steps = new ArrayList<>();
    private final List<Path> found = new ArrayList<>();

    private Designations(Constant.Pointer pointer, Type pointee) {
        this.pointer = pointer;
        this.pointee = pointee.unqualified();
        isPastEnd = pointer.offset() == pointer.high();
        inside = isPastEnd ? pointer.offset() - 1 : pointer.offset();
    }

    /** Within a complete object whose type {@link #hasAbiOffsets}. */
    public static List<Path> find(Type whole, Constant.Pointer pointer, Type pointee) {
        var search = new Designations(pointer, pointee);
        search.within(whole, 0);
        return search.found;
    }

    /** The evaluator lays other classes out in its own way. */
    public static boolean hasAbiOffsets(Type type) {
        if (!type.innermostElement().isClass()) return true;
        ClassEntity entity = type.innermostElement().asClass();
        return entity.isComplete()
                && !entity.is(ClassEntity.Trait.PACKED)
                && entity.maximumFieldAlignment() == 0
                && !entity.hasVirtualBases()
                && entity.bases().stream()
                        .allMatch(base -> hasAbiOffsets(base.entity().type()))
                && entity.fields().stream()
                        .allMatch(field ->
                                !field.isBitField() && !field.is(Field.Trait.PACKED) && hasAbiOffsets(field.type()));
    }

    private void within(Type type, long start) {
        if (inside < start || inside >= start + Sizes.sizeOf(type)) return;
        boolean spansBounds = pointer.low() == start && pointer.high() == start + Sizes.sizeOf(type);
        if (type instanceof ArrayType array && spansBounds && isElement(array, pointer.offset() - start)) {
            steps.add(new Element((pointer.offset() - start) / Sizes.sizeOf(array.element())));
            found.add(new Path(List.copyOf(steps), false));
            steps.removeLast();
        } else if (isPointee(type) && (isPastEnd ? spansBounds : pointer.offset() == start)) {
            found.add(new Path(List.copyOf(steps), isPastEnd));
        } else if (type instanceof ArrayType array) {
            long stride = Sizes.sizeOf(array.element());
            long index = (inside - start) / stride;
            enter(new Element(index), array.element(), start + index * stride);
        } else if (type.isClass()) {
            ClassEntity entity = type.asClass();
            for (ClassEntity.Base base : entity.bases())
                enter(
                        new Base(entity, base),
                        base.entity().type(),
                        start + entity.layout().offsetOf(base));
            for (Field field : entity.fields()) {
                if (!field.type().isReference())
                    enter(
                            new Member(field),
                            field.type(),
                            start + entity.layout().offsetOf(field));
            }
        }
    }

    private void enter(Step step, Type type, long start) {
        steps.add(step);
        within(type, start);
        steps.removeLast();
    }

    private boolean isElement(ArrayType array, long offset) {
        return isPointee(array.element()) && offset % Sizes.sizeOf(array.element()) == 0;
    }

    private boolean isPointee(Type type) {
        return pointee.isVoid() || type.unqualified() == pointee;
    }
}
