package kiln.semantics.expression;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.Type;
import kiln.semantics.Rules;
import kiln.semantics.Site;

/** [meta.member] The builtins that ask where members lie, as comparisons with the members for which they hold. */
final class MemberPointerTests {
    private final Rules rules;
    private final Site site;

    MemberPointerTests(Rules rules, Site site) {
        this.rules = rules;
        this.site = site;
    }

    Expression isInterconvertible(Expression pointer) {
        Variable member = operand(pointer);
        return new Expression.Let(member, isFirstOf(standardLayoutFields(member), member), site.location());
    }

    private Expression isFirstOf(List<Field> fields, Variable member) {
        Expression result = Trees.bool(false, site.location());
        for (Field field : fields) {
            Expression isThis = field.isAnonymousAggregate()
                    ? isFirstOf(field.type().asClass().fields(), member)
                    : is(member, field);
            result = logical(false, result, isThis);
            if (!field.parent().isUnion()) break;
        }
        return result;
    }

    Expression areCorresponding(Expression firstPointer, Expression secondPointer) {
        Variable first = operand(firstPointer);
        Variable second = operand(secondPointer);
        Expression result = correspondIn(standardLayoutFields(first), first, standardLayoutFields(second), second);
        return new Expression.Let(first, new Expression.Let(second, result, site.location()), site.location());
    }

    private Expression correspondIn(List<Field> these, Variable first, List<Field> those, Variable second) {
        Expression result = Trees.bool(false, site.location());
        int common = rules.properties.commonInitialSequence(these, those);
        for (int index = 0; index < Math.min(common + 1, Math.min(these.size(), those.size())); index++) {
            Field one = these.get(index);
            Field other = those.get(index);
            if (one.parent().isUnion() || other.parent().isUnion()) break;
            // Anonymous structs may share a beginning even if they differ further on.
            if (one.isAnonymousAggregate()
                    && other.isAnonymousAggregate()
                    && one.parent().layout().offsetOf(one)
                            == other.parent().layout().offsetOf(other))
                result = logical(
                        false,
                        result,
                        correspondIn(
                                one.type().asClass().fields(),
                                first,
                                other.type().asClass().fields(),
                                second));
            else if (index < common) result = logical(false, result, logical(true, is(first, one), is(second, other)));
        }
        return result;
    }

    private Variable operand(Expression pointer) {
        if (!pointer.type().isMemberPointer()) throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), "this builtin");
        return Trees.hiddenVariable("member", pointer.type(), pointer, site);
    }

    /** A standard-layout class has all of its fields in one class of its hierarchy. */
    private List<Field> standardLayoutFields(Variable pointer) {
        Type owner = ((MemberPointerType) pointer.type().unqualified()).owner();
        rules.classes.requireComplete(owner, site.location());
        return owner.asClass().isUnion() || rules.properties.isStandardLayout(owner)
                ? fields(owner.asClass())
                : List.of();
    }

    private static List<Field> fields(ClassEntity entity) {
        List<Field> all = new ArrayList<>(entity.fields());
        for (ClassEntity.Base base : entity.bases()) all.addAll(fields(base.entity()));
        return all;
    }

    private Expression is(Variable pointer, Field field) {
        Type type = pointer.type().unqualified();
        if (((MemberPointerType) type).member().unqualified() != field.type().unqualified())
            return Trees.bool(false, site.location());
        return new Expression.Binary(
                Computation.EQUAL,
                Trees.load(Trees.use(pointer, site.location())),
                new Expression.Literal(UnaryOperators.pointerTo(field), type, site.location()),
                BuiltinType.BOOL,
                site.location());
    }

    private Expression logical(boolean isAnd, Expression left, Expression right) {
        return new Expression.Logical(isAnd, left, right, BuiltinType.BOOL, site.location());
    }
}
