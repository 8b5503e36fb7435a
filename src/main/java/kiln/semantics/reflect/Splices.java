package kiln.semantics.reflect;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.model.Reflective;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.StructuredBinding;
import kiln.model.entity.Template;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.value.Reflection;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.DataMembers;
import kiln.semantics.classes.Hierarchy;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.AliasTemplate;
import kiln.semantics.template.ClassTemplate;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.VariableTemplate;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.Access;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Name;
import org.jspecify.annotations.Nullable;

/** [basic.splice] What a splice designates. An entity is passed to the ordinary rules as if a name had found it, with no access check. */
public final class Splices extends RuleSet {
    public Splices(Rules rules) {
        super(rules);
    }

    /** Whether the name is a splice, or starts with one. */
    public boolean isWithin(Name name) {
        return name.qualifier() instanceof Name qualifier ? isWithin(qualifier) : name instanceof Name.Splice;
    }

    private boolean isDependent(Name.Splice splice, Scope scope) {
        return rules.dependence.isDependent(splice.operand(), scope);
    }

    private Reflection evaluate(Name.Splice splice, Scope scope) {
        Reflection value =
                (Reflection) rules.constants.converted(splice.operand().expression(), BuiltinType.INFO, scope);
        if (!scope.isDependent()) rules.constants.record(new Reflective.Spliced(splice, scope, value));
        return value.dealiased();
    }

    private static IllFormed mismatch(Location location, Reflection value, String wanted) {
        return Problem.WRONG_SPLICE.at(location, Descriptions.of(value), wanted);
    }

    /** [dcl.type.splice] */
    public Type type(Name.Splice splice, Scope scope) {
        return isDependent(splice, scope) ? unknownType(splice, scope) : type(splice, evaluate(splice, scope), scope);
    }

    private Type unknownType(Name.Splice splice, Scope scope) {
        List<Object> key = List.of(Name.Splice.class, rules.dependence.key(splice.operand(), scope));
        return splice.arguments() == null
                ? rules.dependentTypes.opaque(key)
                : specialization(new TemplateArgument.Opaque(key), splice, scope);
    }

    private Type specialization(TemplateArgument template, Name.Splice splice, Scope scope) {
        return rules.specializations.type(
                template,
                rules.packs.arguments(requireNonNull(splice.arguments()), scope),
                new Site(scope, splice.location()));
    }

    private Type type(Name.Splice splice, Reflection value, Scope scope) {
        if (value instanceof Reflection.OfType(var type) && splice.arguments() == null) return type;
        Template template =
                typeTemplate(splice, value, splice.arguments() == null ? "a type" : "a class or alias template");
        return splice.arguments() == null
                ? template.placeholder()
                : specialization(new TemplateArgument.OfTemplate(template), splice, scope);
    }

    private static Template typeTemplate(Name.Splice splice, Reflection value, String wanted) {
        if (value.declared() instanceof ClassTemplate template) return template;
        if (value.declared() instanceof AliasTemplate template) return template;
        throw mismatch(splice.location(), value, wanted);
    }

    /** [temp.arg.template] */
    public TemplateArgument template(Name.Splice splice, Scope scope) {
        return isDependent(splice, scope)
                ? rules.dependence.argument(splice.operand(), scope)
                : new TemplateArgument.OfTemplate(
                        typeTemplate(splice, evaluate(splice, scope), "a class or alias template"));
    }

    public Namespace namespace(Name.Splice splice, Scope scope) {
        Reflection value = evaluate(splice, scope);
        if (value.declared() instanceof Namespace namespace) return namespace;
        throw mismatch(splice.location(), value, "a namespace");
    }

    /** [expr.prim.id.qual] Looks a name up in what the splice before it designates. */
    public Found lookIn(Name.Splice splice, Name.Simple name, Scope scope, Filter filter) {
        if (isDependent(splice, scope)) return rules.names.inType(unknownType(splice, scope), name, scope, filter);
        Reflection value = evaluate(splice, scope);
        if (value.declared() instanceof Namespace namespace)
            return rules.lookup.inNamespace(namespace, name.identifier(), Integer.MAX_VALUE, filter);
        if (splice.arguments() == null && value.asType() == null)
            throw mismatch(splice.location(), value, "a class, an enumeration or a namespace");
        return rules.names.inType(type(splice, value, scope).unqualified(), name, scope, filter);
    }

    /** [expr.prim.splice] */
    public Operand expression(Name.Splice splice, Site site) {
        return operand(inExpression(splice, site.scope()), splice.arguments(), site);
    }

    /** [expr.unary.op] */
    public Operand address(Name.Splice splice, Site site) {
        return address(inExpression(splice, site.scope()), splice.arguments(), site);
    }

