package kiln.lower.body;

import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.Type;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * [class.copy.elision] Builds a program's local variable in the function's result if every return statement returns it, as GCC does. A
 * variable that turns out not to qualify is marked as needing memory of its own, which has the body lowered again.
 */
final class NamedResult extends Part {
    private @Nullable Variable chosen;

    NamedResult(Frame frame) {
        super(frame);
    }

    /** Takes the first candidate of the function's outermost block. */
    void choose(Statement body, Type result) {
        if (!isProgram() || !result.isClass() || !(body instanceof Statement.Block block) || unit.isC(block.location()))
            return;
        for (Statement statement : block.statements()) {
            if (statement instanceof Statement.Declare(var variable, var _)
                    && variable.isAutomatic()
                    && !variable.type().isVolatile()
                    && variable.type().unqualified() == result.unqualified()
                    && variable.requestedAlignment() == 0
                    && !frame.locals.isMovedToMemory(variable)) {
                chosen = variable;
                return;
            }
        }
    }

    boolean is(Variable variable) {
        return variable == chosen;
    }

    /** Whether a return statement has nothing to do. */
    boolean isReturnedBy(Expression value, Location statement) {
        if (chosen == null) return false;
        // A copy that the source spells out has a place of its own.
        if (value instanceof Expression.Construct copy && copy.arguments().size() == 1) {
            Expression source = copy.arguments().getFirst();
            while (source instanceof Expression.Convert convert) source = convert.operand();
            if (source instanceof Expression.VariableUse use
                    && is(use.variable())
                    && (copy.location().equals(statement) || copy.location().equals(use.location()))) return true;
        }
        frame.locals.moveToMemory(chosen);
        return false;
    }
}
