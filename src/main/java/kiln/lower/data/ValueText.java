package kiln.lower.data;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import kiln.lower.Unit;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Scalar;
import kiln.machine.program.Addresses;
import kiln.model.type.Spelling;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.value.Referent;
import kiln.syntax.Fundamental;

/** Short texts for the arguments in a call stack. */
public final class ValueText {
    private static final int LONGEST_STRING = 120;

    private final Unit unit;
    private final Machine machine;

    public ValueText(Unit unit) {
        this.unit = unit;
        this.machine = unit.machine;
    }

    public String argument(Type type, long[] words, int at) {
        if (Shapes.isAggregate(type)) return "{...}";
        if (Shapes.scalar(type) != Scalar.POINTER) {
            return scalar(type, words[at], Shapes.scalar(type) == Scalar.WIDE ? words[at + 1] : 0);
        }
        Pointer pointer = Pointer.read(words, at);
        if (pointer.isNull()) return "nullptr";
        if (Addresses.isWild(pointer.id())) return "0x" + Long.toHexString(Addresses.toInteger(pointer));
        if (!machine.blocks.exists(pointer.id())) return "<dangling>";
        Type target = type.isReference() ? type.nonReference() : type.pointee();
        if (type.isReference() && isReadableNumber(pointer, target)) {
            return scalar(target, machine.memory.readNumber(Shapes.scalar(target), pointer.address()), 0);
        }
        if (unit.statics.referent(pointer.id()) instanceof Referent.StringObject string
                && target.is(Fundamental.CHAR)) {
            return quote(string, pointer.address() - pointer.low());
        }
        String name = target.isVoid()
                ? null
                : machine.faults.designator(pointer.id(), pointer.address(), unit.shapes.of(target));
        return name == null ? "..." : type.isReference() ? name : "&" + name;
    }

    /** The readable characters that a pointer leads to, or nothing for a null pointer. */
    public String string(Pointer pointer) {
        if (pointer.isNull() || !machine.blocks.exists(pointer.id()) || pointer.address() >= pointer.high()) return "";
        machine.checkAccess(pointer.id(), pointer.address(), pointer.high(), 0);
        var bytes = new ByteArrayOutputStream();
        for (int at = pointer.address(); at < pointer.high() && machine.isReadable(pointer.id(), at); at++) {
            int unit = (int) machine.memory.readNumber(Scalar.U8, at);
            if (unit == 0) break;
            bytes.write(unit < ' ' && unit != '\n' ? '?' : unit);
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private boolean isReadableNumber(Pointer pointer, Type type) {
        return (type.isArithmetic() || type.isEnum())
                && Shapes.scalar(type) != Scalar.WIDE
                && machine.designatesObject(pointer.id(), pointer.address(), pointer.high())
                && machine.isReadable(pointer.id(), pointer.address());
    }

    private String scalar(Type type, long low, long high) {
        if (type.isPointer()
                && low != 0
                && !(unit.program.hasFunction(low)
                        && unit.functions.declaration(unit.program.function(low, 0)) != null))
            return "0x" + Long.toHexString(low);
        return Spelling.PLAIN.of(new TemplateArgument.OfValue(unit.reader.scalar(type, low, high), type.unqualified()));
    }

    /** A string literal from one of its units on, cut short if it is long. */
    public static String quote(Referent.StringObject string, int from) {
        StringBuilder text = new StringBuilder("\"");
        long end = string.type().length() - 1;
        for (int i = from; i < Math.min(end, (long) from + LONGEST_STRING); i++) {
            int unit = string.unit(i);
            text.append(unit >= ' ' && unit < 127 ? (char) unit : '?');
        }
        return text.append(end > (long) from + LONGEST_STRING ? "...\"" : "\"").toString();
    }
}
