package kiln.semantics.initialise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.SpecialMembers;
import kiln.semantics.expression.Arithmetic;
import kiln.semantics.expression.Builtins;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.overload.Candidate;
import kiln.semantics.overload.Contest;
import kiln.semantics.overload.ConversionSequence;
import kiln.semantics.overload.ImplicitConversions.Users;
import kiln.semantics.overload.OverloadResolution.Style;
import kiln.source.Location;
import kiln.syntax.InitializerSyntax;

/** [dcl.init.general] Each method gives the prvalue that initialises an object, or the glvalue that a reference binds to. */
public final class Initialization extends RuleSet {
    /** A constructor whose arguments are being converted. */
    private record Passing(Function constructor, List<Operand> operands) {}

    private final List<Passing> passing = new ArrayList<>();

    public Initialization(Rules rules) {
        super(rules);
    }

    public Initializer elaborate(InitializerSyntax syntax, Scope scope) {
        List<Operand> arguments = rules.expressions.operands(syntax.clauses(), scope);
        Initializer.Style style = switch (syntax.style()) {
            case EQUALS -> Initializer.Style.COPY;
            case PARENTHESES -> Initializer.Style.PARENTHESES;
            case BRACES -> Initializer.Style.BRACES;
        };
        return new Initializer(
                style,
                arguments,
                syntax.clauses().size() == 1 ? syntax.clauses().getFirst() : null);
    }

    public Expression of(Initializer initializer, Type type, Site site) {
        return of(initializer, type, false, site);
    }

    /** A base class subobject may be abstract, and may use protected constructors. */
    public Expression base(Initializer initializer, ClassEntity entity, Site site) {
        return of(initializer, entity.type(), true, site);
    }

    private Expression of(Initializer initializer, Type type, boolean isBase, Site site) {
        Operand.Braced list = initializer.list();
        if (list != null) return rules.lists.initialize(list, type, initializer.isDirect(), isBase, site);
        return switch (initializer.style()) {
            case DEFAULT -> byDefault(type, isBase, site);
            case COPY -> copy(initializer.arguments().getFirst(), type, site);
            case PARENTHESES, BRACES -> direct(initializer.arguments(), type, isBase, site);
        };
    }

    public Expression byDefault(Type type, Site site) {
        return byDefault(type, false, site);
    }

    private Expression byDefault(Type type, boolean isBase, Site site) {
        if (type.isReference()) throw Problem.UNBOUND_REFERENCE.at(site.location(), type);
        if (type instanceof ArrayType array && array.length() == 0)
            return new Expression.Uninitialized(array, site.location());
        if (type instanceof ArrayType array) return repeat(byDefault(array.element(), false, site), array, site);
        if (type.isReflection()) return new Expression.Zero(type.unqualified(), site.location());
        if (!type.isClass()) return new Expression.Uninitialized(type.unqualified(), site.location());
        requireCreatable(type, isBase, site);
        return construct(
                rules.overloads.constructor(type.asClass(), List.of(), Style.DIRECT, site),
                List.of(),
                type,
                false,
                isBase,
                site);
    }

    private static Expression repeat(Expression element, ArrayType array, Site site) {
        if (element instanceof Expression.Uninitialized) return new Expression.Uninitialized(array, site.location());
        return element instanceof Expression.Zero
                ? new Expression.Zero(array, site.location())
                : new Expression.InitializeArray(List.of(), element, array, site.location());
    }

    public Expression value(Type type, Site site) {
        return direct(List.of(), type, false, site);
    }

    public Expression direct(List<Operand> arguments, Type type, Site site) {
        return direct(arguments, type, false, site);
    }

    private Expression direct(List<Operand> arguments, Type type, boolean isBase, Site site) {
        if (type.isClass()) return directClass(arguments, type, isBase, site);
        if (arguments.isEmpty()) {
            if (type.isReference()) throw Problem.UNBOUND_REFERENCE.at(site.location(), type);
            return type instanceof ArrayType array
                    ? repeat(value(array.element(), site), array, site)
                    : new Expression.Zero(type.unqualified(), site.location());
        }
        if (type instanceof ArrayType array) {
            if (arguments.size() == 1
                    && arguments.getFirst() instanceof Operand.Value(var value)
                    && ListInitialization.isStringFor(value, array)) return rules.lists.string(value, array, site);
            if (arguments.size() == 1
                    && arguments.getFirst() instanceof Operand.Value(var value)
                    && isPrvalueOf(value, type)) return value;
            if (since(Standard.CXX20))
                return new AggregateInitialization(rules, site, false).parenthesized(arguments, type);
        }
        if (bindsAggregateFromParentheses(arguments, type, site))
            return copy(
                    new Operand.Value(new AggregateInitialization(rules, site, false)
                            .parenthesized(arguments, type.nonReference().unqualified())),
                    type,
                    site);
        if (arguments.size() > 1 || (arguments.getFirst() instanceof Operand.Braced && !type.isReference()))
            throw Problem.TOO_MANY_INITIALIZERS.at(site.location(), type);
        if (type.isBool()
                && arguments.getFirst() instanceof Operand.Value(var value)
                && value.type().isNullptr()) return Arithmetic.convert(Trees.decay(value), BuiltinType.BOOL);
        return convert(arguments.getFirst(), type, Users.ALSO_EXPLICIT, site);
    }

