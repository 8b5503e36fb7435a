package kiln.semantics.classes;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.entity.Template;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Statement;
import kiln.model.type.BuiltinType;
import kiln.model.type.ClassType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.c.CRules;
import kiln.semantics.declare.DefinedTypes;
import kiln.semantics.declare.OutOfLine;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.ClassTemplate;
import kiln.semantics.template.HeadChecks;
import kiln.semantics.template.Packs;
import kiln.semantics.template.Pattern;
import kiln.semantics.template.TemplateHeads;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.ClassKey;
import kiln.syntax.Declaration;
import kiln.syntax.Name;
import kiln.syntax.Specifier;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [class.pre], [dcl.type.elab], [temp.class] Finds or makes the class or class template that a class specifier is about. */
public final class ClassDeclarations extends RuleSet {
    /** What a class-head defines: a class, or a pattern of a template. {@code scope} is the one around its own template head. */
    private record Target(
            Scope scope,
            @Nullable ClassEntity entity,
            @Nullable ClassTemplate template,
            @Nullable Pattern<TypeSpecifier.ClassDefinition> pattern) {}

    private final DefinedTypes<ClassEntity> defined = new DefinedTypes<>();
    private final Map<ClassEntity, Target> beingParsed = new HashMap<>();

    public ClassDeclarations(Rules rules) {
        super(rules);
    }

    public void announce(TypeSpecifier.ClassHead head, Scope scope) {
        if (head.name() instanceof Name.Simple name && name.qualifier() == null && name.arguments() == null)
            target(head.heads(), head.key(), name, head, false, head.location(), scope);
    }

    /** Starts a definition that is being parsed, and returns the scope of its members. A template gets a pattern class. */
    public Scope begin(TypeSpecifier.ClassHead head, Scope lexical) {
        Target target = target(head.heads(), head.key(), head.name(), head, true, head.location(), lexical);
        ClassEntity entity = target.entity();
        Scope outer = target.scope();
        if (entity == null) {
            entity = patternClass(requireNonNull(target.template()), requireNonNull(target.pattern()), head.location());
            outer = rules.heads.symbolic(head.heads().getLast(), outer);
        }
        if (entity.state() != ClassEntity.State.DECLARED) throw Problem.REDEFINED.at(head.location(), entity);
        defined.put(head, lexical, entity);
        beingParsed.put(entity, target);
        return rules.classes.start(entity, head, outer);
    }

    public void end(TypeSpecifier.ClassDefinition definition, Scope members) {
        ClassEntity entity = (ClassEntity) members.entity();
        Target target = requireNonNull(beingParsed.remove(entity));
        Pattern<TypeSpecifier.ClassDefinition> pattern = target.pattern();
        if (pattern != null) pattern.define(new Written<>(definition, target.scope()));
        if (entity.isInPattern() && definition.head().name() instanceof Name name && name.qualifier() != null) {
            if (pattern == null)
                rules.outOfLine.file(requireNonNull(rules.classes.facts(entity).declaredBy), definition);
            else if (pattern.written() == null) rules.outOfLine.file(pattern.declaredBy(), definition);
            else
                rules.outOfLine.filePartial(
                        requireNonNull(target.template()).primary().declaredBy(), definition);
        }
        rules.classes.finish(entity, definition);
    }

    private ClassEntity patternClass(
            ClassTemplate template, Pattern<TypeSpecifier.ClassDefinition> pattern, Location location) {
        if (pattern.patternClass() != null) throw Problem.REDEFINED.at(location, template);
        ClassEntity entity =
                new ClassEntity(template.name(), requireNonNull(template.owner()), template.key(), true, location);
        List<TemplateArgument> arguments = rules.specializations.argumentsOf(template, pattern);
        entity.setSpecializes(new Specialized(template, arguments));
        entity.setPatternType(
                rules.dependentTypes.specialization(new TemplateArgument.OfTemplate(template), arguments));
        pattern.setPatternClass(entity);
        return entity;
    }

