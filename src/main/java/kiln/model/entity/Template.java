package kiln.model.entity;

import java.util.List;
import kiln.model.type.TemplateArgument;
import kiln.source.Location;

/** [temp.pre] A template. Each kind is defined beside the rules that instantiate it. */
public abstract non-sealed class Template extends Entity {
    protected Template(String name, Entity owner, Location location) {
        super(name, owner, location);
    }

    /** The arguments of a specialisation, less those that the program left to their defaults. */
    public List<TemplateArgument> withoutDefaults(List<TemplateArgument> arguments) {
        return arguments;
    }
}
