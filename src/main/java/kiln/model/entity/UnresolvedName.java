package kiln.model.entity;

import kiln.source.Location;

/** A name in a pattern of which the parser needs to know only whether it is a type. */
public final class UnresolvedName extends Entity {
    public enum Use {
        TYPE,
        VALUE,
        VALUE_TEMPLATE,
        UNKNOWN
    }

    private final Use use;

    public UnresolvedName(String name, Entity owner, Use use, Location location) {
        super(name, owner, location);
        this.use = use;
    }

    public Use use() {
        return use;
    }
}