    /** The pattern class of a primary template; that of an instantiated class's member is made on demand. Null if it is undefined. */
    public @Nullable ClassEntity primaryPattern(ClassTemplate template) {
        Pattern<TypeSpecifier.ClassDefinition> primary = template.primary();
        Written<TypeSpecifier.ClassDefinition> definition = rules.classes.definitionOf(primary, template);
        if (primary.patternClass() == null && definition != null) {
            rules.classes.define(
                    patternClass(template, primary, template.location()),
                    definition.syntax(),
                    rules.heads.symbolic(definition.syntax().head().heads().getLast(), definition.scope()));
        }
        return primary.patternClass();
    }

    /** The type that a class specifier defines. Unless the parser has just been through it, it is defined from its syntax. */
    public Type defined(TypeSpecifier.ClassDefinition definition, Scope scope) {
        TypeSpecifier.ClassHead head = definition.head();
        ClassEntity entity = defined.get(head, scope);
        if (entity != null) return entity.type();
        Target target = target(head.heads(), head.key(), head.name(), head, true, head.location(), scope);
        entity = target.entity();
        if (entity == null) {
            requireNonNull(target.pattern()).define(new Written<>(definition, scope));
            return BuiltinType.VOID;
        }
        defined.put(head, scope, entity);
        if (scope.kind() == Scope.Kind.CLASS && head.name() != null && !entity.isPattern())
            rules.classes.facts(entity).pending = new Written<>(definition, scope);
        else rules.classes.define(entity, definition, scope);
        return entity.type();
    }

    private Target target(
            List<TemplateHeadSyntax> heads,
            ClassKey key,
            @Nullable Name written,
            Object declaredBy,
            boolean defines,
            Location location,
            Scope lexical) {
        if (written == null) return new Target(lexical, create("", key, declaredBy, location, lexical), null, null);
        if (!(written instanceof Name.Simple name)) throw Problem.NOT_ALLOWED_HERE.at(location, "this name");
        OutOfLine.Entered entered = rules.outOfLine.enter(name, heads, lexical);
        Scope scope = entered.scope();
        TemplateHeadSyntax head = entered.ownHead();
        if (name.arguments() != null) return specialization(name, head, declaredBy, defines, scope, lexical);
        Entity earlier = earlier(name, scope);
        if (earlier == null && name.qualifier() != null)
            throw Problem.NO_MATCHING_DECLARATION.at(location, name.identifier());
        if (head == null) {
            if (earlier instanceof Template) throw Problem.REDECLARED.at(location, name.identifier());
            ClassEntity entity = earlier == null
                    ? create(name.identifier(), key, declaredBy, location, scope)
                    : (ClassEntity) earlier;
            if (!heads.isEmpty() && !entity.isPattern()) specializeExplicitly(entity);
            return new Target(scope, entity, null, null);
        }
        if (earlier instanceof ClassEntity) throw Problem.REDECLARED.at(location, name.identifier());
        ClassTemplate template = (ClassTemplate) earlier;
        if (template == null) {
            template = new ClassTemplate(
                    name.identifier(), scope.entity(), key, new Written<>(head, scope), declaredBy, location);
            rules.declarations.add(template, scope, location);
        } else {
            if (!TemplateHeads.haveSameShape(template.head().syntax(), head))
                throw Problem.REDECLARED.at(location, name.identifier());
            template.redeclare(new Written<>(head, scope));
            // [temp.expl.spec] A member template that is specialised for one class starts afresh there.
            if (name.qualifier() != null
                    && scope.entity() instanceof ClassEntity owner
                    && owner.is(ClassEntity.Trait.INSTANTIATED)) rules.outOfLine.detach(template);
        }
        new HeadChecks(rules).check(template, new Written<>(head, scope));
        return new Target(scope, null, template, template.primary());
    }

    private void specializeExplicitly(ClassEntity entity) {
        entity.add(ClassEntity.Trait.EXPLICITLY_SPECIALIZED);
        rules.classes.facts(entity).pending = null;
    }

