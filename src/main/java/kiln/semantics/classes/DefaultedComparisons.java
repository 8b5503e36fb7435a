package kiln.semantics.classes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.tree.Category;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.declare.Declarations;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.lookup.Filter;
import kiln.source.Location;
import kiln.syntax.Name;
import kiln.syntax.Operator;

/** [class.compare] The definitions of defaulted comparison operators. */
public final class DefaultedComparisons extends RuleSet {
    private static final List<String> CATEGORIES = List.of("strong_ordering", "weak_ordering", "partial_ordering");

    public DefaultedComparisons(Rules rules) {
        super(rules);
    }

    /** [class.compare.default] A defaulted {@code <=>} brings a defaulted {@code ==}, unless the class declares one. */
    void declareImplicitEquality(ClassEntity entity) {
        if (!since(Standard.CXX20)) return;
        String equality = Operator.EQUAL.functionName();
        List<Entity> declared =
                new ArrayList<>(Declarations.declaredIn(entity.scope(), Operator.THREE_WAY.functionName()));
        declared.addAll(entity.friends());
        if (declared.isEmpty() || !entity.members().all(equality).isEmpty()) return;
        for (Entity friend : entity.friends()) {
            if (friend.name().equals(equality)) return;
        }
        for (Entity each : declared) {
            if (!(each instanceof Function ordering)
                    || !ordering.name().equals(Operator.THREE_WAY.functionName())
                    || !ordering.is(Function.Trait.DEFAULTED)) continue;
            Function function = new Function(
                    equality,
                    requireNonNull(ordering.owner()),
                    Lazy.by(() -> ordering.type().withResult(BuiltinType.BOOL)),
                    ordering.location());
            function.addTraitsOf(ordering);
            function.remove(Function.Trait.DEDUCED_RETURN);
            function.setAccess(ordering.access());
            function.declarations().addAll(ordering.declarations());
            if (ordering.isMember()) entity.members().add(equality, Declared.everywhere(function));
            else entity.friends().add(function);
        }
    }

    void define(
            Function function,
            List<Variable> parameters,
            List<Expression> operations,
            List<Statement> statements,
            Site site) {
        Location location = site.location();
        Operator operator = Operator.named(function.name());
        if (operator == null || !operator.isComparison() || parameters.size() != (function.hasThis() ? 1 : 2))
            throw Problem.CANNOT_BE_DEFAULTED.at(location, function);
        Expression right = Trees.use(parameters.getLast(), location);
        Expression left = function.hasThis()
                ? Trees.dereference(rules.ids.self(site), location)
                : Trees.use(parameters.getFirst(), location);
        if (!left.type().isClass()) throw Problem.CANNOT_BE_DEFAULTED.at(location, function);
        rules.classes.requireComplete(left.type(), location);
        if (operator != Operator.EQUAL && operator != Operator.THREE_WAY) {
            operations.add(rules.values.toBool(rules.operators.rewrittenOnly(operator, left, right, site), site));
            statements.add(new Statement.Return(operations.getLast(), location));
            return;
        }
        if (operator == Operator.THREE_WAY
                && PlaceholderType.within(function.type().result()) != null)
            deduceCategory(function, left, right, site);
        Type result = function.type().result();
        forEachSubobject(
                left,
                right,
                statements,
                site,
                (first, second) -> operator == Operator.EQUAL
                        ? equality(first, second, operations, site)
                        : ordering(first, second, result, operations, site));
        Expression last =
                operator == Operator.EQUAL ? Trees.bool(true, location) : category("strong_ordering", "equal", site);
        statements.add(new Statement.Return(rules.casts.staticCast(new Operand.Value(last), result, site), location));
    }

    private void forEachSubobject(
            Expression left,
            Expression right,
            List<Statement> into,
            Site site,
            BiFunction<Expression, Expression, Statement> compare) {
        ClassEntity entity = left.type().asClass();
        for (ClassEntity.Base base : entity.bases())
            into.add(compare.apply(Hierarchy.along(left, List.of(base)), Hierarchy.along(right, List.of(base))));
        for (Field field : entity.fields()) {
            if (field.isPadding()) continue;
            if (field.type().isReference() || entity.isUnion())
                throw Problem.NON_TRIVIAL_VARIANT.at(site.location(), field.name());
            Expression first = Trees.member(left, field, site.location());
            Expression second = Trees.member(right, field, site.location());
            if (field.isAnonymousAggregate()) forEachSubobject(first, second, into, site, compare);
            else into.add(elementwise(first, second, site, compare));
        }
    }

