package kiln.model.scope;

import kiln.model.entity.Entity;
import kiln.syntax.Access;
import org.jspecify.annotations.Nullable;

/**
 * One meaning of a name in a scope, visible to the tokens from {@code point} on. A using-declaration gives an entity a
 * {@code home}, the scope's class or namespace, and an access of its own.
 */
public record Declared(
        Entity entity, int point, Access access, @Nullable Entity home) {
    public static Declared of(Entity entity, int point) {
        return new Declared(entity, point, entity.access(), entity.owner());
    }

    public static Declared everywhere(Entity entity) {
        return of(entity, Integer.MIN_VALUE);
    }
}
