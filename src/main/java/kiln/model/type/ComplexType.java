package kiln.model.type;

/** GNU {@code __complex__ T}, laid out as {@code T[2]}. */
public final class ComplexType extends Type {
    private final Type element;

    private ComplexType(Type element) {
        super(false, 0);
        this.element = element;
    }

    public static ComplexType of(Type element) {
        return element.intern(ComplexType.class, new ComplexType(element));
    }

    public Type element() {
        return element;
    }
}
