package kiln.model.entity;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.model.scope.NameTable;
import kiln.model.scope.UsingDirective;
import kiln.model.type.Type;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [basic.namespace] */
public final class Namespace extends Entity {
    private final Leniency leniency = new Leniency();
    private final Set<Type> constMemberTypes = new HashSet<>(0);
    private final boolean inline;
    private final NameTable members;
    private final NameTable friends = new NameTable();
    private final List<UsingDirective> directives = new ArrayList<>();

    public Namespace(String name, @Nullable Namespace parent, boolean inline, Location location) {
        super(name, parent, location);
        this.inline = inline;
        this.members = new NameTable(inline && parent != null ? parent.members : null);
    }

    /** For the global namespace: what attributes in its unit exempt from a program's checks. */
    public Leniency leniency() {
        return leniency;
    }

    /** Likewise, the types of the const members that a program declares. */
    public Set<Type> constMemberTypes() {
        return constMemberTypes;
    }

    public boolean isInline() {
        return inline;
    }

    public NameTable members() {
        return members;
    }

    /** [namespace.memdef] The members that only a friend declaration has named, which ordinary lookup does not find. */
    public NameTable friends() {
        return friends;
    }

    /** The innermost namespace, from this one outward, that is not inline. */
    public Namespace outsideInline() {
        return inline ? ((Namespace) requireNonNull(owner())).outsideInline() : this;
    }

    public List<UsingDirective> directives() {
        return directives;
    }

    public void addDirective(UsingDirective directive) {
        directives.add(directive);
        if (inline) ((Namespace) requireNonNull(owner())).addDirective(directive);
    }
}
