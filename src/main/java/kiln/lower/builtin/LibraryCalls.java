package kiln.lower.builtin;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kiln.ir.Intrinsic;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.lower.body.Place;
import kiln.lower.data.Shapes;
import kiln.model.LinkedProgram;
import kiln.model.entity.Function;
import kiln.model.tree.Category;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.FunctionType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.Qualifiers;
import kiln.syntax.RefQualifier;
import org.jspecify.annotations.Nullable;

/** Makes calls of the library's functions where a program gives no type for them: by a builtin's name, or without a prototype. */
public final class LibraryCalls extends Part {
    /** The number of parameters before the ellipsis. */
    private static final Map<String, Integer> VARIADIC =
            Map.of("printf", 1, "scanf", 1, "fprintf", 2, "fscanf", 2, "sprintf", 2, "sscanf", 2, "snprintf", 3);

    public LibraryCalls(Frame frame) {
        super(frame);
    }

    /** C17 6.5.2.2p6: the type of the function that would take exactly these arguments. */
    public static FunctionType typeOf(Expression call, List<Expression> arguments) {
        List<Type> parameters = new ArrayList<>();
        for (Expression argument : arguments) parameters.add(argument.type().unqualified());
        return FunctionType.of(call.type(), parameters);
    }

    private Function declare(String name, Expression call, List<Expression> arguments) {
        Integer fixed = VARIADIC.get(name);
        FunctionType type =
                typeOf(call, fixed == null || fixed > arguments.size() ? arguments : arguments.subList(0, fixed));
        if (fixed != null)
            type = FunctionType.of(
                    type.result(), type.parameters(), true, Qualifiers.NONE, RefQualifier.NONE, TemplateArgument.FALSE);
        return requireNonNull(unit.linked).cFunction(name, type);
    }

    private Expression.Call callOf(String name, Expression call, List<Expression> arguments) {
        return new Expression.Call(
                declare(name, call, arguments),
                null,
                arguments,
                false,
                false,
                call.type(),
                Category.PRVALUE,
                call.location());
    }

    /** A builtin with no lowering of its own is the function of that name. A result of aggregate type goes into {@code target}. */
    int builtin(Expression.BuiltinCall call, @Nullable Place target) {
        return frame.calls.call(callOf(call.name(), call, call.arguments()), target);
    }

    /** The direct call of a function that no unit defines; null for any other, whose definition the arguments must match. */
    public Expression.@Nullable Call withoutPrototype(Expression.IndirectCall call) {
        Expression callee = call.pointer();
        while (callee instanceof Expression.Convert convert) callee = convert.operand();
        if (!(callee instanceof Expression.AddressOf(Expression.FunctionUse use, var _, var _))) return null;
        Function function = unit.definitions.definition(unit.definitions.resolve(use.function()));
        return function.definition() == null ? callOf(function.name(), call, call.arguments()) : null;
    }

    /**
     * C17 7.12.1: a mathematical function is pure until its result is not finite, when the library repeats it to set {@code errno}.
     * Few programs that call one ever read that, and the rest do without the test.
     */
    void setErrnoIfAny(Expression.BuiltinCall call, int result, int[] operands) {
        LinkedProgram program = requireNonNull(unit.linked);
        if (!call.type().isFloating()
                || !(program.usesCFunction("__errno_location") || program.usesCFunction("perror"))) return;
        Intrinsic repeat = unit.functions.supplied(declare(call.name(), call, call.arguments()), false);
        if (repeat == null) return;
        Type type = call.type();
        Location location = call.location();
        int difference = frame.arithmetic.binary(Computation.SUBTRACT, type, result, result, type, location);
        code.when(
                frame.arithmetic.toBool(difference, type, location),
                () -> code.invoke(repeat, Shapes.kind(type), location, operands));
    }
}
