package kiln.semantics.expression;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import kiln.model.entity.Variable;
import kiln.model.layout.Sizes;
import kiln.model.problem.Problem;
import kiln.model.tree.Category;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.Qualifications;
import kiln.model.type.Type;
import kiln.model.type.VectorType;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.type.TypeTransforms;
import kiln.source.Location;
import kiln.syntax.Operator;
import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** [expr.compound] The built-in binary operators. */
public final class BinaryOperators extends RuleSet {
    public BinaryOperators(Rules rules) {
        super(rules);
    }

    private static Computation computation(Operator operator) {
        return switch (operator) {
            case PLUS -> Computation.ADD;
            case MINUS -> Computation.SUBTRACT;
            case STAR -> Computation.MULTIPLY;
            case AMPERSAND -> Computation.AND;
            case BIT_OR -> Computation.OR;
            default -> Computation.valueOf(operator.name());
        };
    }

    public Expression apply(Operator operator, Expression left, Expression right, Site site) {
        Location location = site.location();
        Operator compound = operator.computation();
        if (operator == Operator.COMMA) return new Expression.Comma(rules.values.discard(left, site), right, location);
        if (operator == Operator.SUBSCRIPT) return subscript(left, right, site);
        if (left.type().isVector() || right.type().isVector()) {
            return operator == Operator.AND || operator == Operator.OR
                    ? logicalVector(operator == Operator.AND, left, right, site)
                    : vector(operator, left, right, site);
        }
        Expression result = switch (operator) {
            case AND, OR ->
                new Expression.Logical(
                        operator == Operator.AND,
                        rules.values.toBool(left, site),
                        rules.values.toBool(right, site),
                        BuiltinType.BOOL,
                        location);
            case DOT_STAR -> memberPointer(left, right, site);
            case ARROW_STAR ->
                left.type().decayed().isPointer()
                        ? memberPointer(Trees.dereference(Trees.decay(left), location), right, site)
                        : null;
            default ->
                compound != null
                        ? update(compound, left, right, site)
                        : operator.isComparison()
                                ? compare(operator, left, right, site)
                                : compute(operator, left, right, site);
        };
        if (result == null) throw Problem.INVALID_OPERANDS.at(location, operator.spelling(), left.type(), right.type());
        return result;
    }

    /** GNU vectors combine element by element, and a scalar operand stands for a vector of its value. */
    private static Expression vector(Operator operator, Expression left, Expression right, Site site) {
        Location location = site.location();
        VectorType vector =
                (VectorType) (left.type().isVector() ? left : right).type().unqualified();
        Operator compound = operator.computation();
        for (Expression operand : List.of(left, right)) {
            boolean fits = operand.type().isVector()
                    ? Sizes.sizeOf(operand.type()) == Sizes.sizeOf(vector)
                    : operand.type().isArithmeticOrUnscopedEnum();
            if (!fits
                    || operator == Operator.THREE_WAY
                    || operator == Operator.DOT_STAR
                    || operator == Operator.ARROW_STAR) {
                throw Problem.INVALID_OPERANDS.at(location, operator.spelling(), left.type(), right.type());
            }
        }
        Expression second = right.type().isVector() && right.type().unqualified() != vector
                ? Trees.convert(Expression.ConversionKind.REINTERPRET, Trees.decay(right), vector)
                : Arithmetic.convert(Trees.decay(right), vector);
        if (compound != null)
            return new Expression.Update(computation(compound), left, second, vector, false, location);
        Type type = operator.isComparison()
                ? VectorType.of(
                        TypeTransforms.integerOfSize(
                                vector.element().fundamental().size(), true),
                        vector.length())
                : vector;
        return new Expression.Binary(
                computation(operator), Arithmetic.convert(Trees.decay(left), vector), second, type, location);
    }

    /** Compares each element with zero. */
    static Expression testVector(Operator comparison, Expression vector, Site site) {
        return vector(comparison, vector, new Expression.Zero(BuiltinType.INT, site.location()), site);
    }

    /** Only a scalar on the left can spare the evaluation of the right. */
    private Expression logicalVector(boolean isAnd, Expression left, Expression right, Site site) {
        Expression second =
                right.type().isVector() ? testVector(Operator.NOT_EQUAL, right, site) : allOrNone(right, site);
        if (left.type().isVector())
            return vector(
                    isAnd ? Operator.AMPERSAND : Operator.BIT_OR,
                    testVector(Operator.NOT_EQUAL, left, site),
                    second,
                    site);
        Expression decided = Arithmetic.convert(allOrNone(Trees.bool(!isAnd, site.location()), site), second.type());
        return new Expression.Conditional(
                rules.values.toBool(left, site),
                isAnd ? second : decided,
                isAnd ? decided : second,
                second.type(),
                Category.PRVALUE,
                site.location());
    }

    private Expression allOrNone(Expression scalar, Site site) {
        return rules.unary.apply(Operator.MINUS, rules.values.toBool(scalar, site), site);
    }

    private static boolean isNumber(Type type) {
        return type.isArithmeticOrUnscopedEnum() || type.isComplex();
    }

