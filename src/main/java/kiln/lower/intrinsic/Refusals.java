package kiln.lower.intrinsic;

import java.util.List;
import kiln.lower.data.ValueText;
import kiln.machine.Failure;
import kiln.machine.Problem;
import kiln.model.entity.Function;
import kiln.model.tree.Expression;
import kiln.model.value.Referent;
import org.jspecify.annotations.Nullable;

/** The failures for throwing and for failed assertions, with whatever text the program gave. */
public final class Refusals {
    private Refusals() {}

    public static Failure thrown(Expression.Throw expression) {
        Expression exception = expression.exception();
        if (exception == null) return Problem.THROWN.with("", "");
        return Problem.THROWN.with(" of type '" + exception.type() + "'", text(List.of(exception)));
    }

    /** The failure that a call stands for, if it is one of the functions through which a library gives up. */
    public static @Nullable Failure ofCall(Expression.Call call) {
        Function function = call.function();
        if (!function.name().startsWith("__") || function.is(Function.Trait.CONSTEXPR)) return null;
        if (function.name().contains("assert")) return Problem.ASSERTION.with(text(call.arguments()));
        return function.name().startsWith("__throw_") ? Problem.THROWN.with("", text(call.arguments())) : null;
    }

    /** The string literal that the first argument is, or is built from. */
    private static String text(List<Expression> arguments) {
        if (arguments.isEmpty()) return "";
        return switch (arguments.getFirst()) {
            case Expression.StaticObject(Referent.StringObject string, var _, var _) ->
                ": " + ValueText.quote(string, 0);
            case Expression.Convert convert -> text(List.of(convert.operand()));
            case Expression.Materialize materialize -> text(List.of(materialize.value()));
            case Expression.Construct construct -> text(construct.arguments());
            default -> "";
        };
    }
}
