package kiln.semantics.initialise;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.layout.Sizes;
import kiln.model.problem.Problem;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.Feature;
import kiln.options.Standard;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.PackableOperands;
import kiln.semantics.expression.Trees;
import kiln.semantics.overload.ImplicitConversions;
import kiln.source.Location;

/** [dcl.init.aggr] One aggregate initialisation, which hands out the clauses of a list to elements in order. */
final class AggregateInitialization {
    /** The clauses that are still unused. Parenthesised ones may narrow and never elide braces. */
    private static final class Clauses {
        final List<Operand> operands;
        final List<String> designators;
        final boolean braced;
        final boolean elides;
        int next;

        Clauses(List<Operand> operands, List<String> designators, boolean braced, boolean elides) {
            this.operands = operands;
            this.designators = designators;
            this.braced = braced;
            this.elides = elides;
        }

        boolean isEmpty() {
            return next == operands.size();
        }

        /** The member that the next clause names, or the empty string. */
        String designator() {
            return designators.isEmpty() || isEmpty() ? "" : designators.get(next);
        }
    }

    private final Rules rules;
    private final Site site;
    private final boolean trial;

    /** A trial only checks that each clause converts, and builds nothing of use. */
    AggregateInitialization(Rules rules, Site site, boolean trial) {
        this.rules = rules;
        this.site = site;
        this.trial = trial;
    }

    Expression braced(Operand.Braced list, Type type) {
        return whole(new Clauses(list.elements(), list.designators(), true, true), type);
    }

    Expression withoutElision(Operand.Braced list, Type type) {
        return whole(new Clauses(list.elements(), list.designators(), true, false), type);
    }

    Expression parenthesized(List<Operand> arguments, Type type) {
        return whole(new Clauses(arguments, List.of(), false, false), type);
    }

    private Expression whole(Clauses clauses, Type type) {
        Expression result = aggregate(clauses, type);
        if (clauses.isEmpty()) return result;
        Location location = clauses.operands.get(clauses.next).location();
        throw clauses.designator().isEmpty()
                ? Problem.TOO_MANY_INITIALIZERS.at(location, type)
                : Problem.WRONG_DESIGNATOR.at(location, clauses.designator(), type);
    }

    private Expression aggregate(Clauses clauses, Type type) {
        if (type instanceof ArrayType array) return array(clauses, array);
        List<Expression> parts = new ArrayList<>();
        if (!type.isClass()) {
            Type element = Trees.elementType(type);
            for (long count = Sizes.sizeOf(type) / Sizes.sizeOf(element); count > 0; count--)
                parts.add(clauses.isEmpty() ? omitted(element, clauses) : element(clauses, element));
            return new Expression.InitializeAggregate(parts, type.unqualified(), site.location());
        }
        ClassEntity entity = type.asClass();
        if (entity.isUnion()) return union(clauses, entity);
        for (ClassEntity.Base base : entity.bases()) {
            boolean given = !clauses.isEmpty() && clauses.designator().isEmpty();
            parts.add(
                    given
                            ? element(clauses, base.entity().type())
                            : omitted(base.entity().type(), clauses));
        }
        for (Field field : entity.fields()) {
            Expression part = member(clauses, field);
            if (rules.options.has(Feature.PROGRAM)
                    && !trial
                    && field.type() instanceof ArrayType flexible
                    && flexible.length() == ArrayType.UNKNOWN
                    && part.type() instanceof ArrayType given
                    && given.length() > 0)
                throw new Unsupported(part.location(), "initialising a flexible array member in C++");
            parts.add(part);
        }
        return new Expression.InitializeAggregate(parts, entity.type(), site.location());
    }

    private Expression member(Clauses clauses, Field field) {
        if (field.isPadding()) return new Expression.Zero(field.type().unqualified(), site.location());
        if (!clauses.isEmpty() && isFor(clauses.designator(), field)) {
            return field.isAnonymousAggregate() && !clauses.designator().isEmpty()
                    ? aggregate(clauses, field.type())
                    : element(clauses, field.type());
        }
        if (field.initializer() == null) return omitted(field.type(), clauses);
        return trial
                ? new Expression.Zero(BuiltinType.VOID, site.location())
                : new Expression.DefaultMember(rules.memberInitializers.defaultMember(field, site), site.location());
    }

    private static boolean isFor(String designator, Field field) {
        if (designator.isEmpty() || designator.equals(field.name())) return true;
        return field.isAnonymousAggregate()
                && !field.type().asClass().members().all(designator).isEmpty();
    }

