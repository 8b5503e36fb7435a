package kiln.model.value;

import java.math.BigInteger;
import java.util.AbstractList;
import kiln.model.type.ArrayType;
import kiln.numeric.SoftFloat;
import kiln.syntax.Fundamental;

/** Every element of a constant array, whichever way the array is stored. */
public final class Elements extends AbstractList<Constant> {
    private final Constant array;
    private final ArrayType type;

    public Elements(Constant array, ArrayType type) {
        this.array = array;
        this.type = type;
    }

    @Override
    public int size() {
        return Math.clamp(type.length(), 0, Integer.MAX_VALUE);
    }

    /** How many leading elements are stored one by one; all later ones are equal. */
    public int storedCount() {
        if (array instanceof Constant.Array listed) return listed.elements().size();
        return array instanceof Constant.PackedArray packed ? Math.ceilDiv(packed.bytes().length, kind().size()) : 0;
    }

    @Override
    public Constant get(int index) {
        if (array instanceof Constant.PackedArray packed) return unpack(packed.bytes(), index);
        if (!(array instanceof Constant.Array(var elements, var filler))) return new Constant.Indeterminate();
        return index < elements.size() ? elements.get(index) : filler;
    }

    private Constant unpack(byte[] bytes, int index) {
        Fundamental kind = kind();
        long bits = 0;
        for (int position = 0; position < kind.size(); position++) {
            long offset = (long) index * kind.size() + position;
            if (offset < bytes.length) bits |= Byte.toUnsignedLong(bytes[(int) offset]) << (position * Byte.SIZE);
        }
        if (kind.isFloating()) return new Constant.Floating(new SoftFloat(kind.format(), 0, bits));
        return Constant.ofInteger(BigInteger.valueOf(bits), type.element());
    }

    private Fundamental kind() {
        return type.element().fundamental();
    }
}
