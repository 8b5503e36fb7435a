package kiln.model.entity;

import java.util.ArrayList;
import java.util.List;
import kiln.model.scope.NameTable;
import kiln.model.scope.UsingDirective;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [basic.namespace] */
public final class Namespace extends Entity {
    private final boolean inline;
    private final NameTable members = new NameTable();
    private final NameTable friends = new NameTable();
    private final List<Namespace> inlineChildren = new ArrayList<>();
    private final List<UsingDirective> directives = new ArrayList<>();

    public Namespace(String name, @Nullable Namespace parent, boolean inline, Location location) {
        super(name, parent, location);
        this.inline = inline;
        if (inline && parent != null) parent.inlineChildren.add(this);
    }

    public boolean isInline() { return inline; }

    public NameTable members() { return members; }

    /** [namespace.memdef] The members that only a friend declaration has named, which ordinary lookup does not find. */
    public NameTable friends() { return friends; }

    public List<Namespace> inlineChildren() { return inlineChildren; }

    public List<UsingDirective> directives() { return directives; }
}
