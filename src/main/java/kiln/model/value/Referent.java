package kiln.model.value;

import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import org.jspecify.annotations.Nullable;

/** A complete object that a constant can point into: a {@code Variable}, a {@code Temporary} or one of the kinds below. */
public interface Referent {
    Type type();

    /** [lex.string] The array of one string literal. The units include the terminator. */
    final class StringObject implements Referent {
        private final ArrayType type;
        private final int[] units;
        private @Nullable Runnable onRead;
        private boolean wasRead;

        public StringObject(ArrayType type, int[] units) {
            this.type = type;
            this.units = units;
        }

        @Override
        public ArrayType type() {
            return type;
        }

        public int unit(int index) {
            return units[index];
        }

        /** Whether it is a {@code __PRETTY_FUNCTION__}, which the host compiler may spell differently. */
        public boolean isFunctionName() {
            return onRead != null;
        }

        public void markFunctionName(Runnable onRead) {
            this.onRead = onRead;
        }

        /** Whether some constant may depend on its units. */
        public boolean wasRead() {
            return wasRead;
        }

        public void markRead() {
            wasRead = true;
            if (onRead != null) onRead.run();
        }
    }

    /** [expr.typeid] The {@code std::type_info} object, of the given {@code type}, that describes a type. */
    record TypeInformation(Type described, Type type) implements Referent {}
}
