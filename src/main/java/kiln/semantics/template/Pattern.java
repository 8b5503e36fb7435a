package kiln.semantics.template;

import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.TemplateHeadSyntax;
import org.jspecify.annotations.Nullable;

/**
 * [temp.spec.partial] The primary template or a partial specialisation of a class or variable template. The definition is of type
 * {@code D}.
 */
public final class Pattern<D> {
    private final Written<TemplateHeadSyntax> head;
    private final @Nullable List<ArgumentSyntax> written;
    private final Object declaredBy;
    private @Nullable Written<D> definition;
    private @Nullable ClassEntity patternClass;

    @Nullable
    List<TemplateArgument> arguments;

    /** {@code written} is null for the primary template. {@code declaredBy} is the syntax that all instantiations of a member share. */
    public Pattern(Written<TemplateHeadSyntax> head, @Nullable List<ArgumentSyntax> written, Object declaredBy) {
        this.head = head;
        this.written = written;
        this.declaredBy = declaredBy;
    }

    public Written<TemplateHeadSyntax> head() {
        return head;
    }

    public @Nullable List<ArgumentSyntax> written() {
        return written;
    }

    public Object declaredBy() {
        return declaredBy;
    }

    /** The scope is the one around the definition's own last head, which may name the parameters differently. */
    public @Nullable Written<D> definition() {
        return definition;
    }

    public void define(Written<D> defined) {
        definition = defined;
    }

    /** The class that stands for the definition in lookup from within it. */
    public @Nullable ClassEntity patternClass() {
        return patternClass;
    }

    public void setPatternClass(ClassEntity entity) {
        patternClass = entity;
    }
}
