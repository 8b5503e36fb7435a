package kiln.semantics.declare;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Alias;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Lazy;
import kiln.model.entity.Leniency;
import kiln.model.entity.Template;
import kiln.model.entity.UnresolvedName;
import kiln.model.layout.Sizes;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.UsingDirective;
import kiln.model.scope.Written;
import kiln.model.tree.Statement;
import kiln.model.type.ClassType;
import kiln.model.type.EnumType;
import kiln.model.type.Type;
import kiln.options.Feature;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.inject.Metaclasses;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.AliasTemplate;
import kiln.semantics.template.ConceptTemplate;
import kiln.semantics.template.HeadChecks;
import kiln.source.Location;
import kiln.syntax.Access;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Specifier;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;

/** [dcl.pre] Sends each declaration to its rules, in ordinary code and in instantiations alike. */
public final class Declarations extends RuleSet {
    /** The key under which reflection finds a scope's unnamed classes and enumerations. */
    private static final String UNNAMED_TYPES = "<unnamed types>";

    public Declarations(Rules rules) {
        super(rules);
    }

    /** The statements that a declaration in a block amounts to are added to {@code statements}. */
    public void declare(Declaration declaration, Scope scope, List<Statement> statements) {
        if (scope.isSketch() && scope.isLocal() && rules.sketches.declare(declaration, scope)) return;
        switch (declaration) {
            case Declaration.Simple simple -> simple(simple, scope, statements);
            case Declaration.TypeOnly only -> rules.classDeclarations.declare(only, scope, statements);
            case Declaration.TypeAlias alias -> alias(alias, scope);
            case Declaration.ConstevalBlock block -> rules.constevalBlocks.evaluate(block, scope, statements);
            case Declaration.Metaclass metaclass -> new Metaclasses(rules).declare(metaclass, scope, statements);
            case Declaration.AccessLabel label -> scope.setAccess(label.access());
            case Declaration.StaticAssert assertion -> new StaticAssertions(rules).check(assertion, scope);
            case Declaration.StructuredBindings bindings -> rules.bindings.declare(bindings, null, scope, statements);
            case Declaration.Using using -> rules.usings.declare(using, scope);
            case Declaration.UsingEnum using -> rules.usings.declare(using, scope);
            case Declaration.UsingNamespace using ->
                scope.addDirective(new UsingDirective(rules.names.namespace(using.name(), scope), using.location()));
            case Declaration.NamespaceAlias alias -> namespaceAlias(alias, scope);
            case Declaration.ExplicitInstantiation instantiation ->
                rules.redeclarations.instantiate(instantiation, scope);
            case Declaration.Concept concept ->
                add(
                        new ConceptTemplate(
                                concept.name(),
                                scope.entity(),
                                new Written<>(concept.head(), scope),
                                concept.constraint(),
                                concept.location()),
                        scope,
                        new Location(concept.constraint().end()));
        }
    }

    /** Makes an entity visible in a scope from a point on. */
    public void add(Entity entity, Scope scope, Location point) {
        rules.conflicts.check(entity, scope, entity.location());
        if (rules.transcript != null) rules.transcript.declared(entity, scope);
        if (scope.kind() == Scope.Kind.CLASS) {
            entity.setAccess(scope.access());
            if (entity instanceof Template template) rules.members.note(template);
        }
        if (!entity.name().isEmpty()) scope.names().add(entity, point);
        else if ((entity instanceof ClassEntity || entity instanceof EnumEntity)
                && since(Standard.CXX26)
                && !scope.isLocal()) scope.names().add(UNNAMED_TYPES, Declared.of(entity, point.index()));
    }

    /** The entities of that name which the scope itself declares, as opposed to importing them. */
    public static List<Entity> declaredIn(Scope scope, String name) {
        List<Entity> own = new ArrayList<>(1);
        for (Declared declared : scope.names().all(name)) {
            Entity entity = declared.entity();
            if (entity.owner() == scope.entity() && entity != scope.entity()) own.add(entity);
        }
        return own;
    }

    /** [basic.scope.scope] Rejects a name that would mean two things; only classes and enumerations may share theirs. */
    public static void requireUnique(String name, Scope scope, Location location) {
        if (name.isEmpty() || name.equals("_")) return;
        for (Entity earlier : declaredIn(scope, name)) {
            if (!(earlier instanceof ClassEntity) && !(earlier instanceof EnumEntity))
                throw Problem.REDECLARED.at(location, name);
        }
        // [basic.scope.block] The outermost block of a statement or function shares its names with what that declares.
        Scope outer = scope.parent();
        if (outer == null || !scope.isLocal()) return;
        if (outer.kind() == Scope.Kind.STATEMENT
                || outer.kind() == Scope.Kind.FUNCTION
                || (outer.kind() == Scope.Kind.PARAMETERS && scope.kind() == Scope.Kind.FUNCTION))
            requireUnique(name, outer, location);
    }

