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
import kiln.model.value.Constant;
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
        Expression result = Trees.bool(false, site.location());
        for (Field field : standardLayoutFields(member)) {
            if (field.parent().layout().offsetOf(field) == 0) result = logical(false, result, is(member, field));
        }
        return new Expression.Let(member, result, site.location());
    }

    Expression areCorresponding(Expression firstPointer, Expression secondPointer) {
        Variable first = operand(firstPointer);
        Variable second = operand(secondPointer);
        List<Field> these = standardLayoutFields(first);
        List<Field> those = standardLayoutFields(second);
        Expression result = Trees.bool(false, site.location());
        for (int index = 0; index < rules.properties.commonInitialSequence(these, those); index++) {
            if (these.get(index).parent().isUnion() || those.get(index).parent().isUnion()) break;
            result = logical(false, result, logical(true, is(first, these.get(index)), is(second, those.get(index))));
        }
        return new Expression.Let(first, new Expression.Let(second, result, site.location()), site.location());
    }

    private Variable operand(Expression pointer) {
        if (!pointer.type().isMemberPointer()) throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), "this builtin");
        return Trees.hiddenVariable("member", pointer.type(), pointer, site);
    }

    /** A standard-layout class has all of its fields in one class of its hierarchy. */
    private List<Field> standardLayoutFields(Variable pointer) {
        Type owner = ((MemberPointerType) pointer.type().unqualified()).owner();
        rules.classes.requireComplete(owner, site.location());
        return rules.properties.isStandardLayout(owner) ? fields(owner.asClass()) : List.of();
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
                new Expression.Literal(new Constant.MemberPointer(field, 0), type, site.location()),
                BuiltinType.BOOL,
                site.location());
    }

    private Expression logical(boolean isAnd, Expression left, Expression right) {
        return new Expression.Logical(isAnd, left, right, BuiltinType.BOOL, site.location());
    }
}
