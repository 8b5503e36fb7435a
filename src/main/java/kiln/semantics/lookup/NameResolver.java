package kiln.semantics.lookup;

import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.type.ClassType;
import kiln.model.type.DependentType;
import kiln.model.type.EnumType;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.syntax.Name;
import org.jspecify.annotations.Nullable;

/** [basic.lookup.qual] Resolves a possibly qualified name. */
public final class NameResolver extends RuleSet {
    public NameResolver(Rules rules) {
        super(rules);
    }

    public Found resolve(Name.Simple name, Scope scope, Filter filter) {
        Name qualifier = name.qualifier();
        if (qualifier == null) return rules.lookup.unqualified(name, scope, filter);
        int point = name.location().index();
        if (qualifier instanceof Name.Global)
            return rules.lookup.inNamespace(rules.global, name.identifier(), point, filter);
        if (qualifier instanceof Name.PackIndex index)
            return Found.of(List.of(Declared.everywhere(rules.packs.element(name, index.index(), scope))));
        if (qualifier instanceof Name.Splice splice) return rules.splices.lookIn(splice, name, scope, filter);
        Found outer = qualifier instanceof Name.Simple simple ? resolve(simple, scope, Filter.SCOPES) : Found.NOTHING;
        if (!outer.isEmpty() && outer.first() instanceof Namespace namespace)
            // [temp.dep.namespace] An alias in a template may stand for a namespace that was declared after the
            // template.
            return rules.lookup.inNamespace(
                    namespace,
                    name.identifier(),
                    scope.isInstantiated() && outer.declarations().getFirst().home() instanceof Function
                            ? Integer.MAX_VALUE
                            : point,
                    filter);
        Type type = qualifier instanceof Name.Simple simple
                ? rules.types.named(simple, outer, scope)
                : rules.types.named(qualifier, scope);
        return inType(type.unqualified(), name, scope, filter);
    }

    public Found inType(Type type, Name.Simple name, Scope scope, Filter filter) {
        if (type instanceof EnumType enumeration) {
            Found found = Found.of(filter.apply(enumeration.entity().members().all(name.identifier())));
            return found.isEmpty() && type.isDependent() ? Found.unknown(type) : found;
        }
        if (type.isDependent()) {
            ClassEntity current = currentInstantiation(type, scope);
            Found found = current == null ? Found.NOTHING : rules.members.in(current, name.identifier(), filter);
            return found.isEmpty() ? Found.unknown(type) : found;
        }
        if (!(type instanceof ClassType named)) throw Problem.HAS_NO_MEMBERS.at(name.location(), type);
        rules.classes.requireStarted(named.entity(), name.location());
        // A member that is elaborated late must still see only those that precede it.
        if (scope.kind() == Scope.Kind.CLASS && scope.entity() == named.entity() && !scope.isInstantiated())
            return rules.members.fromInside(
                    scope, name.identifier(), name.location().index(), filter);
        return rules.members.in(named.entity(), name.identifier(), filter);
    }

    /** [temp.dep.type] */
    private static @Nullable ClassEntity currentInstantiation(Type type, Scope start) {
        if (type instanceof ClassType named) return named.entity();
        for (Scope scope = start; scope != null; scope = scope.parent()) {
            if (scope.kind() == Scope.Kind.CLASS && ((ClassEntity) scope.entity()).type() == type)
                return (ClassEntity) scope.entity();
        }
        return null;
    }

    /** [dcl.meaning] The namespace or class that the qualifier of a declarator-id names, which may be a template's pattern. */
    public Entity declaratorOwner(Name qualifier, Scope scope) {
        if (qualifier instanceof Name.Global) return rules.global;
        Type type;
        if (qualifier instanceof Name.Simple simple) {
            Name outerName = simple.qualifier();
            Found found = outerName == null
                    ? resolve(simple, scope, Filter.SCOPES)
                    : inOwner(declaratorOwner(outerName, scope), simple.identifier(), Filter.SCOPES);
            if (found.single(simple) instanceof Namespace namespace) return namespace;
            type = rules.access
                    .unchecked(() -> rules.types.named(simple, found, scope))
                    .unqualified();
        } else {
            type = rules.types.named(qualifier, scope).unqualified();
        }
        if (type instanceof EnumType enumeration) return enumeration.entity();
        ClassEntity owner = type instanceof DependentType.Specialization specialization
                ? rules.specializations.patternOf(specialization, scope)
                : currentInstantiation(type, scope);
        if (owner == null) throw Problem.HAS_NO_MEMBERS.at(qualifier.location(), type);
        rules.classes.requireStarted(owner, qualifier.location());
        return owner;
    }

    public Found inOwner(Entity owner, String name, Filter filter) {
        if (owner instanceof Namespace namespace)
            return rules.lookup.inNamespace(namespace, name, Integer.MAX_VALUE, filter);
        return owner instanceof ClassEntity entity ? rules.members.in(entity, name, filter) : Found.NOTHING;
    }

    public Namespace namespace(Name name, Scope scope) {
        if (name instanceof Name.Splice splice) return rules.splices.namespace(splice, scope);
        if (name instanceof Name.Simple simple
                && resolve(simple, scope, Filter.NAMESPACES).single(simple) instanceof Namespace namespace)
            return namespace;
        throw Problem.EXPECTED.at(name.location(), "a namespace", "this name");
    }
}
