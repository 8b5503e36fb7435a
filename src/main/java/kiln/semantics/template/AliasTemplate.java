package kiln.semantics.template;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.Entity;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeId;

/** [temp.alias] */
public final class AliasTemplate extends ParameterizedTemplate {
    final TypeId aliased;
    final Map<List<TemplateArgument>, Type> instances = new HashMap<>();

    public AliasTemplate(
            String name, Entity owner, Written<TemplateHeadSyntax> head, TypeId aliased, Location location) {
        super(name, owner, head, location);
        this.aliased = aliased;
    }
}