    private Expression union(Clauses clauses, ClassEntity entity) {
        Field chosen = null;
        for (Field field : entity.fields()) {
            if (field.isPadding()) continue;
            boolean preferred = clauses.isEmpty() ? field.initializer() != null : isFor(clauses.designator(), field);
            if (preferred || chosen == null) chosen = field;
            if (preferred) break;
        }
        return chosen == null
                ? new Expression.Zero(entity.type(), site.location())
                : new Expression.InitializeUnion(chosen, member(clauses, chosen), entity.type(), site.location());
    }

    private Expression array(Clauses clauses, ArrayType array) {
        Type element = array.element();
        int available = clauses.operands.size() - clauses.next;
        int count = array.length() < 0 ? available : (int) Math.min(available, array.length());
        if (clauses.operands instanceof PackableOperands numbers
                && PackedNumbers.canHold(element)
                && available > 0
                && numbers.pack(clauses.next, count, element.unqualified(), site) instanceof Constant packed) {
            clauses.next += count;
            return new Expression.Literal(
                    packed,
                    ArrayType.of(element.unqualified(), array.length() < 0 ? count : array.length()),
                    site.location());
        }
        List<Expression> elements = new ArrayList<>();
        while (!clauses.isEmpty()
                && clauses.designator().isEmpty()
                && (array.length() < 0 || elements.size() < array.length())) elements.add(element(clauses, element));
        if (!trial) rules.specialMembers.useDestructor(element, site);
        Type type = ArrayType.of(element, array.length() == ArrayType.UNKNOWN ? elements.size() : array.length())
                .unqualified();
        Expression filler = elements.size() < array.length() || array.length() == ArrayType.VARIABLE
                ? omitted(element, clauses)
                : null;
        if (elements.isEmpty() && (filler == null || filler instanceof Expression.Zero))
            return new Expression.Zero(type, site.location());
        return new Expression.InitializeArray(elements, filler, type, site.location());
    }

    private Expression omitted(Type type, Clauses clauses) {
        if (type instanceof ArrayType array && array.length() == ArrayType.UNKNOWN)
            return new Expression.Zero(type, site.location());
        if (type.isReference()) throw Problem.UNBOUND_REFERENCE.at(site.location(), type);
        if (!clauses.braced || !rules.options.atLeast(Standard.CXX11)) return rules.initialization.value(type, site);
        Expression value = initialize(Operand.Braced.empty(site.location()), type);
        return isAllZero(value) ? new Expression.Zero(type.unqualified(), site.location()) : value;
    }

    private static boolean isAllZero(Expression value) {
        return value instanceof Expression.Zero
                || (value instanceof Expression.InitializeAggregate aggregate
                        && aggregate.parts().stream().allMatch(AggregateInitialization::isAllZero));
    }

    private Expression element(Clauses clauses, Type type) {
        Operand operand = clauses.operands.get(clauses.next);
        if (clauses.elides
                && !(operand instanceof Operand.Braced)
                && hasElements(type)
                && !initializesWhole(operand, type)) {
            if (clauses.designator().isEmpty()) return aggregate(clauses, type);
            clauses.next++;
            return whole(new Clauses(List.of(operand), List.of(), true, true), type);
        }
        clauses.next++;
        Expression value = initialize(operand, type);
        if (trial) return value;
        if (type.isClass()) rules.specialMembers.useDestructor(type, site);
        return clauses.braced
                ? rules.narrowing.check(value, operand)
                : type.isReference() ? Lifetimes.unextended(value) : value;
    }

    private boolean hasElements(Type type) {
        if (type.isClass()
                && (!rules.classes.isComplete(type, site.location())
                        || (type.asClass().fields().isEmpty()
                                && type.asClass().bases().isEmpty()))) return false;
        return rules.properties.isAggregate(type) && !(type instanceof ArrayType array && array.length() == 0);
    }

    private boolean initializesWhole(Operand operand, Type type) {
        if (type instanceof ArrayType array)
            return operand instanceof Operand.Value(var value)
                    && (ListInitialization.isStringFor(value, array)
                            || (value.isPrvalue() && value.type() == type.unqualified()));
        return rules.implicit.find(operand, type, ImplicitConversions.Users.IMPLICIT, site) != null;
    }

    private Expression initialize(Operand operand, Type type) {
        if (!trial) return rules.initialization.copy(operand, type, site.at(operand.location()));
        boolean converts = operand instanceof Operand.Braced
                ? rules.implicit.find(operand, type, ImplicitConversions.Users.IMPLICIT, site) != null
                : initializesWhole(operand, type);
        if (!converts
                && !(operand instanceof Operand.Braced list
                        && type.isArray()
                        && rules.lists.canInitializeAggregate(list, type, site)))
            throw Problem.CANNOT_CONVERT.at(operand.location(), "{...}", type);
        return new Expression.Zero(BuiltinType.VOID, site.location());
    }
}
