package kiln.semantics.template;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Entity;
import kiln.model.entity.Template;
import kiln.model.scope.Written;
import kiln.source.Location;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;
import org.jspecify.annotations.Nullable;

/** What every kind of template has: the head of its first declaration, and the default arguments of all of them. */
public abstract sealed class ParameterizedTemplate extends Template
        permits SpecializableTemplate, FunctionTemplate, AliasTemplate, ConceptTemplate {
    private final List<Written<TemplateHeadSyntax>> heads = new ArrayList<>(1);

    ParameterizedTemplate(String name, Entity owner, Written<TemplateHeadSyntax> head, Location location) {
        super(name, owner, location);
        heads.add(head);
    }

    /** The scope is the one around the head. */
    public final Written<TemplateHeadSyntax> head() {
        return heads.getFirst();
    }

    public final List<TemplateParameterSyntax> parameters() {
        return head().syntax().parameters();
    }

    public final void redeclare(Written<TemplateHeadSyntax> head) {
        heads.add(head);
    }

    /** [temp.param] The head that gives a parameter its default argument, if any does. */
    public final @Nullable Written<TemplateHeadSyntax> headWithDefault(int index) {
        for (Written<TemplateHeadSyntax> head : heads) {
            List<TemplateParameterSyntax> parameters = head.syntax().parameters();
            if (index < parameters.size() && parameters.get(index).defaultArgument() != null) return head;
        }
        return null;
    }
}
