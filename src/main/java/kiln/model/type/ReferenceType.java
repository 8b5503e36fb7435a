package kiln.model.type;

/** [dcl.ref] Made by {@link Type#reference(boolean)}. */
public final class ReferenceType extends Type {
    private final Type referent;
    private final boolean rvalue;

    ReferenceType(Type referent, boolean rvalue) {
        super(referent.isDependent(), referent.age());
        this.referent = referent;
        this.rvalue = rvalue;
    }

    public Type referent() {
        return referent;
    }

    public boolean isRvalue() {
        return rvalue;
    }

    @Override
    public Type with(int qualifiers) {
        return this;
    }
}
