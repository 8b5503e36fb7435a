package kiln.semantics.template;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.Entity;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.source.Location;
import kiln.syntax.Spanned;
import kiln.syntax.TemplateHeadSyntax;

/** [temp.concept] */
public final class ConceptTemplate extends ParameterizedTemplate {
    final Spanned constraint;
    final Map<List<TemplateArgument>, Boolean> satisfied = new HashMap<>();

    public ConceptTemplate(
            String name, Entity owner, Written<TemplateHeadSyntax> head, Spanned constraint, Location location) {
        super(name, owner, head, location);
        this.constraint = constraint;
    }
}
