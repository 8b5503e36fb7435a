package kiln.lower.body;

import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.lower.data.Shapes;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Scalar;
import kiln.machine.program.Bytes;
import kiln.model.entity.Field;
import kiln.model.type.Type;
import kiln.source.Location;

/** Lowers a program's accesses to bit-fields and misaligned members, which have no cells of their own. */
final class ByteAccesses extends Part {
    private static final int VALUE = Pointers.WORDS;

    ByteAccesses(Frame frame) {
        super(frame);
    }

    static boolean handles(Place place) {
        return place.has(Place.Trait.PACKED) || (place.field() instanceof Field field && field.isBitField());
    }

    private static long firstBit(Place place) {
        long within =
                place.field() instanceof Field field ? field.parent().layout().bitOffsetOf(field) % Byte.SIZE : 0;
        return (long) place.offset() * Byte.SIZE + within;
    }

    private static int width(Place place, Type type) {
        int full = Shapes.scalar(type).size() * Byte.SIZE;
        return place.field() instanceof Field field && field.isBitField() ? Math.min(field.bitWidth(), full) : full;
    }

    int load(Place place, Type type, Location location) {
        Bytes bytes = unit.machine.programMemory().bytes;
        Scalar scalar = Shapes.scalar(type);
        long bit = firstBit(place);
        int width = width(place, type);
        Intrinsic.Reading load = (machine, site) -> {
            long[] words = machine.words;
            Pointer object = Pointer.read(words, 0);
            if (scalar == Scalar.POINTER) {
                bytes.loadPointer(object, bit / Byte.SIZE, site).write(words, 0);
                return;
            }
            words[0] = scalar.wrap(bytes.loadBits(object, bit, Math.min(width, Long.SIZE), site));
            words[1] = bytes.loadBits(object, bit + Long.SIZE, Math.max(width - Long.SIZE, 0), site);
        };
        int value = code.invoke(load, RegisterKind.of(scalar), location, place.register());
        return type.isIntegralOrEnum() && type.fundamental().isSigned()
                ? frame.arithmetic.truncate(value, type, width)
                : value;
    }

    void store(Place place, Type type, int value, Location location) {
        Bytes bytes = unit.machine.programMemory().bytes;
        boolean isPointer = Shapes.scalar(type) == Scalar.POINTER;
        long bit = firstBit(place);
        int width = width(place, type);
        Intrinsic store = (machine, site) -> {
            long[] words = machine.words;
            Pointer object = Pointer.read(words, 0);
            if (isPointer) {
                bytes.storePointer(object, bit / Byte.SIZE, Pointer.read(words, VALUE), site);
                return;
            }
            bytes.storeBits(object, bit, Math.min(width, Long.SIZE), words[VALUE], site);
            bytes.storeBits(object, bit + Long.SIZE, Math.max(width - Long.SIZE, 0), words[VALUE + 1], site);
        };
        code.invoke(store, null, location, place.register(), value);
    }

    /** Copies bytes, which then have no type. */
    void copy(Place target, Place source, int size, Location location) {
        Bytes bytes = unit.machine.programMemory().bytes;
        Intrinsic copy = (machine, site) -> bytes.move(
                Pointer.read(machine.words, 0), Pointer.read(machine.words, Pointers.WORDS), size, false, site);
        int from = frame.accesses.address(source, location);
        code.invoke(copy, null, location, frame.accesses.address(target, location), from);
    }
}
