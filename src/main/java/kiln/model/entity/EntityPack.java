package kiln.model.entity;

import java.util.List;
import kiln.source.Location;

/** [temp.variadic] A function parameter pack or a pack of captures. */
public final class EntityPack extends Entity {
    private final List<Entity> elements;
    private final boolean open;

    /** An {@code open} pack has an unknown length, and its last element stands for all the rest. */
    public EntityPack(String name, List<Entity> elements, boolean open, Location location) {
        super(name, null, location);
        this.elements = elements;
        this.open = open;
    }

    public List<Entity> elements() {
        return elements;
    }

    public boolean isOpen() {
        return open;
    }
}
