package kiln.lower.builtin;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.lower.Unit;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.lower.data.ConstantWriter;
import kiln.lower.data.Shapes;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.model.Definitions;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.model.value.Reflection;

/** Lowers the builtins beneath {@code <meta>}, which the front end answers. */
final class Metafunctions extends Part {
    Metafunctions(Frame frame) {
        super(frame);
    }

    int lower(Expression.BuiltinCall call) {
        String name = call.name().substring(Definitions.METAFUNCTION.length());
        Intrinsic intrinsic = name.equals("read")
                ? read(unit, call.arguments().getFirst().type().pointee())
                : ask(unit, name, call);
        return code.invoke(intrinsic, Shapes.kind(call.type()), call.location(), frame.builtins.registers(call));
    }

    /** Every argument is a reflection or an integer, and so one word. */
    private static Intrinsic ask(Unit unit, String name, Expression.BuiltinCall call) {
        return (machine, site) -> {
            List<Constant> arguments = new ArrayList<>(call.arguments().size());
            for (Expression argument : call.arguments())
                arguments.add(unit.reader.scalar(argument.type(), machine.words[arguments.size()], 0));
            Constant result;
            try {
                result = unit.definitions.metafunction(name, arguments, call.type());
            } catch (Definitions.Forbidden forbidden) {
                throw Problem.FORBIDDEN.at(site, requireNonNull(forbidden.getMessage()));
            }
            if (result == null) throw Problem.INVALID.at(site);
            if (Shapes.kind(call.type()) == RegisterKind.POINTER) {
                unit.writer.pointer(result).write(machine.words, 0);
            } else {
                machine.words[0] = unit.writer.lowWord(result);
                machine.words[1] = ConstantWriter.highWord(result);
            }
        };
    }

    /** {@code (first, count)}: the values of an array's elements; the null reflection if one points to no static object. */
    private static Intrinsic read(Unit unit, Type element) {
        int stride = unit.shapes.of(element).size();
        return (machine, site) -> {
            Pointer first = Pointer.read(machine.words, 0);
            long count = machine.words[Pointers.WORDS];
            List<Constant> elements = new ArrayList<>();
            for (int index = 0; index < count; index++) {
                Pointer object = first.at(first.address() + index * stride);
                machine.checkAccess(object.id(), object.address(), first.high(), site);
                if (!Shapes.isAggregate(element)) machine.checkRead(object.id(), object.address(), site);
                elements.add(unit.reader.readIfStatic(object, element));
            }
            machine.words[0] = unit.reflections.number(
                    elements.contains(null) ? Reflection.None.NULL : new Reflection.Sequence(elements));
        };
    }
}
