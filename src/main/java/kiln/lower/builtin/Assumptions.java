package kiln.lower.builtin;

import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.source.Location;

/** [dcl.attr.assume] Tests an assumption. Its condition is not to be evaluated, so that is done only where nothing could tell. */
final class Assumptions extends Part {
    Assumptions(Frame frame) {
        super(frame);
    }

    void check(Expression condition, Location location) {
        if (Operands.anyMatch(condition, part -> !isUnobservable(part))) return;
        int isFalse = code.compare(Relation.EQUAL, Scalar.U64, frame.values.of(condition), code.integer(0));
        code.when(isFalse, () -> code.fail(Problem.FALSE_ASSUMPTION.with(), location));
    }

    private boolean isUnobservable(Expression part) {
        return switch (part) {
            case Expression.VariableUse(var variable, var _, var _) ->
                isProgram() || frame.locals.isLocal(variable) || variable.is(Variable.Trait.CONSTEXPR);
            case Expression.Load load -> !load.operand().type().isVolatile();
            case Expression.Convert convert -> isProgram() || convert.kind() != Expression.ConversionKind.REINTERPRET;
            case Expression.Literal _,
                    Expression.This _,
                    Expression.Member _,
                    Expression.Dereference _,
                    Expression.AddressOf _,
                    Expression.ConvertClass _,
                    Expression.Unary _,
                    Expression.Binary _,
                    Expression.Logical _,
                    Expression.Conditional _,
                    Expression.PointerOffset _,
                    Expression.PointerDifference _ -> true;
            default -> false;
        };
    }
}
