package kiln.lower.builtin;

import java.nio.charset.StandardCharsets;
import java.util.List;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.lower.data.Shapes;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.model.layout.Sizes;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import org.jspecify.annotations.Nullable;

/** Lowers the builtins of {@code <cstring>} and {@code <cwchar>}. Every character that they read is checked. */
final class StringBuiltins extends Part {
    private static final long UNLIMITED = -1;

    StringBuiltins(Frame frame) {
        super(frame);
    }

    /** The result, or null if the builtin is not one of these. */
    @Nullable
    Integer lower(Expression.BuiltinCall call) {
        String name = call.name();
        if (unit.options.clangHost() && (name.equals("memcpy") || name.equals("memmove"))) return move(call);
        Scalar type = name.startsWith("w") ? Scalar.I32 : Scalar.U8;
        Intrinsic.Reading intrinsic = switch (name) {
            case "strlen", "wcslen" -> (machine, site) -> machine.words[0] = new Text(machine, 0, type, site).length();
            case "strcmp", "wcscmp" -> compare(type, false, true);
            case "strncmp", "wcsncmp" -> compare(type, true, true);
            case "memcmp", "bcmp", "wmemcmp" -> compare(type, true, false);
            case "strchr", "index", "wcschr" -> search(type, false, false);
            case "strrchr", "rindex", "wcsrchr" -> search(type, false, true);
            case "memchr", "char_memchr", "wmemchr" -> search(type, true, false);
            case "strstr" -> StringBuiltins::findSubstring;
            default -> null;
        };
        if (intrinsic == null) return null;
        return code.invoke(intrinsic, Shapes.kind(call.type()), call.location(), frame.builtins.registers(call));
    }

    /** Clang copies whole objects between arrays of one type. */
    private @Nullable Integer move(Expression.BuiltinCall call) {
        Type type = pointee(call.arguments().get(0));
        if (type.isVoid() || type != pointee(call.arguments().get(1)) || unit.destructorOf(type) != null) return null;
        Shape shape = shapes.of(type);
        long size = Math.max(Sizes.sizeOf(type), 1);
        Intrinsic move = (machine, site) -> {
            Pointer to = Pointer.read(machine.words, 0);
            Pointer from = Pointer.read(machine.words, Pointers.WORDS);
            long bytes = machine.words[2 * Pointers.WORDS];
            if (bytes % size != 0) throw Problem.FORBIDDEN.at(site, "copying part of an object");
            long count = bytes / size;
            for (Pointer array : bytes == 0 ? List.<Pointer>of() : List.of(to, from)) {
                machine.checkAccess(array.id(), array.address(), array.high(), site);
                Pointers.advanceUnsigned(array.address(), array.low(), array.high(), count, shape.size(), site);
            }
            boolean overlaps = Pointers.sameBlock(to.id(), from.id())
                    && Math.abs(to.address() - from.address()) < count * shape.size();
            if (overlaps && call.name().equals("memcpy"))
                throw Problem.FORBIDDEN.at(site, "memcpy between overlapping ranges");
            for (int i = 0; i < count; i++) {
                int offset = (to.address() < from.address() ? i : (int) count - 1 - i) * shape.size();
                machine.lifetimes.copy(
                        to.id(), to.address() + offset, from.id(), from.address() + offset, shape, true, site);
            }
            to.write(machine.words, 0);
        };
        return code.invoke(move, RegisterKind.POINTER, call.location(), frame.builtins.registers(call));
    }

    /** What a pointer pointed to before it was converted to {@code void*}. */
    private static Type pointee(Expression pointer) {
        boolean converted = pointer instanceof Expression.Convert convert
                && convert.operand().type().isPointer()
                && pointer.type().pointee().isVoid();
        return converted
                ? pointee(((Expression.Convert) pointer).operand())
                : pointer.type().pointee().unqualified();
    }

    private static Intrinsic.Reading compare(Scalar type, boolean counted, boolean stopsAtNull) {
        return (machine, site) -> {
            Text left = new Text(machine, 0, type, site);
            Text right = new Text(machine, Pointers.WORDS, type, site);
            long count = counted ? machine.words[2 * Pointers.WORDS] : UNLIMITED;
            int order = 0;
            for (int i = 0; i != count && order == 0; i++) {
                long unit = left.at(i);
                order = Long.compare(unit, right.at(i));
                if (stopsAtNull && unit == 0) break;
            }
            machine.words[0] = order;
        };
    }

    private static Intrinsic.Reading search(Scalar type, boolean counted, boolean last) {
        return (machine, site) -> {
            Text text = new Text(machine, 0, type, site);
            long wanted = type.wrap(machine.words[Pointers.WORDS]);
            long count = counted ? machine.words[Pointers.WORDS + 1] : UNLIMITED;
            int found = -1;
            for (int i = 0; i != count && (last || found < 0); i++) {
                long unit = text.at(i);
                if (unit == wanted) found = i;
                if (!counted && unit == 0) break;
            }
            text.pointerTo(found).write(machine.words, 0);
        };
    }

    private static void findSubstring(Machine machine, int site) {
        Text text = new Text(machine, 0, Scalar.U8, site);
        Text wanted = new Text(machine, Pointers.WORDS, Scalar.U8, site);
        text.pointerTo(text.read().indexOf(wanted.read())).write(machine.words, 0);
    }

    /** The null-terminated string that the first argument of an intrinsic points to. */
    static String firstArgument(Machine machine, int site) {
        if (!machine.isProgram()) return new Text(machine, 0, Scalar.U8, site).read();
        return new String(
                machine.programMemory().bytes.string(Pointer.read(machine.words, 0), site),
                StandardCharsets.ISO_8859_1);
    }

    /** The characters that an argument points to. Reading one may overwrite the machine's words. */
    private static final class Text {
        private final Machine machine;
        private final Pointer start;
        private final Scalar type;
        private final int site;

        Text(Machine machine, int argument, Scalar type, int site) {
            this.machine = machine;
            this.start = Pointer.read(machine.words, argument);
            this.type = type;
            this.site = site;
        }

        long at(int index) {
            int address = start.address() + index * type.size();
            machine.checkAccess(start.id(), address, start.high(), site);
            if (index == 0) checkElementType();
            machine.checkRead(start.id(), address, site);
            return machine.memory.readNumber(type, address);
        }

        /** A {@code void*} may point to anything, but only characters have bytes that an evaluation can see. */
        private void checkElementType() {
            if (machine.subobjects.scalarSize(start.id(), start.address()) != type.size()) {
                throw Problem.FORBIDDEN.at(site, "reading an object's bytes as characters");
            }
        }

        int length() {
            int length = 0;
            while (at(length) != 0) length++;
            return length;
        }

        String read() {
            StringBuilder text = new StringBuilder();
            for (int i = 0; at(i) != 0; i++) text.append((char) at(i));
            return text.toString();
        }

        Pointer pointerTo(int index) {
            return index < 0 ? Pointer.NULL : start.at(start.address() + index * type.size());
        }
    }
}
