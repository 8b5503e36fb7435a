package kiln.model.tree;

import kiln.model.entity.Variable;
import kiln.model.type.Type;
import kiln.model.value.Referent;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [class.temporary] The object that one materialisation creates. */
public final class Temporary implements Referent {
    private final Type type;
    private final Location location;
    private @Nullable Variable extendedBy;

    public Temporary(Type type, Location location) {
        this.type = type;
        this.location = location;
    }

    @Override
    public Type type() {
        return type;
    }

    public Location location() {
        return location;
    }

    /** The variable whose lifetime and storage duration this shares; null if it ends with its full-expression. */
    public @Nullable Variable extendedBy() {
        return extendedBy;
    }

    public void extend(Variable variable) {
        extendedBy = variable;
    }
}