    private Target specialization(
            Name.Simple name,
            @Nullable TemplateHeadSyntax head,
            Object declaredBy,
            boolean defines,
            Scope scope,
            Scope lexical) {
        Found found = name.qualifier() == null
                ? rules.lookup.unqualified(name, lexical, Filter.TYPES)
                : rules.names.inOwner(scope.entity(), name.identifier(), Filter.TYPES);
        if (!(found.single(name) instanceof ClassTemplate template))
            throw Problem.NOT_A_TEMPLATE.at(name.location(), name.identifier());
        if (head == null) throw Problem.EXPECTED.at(name.location(), "'template <>'", "a specialisation");
        Scope inner = template.owner() instanceof Namespace namespace && namespace != scope.entity()
                ? Scope.of(namespace)
                : scope;
        List<ArgumentSyntax> written = requireNonNull(name.arguments());
        if (!head.parameters().isEmpty()) {
            Written<TemplateHeadSyntax> own =
                    new Written<>(head, template.owner() instanceof Namespace ? lexical : scope);
            return new Target(
                    inner,
                    null,
                    template,
                    rules.specializations.declarePartial(template, new Pattern<>(own, written, declaredBy), defines));
        }
        if (template.isInPattern())
            return new Target(
                    scope,
                    new ClassEntity(name.identifier(), scope.entity(), template.key(), true, name.location()),
                    null,
                    null);
        Site site = new Site(lexical, name.location());
        List<TemplateArgument> arguments = rules.access.unchecked(
                () -> rules.templateArguments.convert(template, rules.packs.arguments(written, lexical), site));
        ClassEntity entity = rules.specializations.instance(template, arguments, name.location());
        if (entity.is(ClassEntity.Trait.INSTANTIATED)) throw Problem.SPECIALIZED_AFTER_USE.at(name.location(), entity);
        specializeExplicitly(entity);
        return new Target(inner, entity, null, null);
    }

    /** The class or class template of that name in the scope. One that only a friend declaration has named becomes visible. */
    private static @Nullable Entity earlier(Name.Simple name, Scope scope) {
        for (Declared declared : scope.names().all(name.identifier())) {
            Entity entity = declared.entity();
            if (isClass(entity)
                    && entity != scope.entity()
                    && (entity.owner() == scope.entity() || name.qualifier() != null)) return entity;
        }
        Entity hidden = scope.kind() == Scope.Kind.NAMESPACE
                ? hiddenFriend((Namespace) scope.entity(), name.identifier())
                : null;
        if (hidden != null) scope.names().add(hidden, name.location());
        return hidden;
    }

    private static boolean isClass(Entity entity) {
        return entity instanceof ClassEntity || entity instanceof ClassTemplate;
    }

    private static @Nullable Entity hiddenFriend(Namespace namespace, String name) {
        for (Declared declared : namespace.friends().all(name)) {
            if (isClass(declared.entity())) return declared.entity();
        }
        return null;
    }

    private ClassEntity create(String name, ClassKey key, Object declaredBy, Location location, Scope scope) {
        ClassEntity entity = new ClassEntity(name, scope.entity(), key, scope.isDependent(), location);
        if (scope.kind() == Scope.Kind.CLASS) rules.classes.facts(entity).declaredBy = declaredBy;
        rules.declarations.add(entity, scope, location);
        return entity;
    }

    /** [dcl.type.elab] The first mention of a class declares it in the nearest namespace or block. */
    public void mention(TypeSpecifier.Elaborated type, Scope start) {
        if (!(type.name() instanceof Name.Simple name)
                || name.qualifier() != null
                || name.arguments() != null
                || type.key() == ClassKey.ENUM) return;
        if (!rules.lookup.unqualified(name, start, Filter.TYPES).isEmpty()) return;
        Scope scope = start;
        while (scope.kind() != Scope.Kind.NAMESPACE && scope.kind() != Scope.Kind.BLOCK)
            scope = requireNonNull(scope.parent());
        if (earlier(name, scope) == null) create(name.identifier(), type.key(), type, name.location(), scope);
    }

    public Type elaborated(TypeSpecifier.Elaborated type, Scope scope) {
        if (!(type.name() instanceof Name.Simple name)) return rules.types.named(type.name(), scope);
        mention(type, scope);
        Type named = rules.types.named(name, rules.names.resolve(name, scope, Filter.TYPES), scope);
        if (!named.isDependent()
                && (type.key() == ClassKey.ENUM
                        ? !named.isEnum()
                        : !named.isClass()
                                || (named.asClass().isComplete()
                                        && named.asClass().isUnion() != (type.key() == ClassKey.UNION))))
            throw Problem.WRONG_CLASS_KEY.at(name.location(), named);
        return named;
    }

