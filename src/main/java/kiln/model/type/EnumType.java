package kiln.model.type;

import kiln.model.entity.EnumEntity;

/** [dcl.enum] */
public final class EnumType extends Type {
    private final EnumEntity entity;

    /** For {@link EnumEntity} alone, which makes exactly one. */
    public EnumType(EnumEntity entity, boolean dependent) {
        super(dependent, 1);
        this.entity = entity;
    }

    public EnumEntity entity() {
        return entity;
    }
}
