package kiln.lower.builtin;

import java.util.List;
import kiln.machine.Failure;
import kiln.machine.Problem;
import kiln.model.tree.Expression;
import kiln.model.value.Referent;

/** [structure.specifications] Words a precondition of the C++ library that a program breaks, and finds its kind from its text. */
final class Preconditions {
    private static final List<String> ABOUT_NULL = List.of("!= nullptr", "!= pointer()", "_M_ptr != 0");
    private static final List<String> ABOUT_BOUNDS = List.of("size()", "empty()", "end()", "_M_len", "_M_size");
    private static final List<String> ABOUT_VALUE = List.of("engaged", "has_value");

    private Preconditions() {}

    static Failure broken(Expression.BuiltinCall call) {
        Expression operand = call.arguments().getFirst();
        while (operand instanceof Expression.Convert convert) operand = convert.operand();
        StringBuilder text = new StringBuilder();
        if (operand instanceof Expression.StaticObject(Referent.StringObject string, var _, var _)) {
            for (int i = 0; i < string.type().length() - 1; i++) text.append((char) string.unit(i));
        }
        String condition = text.toString();
        return problem(condition)
                .with(condition.replace("this->", "").replace("_M_", "").replace("__", ""));
    }

    private static Problem problem(String condition) {
        if (ABOUT_NULL.stream().anyMatch(condition::contains)) return Problem.REQUIRED_POINTER;
        if (ABOUT_BOUNDS.stream().anyMatch(condition::contains)) return Problem.REQUIRED_ELEMENT;
        return ABOUT_VALUE.stream().anyMatch(condition::contains) ? Problem.REQUIRED_VALUE : Problem.REQUIRED;
    }
}
