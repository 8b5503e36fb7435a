package kiln.semantics.classes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Specialized;
import kiln.model.layout.ClassLayout;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Statement;
import kiln.model.type.ArrayType;
import kiln.model.type.ClassType;
import kiln.model.type.Type;
import kiln.model.value.Reflection;
import kiln.options.Standard;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.lookup.Filter;
import kiln.semantics.template.ClassTemplate;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.Packs;
import kiln.semantics.template.Pattern;
import kiln.semantics.template.Specializations;
import kiln.semantics.template.TemplateHeads;
import kiln.semantics.type.TypeProperties;
import kiln.source.Location;
import kiln.syntax.Access;
import kiln.syntax.Attribute;
import kiln.syntax.ClassKey;
import kiln.syntax.Declaration;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [class.mem], [temp.inst] Defines classes, and instantiates them when they need to be complete. */
public final class ClassDefinitions extends RuleSet {
    private final Map<ClassEntity, ClassFacts> facts = new HashMap<>();
    private final Deque<Runnable> postponed = new ArrayDeque<>();
    private int openDefinitions;

    public ClassDefinitions(Rules rules) {
        super(rules);
    }

    public ClassFacts facts(ClassEntity entity) {
        ClassFacts known = facts.get(entity);
        if (known == null) {
            known = new ClassFacts();
            facts.put(entity, known);
        }
        return known;
    }

    /** [class.mem.general] Runs the elaboration of a complete-class context. */
    public void whenOutermostIsComplete(Runnable work) {
        if (openDefinitions == 0) work.run();
        else postponed.add(work);
    }

    private static boolean isOrdinary(ClassEntity entity) {
        return !entity.isPattern() && !entity.is(ClassEntity.Trait.INSTANTIATED);
    }

    public Scope start(ClassEntity entity, TypeSpecifier.ClassHead head, Scope outer) {
        if (outer.isInstantiated() && !entity.isPattern()) entity.add(ClassEntity.Trait.INSTANTIATED);
        if (isOrdinary(entity)) openDefinitions++;
        if (head.isFinal()) entity.add(ClassEntity.Trait.FINAL);
        if (rules.c != null) entity.add(ClassEntity.Trait.FROM_C);
        entity.setKey(head.key());
        entity.setState(ClassEntity.State.BEING_DEFINED);
        Scope scope = outer.enter(entity);
        scope.setAccess(head.key() == ClassKey.CLASS ? Access.PRIVATE : Access.PUBLIC);
        entity.setScope(scope);
        // The base clause has the access of the class, but sees none of its members.
        Scope baseScope = outer.enter(Scope.Kind.PARAMETERS, entity);
        rules.annotations.attach(entity, head.attributes(), baseScope);
        for (TypeSpecifier.BaseSyntax base : head.bases()) {
            if (!rules.errors.reporting(() -> addBases(entity, base, scope.access(), baseScope))) entity.invalidate();
        }
        if (!entity.name().isEmpty())
            entity.members()
                    .add(entity.name(), new Declared(entity, head.location().index(), Access.PUBLIC, entity));
        return scope;
    }

    private void addBases(ClassEntity entity, TypeSpecifier.BaseSyntax syntax, Access fallback, Scope scope) {
        Location location = syntax.name().location();
        for (Packs.Element element : rules.packs.expand(syntax.packs(), scope)) {
            Type type = (syntax.name() instanceof Name.Simple name
                            ? rules.types.named(
                                    name, rules.names.resolve(name, element.scope(), Filter.TYPES), element.scope())
                            : rules.types.named(syntax.name(), element.scope()))
                    .unqualified();
            if (type.isDependent() && entity.isPattern() && !(type instanceof ClassType)) {
                if (scope.templateDepth() > 0) rules.hierarchy.noteDependent(syntax);
                continue;
            }
            if (!(type instanceof ClassType named)
                    || named.entity().isUnion()
                    || named.entity().is(ClassEntity.Trait.FINAL)
                    || entity.isUnion()) throw Problem.INVALID_BASE.at(location, type);
            ClassEntity base = named.entity();
            if (base.isPattern() && !base.isComplete()) continue;
            if (!base.isPattern()) requireComplete(type, location);
            if (base.is(ClassEntity.Trait.FINAL) || Hierarchy.directBase(entity, base) != null)
                throw Problem.INVALID_BASE.at(location, type);
            entity.bases()
                    .add(new ClassEntity.Base(
                            base,
                            syntax.isVirtual(),
                            Objects.requireNonNullElse(syntax.access(), fallback),
                            rules.hierarchy.isDependent(syntax)));
            if (!syntax.attributes().isEmpty())
                rules.annotations.attach(
                        new Reflection.Base(entity, entity.bases().getLast()), syntax.attributes(), element.scope());
            if (base.is(ClassEntity.Trait.POLYMORPHIC)) entity.add(ClassEntity.Trait.POLYMORPHIC);
        }
    }

