package kiln.semantics.expression;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EntityPack;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.StructuredBinding;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody.CapturedConstant;
import kiln.model.tree.Statement;
import kiln.model.type.ConstevalOnly;
import kiln.model.type.PlaceholderType;
import kiln.model.type.Type;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.DataMembers;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.statement.BodyState;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.Packs;
import kiln.source.Location;
import kiln.syntax.Access;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.ExpressionSyntax.CaptureDefault;
import kiln.syntax.Name;
import kiln.syntax.Qualifiers;
import kiln.syntax.Specifier;
import org.jspecify.annotations.Nullable;

/** [expr.prim.lambda.capture] What a closure captures, and how local entities are reached from inside one. */
public final class Captures extends RuleSet {
    private static final class Closure {
        /** By variable or structured binding. */
        final Map<Entity, Field> fields = new HashMap<>();

        final List<Expression> initializers = new ArrayList<>();
        final boolean declaresCaptures;
        final boolean copiesByDefault;
        final boolean isGeneric;
        final Site site;

        /** The constants that a default may capture. Reading one is no odr-use, and so does not go through the closure. */
        final Set<Variable> constants = new HashSet<>();

        @Nullable
        Field self;

        Closure(ExpressionSyntax.Lambda lambda, Site site) {
            this.site = site;
            isGeneric = !lambda.callOperator().heads().isEmpty();
            declaresCaptures = !lambda.captures().isEmpty() || lambda.captureDefault() != CaptureDefault.NONE;
            copiesByDefault = lambda.captureDefault() != CaptureDefault.NONE
                    && lambda.captureDefault() != CaptureDefault.REFERENCE;
        }
    }

    private final Map<ClassEntity, Closure> closures = new HashMap<>();
    private final ConstevalOnly constevalOnly = new ConstevalOnly();

    public Captures(Rules rules) {
        super(rules);
    }

    public boolean isCaptureless(ClassEntity closure) {
        return !requireNonNull(closures.get(closure)).declaresCaptures;
    }

    /** Gives the closure its members, and returns their initialisers. Those of constants may yet join them. */
    List<Expression> capture(ExpressionSyntax.Lambda lambda, ClassEntity entity, Site site) {
        Closure closure = new Closure(lambda, site);
        closures.put(entity, closure);
        for (ExpressionSyntax.Capture capture : lambda.captures()) {
            Name.Simple name = capture.name();
            if (name.identifier().equals("this")) {
                captureThis(closure, entity, capture.byReference(), site.at(name.location()));
            } else if (capture.initializer() != null) {
                initCapture(closure, entity, capture, site.at(name.location()));
            } else {
                List<Entity> variables = capturable(
                        rules.lookup.unqualified(name, site.scope(), Filter.ANY).single(name));
                if (variables.isEmpty() && capture.packs().isEmpty() && rules.options.clangHost())
                    throw Problem.NOT_CAPTURABLE.at(name.location(), name.identifier());
                for (Entity variable : variables)
                    captureVariable(closure, entity, variable, capture.byReference(), site.at(name.location()));
            }
        }
        if (lambda.captureDefault() == CaptureDefault.NONE) return closure.initializers;
        for (Name.Simple name : lambda.mentioned()) {
            Found found = name.identifier().equals("this")
                    ? null
                    : orNull(() -> rules.names.resolve(name, site.scope(), Filter.ANY));
            if (found == null ? name.identifier().equals("this") : needsThis(found)) {
                if (closure.self == null && site.scope().thisType() != null && canReachThis(site.scope()))
                    captureThis(closure, entity, true, site);
            } else if (found != null && !found.isEmpty()) {
                for (Entity variable : capturable(found.first())) {
                    if (closure.fields.containsKey(variable)) continue;
                    Variable whole =
                            variable instanceof StructuredBinding binding ? binding.holder() : (Variable) variable;
                    if (!whole.type().isReference() && rules.constants.isUsable(whole)) {
                        if (constevalOnly.is(whole.type())) continue;
                        closure.constants.add(whole);
                        if (variable != whole || !capturesConstantInAdvance(closure, lambda, name)) continue;
                    }
                    captureVariable(
                            closure,
                            entity,
                            variable,
                            lambda.captureDefault() == CaptureDefault.REFERENCE,
                            site.at(name.location()));
                }
            }
        }
        return closure.initializers;
    }

