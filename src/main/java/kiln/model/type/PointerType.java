package kiln.model.type;

/** [dcl.ptr] Made by {@link Type#pointer()}. */
public final class PointerType extends Type {
    private final Type target;

    PointerType(Type target) {
        super(target.isDependent(), target.age());
        this.target = target;
    }

    public Type target() {
        return target;
    }
}
