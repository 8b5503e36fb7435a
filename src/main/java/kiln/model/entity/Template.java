package kiln.model.entity;

import java.util.List;
import kiln.model.type.PlaceholderType;
import kiln.model.type.TemplateArgument;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [temp.pre] A template. Each kind is defined beside the rules that instantiate it. */
public abstract non-sealed class Template extends Entity {
    private @Nullable PlaceholderType placeholder;

    protected Template(String name, Entity owner, Location location) {
        super(name, owner, location);
    }

    /** [dcl.type.class.deduct] The type that the template's name stands for when it has no arguments. */
    public PlaceholderType placeholder() {
        if (placeholder == null) placeholder = PlaceholderType.forArgumentsOf(this);
        return placeholder;
    }

    /** What a function template declares, with its dependent type; null for any other template. */
    public @Nullable Function prototype() {
        return null;
    }

    /** The arguments of a specialisation, less those that the program left to their defaults. */
    public List<TemplateArgument> withoutDefaults(List<TemplateArgument> arguments) {
        return arguments;
    }
}
