package kiln.model.type;

import kiln.model.entity.ClassEntity;

/** The type of a class or union. It is dependent if the class is only a pattern. */
public final class ClassType extends Type {
    private final ClassEntity entity;

    /** For {@link ClassEntity} alone, which makes exactly one. */
    public ClassType(ClassEntity entity, boolean dependent) {
        super(dependent, 1);
        this.entity = entity;
    }

    public ClassEntity entity() {
        return entity;
    }
}
