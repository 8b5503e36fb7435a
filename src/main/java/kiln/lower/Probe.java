package kiln.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.RegisterKind;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.lower.data.Shapes;
import kiln.model.tree.Expression;
import org.jspecify.annotations.Nullable;

/**
 * Lowers an expression that a debugger evaluates at a {@link Mark}. The parameters are {@code this}, if there is one,
 * and then the registers of the visible variables.
 */
public final class Probe {
    private Probe() {}

    /** The registers of the marked function that a probe takes, in order. */
    public static int[] arguments(Mark mark) {
        IntStream variables = mark.visible().stream().mapToInt(Mark.Binding::register);
        return (mark.self() == Instruction.NONE ? variables : IntStream.concat(IntStream.of(mark.self()), variables))
                .toArray();
    }

    /** Gives the value of a bool. */
    public static Body condition(Unit unit, Mark mark, Expression condition) {
        return lower(unit, mark, RegisterKind.INTEGER, frame -> {
            int holds = frame.values.of(condition);
            frame.scopes.leave(condition.location());
            frame.code.leave(holds);
        });
    }

    /** Gives a scalar prvalue, or else a pointer to the object. Temporaries are left alive, to be looked at. */
    public static Body value(Unit unit, Mark mark, Expression expression) {
        RegisterKind result = expression.type().isVoid() ? null : Part.resultKind(expression);
        return lower(unit, mark, result, frame -> frame.code.leave(valueOrAddress(frame, expression)));
    }

    static int valueOrAddress(Frame frame, Expression expression) {
        if (!expression.isPrvalue()) return frame.accesses.address(frame.places.of(expression), expression.location());
        return Shapes.isAggregate(expression.type())
                ? frame.locals.temporary(expression.type(), expression).register()
                : frame.values.of(expression);
    }

    private static Body lower(Unit unit, Mark mark, @Nullable RegisterKind result, Consumer<Frame> action) {
        List<Mark.Binding> visible = mark.visible();
        List<RegisterKind> parameters = new ArrayList<>();
        if (mark.self() != Instruction.NONE) parameters.add(RegisterKind.POINTER);
        for (Mark.Binding binding : visible)
            parameters.add(
                    binding.isInMemory()
                            ? RegisterKind.POINTER
                            : Shapes.kind(binding.variable().type()));
        return Frame.lower(unit, null, "", () -> new Body(parameters, result), frame -> {
                    int register = 0;
                    if (mark.self() != Instruction.NONE) frame.self = register++;
                    frame.scopes.enter();
                    for (Mark.Binding binding : visible) {
                        if (binding.isInMemory()) frame.locals.adopt(binding.variable(), register++);
                        else frame.locals.bind(binding.variable(), register++);
                    }
                    action.accept(frame);
                })
                .code
                .body;
    }
}
