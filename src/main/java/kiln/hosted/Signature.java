package kiln.hosted;

import kiln.ir.RegisterKind;
import kiln.lower.data.Shapes;
import kiln.machine.Pointer;
import kiln.machine.Scalar;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.numeric.SoftFloat;
import org.jspecify.annotations.Nullable;

/** A library function as the program has declared it, which decides where its arguments lie among the machine's words. */
final class Signature {
    private final String name;
    private final FunctionType type;
    private final RegisterKind[] kinds;
    private final int[] offsets;

    /** Null for {@code void}. */
    private final @Nullable Scalar result;

    Signature(String name, FunctionType type) {
        this.name = name;
        this.type = type;
        result = type.result().isVoid() ? null : Shapes.scalar(type.result());
        kinds = new RegisterKind[type.parameters().size()];
        offsets = new int[kinds.length + 1];
        for (int i = 0; i < kinds.length; i++) {
            kinds[i] = kindOf(type.parameters().get(i));
            offsets[i + 1] = offsets[i] + kinds[i].words();
        }
    }

    static RegisterKind kindOf(Type type) {
        return Shapes.isAggregate(type) ? RegisterKind.POINTER : RegisterKind.of(Shapes.scalar(type));
    }

    String name() {
        return name;
    }

    FunctionType type() {
        return type;
    }

    int count() {
        return kinds.length;
    }

    RegisterKind kind(int index) {
        return kinds[index];
    }

    int offset(int index) {
        return offsets[index];
    }

    /** Leaves a {@link Routine}'s result in the words, and tells whether it is of the declared kind. */
    boolean deliver(Object value, long[] words) {
        if (result == null) return true;
        boolean isReal = result.isFloating() || result == Scalar.WIDE;
        boolean isInteger = !isReal && result != Scalar.POINTER;
        switch (value) {
            case Number number when isInteger -> words[0] = result.wrap(number.longValue());
            case Boolean truth when isInteger -> words[0] = truth ? 1 : 0;
            case Pointer pointer when result == Scalar.POINTER -> pointer.write(words, 0);
            case SoftFloat real
            when isReal -> {
                words[0] = real.low();
                words[1] = real.high();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** What the function gives when it fails and sets {@code errno}. */
    Object failure() {
        return type.result().isPointer() ? Pointer.NULL : -1;
    }
}
