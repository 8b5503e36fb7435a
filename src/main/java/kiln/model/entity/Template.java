package kiln.model.entity;

import kiln.source.Location;

/** [temp.pre] A template. Each kind is defined beside the rules that instantiate it. */
public abstract non-sealed class Template extends Entity {
    protected Template(String name, Entity owner, Location location) {
        super(name, owner, location);
    }
}
