package kiln.semantics.classes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.ConstructionOrder;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Operands;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.Packs;
import kiln.semantics.type.TypeProperties;
import kiln.source.Location;
import kiln.syntax.BodySyntax;
import kiln.syntax.InitializerSyntax;
import kiln.syntax.Name;

/** [class.base.init] The initialisation of a class's bases and members by a constructor. */
public final class MemberInitializers extends RuleSet {
    private final Set<Field> inProgress = new HashSet<>();

    public MemberInitializers(Rules rules) {
        super(rules);
    }

    /** Whether an initialiser leaves a value indeterminate, which a constexpr constructor may not do before C++20. */
    public static boolean leavesUninitialized(Expression value) {
        if (!(value instanceof Expression.Uninitialized)
                || (value.type() instanceof ArrayType array && array.length() <= 0)) return false;
        ClassEntity entity = TypeProperties.elementClass(value.type());
        return entity == null || hasData(entity);
    }

    private static boolean hasData(ClassEntity entity) {
        return entity.bases().stream().anyMatch(base -> hasData(base.entity()))
                || entity.fields().stream()
                        .anyMatch(field -> !field.isPadding()
                                && leavesUninitialized(new Expression.Uninitialized(field.type(), field.location())));
    }

    public List<FunctionBody.Initializer> written(
            Function constructor, List<BodySyntax.MemberInitializer> written, Scope scope) {
        ClassEntity entity = constructor.parent();
        Map<Entity, Expression> explicit = new HashMap<>();
        for (BodySyntax.MemberInitializer syntax : written) {
            for (Packs.Element element : rules.packs.expand(syntax.packs(), scope)) {
                Site site = new Site(element.scope(), syntax.name().location());
                Entity target = target(entity, syntax.name(), site);
                Initializer initializer = rules.initialization.elaborate(syntax.initializer(), element.scope());
                Expression value = rules.immediates.check(
                        target instanceof Field field
                                ? rules.initialization.of(initializer, field.type(), site)
                                : rules.initialization.base(initializer, (ClassEntity) target, site),
                        scope);
                if (target == entity) {
                    if (written.size() > 1) throw Problem.INITIALIZED_TWICE.at(site.location(), entity);
                    if (Operands.callee(value) == constructor)
                        throw Problem.INVALID_SIGNATURE.at(site.location(), constructor, "delegates to itself");
                    return List.of(new FunctionBody.Delegating(value));
                }
                if (explicit.put(target, value) != null) throw Problem.INITIALIZED_TWICE.at(site.location(), target);
            }
        }
        return new Completion(
                        explicit,
                        false,
                        false,
                        new Site(
                                scope,
                                constructor.definition() == null
                                        ? constructor.location()
                                        : constructor.definition().syntax().location()))
                .of(entity);
    }

    private Entity target(ClassEntity entity, Name name, Site site) {
        Type type;
        if (name instanceof Name.Simple simple && simple.qualifier() == null) {
            // The constructor's parameters do not hide anything here.
            Found found = rules.members.in(entity, simple.identifier(), Filter.ANY);
            if (!found.isEmpty() && found.single(simple) instanceof Field field) {
                if (DataMembers.pathTo(field).getFirst().parent() != entity)
                    throw Problem.NO_MEMBER.at(site.location(), field.name(), entity);
                return field;
            }
            type = rules.types.named(
                    simple,
                    found.isEmpty()
                            ? rules.lookup.unqualified(simple, site.scope(), Filter.TYPES)
                            : preferTemplateParameter(simple, found, site),
                    site.scope());
        } else {
            type = rules.types.named(name, site.scope());
        }
        if (!type.isClass()
                || !(type.asClass() == entity
                        || Hierarchy.directBase(entity, type.asClass()) != null
                        || rules.hierarchy.derivesVirtually(entity, type.asClass()))) {
            throw Problem.NOT_A_BASE.at(site.location(), type, entity);
        }
        return type.asClass();
    }

    /** A name in a dependent base does not hide what the template's definition saw. */
    private Found preferTemplateParameter(Name.Simple name, Found inClass, Site site) {
        Found visible = rules.lookup.unqualified(name, site.scope(), Filter.TYPES);
        return visible.isEmpty() ? inClass : visible;
    }

    /** The initialisers of a defaulted default constructor, or of an inherited one, which passes its parameters to a base. */
    List<FunctionBody.Initializer> implicit(Function constructor, List<Variable> parameters, boolean trial, Site site) {
        Map<Entity, Expression> explicit = new HashMap<>();
        // [class.inhctor.init] A virtual base that the constructor comes through is initialised by the most derived
        // class.
        for (Function original = constructor.delegate(); original != null; original = original.delegate()) {
            if (!explicit.isEmpty() && !rules.hierarchy.derivesVirtually(constructor.parent(), original.parent()))
                continue;
            List<Expression> arguments = new ArrayList<>();
            for (Variable parameter : parameters) arguments.add(rules.calls.forward(parameter, site));
            rules.calls.use(original, site);
            explicit.put(
                    original.parent(),
                    new Expression.Construct(
                            original, arguments, false, original.parent().type(), site.location()));
        }
        return new Completion(explicit, true, trial, site).of(constructor.parent());
    }