    private static Statement elementwise(
            Expression left, Expression right, Site site, BiFunction<Expression, Expression, Statement> compare) {
        if (!(left.type() instanceof ArrayType array)) return compare.apply(left, right);
        Variable index = Trees.hiddenVariable("index", BuiltinType.SIZE, Trees.size(0, site.location()), site);
        Expression position = Trees.load(Trees.use(index, site.location()));
        return Trees.countedLoop(
                index,
                array.length(),
                elementwise(Trees.element(left, position), Trees.element(right, position), site, compare));
    }

    private Expression compare(Operator operator, Expression left, Expression right, Site site) {
        return rules.operators.binary(operator, new Operand.Value(left), new Operand.Value(right), site);
    }

    private Statement equality(Expression left, Expression right, List<Expression> operations, Site site) {
        Location location = site.location();
        operations.add(rules.values.toBool(compare(Operator.EQUAL, left, right, site), site));
        return new Statement.If(
                Trees.not(operations.getLast()),
                new Statement.Return(Trees.bool(false, location), location),
                null,
                location);
    }

    /** [class.spaceship] */
    private Statement ordering(Expression left, Expression right, Type result, List<Expression> operations, Site site) {
        Location location = site.location();
        Expression direct = orNull(() -> compare(Operator.THREE_WAY, left, right, site));
        Expression value = rules.casts.staticCast(
                new Operand.Value(direct != null ? direct : fromEqualAndLess(left, right, result, site)), result, site);
        operations.add(value);
        Variable outcome = Trees.hiddenVariable("order", result, value, site);
        Expression differs = rules.values.toBool(
                compare(Operator.NOT_EQUAL, Trees.use(outcome, location), Trees.zero(), site), site);
        Statement leave = new Statement.Return(
                rules.initialization.copy(new Operand.Value(Trees.use(outcome, location)), result, site), location);
        return new Statement.Block(
                List.of(new Statement.Declare(outcome, location), new Statement.If(differs, leave, null, location)),
                location,
                location);
    }

    private Expression fromEqualAndLess(Expression left, Expression right, Type result, Site site) {
        String name = result.isClass() && result.asClass().isInStd()
                ? result.asClass().name()
                : "";
        if (!CATEGORIES.contains(name))
            throw Problem.INVALID_OPERANDS.at(site.location(), "<=>", left.type(), right.type());
        Expression greater = category(name, "greater", site);
        if (name.equals("partial_ordering"))
            greater =
                    choose(compare(Operator.LESS, right, left, site), greater, category(name, "unordered", site), site);
        return choose(
                compare(Operator.EQUAL, left, right, site),
                category(name, "equivalent", site),
                choose(compare(Operator.LESS, left, right, site), category(name, "less", site), greater, site),
                site);
    }

    public Expression choose(Expression condition, Expression whenTrue, Expression whenFalse, Site site) {
        return new Expression.Conditional(
                rules.values.toBool(condition, site),
                whenTrue,
                whenFalse,
                whenTrue.type(),
                Category.PRVALUE,
                site.location());
    }

    /** [cmp.categories] A prvalue such as {@code std::strong_ordering::less}. */
    public Expression category(String type, String value, Site site) {
        ClassEntity entity = rules.library.requireClass(type, site.location());
        Name.Simple name = Name.Simple.of(value, site.location());
        return rules.initialization.copy(
                rules.ids.named(name, rules.members.in(entity, value, Filter.ANY), site), entity.type(), site);
    }

    private void deduceCategory(Function function, Expression left, Expression right, Site site) {
        int[] weakest = {0};
        forEachSubobject(left, right, new ArrayList<>(), site, (first, second) -> {
            Type type = compare(Operator.THREE_WAY, first, second, site).type();
            int strength = type.isClass() && type.asClass().isInStd()
                    ? CATEGORIES.indexOf(type.asClass().name())
                    : -1;
            if (strength < 0) throw Problem.INVALID_OPERANDS.at(site.location(), "<=>", first.type(), second.type());
            weakest[0] = Math.max(weakest[0], strength);
            return new Statement.Break(site.location());
        });
        function.setType(function.type()
                .withResult(rules.library
                        .requireClass(CATEGORIES.get(weakest[0]), site.location())
                        .type()));
    }
}