    public void finish(ClassEntity entity, TypeSpecifier.ClassDefinition definition) {
        if (!entity.isPattern()) {
            rules.errors.reporting(() -> applyAttributes(entity, definition));
            if (!isLayoutPod(entity)) entity.add(ClassEntity.Trait.NOT_LAYOUT_POD);
            if (entity.is(ClassEntity.Trait.PACKED)) packAsHost(entity);
            rules.comparisons.declareImplicitEquality(entity);
        }
        entity.setDefinition(definition);
        entity.setState(ClassEntity.State.COMPLETE);
        if (entity.is(ClassEntity.Trait.POLYMORPHIC) && !entity.isPattern()) rules.specialMembers.destructor(entity);
        if (!isOrdinary(entity) || --openDefinitions > 0) return;
        while (!postponed.isEmpty()) rules.errors.reporting(postponed.remove());
    }

    /** Clang packs any array. GCC packs no reference, and a class with a member that it cannot pack is not packed itself. */
    private void packAsHost(ClassEntity entity) {
        if (rules.options.clangHost()) {
            entity.fields().stream()
                    .filter(field -> field.type().isArray())
                    .forEach(field -> field.add(Field.Trait.PACKED));
            return;
        }
        List<Field> packable = entity.fields().stream()
                .filter(field -> !field.type().isReference() && ClassLayout.isPacked(field))
                .toList();
        if (packable.size() == entity.fields().size()) return;
        packable.forEach(field -> field.add(Field.Trait.PACKED));
        entity.remove(ClassEntity.Trait.PACKED);
    }

    private void applyAttributes(ClassEntity entity, TypeSpecifier.ClassDefinition definition) {
        entity.setMaximumFieldAlignment(
                rules.tokens.packAlignment(definition.end().index()));
        for (List<Attribute> attributes : List.of(definition.head().attributes(), definition.trailingAttributes())) {
            if (Attribute.find(attributes, "packed") != null) entity.add(ClassEntity.Trait.PACKED);
            if (Attribute.find(attributes, "transparent_union") != null) entity.add(ClassEntity.Trait.TRANSPARENT);
            if (Attribute.find(attributes, "may_alias") != null) {
                rules.global.leniency().aliasingTypes.add(entity.type());
                rules.global.leniency().note(entity.location());
            }
            for (String layout : List.of("scalar_storage_order", "ms_struct")) {
                if (Attribute.find(attributes, layout) != null)
                    throw new Unsupported(entity.location(), "the attribute " + layout);
            }
            entity.requestAlignment(rules.attributes.alignment(attributes, entity.scope()));
        }
    }

    /** The ABI reuses the tail padding of any class that is not a POD in the sense of C++03. */
    private boolean isLayoutPod(ClassEntity entity) {
        for (Field field : entity.fields()) {
            if (field.access() != Access.PUBLIC || field.initializer() != null) return false;
            if (!rules.options.clangHost()
                    && field.is(Field.Trait.NO_UNIQUE_ADDRESS)
                    && field.type().isClass()) return false;
        }
        for (String name : List.of(Function.CONSTRUCTOR, Function.DESTRUCTOR, Operator.ASSIGN.functionName())) {
            for (Declared declared : entity.members().all(name)) {
                Function function = FunctionTemplate.prototypeOf(declared.entity());
                // Both compilers changed this in their version 16.
                boolean declarationCounts = rules.options.hostMajorVersion() < 16
                        && (rules.options.clangHost() || (function.isConstructor() && since(Standard.CXX20)));
                if (!declarationCounts && !SpecialMembers.isUserProvided(function)) continue;
                if (function.isConstructor() || function.isDestructor()) return false;
                if (declared.entity() == function
                        && isValid(function::type)
                        && SpecialMembers.kindOf(function) == SpecialMembers.Kind.COPY_ASSIGNMENT) return false;
            }
        }
        return true;
    }

