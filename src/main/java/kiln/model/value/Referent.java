package kiln.model.value;

import kiln.model.type.ArrayType;
import kiln.model.type.Type;

/** A complete object that a constant can point into: a {@code Variable}, a {@code Temporary} or one of the kinds below. */
public interface Referent {
    Type type();

    /** [lex.string] The array of one string literal. The units include the terminator. */
    final class StringObject implements Referent {
        private final ArrayType type;
        private final int[] units;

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
    }

    /** [expr.typeid] The {@code std::type_info} object, of the given {@code type}, that describes a type. */
    record TypeInformation(Type described, Type type) implements Referent {}
}
