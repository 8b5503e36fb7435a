package kiln.semantics.declare;

import java.util.List;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.StructuredBinding;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.lookup.Found;
import kiln.source.Location;

/** [basic.scope.scope], [temp.local] Reports a declaration whose name already means something that it may not hide or overload. */
public final class NameConflicts extends RuleSet {
    public NameConflicts(Rules rules) {
        super(rules);
    }

    /** Comes before an entity is made visible in a scope, by its own declaration or by a using-declaration. */
    public void check(Entity entity, Scope scope, Location location) {
        String name = entity.name();
        if (rules.c != null
                || scope.isInstantiated()
                || entity.isInvalid()
                || name.isEmpty()
                || name.equals("_")
                || !location.isKnown()
                || rules.tokens.isInSystemHeader(location)) return;
        if (!scope.isLocal()) checkShadowing(name, scope, location);
        if (scope.isDependent() || scope.isSketch()) return;
        for (Declared declared : scope.names().all(name)) {
            Entity earlier = declared.entity();
            // The members of an inline namespace are listed in its parent too, where they are at most ambiguous.
            if (earlier.owner() instanceof Namespace inner && inner.isInline() && inner != scope.entity()) continue;
            boolean conflicts = earlier == scope.entity()
                    ? !(entity instanceof Field) && entity.owner() == earlier
                    : earlier != entity && !earlier.isInvalid() && !canShareName(earlier, entity, scope);
            if (conflicts) {
                rules.errors.report(Problem.REDECLARED.at(location, name));
                return;
            }
        }
    }

    /** A template parameter cannot be declared again within its scope. */
    public void checkShadowing(String name, Scope innermost, Location location) {
        for (Scope scope = innermost; scope != null && scope.templateDepth() > 0; scope = scope.parent()) {
            if (scope.kind() == Scope.Kind.TEMPLATE && declaresTemplateParameter(scope, name)) {
                rules.errors.report(Problem.REDECLARED.at(location, name));
                return;
            }
        }
    }

    /** The function parameters that follow an {@code auto} parameter share the scope of the one invented for it. */
    private static boolean declaresTemplateParameter(Scope head, String name) {
        List<Declared> all = head.names().all(name);
        return !all.isEmpty() && all.getFirst().entity() instanceof BoundParameter;
    }

    private static boolean canShareName(Entity first, Entity second, Scope scope) {
        if (Found.isFunction(first) && Found.isFunction(second))
            return scope.kind() == Scope.Kind.CLASS || !areRivalFunctions(first, second, scope);
        // The same variable may be declared in several namespaces and blocks.
        if (first instanceof Variable one && second instanceof Variable other) return isShared(one) && isShared(other);
        if (Found.namedType(first) instanceof Type one && Found.namedType(second) instanceof Type other)
            return one == other;
        return (isTag(first) && hidesTag(second)) || (isTag(second) && hidesTag(first));
    }

    private static boolean isShared(Variable variable) {
        return variable.is(Variable.Trait.C_LINKAGE) || variable.is(Variable.Trait.EXTERN);
    }

    /** [namespace.udecl] One of the scope's own functions, and another with its signature that is brought in. */
    private static boolean areRivalFunctions(Entity first, Entity second, Scope scope) {
        return first instanceof Function one
                && second instanceof Function other
                && (one.owner() == scope.entity()) != (other.owner() == scope.entity())
                && !one.is(Function.Trait.C_LINKAGE)
                && !other.is(Function.Trait.C_LINKAGE)
                && one.type().hasSameSignature(other.type());
    }

    private static boolean isTag(Entity entity) {
        return entity instanceof ClassEntity || entity instanceof EnumEntity;
    }

    private static boolean hidesTag(Entity entity) {
        return Found.isFunction(entity)
                || entity instanceof Variable
                || entity instanceof Field
                || entity instanceof Enumerator
                || entity instanceof StructuredBinding;
    }
}