    private void simple(Declaration.Simple declaration, Scope scope, List<Statement> statements) {
        TypeSpecifier specifier = declaration.specifiers().type();
        if (specifier instanceof TypeSpecifier.ClassDefinition || specifier instanceof TypeSpecifier.EnumDefinition)
            rules.types.of(specifier, scope);
        if (declaration.has(Specifier.TYPEDEF)) {
            Declarator declarator = declaration.declarator();
            if (declaration.has(Specifier.CONSTEXPR)
                    || declaration.has(Specifier.CONSTEVAL)
                    || declaration.has(Specifier.CONSTINIT)
                    || declaration.initializer() != null)
                throw Problem.MISPLACED_SPECIFIER.at(declaration.location(), "a typedef");
            alias(
                    declarator.identifier(),
                    new TypeId(declaration.specifiers(), declarator),
                    declarator.location(),
                    declarator.end(),
                    scope);
        } else if (rules.c != null && scope.kind() != Scope.Kind.CLASS) {
            rules.c.objects.declare(declaration, scope, statements);
        } else if (declaration.declarator().function() != null) {
            rules.functions.declare(declaration, scope);
        } else {
            rules.variables.declare(declaration, scope, statements);
        }
    }

    private void alias(Declaration.TypeAlias declaration, Scope scope) {
        TypeId type = declaration.type();
        if (!declaration.attributes().isEmpty()) {
            Declarator declarator = type.declarator();
            type = new TypeId(
                    type.specifiers(),
                    new Declarator(
                            null,
                            declarator.parts(),
                            false,
                            declaration.attributes(),
                            declarator.location(),
                            declarator.end()));
        }
        if (declaration.heads().isEmpty())
            alias(declaration.name(), type, declaration.location(), declaration.end(), scope);
        else if (declaredIn(scope, declaration.name()).stream().noneMatch(AliasTemplate.class::isInstance)) {
            Written<TemplateHeadSyntax> head = new Written<>(declaration.heads().getLast(), scope);
            AliasTemplate template =
                    new AliasTemplate(declaration.name(), scope.entity(), head, type, declaration.location());
            add(template, scope, declaration.end());
            new HeadChecks(rules).check(template, head);
        }
    }

    private void alias(String name, TypeId written, Location location, Location point, Scope scope) {
        TypeSpecifier specifier = written.specifiers().type();
        boolean definesType =
                specifier instanceof TypeSpecifier.ClassDefinition || specifier instanceof TypeSpecifier.EnumDefinition;
        Alias[] alias = new Alias[1];
        boolean lazy = !definesType
                && (scope.isDependent() || (!scope.isInstantiated() && !scope.isLocal() && rules.isTrusted(location)));
        Lazy<Type> type = lazy
                ? Lazy.by(() -> scope.isDependent()
                        ? rules.sketches.orUnknown(alias[0], () -> rules.types.concrete(written, scope))
                        : rules.errors.belatedly(alias[0], () -> rules.types.concrete(written, scope)))
                : Lazy.by(() -> rules.types.concrete(written, scope));
        alias[0] = new Alias(name, scope.entity(), type, written, location);
        if (!scope.isDependent()) alias[0].requestAlignment(rules.attributes.alignment(written, scope));
        if (!lazy) {
            if (!rules.errors.reporting(alias[0]::type)) alias[0].invalidate();
            else if (definesType && written.declarator().parts().isEmpty())
                nameForLinkage(type.get().unqualified(), name);
        }
        if (rules.options.has(Feature.PROGRAM) && !scope.isDependent() && !alias[0].isInvalid())
            noteLeniency(alias[0], written);
        for (Entity earlier : declaredIn(scope, name)) {
            if (lazy || alias[0].isInvalid() || earlier.isInvalid()) break;
            if (Found.namedType(earlier) != type.get()) throw Problem.REDECLARED.at(location, name);
            if (earlier instanceof Alias same) {
                same.requestAlignment(alias[0].alignment());
                return;
            }
        }
        rules.annotations.attach(alias[0], written.specifiers().attributes(), scope);
        rules.annotations.attach(alias[0], written.declarator().attributes(), scope);
        add(alias[0], scope, point);
    }

    private void namespaceAlias(Declaration.NamespaceAlias alias, Scope scope) {
        Entity target = scope.isDependent() && rules.splices.isWithin(alias.target())
                ? new UnresolvedName(alias.name(), scope.entity(), UnresolvedName.Use.TYPE, alias.location())
                : rules.names.namespace(alias.target(), scope);
        scope.names().add(alias.name(), new Declared(target, alias.location().index(), Access.PUBLIC, scope.entity()));
    }

    private static void nameForLinkage(Type type, String name) {
        if (type instanceof ClassType named) named.entity().nameForLinkage(name);
        else if (type instanceof EnumType named) named.entity().nameForLinkage(name);
    }

    /** A running program must know which types its typedefs exempt from the checks of aliasing, alignment and arguments. */
    private void noteLeniency(Alias alias, TypeId written) {
        if (hasAttribute(written, "transparent_union") && alias.type().isClass())
            alias.type().asClass().add(ClassEntity.Trait.TRANSPARENT);
        boolean mayAlias = hasAttribute(written, "may_alias");
        if (!mayAlias && alias.alignment() == 0) return;
        Type type = alias.type().unqualified();
        Leniency leniency = rules.global.leniency();
        if (mayAlias) leniency.aliasingTypes.add(type);
        boolean hasAlignment =
                type.isScalar() || (type.isClass() && type.asClass().isComplete());
        boolean isLowered = alias.alignment() > 0 && hasAlignment && alias.alignment() < Sizes.alignmentOf(type);
        if (isLowered) leniency.unalignedTypes.add(type);
        if (mayAlias || isLowered) leniency.note(written.declarator().location());
    }

    private static boolean hasAttribute(TypeId written, String name) {
        return Attribute.find(written.specifiers().attributes(), name) != null
                || Attribute.find(written.declarator().attributes(), name) != null;
    }
}
