package kiln.model.entity;

import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.TypeId;
import org.jspecify.annotations.Nullable;

/** [dcl.typedef] A typedef name. */
public final class Alias extends Entity {
    private final Lazy<Type> type;
    private final @Nullable TypeId written;
    private int alignment;

    public Alias(String name, Entity owner, Lazy<Type> type, @Nullable TypeId written, Location location) {
        super(name, owner, location);
        this.type = type;
        this.written = written;
    }

    /** GNU C++ lets a typedef raise the alignment of what is declared with it; 0 if this one does not. */
    public int alignment() {
        return alignment;
    }

    public void requestAlignment(int requested) {
        alignment = Math.max(alignment, requested);
    }

    public Type type() {
        return type.get();
    }

    /** The type as written, which an implicit deduction guide reads again with the deduced arguments. */
    public @Nullable TypeId written() {
        return written;
    }
}
