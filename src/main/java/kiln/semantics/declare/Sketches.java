package kiln.semantics.declare;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.Entity;
import kiln.model.entity.EntityPack;
import kiln.model.entity.Lazy;
import kiln.model.entity.Template;
import kiln.model.entity.UnresolvedName;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.PlaceholderType;
import kiln.model.type.Type;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.source.Location;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.InitializerSyntax;
import kiln.syntax.Name;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;

/**
 * Declares the names of a function body while it is being parsed. The parser needs to know which are types and templates, and
 * sometimes what they denote, so each is worked out only on demand; the real entities are made when the body is elaborated.
 */
public final class Sketches extends RuleSet {
    private final Set<Entity> inProgress = new HashSet<>();

    public Sketches(Rules rules) {
        super(rules);
    }

    /** Returns false for a declaration that the ordinary rules can handle. */
    boolean declare(Declaration declaration, Scope scope) {
        if (declaration instanceof Declaration.StructuredBindings bindings) {
            for (int index = 0; index < bindings.names().size(); index++)
                announce(bindings.names().get(index), UnresolvedName.Use.VALUE, index == bindings.pack(), scope);
            return true;
        }
        if (!(declaration instanceof Declaration.Simple simple) || simple.has(Specifier.TYPEDEF)) return false;
        Declarator declarator = simple.declarator();
        if (!(declarator.name() instanceof Name.Simple name)) return true;
        if (scope.templateDepth() > 0
                && rules.lookup.unqualified(name, scope, Filter.ANY).declarations().stream()
                        .anyMatch(hidden -> hidden.entity() instanceof BoundParameter)) {
            throw Problem.REDECLARED.at(name.location(), name.identifier());
        }
        if (declarator.function() != null) {
            announce(name, UnresolvedName.Use.UNKNOWN, false, scope);
            return true;
        }
        InitializerSyntax initializer =
                simple.initializer() == null ? null : simple.initializer().get();
        Variable[] variable = new Variable[1];
        variable[0] = new Variable(
                name.identifier(),
                scope.entity(),
                Variable.Storage.STATIC,
                Lazy.by(() -> orUnknown(variable[0], () -> typeOf(simple, variable[0], scope))),
                name.location());
        variable[0].add(Variable.Trait.SKETCH);
        if (simple.has(Specifier.CONSTEXPR)) variable[0].add(Variable.Trait.CONSTEXPR);
        if (initializer != null) variable[0].setPending(new Written<>(simple, scope));
        scope.names().add(variable[0], initializer == null ? declarator.end() : new Location(initializer.end()));
        return true;
    }

    private Type typeOf(Declaration.Simple declaration, Variable variable, Scope scope) {
        Type type = rules.variables.declaredType(declaration, scope);
        if (PlaceholderType.within(type) == null) return type;
        if (declaration.initializer() == null || hasDependentInitializer(variable)) return unknown(variable);
        return rules.variableDefinitions.deduce(
                declaration,
                type,
                rules.initialization.elaborate(declaration.initializer().get(), scope),
                scope);
    }

    /** A type that only the parser asks for; any error in it is reported when it is elaborated for real. */
    public Type orUnknown(Entity entity, Supplier<Type> type) {
        // The typedefs of patterns can name one another in a circle.
        if (!inProgress.add(entity)) return unknown(entity);
        Type result = orNull(() -> rules.errors.substituting(entity, Location.NONE, type));
        inProgress.remove(entity);
        return result != null ? result : unknown(entity);
    }

    /** [temp.names] A dependent object has no member template without the keyword, unless it is of the enclosing class. */
    public boolean mayHaveMemberTemplate(Spanned object, boolean arrow, Name.Simple name, Scope scope) {
        if (rules.dependence.isDependent(object, scope)) {
            // Only the object's value may be dependent, and then a list of arguments is far likelier than comparisons.
            return !requireNonNull(name.arguments()).getFirst().isJunction()
                    || hasTemplate(rules.lookup.unqualified(name, scope, Filter.ANY));
        }
        Type type = orUnknown(
                rules.global,
                () -> rules.context.in(
                        Context.Mode.UNEVALUATED,
                        () -> rules.expressions
                                .value(object.expression(), scope)
                                .type()));
        if (arrow && !type.isPointer()) return true;
        Type owner = arrow ? type.pointee() : type;
        return !owner.isClass()
                || owner.isDependent()
                || !rules.classes.isComplete(owner, name.location())
                || hasTemplate(rules.members.in(owner.asClass(), name.identifier(), Filter.ANY));
    }

    private static boolean hasTemplate(Found found) {
        for (Declared declared : found.declarations()) {
            if (declared.entity() instanceof Template) return true;
        }
        return false;
    }

    private Type unknown(Entity entity) {
        return rules.dependentTypes.opaque(List.of(entity));
    }

    public boolean isDependent(Variable variable) {
        return variable.type().isDependent() || (variable.isPotentiallyConstant() && hasDependentInitializer(variable));
    }

    private boolean hasDependentInitializer(Variable variable) {
        Written<Declaration.Simple> pending = variable.pending();
        if (pending == null) return variable.initializer() == null;
        InitializerSyntax initializer =
                requireNonNull(pending.syntax().initializer()).get();
        return rules.dependence.isDependent(initializer.start(), initializer.end(), pending.scope());
    }

    public void declareParameter(ParameterSyntax parameter, Scope scope) {
        Declarator declarator = parameter.declarator();
        if (!(declarator.name() instanceof Name.Simple name)) return;
        if (parameter.packs().isEmpty()) {
            Variable[] variable = new Variable[1];
            variable[0] = new Variable(
                    name.identifier(),
                    scope.entity(),
                    Variable.Storage.AUTOMATIC,
                    Lazy.by(() -> orUnknown(
                            variable[0],
                            () -> rules.signatures
                                    .parameter(parameter, scope, false)
                                    .variable()
                                    .type())),
                    name.location());
            variable[0].add(Variable.Trait.PARAMETER);
            scope.names().add(variable[0], declarator.end());
        } else {
            announce(name, UnresolvedName.Use.VALUE, true, scope);
        }
    }

    public void announce(Name.Simple name, UnresolvedName.Use use, boolean isPack, Scope scope) {
        Entity entity = new UnresolvedName(name.identifier(), scope.entity(), use, name.location());
        scope.names()
                .add(
                        isPack ? new EntityPack(name.identifier(), List.of(entity), true, name.location()) : entity,
                        name.location());
    }
}
