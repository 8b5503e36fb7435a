package kiln.lower.body;

import java.util.HashSet;
import java.util.Set;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.tree.Statement;
import org.jspecify.annotations.Nullable;

/**
 * C17 6.3.2.1p2: finds the variables of a C function that do nothing but carry a value from one member to another, as when a member
 * is saved and restored. Nothing can observe whether such a value is indeterminate.
 */
final class Carriers {
    private final Set<Variable> filled = new HashSet<>();
    private final Set<Variable> emptied = new HashSet<>();
    private final Set<Variable> usedOtherwise = new HashSet<>();

    Carriers(Statement body) {
        visit(body);
    }

    boolean contains(Variable variable) {
        return filled.contains(variable) && emptied.contains(variable) && !usedOtherwise.contains(variable);
    }

    /** Whether a place is a scalar member of a structure that can be copied as memory is. */
    static boolean isPlainMember(Expression place) {
        return place instanceof Expression.Member member
                && !member.field().parent().isUnion()
                && !member.field().isBitField()
                && !place.type().isVolatile()
                && (place.type().isArithmetic()
                        || place.type().isPointer()
                        || place.type().isEnum());
    }

    private void visit(@Nullable Statement statement) {
        if (statement == null) return;
        switch (statement) {
            case Statement.Evaluate evaluate -> discard(evaluate.expression());
            case Statement.Declare declare ->
                fill(declare.variable(), declare.variable().initializer());
            default -> Operands.of(statement).forEach(this::use);
        }
        Operands.substatements(statement).forEach(this::visit);
    }

    private void discard(Expression expression) {
        switch (expression) {
            case Expression.Load(Expression.Assign assign, var _, var _) -> discard(assign);
            case Expression.Comma comma -> {
                discard(comma.first());
                discard(comma.second());
            }
            case Expression.Assign(Expression.VariableUse target, var value, var _) -> fill(target.variable(), value);
            case Expression.Assign(var target, Expression.Load(Expression.VariableUse source, var _, var _), var _)
            when isPlainMember(target) -> {
                emptied.add(source.variable());
                use(target);
            }
            default -> use(expression);
        }
    }

    private void fill(Variable variable, @Nullable Expression value) {
        boolean mayCarry = variable.isAutomatic()
                && !variable.type().isVolatile()
                && !variable.is(Variable.Trait.PARAMETER)
                && !variable.is(Variable.Trait.RESTRICT);
        if (mayCarry && value instanceof Expression.Load load && isPlainMember(load.operand())) filled.add(variable);
        else if (!(value instanceof Expression.Uninitialized)) usedOtherwise.add(variable);
        use(value);
    }

    private void use(@Nullable Expression expression) {
        if (expression == null) return;
        if (expression instanceof Expression.VariableUse use) usedOtherwise.add(use.variable());
        if (expression instanceof Expression.Statements block)
            block.statements().forEach(this::visit);
        Operands.of(expression).forEach(this::use);
    }
}
