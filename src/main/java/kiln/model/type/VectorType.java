package kiln.model.type;

import java.util.List;

/** A GNU {@code vector_size} type, laid out as an array and aligned to its size. */
public final class VectorType extends Type {
    private final Type element;
    private final int length;

    private VectorType(Type element, int length) {
        super(element.isDependent(), element.age());
        this.element = element;
        this.length = length;
    }

    public static VectorType of(Type element, int length) {
        return element.intern(List.of(VectorType.class, length), new VectorType(element, length));
    }

    public Type element() {
        return element;
    }

    public int length() {
        return length;
    }
}
