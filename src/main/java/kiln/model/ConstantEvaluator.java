package kiln.model;

import kiln.model.entity.Variable;
import kiln.model.tree.Expression;

/** [expr.const] What the front end asks of evaluation. Failures are returned, never reported. */
public interface ConstantEvaluator {
    /**
     * Evaluates a full-expression as a manifestly constant-evaluated constant expression. The value of a glvalue is a pointer to it.
     * A prvalue of class type is also destroyed.
     */
    Evaluation evaluate(Expression expression);

    /**
     * Tries constant initialisation of a variable, and constant destruction if it is constexpr. The outcome is remembered, and later
     * evaluations read the value if the variable is usable in constant expressions.
     */
    Evaluation initialize(Variable variable);

    /** Evaluates part of an expression once more, to word a message. It prints no traces and leaves no record. */
    default Evaluation repeat(Expression expression) {
        return evaluate(expression);
    }
}