    /** A declaration that has no declarator. */
    public void declare(Declaration.TypeOnly declaration, Scope scope, List<Statement> statements) {
        Specifiers specifiers = declaration.specifiers();
        TypeSpecifier specifier = specifiers.type();
        if (specifiers.has(Specifier.CONSTEXPR)
                || specifiers.has(Specifier.CONSTEVAL)
                || specifiers.has(Specifier.CONSTINIT))
            throw Problem.MISPLACED_SPECIFIER.at(declaration.location(), "a type");
        if (specifier == null) return;
        if (specifiers.has(Specifier.FRIEND)) {
            if (!scope.isDependent() && scope.entity() instanceof ClassEntity granting) {
                for (Packs.Element element : rules.packs.expand(declaration.packs(), scope))
                    befriend(granting, declaration.heads(), specifier, element.scope());
            }
        } else if (specifier instanceof TypeSpecifier.Elaborated type && type.key() != ClassKey.ENUM) {
            Target declared = target(
                    declaration.heads(),
                    type.key(),
                    type.name(),
                    type,
                    false,
                    type.name().location(),
                    rules.c == null ? scope : CRules.tagScope(scope));
            if (declared.entity() != null) rules.annotations.attach(declared.entity(), type.attributes(), scope);
        } else {
            Type type = rules.types.of(specifier, scope);
            if (specifier instanceof TypeSpecifier.ClassDefinition definition
                    && definition.head().name() == null
                    && !specifiers.has(Specifier.TYPEDEF)
                    && (rules.c == null || scope.kind() == Scope.Kind.CLASS)) {
                rules.dataMembers.declareAnonymous(type.asClass(), specifiers, scope, statements);
            }
        }
    }

    /** [class.friend], [temp.friend] */
    private void befriend(ClassEntity granting, List<TemplateHeadSyntax> heads, TypeSpecifier specifier, Scope scope) {
        Name.Simple name =
                specifier instanceof TypeSpecifier.Elaborated type && type.name() instanceof Name.Simple simple
                        ? simple
                        : null;
        if (name == null || (name.arguments() != null && heads.isEmpty())) {
            Type type = rules.access.unchecked(() -> rules.types.of(specifier, scope));
            if (type.isClass()) granting.friends().add(type.asClass());
            return;
        }
        Found found = rules.names.resolve(name, rules.heads.symbolic(heads, scope), Filter.TYPES);
        Namespace namespace = granting.enclosingNamespace();
        // [namespace.memdef] An unqualified friend is never found beyond the innermost namespace.
        if (!found.isEmpty()
                && name.qualifier() == null
                && found.first().owner() instanceof Namespace
                && rules.lookup
                        .inNamespace(namespace, name.identifier(), Integer.MAX_VALUE, Filter.TYPES)
                        .isEmpty()) {
            found = Found.NOTHING;
        }
        if (found.isUnknown()) {
            rules.classes.facts(granting).befriendedMemberNames.add(name.identifier());
        } else if (!found.isEmpty() || name.qualifier() != null) {
            Entity friend = found.single(name);
            if (!heads.isEmpty() && friend.specializes() instanceof Specialized origin) friend = origin.template();
            else if (friend instanceof BoundParameter
                    && rules.types.named(name, found, scope) instanceof ClassType type) friend = type.entity();
            granting.friends().add(friend);
        } else {
            granting.friends().add(declareHidden(name, heads, (TypeSpecifier.Elaborated) specifier, namespace, scope));
        }
    }

    private static Entity declareHidden(
            Name.Simple name,
            List<TemplateHeadSyntax> heads,
            TypeSpecifier.Elaborated type,
            Namespace namespace,
            Scope scope) {
        for (Declared declared : namespace.members().all(name.identifier())) {
            if (isClass(declared.entity())) return declared.entity();
        }
        Entity hidden = hiddenFriend(namespace, name.identifier());
        if (hidden != null) return hidden;
        hidden = heads.isEmpty()
                ? new ClassEntity(name.identifier(), namespace, type.key(), false, name.location())
                : new ClassTemplate(
                        name.identifier(),
                        namespace,
                        type.key(),
                        new Written<>(heads.getLast(), scope),
                        type,
                        name.location());
        namespace.friends().add(hidden, Location.NONE);
        return hidden;
    }
}