    void define(ClassEntity entity, TypeSpecifier.ClassDefinition definition, Scope outer) {
        Scope scope = start(entity, definition.head(), outer);
        List<Statement> none = List.of();
        for (Declaration member : definition.members()) {
            try {
                rules.declarations.declare(member, scope, none);
            } catch (IllFormed error) {
                rules.errors.report(error);
            }
        }
        finish(entity, definition);
    }

    public @Nullable Written<TypeSpecifier.ClassDefinition> definitionOf(
            Pattern<TypeSpecifier.ClassDefinition> pattern, ClassTemplate template) {
        return pattern.definition() != null
                ? pattern.definition()
                : rules.outOfLine.nestedClass(pattern.declaredBy(), template);
    }

    /** Instantiates the class, if it comes from a template that has a definition. Errors in it are hard. */
    public void complete(ClassEntity entity, Location location) {
        if (entity.state() != ClassEntity.State.DECLARED || entity.isPattern()) return;
        ClassFacts known = facts(entity);
        if (known.choosingPattern) return;
        rules.errors.within(
                entity,
                location,
                new Context(Context.Mode.EVALUATED, null),
                () -> rules.errors.reporting(() -> {
                    Written<TypeSpecifier.ClassDefinition> definition = instantiationOf(entity, known, location);
                    if (definition != null) define(entity, definition.syntax(), definition.scope());
                }));
    }

    private @Nullable Written<TypeSpecifier.ClassDefinition> instantiationOf(
            ClassEntity entity, ClassFacts known, Location location) {
        if (known.pending != null || entity.is(ClassEntity.Trait.EXPLICITLY_SPECIALIZED)) return known.pending;
        Specialized origin = entity.specializes();
        if (origin == null) return rules.outOfLine.nestedClass(known.declaredBy, entity);
        ClassTemplate template = (ClassTemplate) origin.template();
        Specializations.Match<TypeSpecifier.ClassDefinition> match;
        known.choosingPattern = true;
        try {
            match = rules.specializations.match(template, origin.arguments(), location);
        } finally {
            known.choosingPattern = false;
        }
        Written<TypeSpecifier.ClassDefinition> definition = definitionOf(match.pattern(), template);
        if (definition == null) return null;
        known.bindings = match.arguments();
        return new Written<>(
                definition.syntax(),
                TemplateHeads.bind(
                        definition.syntax().head().heads().getLast(), definition.scope(), match.arguments()));
    }

    /** [basic.types.general] Whether the type is complete, once any instantiation that could make it so is done. */
    public boolean isComplete(Type type, Location location) {
        if (type instanceof ArrayType array)
            return array.length() != ArrayType.UNKNOWN && isComplete(array.element(), location);
        if (!(type.unqualified() instanceof ClassType named)) return !type.isVoid() && !type.isDependent();
        complete(named.entity(), location);
        return named.entity().isComplete();
    }

    public void requireComplete(Type type, Location location) {
        if (!isComplete(type, location)) throw Problem.INCOMPLETE.at(location, type);
    }

    /** Members can be looked up in a class from its opening brace on. */
    public void requireStarted(ClassEntity entity, Location location) {
        complete(entity, location);
        if (entity.state() == ClassEntity.State.DECLARED) throw Problem.INCOMPLETE.at(location, entity);
    }

    /** [class.abstract] Requires a type that objects can be created with. */
    public void requireInstantiable(Type type, Location location) {
        requireComplete(type, location);
        ClassEntity entity = TypeProperties.elementClass(type);
        if (entity != null && rules.overriding.isAbstract(entity)) throw Problem.ABSTRACT.at(location, entity);
    }
}