    /** The type in which an arithmetic operator computes; null if it does not take these operands. */
    private static @Nullable Type computationType(Operator operator, Expression left, Expression right) {
        boolean integral =
                left.type().isIntegralOrUnscopedEnum() && right.type().isIntegralOrUnscopedEnum();
        return switch (operator) {
            case SHIFT_LEFT, SHIFT_RIGHT -> integral ? Arithmetic.promoted(left) : null;
            case REMAINDER, AMPERSAND, BIT_OR, XOR ->
                integral ? Arithmetic.common(Arithmetic.promoted(left), Arithmetic.promoted(right)) : null;
            default ->
                isNumber(left.type()) && isNumber(right.type())
                        ? Arithmetic.common(Arithmetic.promoted(left), Arithmetic.promoted(right))
                        : null;
        };
    }

    private static Expression rightOperand(Operator operator, Expression right, Type type) {
        return operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT
                ? Arithmetic.promote(right)
                : Arithmetic.convert(Trees.decay(right), type);
    }

    private @Nullable Expression compute(Operator operator, Expression left, Expression right, Site site) {
        Location location = site.location();
        Type type = computationType(operator, left, right);
        if (type != null)
            return new Expression.Binary(
                    computation(operator),
                    Arithmetic.convert(Trees.decay(left), type),
                    rightOperand(operator, right, type),
                    type,
                    location);
        Type first = left.type().decayed();
        Type second = right.type().decayed();
        if (operator == Operator.PLUS && second.isPointer() && first.isIntegralOrUnscopedEnum()) {
            // The offset is still evaluated first.
            Variable offset = Trees.hiddenVariable("offset", Arithmetic.promoted(left), Arithmetic.promote(left), site);
            return left instanceof Expression.Literal
                    ? compute(operator, right, left, site)
                    : new Expression.Let(
                            offset,
                            requireNonNull(compute(operator, right, Trees.use(offset, location), site)),
                            location);
        }
        if ((operator != Operator.PLUS && operator != Operator.MINUS) || !first.isPointer()) return null;
        requireSteppable(first, site);
        if (second.isIntegralOrUnscopedEnum())
            return new Expression.PointerOffset(
                    Trees.decay(left), Arithmetic.promote(right), operator == Operator.MINUS, first, location);
        boolean subtracts = operator == Operator.MINUS
                && second.isPointer()
                && first.pointee().unqualified() == second.pointee().unqualified();
        return subtracts
                ? new Expression.PointerDifference(Trees.decay(left), Trees.decay(right), BuiltinType.PTRDIFF, location)
                : null;
    }

    /** [expr.add] GNU C++ also steps {@code void*}, but not in a substitution. */
    void requireSteppable(Type pointer, Site site) {
        if (pointer.pointee().isFunction())
            throw Problem.INVALID_OPERAND.at(site.location(), "pointer arithmetic", pointer);
        if (!pointer.pointee().isVoid()
                || rules.context.isSubstitution()
                || (rules.options.clangHost() && rules.c == null))
            rules.classes.requireComplete(pointer.pointee(), site.location());
    }

    /** [expr.sub] */
    private Expression subscript(Expression left, Expression right, Site site) {
        if (right.type().isIntegralOrUnscopedEnum()
                && (left.type().isVector() || (left.type().isArray() && !left.isLvalue()))) {
            return Trees.element(
                    left.type().isArray() ? rules.values.glvalue(left, site) : left, Arithmetic.promote(right));
        }
        Expression address =
                left.type().decayed().isPointer() || right.type().decayed().isPointer()
                        ? compute(Operator.PLUS, left, right, site)
                        : null;
        if (address == null || address.type().pointee().isVoid())
            throw Problem.INVALID_OPERANDS.at(site.location(), "[]", left.type(), right.type());
        return Trees.dereference(address, site.location());
    }

    /** [expr.ass] */
    public Expression assign(Expression target, Operand value, Site site) {
        Values.requireModifiable(target, site.location());
        return new Expression.Assign(
                target, rules.initialization.copy(value, target.type().unqualified(), site), site.location());
    }

    private @Nullable Expression update(Operator operator, Expression target, Expression operand, Site site) {
        Values.requireModifiable(target, site.location());
        Type type = target.type().unqualified();
        if (type.isPointer()
                && (operator == Operator.PLUS || operator == Operator.MINUS)
                && operand.type().isIntegralOrUnscopedEnum()) {
            requireSteppable(type, site);
            return new Expression.Update(
                    computation(operator), target, Arithmetic.promote(operand), type, false, site.location());
        }
        Type common = type.isEnum() && rules.c == null ? null : computationType(operator, target, operand);
        return common == null
                ? null
                : new Expression.Update(
                        computation(operator),
                        target,
                        rightOperand(operator, operand, common),
                        common,
                        false,
                        site.location());
    }

