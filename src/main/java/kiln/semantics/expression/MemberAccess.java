package kiln.semantics.expression;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.DataMembers;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.FunctionTemplate;
import kiln.source.Location;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** [expr.ref], [over.ref], [expr.prim.id.dtor] */
public final class MemberAccess extends RuleSet {
    private static final int LONGEST_ARROW_CHAIN = 256;

    public MemberAccess(Rules rules) {
        super(rules);
    }

    /** The glvalue to the left of the dot, or that the arrow leads to. */
    Expression object(ExpressionSyntax.Member syntax, Site site) {
        Expression object = rules.expressions.value(syntax.object(), site.scope());
        if (!syntax.arrow()) return rules.values.glvalue(object, site);
        for (int hops = 0; object.type().isClass(); hops++) {
            if (hops == LONGEST_ARROW_CHAIN) throw Problem.INVALID_OPERAND.at(site.location(), "->", object.type());
            object = rules.calls.member(object, Operator.ARROW.functionName(), List.of(), site);
        }
        Expression pointer = Trees.decay(object);
        if (!pointer.type().isPointer()) throw Problem.INVALID_OPERAND.at(site.location(), "->", object.type());
        return Trees.dereference(pointer, site.location());
    }

    Operand elaborate(ExpressionSyntax.Member syntax, Site site) {
        Expression object = object(syntax, site);
        ClassEntity entity = classOf(object, site);
        if (syntax.name() instanceof Name.Conversion conversion) return conversion(conversion, entity, object, site);
        if (syntax.name() instanceof Name.Splice splice) return rules.splices.member(object, splice, site);
        if (!(syntax.name() instanceof Name.Simple name))
            throw Problem.NOT_ALLOWED_HERE.at(site.location(), "a destructor that is not called");
        Name qualifier = name.qualifier();
        Found found = qualifier == null
                ? rules.members.in(entity, name.identifier(), Filter.ANY)
                : rules.names.inType(
                        typeIn(qualifier, entity, site.scope()).unqualified(), name, site.scope(), Filter.ANY);
        return named(object, name, found, site);
    }

    /** The member of an object that lookup has found. */
    public Operand named(Expression object, Name.Simple name, Found found, Site site) {
        if (found.isEmpty()) throw found.undeclared(name);
        if (found.isFunctions()) return rules.ids.overloads(name, found, object, site);
        Entity member = found.single(name);
        if (member instanceof Field && name.arguments() != null)
            throw Problem.NOT_A_TEMPLATE.at(name.location(), name.identifier());
        if (member instanceof Field field) return new Operand.Value(field(object, field, found, site));
        rules.access.check(found, found.declarations().getFirst(), site);
        Expression value = rules.ids.nonMember(member, name, site);
        return new Operand.Value(afterEvaluating(object, value, site.location()));
    }

    /** [expr.ref] The object of a static member is evaluated only for its side effects; one without any need not even be constant. */
    public static Expression afterEvaluating(@Nullable Expression object, Expression member, Location location) {
        return object == null || isPlainName(object) ? member : new Expression.Comma(object, member, location);
    }

    private static boolean isPlainName(Expression object) {
        if (object instanceof Expression.Member member) return isPlainName(member.object());
        return object instanceof Expression.VariableUse
                || (object instanceof Expression.Dereference dereference
                        && dereference.pointer() instanceof Expression.This);
    }

    ClassEntity classOf(Expression object, Site site) {
        if (!object.type().isClass()) throw Problem.HAS_NO_MEMBERS.at(site.location(), object.type());
        rules.classes.requireStarted(object.type().asClass(), site.location());
        return object.type().asClass();
    }

    /** [basic.lookup.qual] A type named after a dot is looked for in the object's class first. */
    private Type typeIn(Name written, @Nullable ClassEntity entity, Scope scope) {
        if (!(written instanceof Name.Simple name)) return rules.types.named(written, scope);
        Name qualifier = name.qualifier();
        Found found = Found.NOTHING;
        if (qualifier == null && entity != null) {
            Found outside = rules.lookup.unqualified(name, scope, Filter.TYPES);
            found = !outside.isEmpty() && outside.first() instanceof BoundParameter
                    ? outside
                    : rules.members.in(entity, name.identifier(), Filter.TYPES);
        } else if (qualifier instanceof Name.Simple outer
                && entity != null
                && outer.qualifier() == null
                && !rules.members.in(entity, outer.identifier(), Filter.TYPES).isEmpty()) {
            found = rules.names.inType(typeIn(outer, entity, scope).unqualified(), name, scope, Filter.TYPES);
        }
        Found chosen = found.isEmpty() ? rules.names.resolve(name, scope, Filter.TYPES) : found;
        return rules.access.unchecked(() -> rules.types.named(name, chosen, scope));
    }

