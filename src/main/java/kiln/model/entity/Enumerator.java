package kiln.model.entity;

import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.source.Location;

/** [dcl.enum] Until the closing brace an enumerator has the type of its initialiser. */
public final class Enumerator extends Entity {
    private Constant value;
    private Type type;

    public Enumerator(String name, EnumEntity owner, Constant value, Type type, Location location) {
        super(name, owner, location);
        this.value = value;
        this.type = type;
    }

    public Constant value() {
        return value;
    }

    public Type type() {
        return type;
    }

    public void settle(Constant value, Type type) {
        this.value = value;
        this.type = type;
    }
}