    /** GCC takes {@code const Aggregate& name(member)}, which [dcl.init.ref] does not. */
    private boolean bindsAggregateFromParentheses(List<Operand> arguments, Type type, Site site) {
        return since(Standard.CXX20)
                && !rules.options.clangHost()
                && type.isReference()
                && type.nonReference().isClass()
                && (arguments.size() > 1
                        || (arguments.getFirst() instanceof Operand.Value only
                                && rules.implicit.find(only, type, Users.ALSO_EXPLICIT, site) == null))
                && rules.classes.isComplete(type.nonReference(), site.location())
                && rules.properties.isAggregate(type.nonReference());
    }

    private Expression directClass(List<Operand> arguments, Type type, boolean isBase, Site site) {
        if (arguments.size() == 1
                && arguments.getFirst() instanceof Operand.Value(var value)
                && isPrvalueOf(value, type)
                && elidesCopies()) return value;
        requireCreatable(type, isBase, site);
        Contest contest = rules.overloads.constructors(type.asClass(), arguments, Style.DIRECT, site);
        if (contest.isEmpty() && !arguments.isEmpty() && since(Standard.CXX20) && rules.properties.isAggregate(type)) {
            return new AggregateInitialization(rules, site, false).parenthesized(arguments, type.unqualified());
        }
        return construct(
                contest.require(type.asClass(), arguments), arguments, type, arguments.isEmpty(), isBase, site);
    }

    /** [class.copy.elision] Before C++17 the copy of a prvalue may be left out, but counts for {@code noexcept} and for validity. */
    private boolean elidesCopies() {
        return since(Standard.CXX17) || rules.context.odrUses();
    }

    private static boolean isPrvalueOf(Expression value, Type type) {
        return value.isPrvalue() && value.type().unqualified() == type.unqualified();
    }

    void requireCreatable(Type type, boolean isBase, Site site) {
        if (isBase) rules.classes.requireComplete(type, site.location());
        else rules.classes.requireInstantiable(type, site.location());
    }

    public Expression copy(Operand operand, Type type, Site site) {
        if (operand instanceof Operand.Braced list) return rules.lists.initialize(list, type, false, false, site);
        if (type instanceof ArrayType array && operand instanceof Operand.Value(var value)) {
            if (ListInitialization.isStringFor(value, array)) return rules.lists.string(value, array, site);
            if (isPrvalueOf(value, type)) return value;
        }
        return convert(Builtins.adapt(operand, type), type, Users.IMPLICIT, site);
    }

    private Expression convert(Operand operand, Type type, Users users, Site site) {
        if (rules.c != null)
            return rules.c.conversions.asIfByAssignment(rules.expressions.resolve(operand, site), type, site);
        ConversionSequence sequence = rules.implicit.find(operand, type, users, site);
        if (sequence != null) return apply(sequence, operand, type, site);
        if (type.isClass()) rules.classes.requireComplete(type, site.location());
        Object source = operand instanceof Operand.Value(var value)
                ? value.type()
                : operand instanceof Operand.Overloads overloads ? overloads.name() : "{...}";
        throw (type.isReference() ? Problem.CANNOT_BIND : Problem.CANNOT_CONVERT).at(operand.location(), source, type);
    }

    /** Performs the implicit conversion sequence that overload resolution found. */
    public Expression apply(ConversionSequence sequence, Operand operand, Type type, Site site) {
        if (operand instanceof Operand.Braced list) return rules.lists.initialize(list, type, false, false, site);
        Expression source;
        if (sequence.isUserDefined()) {
            Candidate user = sequence.user();
            if (user == null) throw Problem.AMBIGUOUS_CONVERSION.at(operand.location(), type);
            if (user.function().isConstructor())
                rules.classes.requireInstantiable(type.nonReference(), site.location());
            source = user.function().isConstructor()
                    ? construct(user, List.of(operand), type.nonReference(), false, false, site.at(operand.location()))
                    : rules.calls.complete(
                            user,
                            ((Operand.Value) operand).expression(),
                            List.of(),
                            false,
                            site.at(operand.location()));
        } else {
            source = operand instanceof Operand.Overloads overloads
                    ? requireNonNull(rules.addresses.select(overloads, type, true, site))
                    : ((Operand.Value) operand).expression();
        }
        if (type instanceof ReferenceType reference) {
            boolean converts = sequence.binding() == ConversionSequence.Binding.TEMPORARY
                    && !reference.referent().isClass();
            return rules.references.bind(
                    converts ? rules.standard.apply(source, reference.referent(), true, site) : source,
                    reference,
                    site);
        }
        if (!type.isClass()) return rules.standard.apply(source, type, true, site);
        if (isPrvalueOf(source, type) && (elidesCopies() || sequence.isUserDefined())) return source;
        rules.classes.requireInstantiable(type, site.location());
        List<Operand> arguments = List.of(new Operand.Value(source));
        return construct(
                rules.overloads.constructor(
                        type.asClass(), arguments, sequence.isUserDefined() ? Style.DIRECT : Style.COPY, site),
                arguments,
                type,
                false,
                false,
                site);
    }