    /**
     * A generic lambda's odr-uses are not known until it is called. In a constant expression a reference needs no capture, as the
     * constant has one address throughout.
     */
    private boolean capturesConstantInAdvance(Closure closure, ExpressionSyntax.Lambda lambda, Name.Simple name) {
        return closure.isGeneric
                && lambda.evaluated().contains(name.identifier())
                && (closure.copiesByDefault || !rules.context.isInConstantExpression());
    }

    /** [basic.def.odr] Captures the constants that a lambda's body odr-uses, and gives the member that each such use means. */
    public List<CapturedConstant> captureConstants(Statement body, Site site) {
        if (!(enclosingClosure(site.scope()) instanceof ClassEntity entity)) return List.of();
        Closure closure = requireNonNull(closures.get(entity));
        if (closure.constants.isEmpty()) return List.of();
        List<CapturedConstant> members = new ArrayList<>();
        for (Expression.VariableUse use : OdrUses.in(body)) {
            Variable constant = use.variable();
            if (!closure.constants.contains(constant)) continue;
            if (!closure.isGeneric && !closure.fields.containsKey(constant))
                captureVariable(closure, entity, constant, !closure.copiesByDefault, closure.site);
            if (closure.fields.get(constant) instanceof Field field)
                members.add(new CapturedConstant(
                        use, Trees.member(closureObject(site.at(use.location())), field, use.location())));
        }
        return members;
    }

    private static boolean needsThis(Found found) {
        for (Declared declared : found.declarations()) {
            Entity entity = declared.entity();
            if (entity instanceof Field
                    ? found.namingClass() != null
                    : Found.isFunction(entity)
                            && FunctionTemplate.prototypeOf(entity).isMember()
                            && !FunctionTemplate.prototypeOf(entity).is(Function.Trait.STATIC)) return true;
        }
        return false;
    }

    private boolean canReachThis(Scope scope) {
        ClassEntity enclosing = enclosingClosure(scope);
        return enclosing == null || requireNonNull(closures.get(enclosing)).self != null;
    }

    /** The automatic variables and structured bindings that naming an entity uses. */
    private static List<Entity> capturable(Entity entity) {
        if (entity instanceof EntityPack pack)
            return pack.elements().stream()
                    .flatMap(element -> capturable(element).stream())
                    .toList();
        if (entity instanceof StructuredBinding binding)
            return capturable(binding.holder()).isEmpty() ? List.of() : List.of(binding);
        Entity whole = entity instanceof Field field
                ? DataMembers.pathTo(field).getFirst().parent().anonymousHolder()
                : entity;
        return whole instanceof Variable variable
                        && variable.isAutomatic()
                        && !variable.isInvalid()
                        && !variable.type().isDependent()
                ? List.of(variable)
                : List.of();
    }

    private static Field add(Closure closure, ClassEntity entity, String name, Type type, Expression initializer) {
        closure.initializers.add(initializer);
        Field field = new Field(name, entity, type, Field.NOT_A_BIT_FIELD, initializer.location());
        field.setAccess(Access.PRIVATE);
        return field;
    }

    private void captureThis(Closure closure, ClassEntity entity, boolean byReference, Site site) {
        Expression pointer = rules.ids.self(site);
        Type type = byReference ? pointer.type() : pointer.type().pointee();
        closure.self = add(
                closure,
                entity,
                "this",
                type,
                byReference
                        ? pointer
                        : rules.initialization.direct(
                                List.of(new Operand.Value(Trees.dereference(pointer, site.location()))), type, site));
    }

    private void captureVariable(Closure closure, ClassEntity entity, Entity variable, boolean byReference, Site site) {
        Expression source =
                variable instanceof StructuredBinding binding ? use(binding, site) : use((Variable) variable, site);
        Type declared =
                variable instanceof StructuredBinding binding ? binding.referencedType() : ((Variable) variable).type();
        boolean binds = byReference || source.type().isFunction();
        if (binds && Trees.isBitField(source)) throw Problem.NOT_CAPTURABLE.at(site.location(), variable.name());
        Type type = binds ? source.type().reference(false) : declared.nonReference();
        Expression value = binds
                ? source
                : type.isArray()
                        ? rules.initialization.copyArray(source, true, site)
                        : rules.initialization.direct(List.of(new Operand.Value(source)), type, site);
        closure.fields.put(variable, add(closure, entity, variable.name(), type, value));
    }

