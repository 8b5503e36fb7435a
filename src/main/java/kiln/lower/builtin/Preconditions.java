package kiln.lower.builtin;

import kiln.machine.Failure;
import kiln.machine.Problem;
import kiln.model.tree.Expression;
import kiln.model.value.Referent;

/** [structure.specifications] Words a precondition of the C++ library that a program breaks. */
final class Preconditions {

    private Preconditions() {}

    static Failure broken(Expression.BuiltinCall call) {
        Expression operand = call.arguments().getFirst();
        while (operand instanceof Expression.Convert convert) operand = convert.operand();
        StringBuilder text = new StringBuilder();
        if (operand instanceof Expression.StaticObject(Referent.StringObject string, var _, var _)) {
            for (int i = 0; i < string.type().length() - 1; i++) text.append((char) string.unit(i));
        }
        String condition = text.toString();
        return Problem.REQUIRED.with(
                condition.replace("this->", "").replace("_M_", "").replace("__", ""));
    }
}