    /** Calls the chosen constructor. A trivial one is no call, and value-initialisation zeroes first unless it is user-provided. */
    Expression construct(
            Candidate chosen,
            List<Operand> operands,
            Type qualified,
            boolean valueInitializes,
            boolean isBase,
            Site site) {
        Type type = qualified.unqualified();
        ClassEntity entity = type.asClass();
        Function constructor = chosen.function();
        ClassEntity owner = constructor.parent();
        List<Expression> arguments = pass(chosen, operands, site);
        // As in the compilers, the result of a conversion function is not copied, even if it cannot be (core issue
        // 2327).
        if (arguments.size() == 1
                && arguments.getFirst() instanceof Expression.Materialize temporary
                && temporary.value() instanceof Expression.Call call
                && call.function().isConversion()
                && isPrvalueOf(call, type)
                && !isBase
                && since(Standard.CXX17)
                && SpecialMembers.kindOf(constructor).copiesOrMoves()) return call;
        rules.access.check(owner, chosen.declared(), isBase ? null : owner, site);
        rules.calls.use(constructor, site);
        if (owner != entity) {
            constructor = rules.specialMembers.inherited(entity, constructor);
            rules.calls.use(constructor, site);
        }
        SpecialMembers.Kind kind = constructor.is(Function.Trait.DEFAULTED) || arguments.size() == 1
                ? SpecialMembers.kindOf(constructor)
                : SpecialMembers.Kind.NONE;

        if (rules.defaulted.isTrivial(constructor)) {
            if (kind.copiesOrMoves()) return new Expression.Load(arguments.getFirst(), type, site.location());
            return valueInitializes
                    ? new Expression.Zero(type, site.location())
                    : new Expression.Uninitialized(type, site.location());
        }
        return new Expression.Construct(
                constructor,
                arguments,
                valueInitializes && constructor.is(Function.Trait.DEFAULTED),
                type,
                site.location());
    }

    /** With {@code A(...)}, copying a volatile {@code A} would copy it again to pass it, and so on for ever. */
    private List<Expression> pass(Candidate chosen, List<Operand> operands, Site site) {
        for (Passing outer : passing) {
            if (outer.constructor() == chosen.function() && isSameValue(outer.operands(), operands))
                throw Problem.CIRCULAR_CONSTRUCTION.at(site.location(), chosen.function());
        }
        passing.add(new Passing(chosen.function(), operands));
        try {
            return rules.calls.arguments(chosen, operands, site);
        } finally {
            passing.removeLast();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Equal trees may be different operands.
    private static boolean isSameValue(List<Operand> first, List<Operand> second) {
        return first.size() == 1
                && second.size() == 1
                && first.getFirst() instanceof Operand.Value(var one)
                && second.getFirst() instanceof Operand.Value(var other)
                && one == other;
    }

    /** Initialises an array element by element from another, as copying a class, a capture or a structured binding does. */
    public Expression copyArray(Expression source, boolean direct, Site site) {
        ArrayType array = (ArrayType) source.type();
        Location location = site.location();
        Expression whole = source.isPrvalue() ? rules.values.materialize(source, site) : source;
        Variable origin = Trees.hiddenVariable("source", array.reference(!whole.isLvalue()), whole, site);
        Variable index = Trees.hiddenVariable("index", BuiltinType.SIZE, null, site);
        Expression named = Trees.use(origin, location);
        Expression each =
                Trees.element(whole.isLvalue() ? named : Trees.asXvalue(named), Trees.load(Trees.use(index, location)));
        Operand operand = new Operand.Value(each);
        Expression element = array.element().isArray()
                ? copyArray(each, direct, site)
                : direct ? direct(List.of(operand), array.element(), site) : copy(operand, array.element(), site);
        if (element instanceof Expression.Load) return new Expression.Load(whole, array.unqualified(), location);
        return new Expression.Let(
                origin, new Expression.InitializeEach(index, element, array.unqualified(), location), location);
    }
}