    private void initCapture(Closure closure, ClassEntity entity, ExpressionSyntax.Capture capture, Site site) {
        Name.Simple name = capture.name();
        List<Entity> variables = new ArrayList<>();
        for (Packs.Element element : rules.packs.expand(capture.packs(), site.scope())) {
            Initializer initializer =
                    rules.initialization.elaborate(requireNonNull(capture.initializer()), element.scope());
            Type type = rules.placeholders.deduce(
                    capture.byReference() ? PlaceholderType.AUTO.reference(false) : PlaceholderType.AUTO,
                    initializer,
                    site);
            Variable variable =
                    new Variable(name.identifier(), entity, Variable.Storage.AUTOMATIC, Lazy.of(type), name.location());
            closure.fields.put(
                    variable,
                    add(closure, entity, name.identifier(), type, rules.initialization.of(initializer, type, site)));
            variables.add(variable);
        }
        entity.scope()
                .names()
                .add(
                        capture.packs().isEmpty()
                                ? variables.getFirst()
                                : new EntityPack(name.identifier(), variables, false, name.location()),
                        name.location());
    }

    /** The closure whose call operator's body the scope is directly in. */
    private static @Nullable ClassEntity enclosingClosure(Scope scope) {
        return scope.entity() instanceof Function function && function.isLambda() ? function.parent() : null;
    }

    /** An lvalue for the closure object, from inside its call operator. */
    private Expression closureObject(Site site) {
        Function function = (Function) site.scope().entity();
        Location location = site.location();
        BodyState body = rules.bodies.state(function);
        if (function.is(Function.Trait.EXPLICIT_OBJECT) && body != null)
            return rules.hierarchy.toBase(
                    Trees.use(body.parameters().getFirst(), location), function.parent(), false, site);
        int qualifiers =
                function.declarations().getFirst().syntax().has(Specifier.MUTABLE) ? Qualifiers.NONE : Qualifiers.CONST;
        return Trees.dereference(
                new Expression.This(function.parent().type().with(qualifiers).pointer(), location), location);
    }

    /** A structured binding is captured on its own, without the rest of its object. */
    Expression use(StructuredBinding binding, Site site) {
        if (enclosingClosure(site.scope()) instanceof ClassEntity entity
                && requireNonNull(closures.get(entity)).fields.get(binding) instanceof Field field
                && !(rules.context.mode() == Context.Mode.CONSTANT && rules.constants.isUsable(binding.holder())))
            return Trees.member(closureObject(site), field, site.location());
        return binding.select(rules.ids.variable(binding.holder(), site));
    }

    /** [basic.def.odr] A local variable, as seen from a scope that may be inside a lambda or a local class. */
    Expression use(Variable variable, Site site) {
        Entity current = site.scope().entity();
        if (variable.owner() == current) return Trees.use(variable, site.location());
        ClassEntity entity = enclosingClosure(site.scope());
        Closure closure = entity == null ? null : closures.get(entity);
        Field field = closure == null || closure.constants.contains(variable) ? null : closure.fields.get(variable);
        // Reading a constant is no odr-use, so it does not go through the capture.
        boolean readsConstant = rules.context.mode() == Context.Mode.CONSTANT
                && variable.owner() != entity
                && rules.constants.isUsable(variable);
        if (field != null && !readsConstant) return Trees.member(closureObject(site), field, site.location());
        if (rules.context.odrUses() && current instanceof Function && !rules.constants.isUsable(variable))
            throw Problem.NOT_CAPTURED.at(site.location(), variable.name());
        Expression outer = Trees.use(variable, site.location());
        // [expr.prim.id.unqual] An unevaluated name has the type that it would have if it were captured.
        return closure != null && !rules.context.odrUses() && closure.copiesByDefault
                ? Trees.retype(
                        outer, outer.type().with(closureObject(site).type().qualifiers()))
                : outer;
    }

    Expression self(Type type, Site site) {
        ClassEntity entity = enclosingClosure(site.scope());
        Field field = entity == null ? null : requireNonNull(closures.get(entity)).self;
        if (field != null) {
            Expression member = Trees.member(closureObject(site), field, site.location());
            return field.type().isPointer() ? Trees.load(member) : Trees.addressOf(member);
        }
        if (entity != null && rules.context.odrUses()) throw Problem.NOT_CAPTURED.at(site.location(), "this");
        return new Expression.This(type.pointer(), site.location());
    }
}
