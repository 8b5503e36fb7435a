package kiln.semantics.expression;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.StructuredBinding;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.DataMembers;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.ConceptTemplate;
import kiln.semantics.template.VariableTemplate;
import kiln.semantics.template.WrittenArgument;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import org.jspecify.annotations.Nullable;

/** [expr.prim.id], [expr.prim.this] What a name denotes in an expression. */
public final class IdExpressions extends RuleSet {
    public IdExpressions(Rules rules) {
        super(rules);
    }

    Operand elaborate(Name written, Site site) {
        if (written instanceof Name.Simple name)
            return named(name, rules.names.resolve(name, site.scope(), Filter.ANY), site);
        if (written instanceof Name.Splice splice) return rules.splices.expression(splice, site);
        if (!(written instanceof Name.Conversion conversion))
            throw Problem.NOT_ALLOWED_HERE.at(site.location(), "this name");
        Type owner = conversion.qualifier() == null
                ? site.scope().thisType()
                : rules.types.named(conversion.qualifier(), site.scope());
        if (owner == null || !owner.isClass()) throw Problem.NO_OBJECT.at(site.location(), "operator");
        return rules.memberAccess.conversion(conversion, owner.asClass(), null, site);
    }

    public Operand named(Name.Simple name, Found found, Site site) {
        if (found.isUnknown()) throw Problem.INCOMPLETE.at(site.location(), requireNonNull(found.unknownIn()));
        if (found.isEmpty()) {
            Expression predefined =
                    name.qualifier() == null ? rules.places.functionName(name.identifier(), site) : null;
            if (predefined == null) throw found.undeclared(name);
            return new Operand.Value(predefined);
        }
        if (rules.c != null && found.first() instanceof Function function)
            return new Operand.Value(rules.c.calls.designator(function, site));
        if (found.isFunctions()) return overloads(name, found, null, site);
        Entity entity = found.single(name);
        if (entity instanceof Field field) return new Operand.Value(field(field, found, name, site));
        rules.access.check(found, found.declarations().getFirst(), site);
        return new Operand.Value(nonMember(entity, name, site));
    }

    Operand.Overloads overloads(Name.Simple name, Found found, @Nullable Expression object, Site site) {
        if (found.ambiguousBases()) throw Problem.AMBIGUOUS_NAME.at(site.location(), name.identifier());
        List<WrittenArgument> explicit =
                name.arguments() == null ? null : rules.packs.arguments(name.arguments(), site.scope());
        return new Operand.Overloads(
                name.identifier(), found, explicit, object, name.qualifier() != null, false, site.location());
    }

    /** Anything that needs no object. */
    Expression nonMember(Entity entity, Name.Simple name, Site site) {
        Location location = site.location();
        List<ArgumentSyntax> arguments = name.arguments();
        if (arguments != null && entity instanceof ConceptTemplate concept)
            return Trees.bool(
                    rules.constraints.isSatisfied(concept, rules.packs.arguments(arguments, site.scope()), site),
                    location);
        if (arguments != null && entity instanceof VariableTemplate template) {
            return variable(
                    rules.specializations.instance(
                            template,
                            rules.templateArguments.convert(
                                    template, rules.packs.arguments(arguments, site.scope()), site),
                            location),
                    site);
        }
        if (arguments != null) throw Problem.NOT_A_TEMPLATE.at(location, name.identifier());
        if (entity instanceof Variable variable) return variable(variable, site);
        if (entity instanceof Enumerator enumerator)
            return new Expression.Literal(enumerator.value(), enumerator.type(), location);
        if (entity instanceof BoundParameter bound && bound.argument() instanceof TemplateArgument.OfValue value)
            return rules.valueArguments.expression(value, location);
        if (entity instanceof StructuredBinding binding) return rules.captures.use(binding, site);
        throw Problem.NOT_A_VALUE.at(location, name.identifier());
    }

    public Expression variable(Variable variable, Site site) {
        Type type = variable.type();
        if (variable.isInvalid()) throw IllFormed.alreadyReported();
        if (type.isDependent()) throw Problem.USED_IN_OWN_DEFINITION.at(site.location(), variable);
        if (rules.c != null) return rules.c.objects.use(variable, site.location());
        if (variable.isAutomatic()) return rules.captures.use(variable, site);
        if (type.isConst()) rules.variableDefinitions.findDefinition(variable);
        if (rules.context.odrUses()) rules.instantiations.use(variable, site.location());
        if (type instanceof ArrayType array && array.length() == ArrayType.UNKNOWN)
            rules.variableDefinitions.initializer(variable, site.location());
        return Trees.use(variable, site.location());
    }

    /** [class.mfct.non.static] A data member named without an object. */
    private Expression field(Field field, Found found, Name.Simple name, Site site) {
        Field outermost = DataMembers.pathTo(field).getFirst();
        if (outermost.parent().anonymousHolder() instanceof Variable holder)
            return rules.memberAccess.follow(variable(holder, site), field, site.location());
        Expression object = impliedObject(Objects.requireNonNullElse(found.namingClass(), outermost.parent()), site);
        if (object == null) object = impliedObject(outermost.parent(), site);
        if (object == null && !rules.context.isUnevaluated())
            throw Problem.NO_OBJECT.at(site.location(), name.identifier());
        return rules.memberAccess.field(
                object != null
                        ? object
                        : Trees.runTimeOnly(
                                field.name(), outermost.parent().type().reference(false), site.location()),
                field,
                found,
                site);
    }

    /** {@code *this}, if it is available and of the class or one derived from it. */
    @Nullable
    Expression impliedObject(ClassEntity entity, Site site) {
        Type type = site.scope().thisType();
        return type != null && type.isClass() && type.asClass().isOrDerivesFrom(entity)
                ? Trees.dereference(self(site), site.location())
                : null;
    }

    public Expression self(Site site) {
        Type type = site.scope().thisType();
        if (type == null) throw Problem.NOT_ALLOWED_HERE.at(site.location(), "'this'");
        return rules.captures.self(type, site);
    }

    /** [dcl.type.decltype] The declared type of a local entity or template parameter, which its expression may not show. */
    public @Nullable Type declaredType(ExpressionSyntax.Id id, Scope scope) {
        if (id.name() instanceof Name.Splice splice) return rules.splices.declaredType(splice, scope);
        if (!(id.name() instanceof Name.Simple name) || name.arguments() != null) return null;
        Found found = rules.names.resolve(name, scope, Filter.ANY);
        Entity entity = found.isEmpty() ? null : found.first();
        if (entity instanceof StructuredBinding binding) return binding.referencedType();
        if (entity instanceof BoundParameter bound && bound.argument() instanceof TemplateArgument.OfValue value)
            return value.type();
        return entity instanceof Variable variable ? variable.type() : null;
    }
}
