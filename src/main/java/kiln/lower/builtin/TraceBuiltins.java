package kiln.lower.builtin;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Intrinsic;
import kiln.lower.Tracer;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.model.tree.Expression;

/** Lowers the functions of {@code <kiln/trace.hpp>}, which take every argument by reference. */
final class TraceBuiltins extends Part {
    TraceBuiltins(Frame frame) {
        super(frame);
    }

    int trace(Expression.BuiltinCall call) {
        if (isProgram()) return ignore(call);
        Intrinsic.Printing print = (machine, _) -> {
            if (unit.tracer instanceof Tracer tracer)
                tracer.trace(call.location(), tracer.describe(arguments(call, machine)));
        };
        return invoke(print, call);
    }

    int failAssertion(Expression.BuiltinCall call) {
        if (isProgram()) return ignore(call);
        Intrinsic fail = (machine, site) -> {
            String message = unit.tracer instanceof Tracer tracer ? tracer.describe(arguments(call, machine)) : "";
            throw Problem.ASSERTION
                    .with(message.isEmpty() ? "" : ": " + message)
                    .at(site);
        };
        return invoke(fail, call);
    }

    /** At run time only the arguments are evaluated. */
    private int ignore(Expression.BuiltinCall call) {
        call.arguments().forEach(frame.values::discard);
        return code.integer(1);
    }

    private int invoke(Intrinsic intrinsic, Expression.BuiltinCall call) {
        int[] addresses = new int[call.arguments().size()];
        for (int i = 0; i < addresses.length; i++)
            addresses[i] = frame.places.address(call.arguments().get(i));
        code.invoke(intrinsic, null, call.location(), addresses);
        return code.integer(1);
    }

    private static List<Tracer.Argument> arguments(Expression.BuiltinCall call, Machine machine) {
        List<Tracer.Argument> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            Pointer object = Pointer.read(machine.words, arguments.size() * Pointers.WORDS);
            arguments.add(new Tracer.Argument(object, argument.type()));
        }
        return arguments;
    }
}
