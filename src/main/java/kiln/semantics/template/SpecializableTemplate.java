package kiln.semantics.template;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.Entity;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.source.Location;
import kiln.syntax.TemplateHeadSyntax;

/** A template that can be partially specialised, with definitions of type {@code D} and specialisations of type {@code E}. */
public abstract sealed class SpecializableTemplate<D, E extends Entity> extends ParameterizedTemplate
        permits ClassTemplate, VariableTemplate {
    private final Pattern<D> primary;
    private final List<Pattern<D>> partials = new ArrayList<>(0);
    final Map<List<TemplateArgument>, E> instances = new HashMap<>();

    SpecializableTemplate(
            String name, Entity owner, Written<TemplateHeadSyntax> head, Object declaredBy, Location location) {
        super(name, owner, head, location);
        primary = new Pattern<>(head, null, declaredBy);
    }

    public final Pattern<D> primary() {
        return primary;
    }

    public final List<Pattern<D>> partials() {
        return partials;
    }
}
