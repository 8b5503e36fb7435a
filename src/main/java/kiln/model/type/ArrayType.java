package kiln.model.type;

import kiln.syntax.Qualifiers;

/** [dcl.array] */
public final class ArrayType extends Type {
    public static final long UNKNOWN = -1;
    /** The length of a GNU variable-length array, which no constant expression can create. */
    public static final long VARIABLE = -2;

    private final Type element;
    private final long length;

    private ArrayType(Type element, long length) {
        super(element.isDependent(), element.age());
        this.element = element;
        this.length = length;
    }

    public static ArrayType of(Type element, long length) {
        return element.intern(length, new ArrayType(element, length));
    }

    public Type element() {
        return element;
    }

    public long length() {
        return length;
    }

    @Override
    public int qualifiers() {
        return element.qualifiers();
    }

    @Override
    public Type unqualified() {
        return qualifiers() == Qualifiers.NONE ? this : of(element.unqualified(), length);
    }

    @Override
    public Type with(int qualifiers) {
        return qualifiers == Qualifiers.NONE ? this : of(element.with(qualifiers), length);
    }
}
