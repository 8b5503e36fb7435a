package kiln.semantics.template;

import kiln.model.entity.Entity;
import kiln.model.entity.Variable;
import kiln.model.scope.Written;
import kiln.source.Location;
import kiln.syntax.Declaration;
import kiln.syntax.TemplateHeadSyntax;

/** [temp.pre] */
public final class VariableTemplate extends SpecializableTemplate<Declaration.Simple, Variable> {
    public VariableTemplate(
            String name, Entity owner, Written<TemplateHeadSyntax> head, Object declaredBy, Location location) {
        super(name, owner, head, declaredBy, location);
    }
}