    /** [expr.rel], [expr.eq], [expr.spaceship] */
    private @Nullable Expression compare(Operator operator, Expression left, Expression right, Site site) {
        Type first = left.type().decayed();
        Type second = right.type().decayed();
        Type type = (first.isEnum() || (first.isReflection() && operator.isEquality())) && first == second
                ? first
                : computationType(operator, left, right);
        if (type == null) {
            type = compositePointer(left, right, site);
            if (type == null || (!operator.isEquality() && !(first.isPointer() && second.isPointer()))) return null;
        }
        if (type.isComplex() && !operator.isEquality()) return null;
        Expression one = rules.standard.apply(left, type, true, site);
        Expression other = rules.standard.apply(right, type, true, site);
        if (operator != Operator.THREE_WAY)
            return new Expression.Binary(computation(operator), one, other, BuiltinType.BOOL, site.location());
        boolean mixesEnumeration = first != second
                && ((first.isEnum() && !second.isIntegral()) || (second.isEnum() && !first.isIntegral()));
        if (first.isBool() != second.isBool()
                || mixesEnumeration
                || (left.type().isArray() && right.type().isArray())
                || (type.isPointer() && type.pointee().isFunction())) return null;
        if (type.isIntegral()) {
            rules.narrowing.requireNone(one, left);
            rules.narrowing.requireNone(other, right);
        }
        return threeWay(one, other, site);
    }

    private Expression threeWay(Expression left, Expression right, Site site) {
        Location location = site.location();
        Variable first = Trees.hiddenVariable("left", left.type(), left, site);
        Variable second = Trees.hiddenVariable("right", right.type(), right, site);
        String category = left.type().isFloating() ? "partial_ordering" : "strong_ordering";
        Expression result =
                rules.comparisons.category(category, left.type().isFloating() ? "unordered" : "greater", site);
        for (Computation test : left.type().isFloating()
                ? List.of(Computation.GREATER, Computation.LESS, Computation.EQUAL)
                : List.of(Computation.LESS, Computation.EQUAL)) {
            Expression holds = new Expression.Binary(
                    test,
                    Trees.load(Trees.use(first, location)),
                    Trees.load(Trees.use(second, location)),
                    BuiltinType.BOOL,
                    location);
            result = rules.comparisons.choose(
                    holds,
                    rules.comparisons.category(
                            category,
                            test == Computation.EQUAL
                                    ? "equivalent"
                                    : test.name().toLowerCase(Locale.ROOT),
                            site),
                    result,
                    site);
        }
        return new Expression.Let(first, new Expression.Let(second, result, location), location);
    }

    /** [expr.type] The composite pointer type; null if there is none. */
    @Nullable
    Type compositePointer(Expression left, Expression right, Site site) {
        Type first = left.type().decayed();
        Type second = right.type().decayed();
        if (isPointerLike(first) && rules.standard.isNullPointerConstant(right)) return first;
        if (isPointerLike(second) && rules.standard.isNullPointerConstant(left)) return second;
        if (!isPointerLike(first) || !isPointerLike(second)) return null;
        if (Qualifications.areSimilar(first, second)) return Qualifications.combined(first, second);
        if (first.isPointer() && second.isPointer()) {
            first = first.pointee().with(second.pointee().qualifiers()).pointer();
            second = second.pointee().with(first.pointee().qualifiers()).pointer();
        }
        if (first instanceof MemberPointerType one && second instanceof MemberPointerType other) {
            first = MemberPointerType.of(
                    one.owner(), one.member().with(other.member().qualifiers()));
            second = MemberPointerType.of(
                    other.owner(), other.member().with(one.member().qualifiers()));
        }
        return rules.standard.exists(left, second) ? second : rules.standard.exists(right, first) ? first : null;
    }

    private static boolean isPointerLike(Type type) {
        return type.isPointer() || type.isMemberPointer() || type.isNullptr();
    }

    /** [expr.mptr.oper] A member function's result can only be called. */
    private @Nullable Expression memberPointer(Expression operand, Expression pointer, Site site) {
        if (!(pointer.type().unqualified() instanceof MemberPointerType type)
                || !rules.hierarchy.isSameOrDerived(operand.type(), type.owner(), site.location())) return null;
        Expression object = rules.hierarchy.toBase(
                operand.isPrvalue() ? rules.values.materialize(operand, site) : operand,
                type.owner().asClass(),
                true,
                site);
        if (!(type.member() instanceof FunctionType function)) {
            return new Expression.MemberPointerAccess(
                    object,
                    Trees.decay(pointer),
                    type.member().with(object.type().qualifiers()),
                    object.category(),
                    site.location());
        }
        boolean categoryFits = switch (function.refQualifier()) {
            case NONE -> true;
            case LVALUE ->
                object.isLvalue() || (function.objectQualifiers() == Qualifiers.CONST && since(Standard.CXX20));
            case RVALUE -> !object.isLvalue();
        };
        if (!categoryFits
                || !Qualifiers.includes(
                        function.objectQualifiers(), object.type().qualifiers())) return null;
        return new Expression.MemberPointerAccess(
                object, Trees.decay(pointer), function, Category.PRVALUE, site.location());
    }
}
