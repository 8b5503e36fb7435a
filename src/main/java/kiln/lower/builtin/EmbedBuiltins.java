package kiln.lower.builtin;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.model.EmbeddedFile;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.SourceText;

/** Lowers the builtins beneath P1040's {@code std::embed}. */
final class EmbedBuiltins extends Part {
    /** A pointer and a length. */
    private static final int TEXT_WORDS = Pointers.WORDS + 1;

    EmbedBuiltins(Frame frame) {
        super(frame);
    }

    /** {@code (asker, its length, name, its length, offset, limit) -> pointer} */
    int bytes(Expression.BuiltinCall call) {
        Type element = call.type().pointee().unqualified();
        Intrinsic read = (machine, site) -> {
            long[] words = Arrays.copyOf(machine.words, 2 * TEXT_WORDS + 2);
            String name = text(machine, words, TEXT_WORDS, site);
            var request = new EmbeddedFile.Request(
                    text(machine, words, 0, site), name, words[2 * TEXT_WORDS], words[2 * TEXT_WORDS + 1], element);
            try {
                EmbeddedFile file = unit.definitions.embed(request);
                Pointer first = file.resource().bytes().length == 0 ? Pointer.NULL : unit.statics.pointer(file.array());
                first.write(machine.words, 0);
            } catch (IOException failure) {
                throw Problem.CANNOT_EMBED.at(site, name, String.valueOf(failure.getMessage()));
            }
        };
        return code.invoke(read, RegisterKind.POINTER, call.location(), frame.builtins.registers(call));
    }

    /** {@code (pointer) -> bytes from there to the end of its array} */
    int size(Expression.BuiltinCall call) {
        Intrinsic.Pure measure = (machine, _) -> {
            Pointer first = Pointer.read(machine.words, 0);
            machine.words[0] = (long) first.high() - first.address();
        };
        return code.invoke(measure, RegisterKind.INTEGER, call.location(), frame.builtins.registers(call));
    }

    private static String text(Machine machine, long[] words, int at, int site) {
        Pointer first = Pointer.read(words, at);
        var bytes = new ByteArrayOutputStream();
        for (int address = first.address(); bytes.size() != words[at + Pointers.WORDS]; address++) {
            machine.checkAccess(first.id(), address, first.high(), site);
            machine.checkRead(first.id(), address, site);
            bytes.write((int) machine.memory.read(address));
        }
        return SourceText.decode(bytes.toByteArray(), 0, bytes.size());
    }
}
