package kiln.model.type;

import kiln.syntax.Qualifiers;

/** [basic.type.qualifier] A const or volatile type other than an array, whose elements are qualified instead. */
public final class QualifiedType extends Type {
    private final Type base;
    private final int qualifiers;

    private QualifiedType(Type base, int qualifiers) {
        super(base.isDependent(), base.age());
        this.base = base;
        this.qualifiers = qualifiers;
    }

    static Type of(Type base, int qualifiers) {
        if (qualifiers == Qualifiers.NONE) return base;
        if (base.qualified == NO_VARIANTS) base.qualified = new Type[4];
        Type variant = base.qualified[qualifiers];
        if (variant == null) {
            variant = new QualifiedType(base, qualifiers);
            base.qualified[qualifiers] = variant;
        }
        return variant;
    }

    @Override
    public int qualifiers() {
        return qualifiers;
    }

    @Override
    public Type unqualified() {
        return base;
    }
}
