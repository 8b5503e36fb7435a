package kiln.semantics.expression;

import java.util.List;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Category;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.overload.Candidate;
import kiln.semantics.overload.ConversionSequence;
import kiln.semantics.overload.ImplicitConversions.Users;
import kiln.semantics.type.TypeElaborator;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** [expr.cond] */
public final class ConditionalOperator extends RuleSet {
    public ConditionalOperator(Rules rules) {
        super(rules);
    }

    Expression elaborate(ExpressionSyntax.Conditional syntax, Site site) {
        Scope scope = site.scope();
        Expression tested = rules.expressions.value(syntax.condition(), scope);
        if (syntax.whenTrue() != null && tested.type().isVector())
            return elementwise(
                    tested,
                    rules.expressions.value(syntax.whenTrue(), scope),
                    rules.expressions.value(syntax.whenFalse(), scope),
                    site);
        if (syntax.whenTrue() != null) {
            return build(
                    rules.values.toBool(tested, site),
                    rules.expressions.value(syntax.whenTrue(), scope),
                    rules.expressions.value(syntax.whenFalse(), scope),
                    site);
        }
        Expression once = tested.type().isClass() ? rules.values.glvalue(tested, site) : tested;
        Expression otherwise = rules.expressions.value(syntax.whenFalse(), scope);
        // The shared variable would hide the width that Clang promotes by.
        if (Trees.isBitField(tested)
                && rules.options.clangHost()
                && tested.type().unqualified() != otherwise.type().unqualified()) once = Arithmetic.promote(tested);
        Variable shared = Trees.hiddenVariable("condition", TypeElaborator.withCategory(once), once, site);
        Expression named = once.isPrvalue()
                ? Trees.load(Trees.use(shared, site.location()))
                : Trees.retype(Trees.use(shared, site.location()), once.type(), once.category());
        return new Expression.Let(
                shared, build(rules.values.toBool(named, site), named, otherwise, site), site.location());
    }

    /** A GNU vector chooses each element by itself. */
    private static Expression elementwise(Expression condition, Expression first, Expression second, Site site) {
        Type type = (first.type().isVector() ? first : second.type().isVector() ? second : condition).type();
        return Trees.runTimeOnly("a choice by a vector", type.unqualified(), site.location());
    }

    private Expression build(Expression condition, Expression whenTrue, Expression whenFalse, Site site) {
        if (rules.c != null) return rules.c.operators.conditional(condition, whenTrue, whenFalse, site);
        Expression first = whenTrue;
        Expression second = whenFalse;
        if (first instanceof Expression.Throw || second instanceof Expression.Throw) {
            Expression other = first instanceof Expression.Throw ? second : first;
            return new Expression.Conditional(
                    condition, first, second, other.type(), other.category(), site.location());
        }
        boolean differ = first.type() != second.type();
        boolean hasClass = first.type().isClass() || second.type().isClass();
        if (differ
                && (hasClass
                        || (!first.isPrvalue()
                                && first.category() == second.category()
                                && first.type().unqualified() == second.type().unqualified()))) {
            Type forFirst = target(first, second, site);
            Type forSecond = target(second, first, site);
            if (forFirst != null && forSecond != null) throw mismatch(first, second, site);
            if (forFirst != null) first = converted(first, forFirst, site);
            if (forSecond != null) second = converted(second, forSecond, site);
        }
        if (first.type() == second.type()
                && first.category() == second.category()
                && (!first.isPrvalue() || first.type().isVoid())) {
            return new Expression.Conditional(
                    condition, first, second, first.type(), first.category(), site.location());
        }
        if ((first.type().isClass() || second.type().isClass())
                && first.type().unqualified() != second.type().unqualified()) {
            List<Type> types = rules.builtinCandidates.conditionalTypes(first, second, site);
            if (types == null) throw mismatch(first, second, site);
            first = converted(first, types.getFirst(), site);
            second = converted(second, types.getLast(), site);
        }
        Type type = first.type().isClass()
                ? first.type().with(second.type().qualifiers())
                : commonScalar(first, second, site);
        return new Expression.Conditional(
                condition,
                converted(first, type, site),
                converted(second, type, site),
                type,
                Category.PRVALUE,
                site.location());
    }

    private Type commonScalar(Expression first, Expression second, Site site) {
        Type one = first.type().decayed();
        Type other = second.type().decayed();
        if (one == other) return one;
        if ((one.isArithmeticOrUnscopedEnum() || one.isComplex())
                && (other.isArithmeticOrUnscopedEnum() || other.isComplex()))
            return Arithmetic.common(promoted(first), promoted(second));
        Type composite = rules.binary.compositePointer(first, second, site);
        if (composite == null) throw mismatch(first, second, site);
        return composite;
    }

    /** Here GCC promotes a bit-field by its declared type, rather than by its width. */
    private Type promoted(Expression operand) {
        return rules.options.clangHost() ? Arithmetic.promoted(operand) : Arithmetic.promoted(operand.type());
    }

    private Expression converted(Expression operand, Type target, Site site) {
        Expression value = rules.initialization.copy(new Operand.Value(operand), target, site);
        return Trees.retype(value, Trees.typeOf(target), Trees.categoryOf(target));
    }

    /** The type to which one operand converts so as to match the other; null if it does not. */
    private @Nullable Type target(Expression from, Expression to, Site site) {
        if (!to.isPrvalue()) {
            Type reference = to.type().reference(!to.isLvalue());
            ConversionSequence sequence = rules.implicit.find(from, reference, Users.IMPLICIT, site);
            boolean direct = sequence != null && sequence.binding() == ConversionSequence.Binding.DIRECT;
            Candidate user = sequence == null ? null : sequence.user();
            Category category = user == null
                    ? from.category()
                    : Trees.categoryOf(user.function().type().result());
            if (direct && (to.isLvalue() ? category == Category.LVALUE : category != Category.PRVALUE))
                return reference;
        }
        if (!from.type().isClass() && !to.type().isClass()) return null;
        if (rules.hierarchy.isSameOrDerived(from.type(), to.type(), site.location()))
            return Qualifiers.includes(to.type().qualifiers(), from.type().qualifiers()) ? to.type() : null;
        if (rules.hierarchy.isDerived(to.type(), from.type(), site.location())) return null;
        Type value = to.type().isClass() ? to.type() : to.type().decayed();
        return rules.implicit.find(from, value, Users.IMPLICIT, site) != null ? value : null;
    }

    private static IllFormed mismatch(Expression first, Expression second, Site site) {
        return Problem.INVALID_OPERANDS.at(site.location(), "?:", first.type(), second.type());
    }
}
