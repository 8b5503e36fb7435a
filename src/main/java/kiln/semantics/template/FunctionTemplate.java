package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.syntax.TemplateHeadSyntax;

/** [temp.fct] */
public final class FunctionTemplate extends ParameterizedTemplate {
    private final Function prototype;
    final Map<List<TemplateArgument>, Function> instances = new HashMap<>();
    /** The parameter types once the given explicit arguments are substituted. */
    final Map<List<TemplateArgument>, List<Type>> partlySubstituted = new HashMap<>();

    /** The arguments that have failed to substitute, with the {@code Errors.period} for which that holds. */
    final Map<List<TemplateArgument>, Integer> failures = new HashMap<>();

    public FunctionTemplate(Function prototype, Written<TemplateHeadSyntax> head) {
        super(prototype.name(), requireNonNull(prototype.owner()), head, prototype.location());
        this.prototype = prototype;
    }

    /** The function with a dependent type. The scopes of its declarations are those around their last template head. */
    @Override
    public Function prototype() {
        return prototype;
    }

    /** A function itself, or the prototype of a function template. */
    public static Function prototypeOf(Entity entity) {
        return entity instanceof FunctionTemplate template ? template.prototype : (Function) entity;
    }
}