    /** Supplies the initialisers that a constructor leaves out, and puts all in order. */
    private final class Completion {
        private final List<FunctionBody.Initializer> initializers = new ArrayList<>();
        private final Map<Entity, Expression> explicit;
        private final boolean defaulted;
        private final boolean trial;
        private final Site site;

        Completion(Map<Entity, Expression> explicit, boolean defaulted, boolean trial, Site site) {
            this.explicit = explicit;
            this.defaulted = defaulted;
            this.trial = trial;
            this.site = site;
        }

        List<FunctionBody.Initializer> of(ClassEntity entity) {
            for (ClassEntity.Base base : ConstructionOrder.ofBases(entity)) {
                Expression value = explicit.get(base.entity());
                if (value == null && base.isVirtual() && rules.overriding.isAbstract(entity)) continue;
                initializers.add(new FunctionBody.OfBase(
                        base,
                        value != null ? value : rules.initialization.base(Initializer.DEFAULT, base.entity(), site)));
            }
            members(entity);
            return initializers;
        }

        private void members(ClassEntity entity) {
            if (!entity.isUnion()) {
                for (Field field : entity.fields()) member(field);
                return;
            }
            Field active = null;
            for (Field field : entity.fields()) {
                if (isMentioned(field) && active != null && isMentioned(active))
                    throw Problem.INITIALIZED_TWICE.at(site.location(), entity);
                if (isMentioned(field) || (active == null && hasInitializer(field))) active = field;
            }
            if (active != null) {
                member(active);
                return;
            }
            // [class.default.ctor] All the members must be const to delete the constructor, but for GCC one is enough.
            List<Field> constants = entity.fields().stream()
                    .filter(field -> field.type().isConst())
                    .toList();
            if (defaulted
                    && !constants.isEmpty()
                    && (constants.size() == entity.fields().size()
                            || (!rules.options.clangHost()
                                    && constants.stream()
                                            .anyMatch(field -> !rules.properties.isConstDefaultConstructible(
                                                    field.type(), site)))))
                throw Problem.UNINITIALIZED_CONSTANT.at(
                        site.location(), constants.getFirst().name());
            for (Field field : entity.fields()) {
                if (defaulted)
                    DefaultedFunctions.requireTrivialIfVariant(
                            entity, field, rules.initialization.byDefault(field.type(), site), site);
            }
            if (entity.anonymousHolder() instanceof Field holder)
                add(holder, new Expression.Uninitialized(entity.type(), site.location()));
        }

        private boolean isMentioned(Field field) {
            return explicit.containsKey(field)
                    || (field.isAnonymousAggregate()
                            && field.type().asClass().fields().stream().anyMatch(this::isMentioned));
        }

        private static boolean hasInitializer(Field field) {
            return field.initializer() != null
                    || (field.isAnonymousAggregate()
                            && DefaultedFunctions.hasMemberInitializer(
                                    field.type().asClass()));
        }

        private void member(Field field) {
            if (field.isPadding() || (field.type() instanceof ArrayType array && array.length() < 0)) return;
            if (field.isAnonymousAggregate()) {
                members(field.type().asClass());
            } else if (explicit.containsKey(field)) {
                add(field, requireNonNull(explicit.get(field)));
            } else if (field.initializer() != null) {
                if (!trial) add(field, defaultMember(field, site));
            } else {
                if (field.type().isConst() && !rules.properties.isConstDefaultConstructible(field.type(), site))
                    throw Problem.UNINITIALIZED_CONSTANT.at(site.location(), field.name());
                add(field, rules.initialization.byDefault(field.type(), site));
            }
        }

        private void add(Field field, Expression value) {
            initializers.add(new FunctionBody.OfMember(DataMembers.pathTo(field), value));
        }
    }

    /** [class.mem.general] A default member initialiser, elaborated for one use. Errors in it are hard. */
    public Expression defaultMember(Field field, Site use) {
        ClassEntity outermost = DataMembers.pathTo(field).getFirst().parent();
        if (field.isInvalid()) throw IllFormed.alreadyReported();
        if (!inProgress.add(field)) throw Problem.USED_IN_OWN_DEFINITION.at(use.location(), field);
        Scope scope = field.parent().scope().enter(Scope.Kind.FUNCTION);
        scope.setThisType(outermost.type());
        Context context = rules.context.onBehalfOf(use, field);
        try {
            return rules.errors.within(field, scope.isInstantiated() ? use.location() : Location.NONE, context, () -> {
                InitializerSyntax syntax = requireNonNull(field.initializer()).get();
                return rules.initialization.of(
                        rules.initialization.elaborate(syntax, scope), field.type(), new Site(scope, field.location()));
            });
        } catch (IllFormed error) {
            rules.errors.report(error);
            field.invalidate();
            throw IllFormed.alreadyReported();
        } finally {
            inProgress.remove(field);
            if (context.namedImmediateFunction()) rules.context.noteImmediateFunction();
        }
    }
}