    private Reflection inExpression(Name.Splice splice, Scope scope) {
        Reflection value = evaluate(splice, scope);
        boolean saysTemplate = rules.tokens.kind(splice.location().index() - 1) == TokenKind.TEMPLATE;
        if (saysTemplate != value.declared() instanceof Template)
            throw mismatch(splice.location(), value, saysTemplate ? "a template" : "an expression without 'template'");
        return value;
    }

    public Operand operand(Reflection value, @Nullable List<ArgumentSyntax> arguments, Site site) {
        Location location = site.location();
        if (value instanceof Reflection.Value(var constant, var type))
            return new Operand.Value(new Expression.Literal(constant, type, location));
        if (value instanceof Reflection.OfObject(var address, var type)) {
            if (address.object() instanceof Variable variable && variable.type() == type)
                return new Operand.Value(rules.ids.variable(variable, site));
            return new Operand.Value(
                    Trees.dereference(new Expression.Literal(address, type.pointer(), location), location));
        }
        Entity entity = valueEntity(value, location);
        if (needsObject(entity) && !rules.context.isUnevaluated()) throw Problem.NO_OBJECT.at(location, entity);
        return rules.ids.named(name(entity, arguments, true, location), found(entity), site);
    }

    /** The address of a non-static member is a pointer to member. */
    public Operand address(Reflection value, @Nullable List<ArgumentSyntax> arguments, Site site) {
        return value.declared() instanceof Field field && needsObject(field)
                ? new Operand.Value(rules.unary.memberPointer(field, found(field), site))
                : rules.unary.addressOf(operand(value, arguments, site), site);
    }

    private static boolean needsObject(Entity entity) {
        return entity instanceof Field field && !(outermost(field).anonymousHolder() instanceof Variable);
    }

    /** [expr.ref] */
    public Operand member(Expression object, Name.Splice splice, Site site) {
        Reflection value = inExpression(splice, site.scope());
        if (value instanceof Reflection.Base(var derived, var base))
            return new Operand.Value(Hierarchy.along(
                    rules.hierarchy.toBase(requireDerived(object, derived, site), derived, true, site), List.of(base)));
        Entity entity = valueEntity(value, splice.location());
        Found found = found(entity);
        if (entity instanceof Field field && field.parent() == object.type().asClass())
            return new Operand.Value(Trees.member(object, field, site.location()));
        if (found.namingClass() != null) requireDerived(object, found.namingClass(), site);
        else if (!(entity instanceof Enumerator)) throw mismatch(splice.location(), value, "a member");
        return rules.memberAccess.named(
                object, name(entity, splice.arguments(), false, splice.location()), found, site);
    }

    private static Expression requireDerived(Expression object, ClassEntity base, Site site) {
        if (!object.type().asClass().isOrDerivesFrom(base))
            throw Problem.NOT_A_BASE.at(site.location(), base, object.type());
        return object;
    }

    /** [dcl.type.decltype] The declared type of what a splice designates, where its expression does not show it. */
    public @Nullable Type declaredType(Name.Splice splice, Scope scope) {
        Entity entity = evaluate(splice, scope).declared();
        if (entity instanceof StructuredBinding binding) return binding.referencedType();
        return entity instanceof Variable variable ? variable.type() : null;
    }

    private static Entity valueEntity(Reflection value, Location location) {
        Entity entity = value.declared();
        boolean isValue = switch (entity) {
            case Function function -> !function.isConstructor() && !function.isDestructor();
            case FunctionTemplate template -> !template.prototype().isConstructor();
            case Field field -> !field.isPadding();
            case Variable _, VariableTemplate _, Enumerator _, StructuredBinding _ -> true;
            case null, default -> false;
        };
        if (!isValue) throw mismatch(location, value, "an expression");
        return requireNonNull(entity);
    }

    /** A qualified name is closed to argument-dependent lookup, and an unqualified one calls virtually. */
    private static Name.Simple name(
            Entity entity, @Nullable List<ArgumentSyntax> arguments, boolean qualified, Location location) {
        return new Name.Simple(qualified ? new Name.Global(location) : null, entity.name(), arguments, location);
    }

    private static ClassEntity outermost(Field field) {
        return DataMembers.pathTo(field).getFirst().parent();
    }

    /** A member as lookup in its own class would find it if it were public. */
    private static Found found(Entity entity) {
        Entity home = entity instanceof Field field ? outermost(field) : entity.owner();
        return new Found(
                List.of(new Declared(entity, Integer.MIN_VALUE, Access.PUBLIC, home)),
                home instanceof ClassEntity owner ? owner : null,
                null,
                false);
    }
}
