package kiln.model.entity;

import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.TypeId;
import org.jspecify.annotations.Nullable;

/** [dcl.typedef] A typedef name. */
public final class Alias extends Entity {
    private final Lazy<Type> type;
    private final @Nullable TypeId written;

    public Alias(String name, Entity owner, Lazy<Type> type, @Nullable TypeId written, Location location) {
        super(name, owner, location);
        this.type = type;
        this.written = written;
    }

    public Type type() { return type.get(); }

    /** The type as written, which an implicit deduction guide reads again with the deduced arguments. */
    public @Nullable TypeId written() { return written; }
}
