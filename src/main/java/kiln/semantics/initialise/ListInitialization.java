package kiln.semantics.initialise;

import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.Field;
import kiln.model.problem.Problem;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.EnumType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.model.value.Referent;
import kiln.options.Standard;
import kiln.semantics.Library;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Arithmetic;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.overload.Candidate;
import kiln.semantics.overload.Contest;
import kiln.semantics.overload.ImplicitConversions;
import kiln.syntax.Fundamental;
import kiln.syntax.Qualifiers;

/** [dcl.init.list], [dcl.init.string] */
public final class ListInitialization extends RuleSet {
    public ListInitialization(Rules rules) {
        super(rules);
    }

    Expression initialize(Operand.Braced list, Type qualified, boolean direct, boolean isBase, Site outer) {
        Site site = outer.at(list.location());
        Expression single = list.single();
        if (qualified instanceof ReferenceType reference) {
            if (single != null
                    && rules.implicit.isReferenceRelated(reference.referent(), single.type(), site.location()))
                return fromSingle(list, qualified, direct, site);
            if (!ImplicitConversions.acceptsRvalues(reference))
                throw Problem.CANNOT_BIND.at(site.location(), "{...}", reference);
            return rules.references.bind(initialize(list, reference.referent(), direct, false, site), reference, site);
        }
        Type type = qualified.unqualified();
        if (type instanceof ArrayType array && single != null && isStringFor(single, array))
            return string(single, array, site);
        Type listed = Library.initializerListElement(type);
        if (listed != null) return initializerList(list, type, listed, site);
        if (type.isClass()) rules.initialization.requireCreatable(type, isBase, site);
        if (rules.properties.isAggregate(type)
                || (type.isComplex() && list.elements().size() == 2)) {
            boolean copies = single != null
                    && !type.isArray()
                    && rules.hierarchy.isSameOrDerived(single.type(), type, site.location());
            return copies
                    ? fromSingle(list, type, direct, site)
                    : new AggregateInitialization(rules, site, false)
                            .braced(list, qualified.isArray() ? qualified : type);
        }
        if (list.isDesignated()) throw Problem.NOT_AN_AGGREGATE.at(site.location(), type);
        if (type.isClass()) return byConstructor(list, type, direct, isBase, site);
        if (list.elements().isEmpty()) return rules.initialization.value(type, site);
        if (list.elements().size() > 1 || list.elements().getFirst() instanceof Operand.Braced)
            throw Problem.TOO_MANY_INITIALIZERS.at(site.location(), type);
        if (direct
                && since(Standard.CXX17)
                && type instanceof EnumType enumeration
                && enumeration.entity().hasFixedType()
                && single != null
                && single.type().unqualified() != type
                && rules.standard.exists(single, enumeration.entity().underlying())) {
            return Arithmetic.convert(fromSingle(list, enumeration.entity().underlying(), false, site), type);
        }
        return fromSingle(list, type, direct, site);
    }

    private Expression fromSingle(Operand.Braced list, Type type, boolean direct, Site site) {
        Operand element = list.elements().getFirst();
        return rules.narrowing.check(
                direct
                        ? rules.initialization.direct(List.of(element), type, site)
                        : rules.initialization.copy(element, type, site),
                element);
    }

    private Expression byConstructor(Operand.Braced list, Type type, boolean direct, boolean isBase, Site site) {
        Contest contest = rules.overloads.listConstructors(type.asClass(), list, direct, site);
        Expression single = list.single();
        if (!contest.takesWholeList()
                && single != null
                && single.isPrvalue()
                && single.type().unqualified() == type
                && since(Standard.CXX17)) return single;
        List<Operand> operands = contest.takesWholeList() ? List.of(list) : list.elements();
        Candidate chosen = contest.require(type.asClass(), operands);
        if (!direct && rules.functions.isExplicit(chosen.function()))
            throw Problem.EXPLICIT_CONSTRUCTOR.at(site.location(), type);
        Expression result = rules.initialization.construct(chosen, operands, type, operands.isEmpty(), isBase, site);
        if (result instanceof Expression.Construct construct) {
            for (int index = 0;
                    index
                            < Math.min(
                                    operands.size(),
                                    chosen.function().type().parameters().size());
                    index++) rules.narrowing.check(construct.arguments().get(index), operands.get(index));
        }
        return result;
    }

    /** The list's elements go in a temporary array, to which the object holds a pointer and a length or an end. */
    private Expression initializerList(Operand.Braced list, Type type, Type element, Site site) {
        rules.classes.requireComplete(type, site.location());
        List<Field> fields = type.asClass().fields();
        if (fields.size() != 2
                || !fields.getFirst().type().isPointer()
                || !fields.getLast().type().isIntegral())
            throw new Unsupported(site.location(), "this layout of std::initializer_list");
        int count = list.elements().size();
        if (count == 0) return new Expression.Zero(type, site.location());
        Expression array = new AggregateInitialization(rules, site, false)
                .withoutElision(list, ArrayType.of(element.with(Qualifiers.CONST), count));
        Expression first =
                Trees.decay(rules.values.materialize(array, ArrayType.of(element.with(Qualifiers.CONST), count), site));
        return new Expression.InitializeAggregate(
                List.of(
                        first,
                        Arithmetic.convert(
                                Trees.size(count, site.location()),
                                fields.getLast().type())),
                type,
                site.location());
    }

    /** [over.ics.list] Overload resolution asks only whether each element converts. */
    public boolean canInitializeAggregate(Operand.Braced list, Type type, Site site) {
        return isValid(() -> new AggregateInitialization(rules, site, true).braced(list, type));
    }

    public static boolean isStringFor(Expression value, ArrayType array) {
        if (!(value instanceof Expression.StaticObject object)
                || !(object.object() instanceof Referent.StringObject string)) return false;
        Type unit = string.type().element().unqualified();
        Type element = array.element().unqualified();
        boolean narrow = element.isIntegral()
                && element.fundamental().rank() == Fundamental.CHAR.rank()
                && !element.is(Fundamental.CHAR8);
        return unit == element
                || (narrow
                        && unit.fundamental().size() == 1
                        && !(unit.is(Fundamental.CHAR8) && element.is(Fundamental.SIGNED_CHAR)));
    }

    public Expression string(Expression literal, ArrayType array, Site site) {
        Referent.StringObject string = (Referent.StringObject) ((Expression.StaticObject) literal).object();
        string.markRead();
        int length = (int) string.type().length();
        if (array.length() >= 0 && array.length() < length) {
            // C17 6.7.9: the terminator is left out if there is no room, and the compilers only warn if more is.
            if (rules.c == null) throw Problem.TOO_MANY_INITIALIZERS.at(site.location(), array);
            length = (int) array.length();
        }
        PackedNumbers units = new PackedNumbers(length, array.element());
        for (int index = 0; index < length; index++) units.add(string.unit(index));
        return new Expression.Literal(
                units.constant(),
                ArrayType.of(array.element(), array.length() < 0 ? length : array.length())
                        .unqualified(),
                literal.location());
    }
}