    Expression field(Expression object, Field field, Found found, Site site) {
        ClassEntity owner = DataMembers.pathTo(field).getFirst().parent();
        ClassEntity naming = Objects.requireNonNullElse(found.namingClass(), owner);
        Declared declared = found.declarations().getFirst();
        rules.access.check(naming, declared, object.type().asClass(), site);
        return follow(toOwner(object, naming, declared, owner, site), field, site.location());
    }

    /** Converts the object to the class that names a member, and from there to the class that declares it. */
    Expression toOwner(
            Expression object, @Nullable ClassEntity naming, Declared declared, ClassEntity owner, Site site) {
        Expression converted = object;
        if (naming != null && object.type().asClass().derivesFrom(naming))
            converted = rules.hierarchy.toBase(converted, naming, true, site);
        if (declared.home() instanceof ClassEntity home
                && converted.type().asClass().derivesFrom(home))
            converted = rules.hierarchy.toBase(converted, home, false, site);
        return rules.hierarchy.toBase(converted, owner, false, site);
    }

    /** Reaches a field through the anonymous unions and structs around it. */
    Expression follow(Expression object, Field field, Location location) {
        Expression result = object;
        for (Field step : DataMembers.pathTo(field)) result = Trees.member(result, step, location);
        return result;
    }

    Operand conversion(Name.Conversion name, ClassEntity entity, @Nullable Expression object, Site site) {
        Type outside = orNull(() -> rules.types.of(name.type(), site.scope()));
        Type target = outside != null ? outside : rules.types.of(name.type(), entity.scope());
        ClassEntity naming = name.qualifier() == null
                ? entity
                : typeIn(name.qualifier(), entity, site.scope()).asClass();
        List<Declared> matches = new ArrayList<>();
        for (Declared declared : naming.is(ClassEntity.Trait.CLOSURE)
                ? rules.lambdas.conversions(naming, target, site)
                : rules.members.conversionFunctions(naming)) {
            Function function = declared.entity() instanceof FunctionTemplate template
                    ? rules.deduction.forType(template, null, FunctionType.of(target, List.of()), site)
                    : (Function) declared.entity();
            if (function != null
                    && (function.type().result() == target
                            || (target.isDependent() && function.is(Function.Trait.DEDUCED_RETURN)))) {
                matches.add(new Declared(function, declared.point(), declared.access(), declared.home()));
            }
        }
        if (matches.isEmpty()) throw Problem.NO_MEMBER.at(site.location(), "operator " + target, naming);
        return new Operand.Overloads(
                Function.CONVERSION,
                new Found(matches, naming, null, false),
                null,
                object,
                name.qualifier() != null,
                false,
                site.location());
    }

    /** An explicit call of a destructor or pseudo-destructor. */
    Expression destroy(ExpressionSyntax.Member syntax, Name.Destructor name, Site site) {
        Expression object = object(syntax, site);
        ClassEntity entity = object.type().isClass() ? classOf(object, site) : null;
        Name qualifier = name.qualifier();
        boolean repeats = qualifier instanceof Name.Simple last
                && name.type() instanceof Name.Simple own
                && last.identifier().equals(own.identifier());
        Name written = repeats ? requireNonNull(qualifier) : name.type();
        Type named = orNull(() -> typeIn(written, entity, site.scope()));
        if (qualifier != null && (named == null || named.isDependent()) && written instanceof Name.Simple own) {
            named = rules.types.named(
                    new Name.Simple(qualifier, own.identifier(), own.arguments(), own.location()), site.scope());
        }
        if (named != null && named.isClass() && !rules.hierarchy.isSameOrDerived(object.type(), named, site.location()))
            named = orNull(() -> rules.types.named(written, site.scope()));
        if (named == null
                || !rules.hierarchy.isSameOrDerived(object.type(), named, site.location())
                || !(named.isClass() || named.isScalar())) {
            throw Problem.WRONG_DESTRUCTOR.at(site.location(), object.type());
        }
        if (!named.isClass()) return new Expression.Destroy(object, false, site.location());
        rules.specialMembers.useDestructor(named, site);
        boolean isVirtual = qualifier == null
                && rules.specialMembers.destructor(named.asClass()).is(Function.Trait.VIRTUAL);
        return new Expression.Destroy(
                rules.hierarchy.toBase(object, named.asClass(), true, site), isVirtual, site.location());
    }
}
