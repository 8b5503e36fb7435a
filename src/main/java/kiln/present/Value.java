package kiln.present;

import java.util.Arrays;
import kiln.lower.data.Shapes;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.model.tree.Expression;
import kiln.model.type.Type;

/** Something that can be shown: an object in the machine's memory, in any state, or a scalar outside it. */
public sealed interface Value {
    Type type();

    record Stored(Type type, Pointer pointer) implements Value {}

    /** Something that cannot be read, and why. */
    record Missing(Type type, String reason) implements Value {}

    /** The words of a register, padded with zeros. */
    record Held(Type type, long first, long second, long third) implements Value {
        public static Held of(Type type, long[] words) {
            long[] padded = Arrays.copyOf(words, Pointers.WORDS);
            return new Held(type, padded[0], padded[1], padded[2]);
        }
    }

    /** What lowered code gives for an expression: a scalar prvalue, or else a pointer to the object. */
    static Value of(Expression expression, long[] words) {
        Type type = expression.type();
        if (type.isFunction()) return Held.of(type.pointer(), words);
        boolean isObject = !expression.isPrvalue() || Shapes.isAggregate(type);
        return isObject ? new Stored(type, Pointer.read(words, 0)) : Held.of(type, words);
    }
}
