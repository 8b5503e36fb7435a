package kiln.semantics.declare;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.UnresolvedName;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.NameTable;
import kiln.model.scope.Scope;
import kiln.model.scope.UsingDirective;
import kiln.model.type.EnumType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.Hierarchy;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.Packs;
import kiln.source.Location;
import kiln.syntax.Declaration;
import kiln.syntax.Name;

/** [basic.namespace], [namespace.udecl] Namespaces, and the declarations that bring names in from elsewhere. */
public final class UsingDeclarations extends RuleSet {
    private static final String UNNAMED = "<unnamed namespace>";

    public UsingDeclarations(Rules rules) {
        super(rules);
    }

    public Scope openNamespace(String name, boolean inline, Location location, Scope scope) {
        if (scope.kind() != Scope.Kind.NAMESPACE) throw Problem.NOT_ALLOWED_HERE.at(location, "a namespace");
        Namespace parent = (Namespace) scope.entity();
        String key = name.isEmpty() ? UNNAMED : name;
        for (Declared declared : parent.members().all(key)) {
            if (declared.entity() instanceof Namespace existing && (!name.isEmpty() || existing.owner() == parent))
                return existing.owner() == parent ? scope.enter(existing) : Scope.of(existing);
        }
        Namespace namespace = new Namespace(name, parent, inline, location);
        rules.conflicts.check(namespace, scope, location);
        parent.members().add(key, Declared.of(namespace, location.index()));
        if (name.isEmpty()) parent.addDirective(new UsingDirective(namespace, location));
        return scope.enter(namespace);
    }

    void declare(Declaration.Using using, Scope scope) {
        for (Packs.Element element : rules.packs.expand(using.packs(), scope)) declare(using, element.scope(), scope);
    }

    private void declare(Declaration.Using using, Scope lookupScope, Scope scope) {
        Name qualifier = using.name().qualifier();
        if (qualifier == null) throw Problem.EXPECTED.at(using.location(), "a qualified name", "this one");
        if (scope.kind() == Scope.Kind.CLASS && inheritsConstructors(using, qualifier, lookupScope, scope)) return;
        if (using.name() instanceof Name.Conversion conversion) {
            if (!scope.isDependent())
                importConversion(
                        rules.types.named(qualifier, lookupScope),
                        rules.types.of(conversion.type(), lookupScope),
                        using,
                        scope);
            return;
        }
        if (!(using.name() instanceof Name.Simple name))
            throw Problem.NOT_ALLOWED_HERE.at(using.location(), "a destructor");
        Found found = rules.names.resolve(name, lookupScope, Filter.ANY);
        if (found.isUnknown()) {
            UnresolvedName.Use use = using.isTypename() ? UnresolvedName.Use.TYPE : UnresolvedName.Use.UNKNOWN;
            rules.declarations.add(
                    new UnresolvedName(name.identifier(), scope.entity(), use, name.location()), scope, using.end());
            return;
        }
        if (found.isEmpty()) throw found.undeclared(name);
        ClassEntity source = found.namingClass();
        if (source != null
                && !scope.isDependent()
                && !(found.first() instanceof Enumerator)
                && !(scope.entity() instanceof ClassEntity derived
                        && scope.kind() == Scope.Kind.CLASS
                        && derived.derivesFrom(source))) {
            throw Problem.NOT_A_BASE.at(using.location(), source, scope.entity());
        }
        if (found.declarations().size() == 1)
            rules.access.check(found, found.declarations().getFirst(), new Site(scope, using.location()));
        List<Declared> all = new ArrayList<>(found.declarations());
        if (found.namingClass() == null)
            all.addAll(rules.names.resolve(name, lookupScope, Filter.TYPES).declarations());
        for (Declared declared : all) introduce(name.identifier(), declared.entity(), using.end(), scope);
    }

    /** [class.qual] {@code using Base::Base;} names the constructors, however the base is spelt. */
    private boolean inheritsConstructors(Declaration.Using using, Name qualifier, Scope lookupScope, Scope scope) {
        if (!(using.name() instanceof Name.Simple name) || using.isTypename() || qualifier instanceof Name.Global)
            return false;
        boolean repeatsQualifier =
                qualifier instanceof Name.Simple last && last.identifier().equals(name.identifier());
        if (scope.isDependent()) {
            if (repeatsQualifier) noteDependentBase((Name.Simple) qualifier, lookupScope, (ClassEntity) scope.entity());
            return repeatsQualifier;
        }
        Type type = orNull(() -> qualifier instanceof Name.Simple last
                ? rules.types.named(last, rules.names.resolve(last, lookupScope, Filter.TYPES), lookupScope)
                : rules.types.named(qualifier, lookupScope));
        if (type == null
                || !type.isClass()
                || !(repeatsQualifier || type.asClass().name().equals(name.identifier()))) return false;
        ClassEntity derived = (ClassEntity) scope.entity();
        if (Hierarchy.directBase(derived, type.asClass()) == null)
            throw Problem.NOT_A_BASE.at(using.location(), type, derived);
        rules.classes.facts(derived).inheritsConstructorsFrom.add(type.asClass());
        return true;
    }

    /** [over.match.class.deduct] In C++23 the base's deduction guides are inherited too. */
    private void noteDependentBase(Name.Simple base, Scope scope, ClassEntity pattern) {
        if (since(Standard.CXX23) && orNull(() -> rules.types.named(base, scope)) instanceof Type type)
            rules.classes.facts(pattern).inheritsDependentConstructorsFrom.add(type);
    }

    private void importConversion(Type base, Type result, Declaration.Using using, Scope scope) {
        if (!base.isClass()) throw Problem.HAS_NO_MEMBERS.at(using.location(), base);
        for (Declared declared : rules.members.conversionFunctions(base.asClass())) {
            if (declared.entity() instanceof Function function
                    && function.type().result() == result) introduce(Function.CONVERSION, function, using.end(), scope);
        }
    }

    /** [enum.udecl] */
    void declare(Declaration.UsingEnum using, Scope scope) {
        Type type = rules.types.named(using.name(), scope).unqualified();
        if (!(type instanceof EnumType enumeration))
            throw Problem.EXPECTED.at(using.location(), "an enumeration", "'" + type + "'");
        NameTable members = enumeration.entity().members();
        for (String name : members.names())
            introduce(name, members.all(name).getFirst().entity(), using.location(), scope);
    }

    private void introduce(String name, Entity entity, Location point, Scope scope) {
        for (Declared earlier : scope.names().all(name)) {
            if (earlier.entity() == entity) return;
        }
        if (scope.kind() != Scope.Kind.CLASS) rules.conflicts.check(entity, scope, point);
        scope.names().add(name, new Declared(entity, point.index(), scope.access(), scope.entity()));
    }
}
