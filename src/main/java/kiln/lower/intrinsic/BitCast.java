package kiln.lower.intrinsic;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import kiln.ir.Intrinsic;
import kiln.lower.data.Shapes;
import kiln.machine.Machine;
import kiln.machine.Memory;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Field;
import kiln.model.layout.Sizes;
import kiln.model.type.EnumType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.syntax.Fundamental;
import org.jspecify.annotations.Nullable;

/** [bit.cast] {@code (target, source)}: moves the bits of one object to another, as the ABI lays them out. */
public final class BitCast implements Intrinsic {
    /** Scalars of one type in a row: where the first lies in the machine's object and in the ABI's, and how many bits each has. */
    private record Piece(Type type, Scalar scalar, int offset, long bit, int width, int count) {
        /** Whether the machine keeps them as the ABI does, and every pattern of their bits is a value. */
        boolean isPlain() {
            return bit == (long) offset * Byte.SIZE
                    && width == scalar.size() * Byte.SIZE
                    && !type.isNullptr()
                    && !type.isBool()
                    && !(type instanceof EnumType enumeration
                            && !enumeration.entity().hasFixedType());
        }

        int end() {
            return offset + count * scalar.size();
        }
    }

    private final Shapes shapes;
    private final List<Piece> sources = new ArrayList<>();
    private final List<Piece> targets = new ArrayList<>();
    private final int bytes;

    /** Whether an initialised source can simply be copied. */
    private final boolean isPlain;

    private @Nullable Type forbidden;

    /** If {@code zeroesPadding}, the source is a floating number whose unused bits read as zeroes. */
    public BitCast(Shapes shapes, Type from, Type to, boolean zeroesPadding) {
        this.shapes = shapes;
        bytes = Math.toIntExact(Sizes.sizeOf(to));
        collect(from, 0, 0, Field.NOT_A_BIT_FIELD, 1, sources);
        if (zeroesPadding && forbidden == null)
            sources.set(0, new Piece(from, Shapes.scalar(from), 0, 0, (int) Sizes.sizeOf(from) * Byte.SIZE, 1));
        collect(to, 0, 0, Field.NOT_A_BIT_FIELD, 1, targets);
        isPlain = fillPlainly(sources) && fillPlainly(targets);
    }

    private boolean fillPlainly(List<Piece> pieces) {
        int filled = 0;
        for (Piece piece : pieces) {
            if (!piece.isPlain()) return false;
            filled += piece.end() - piece.offset();
        }
        return filled == bytes;
    }

    private void collect(Type type, int offset, long bit, int width, int count, List<Piece> into) {
        if (type.isPointer()
                || type.isReference()
                || type.isMemberPointer()
                || type.isReflection()
                || type.isVolatile()
                || (type.isClass() && type.asClass().isUnion())) {
            if (forbidden == null) forbidden = type;
        } else if (type.isClass()) {
            int size = shapes.of(type).size();
            for (int i = 0; i < count; i++)
                collectMembers(type.asClass(), offset + i * size, bit + i * Sizes.sizeOf(type) * 8, into);
        } else if (shapes.of(type) instanceof Shape.Array array) {
            collect(Shapes.element(type), offset, bit, width, count * array.length(), into);
        } else {
            int full = type.isFloating() ? type.fundamental().format().width() : (int) Sizes.sizeOf(type) * 8;
            into.add(new Piece(
                    type.unqualified(),
                    Shapes.scalar(type),
                    offset,
                    bit,
                    width == Field.NOT_A_BIT_FIELD ? full : Math.min(width, full),
                    count));
        }
    }

    private void collectMembers(ClassEntity entity, int offset, long bit, List<Piece> into) {
        for (ClassEntity.Base base : entity.bases()) {
            long start = bit + entity.layout().offsetOf(base) * 8;
            collect(
                    base.entity().type(),
                    offset + shapes.base(entity, base.entity()).offset(),
                    start,
                    Field.NOT_A_BIT_FIELD,
                    1,
                    into);
        }
        for (Field field : entity.fields()) {
            if (!field.isPadding())
                collect(
                        field.type(),
                        offset + shapes.member(field).offset(),
                        bit + entity.layout().bitOffsetOf(field),
                        field.bitWidth(),
                        1,
                        into);
        }
    }

    @Override
    public void apply(Machine machine, int site) {
        if (forbidden != null) throw Problem.FORBIDDEN.at(site, "a bit_cast that involves '" + forbidden + "'");
        if (isPlain && tryCopy(machine.memory, machine.words)) return;
        int words = bytes / Long.BYTES + 2;
        Transfer transfer = new Transfer(machine, new long[words], new long[words], site);
        for (Piece piece : sources)
            transfer.read(machine.words[Pointers.WORDS], (int) machine.words[Pointers.WORDS + 1], piece);
        for (Piece piece : targets) transfer.write(machine.words[0], (int) machine.words[1], piece);
    }

    private boolean tryCopy(Memory memory, long[] words) {
        int target = (int) words[1];
        int source = (int) words[Pointers.WORDS + 1];
        for (Piece piece : sources) {
            for (int at = piece.offset(); at < piece.end(); at += piece.scalar().size()) {
                if (!memory.isReadable(words[Pointers.WORDS], source + at)) return false;
            }
        }
        memory.copyData(target, source, bytes);
        for (Piece piece : targets) {
            for (int at = piece.offset(); at < piece.end(); at += piece.scalar().size())
                memory.markInitialised(words[0], target + at);
        }
        return true;
    }

    /** The object representation on its way: which bits are 1, and which are determinate. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Transfer(Machine machine, long[] ones, long[] determinate, int site) {
        void read(long id, int object, Piece piece) {
            if (piece.type().isNullptr()) return;
            Memory memory = machine.memory;
            int size = piece.scalar().size();
            for (int i = 0; i < piece.count(); i++) {
                int address = object + piece.offset() + i * size;
                if (!memory.isReadable(id, address)) {
                    if (machine.lifetimes.isUninitialised(id, address)) continue;
                    throw machine.faults.unreadable(id, address, site);
                }
                for (int done = 0; done < piece.width(); done += Long.SIZE) {
                    long bit = piece.bit() + (long) i * size * Byte.SIZE + done;
                    long mask = mask(piece.width() - done);
                    set(ones, bit, memory.read(address + done / Byte.SIZE) & mask);
                    set(determinate, bit, mask);
                }
            }
        }

        void write(long id, int object, Piece piece) {
            int size = piece.scalar().size();
            for (int i = 0; i < piece.count(); i++) {
                int address = object + piece.offset() + i * size;
                long bit = piece.bit() + (long) i * size * Byte.SIZE;
                if (piece.type().isNullptr()) machine.memory.write64(address, 0);
                else if (isDeterminate(bit, piece.width())) write(address, bit, piece);
                else if (piece.type().fundamental() == Fundamental.UNSIGNED_CHAR) continue;
                else
                    throw Problem.UNINITIALISED.at(
                            site, "a part of type '" + piece.type() + "' of a bit_cast's result");
                machine.memory.markInitialised(id, address);
            }
        }

        private boolean isDeterminate(long bit, int width) {
            return (~get(determinate, bit) & mask(width)) == 0
                    && (width <= Long.SIZE || isDeterminate(bit + Long.SIZE, width - Long.SIZE));
        }

        private void write(int address, long bit, Piece piece) {
            int width = piece.width();
            long value = get(ones, bit) & mask(width);
            if (piece.scalar() == Scalar.WIDE) {
                machine.memory.write64(address, value);
                machine.memory.write64(
                        address + 8, width > Long.SIZE ? get(ones, bit + Long.SIZE) & mask(width - Long.SIZE) : 0);
                return;
            }
            if (piece.scalar().isSigned()) value = value << -width >> -width;
            if (value > 1 && piece.type().isBool()) throw Problem.BAD_REPRESENTATION.at(site, value, piece.type());
            if (piece.type() instanceof EnumType enumeration
                    && !enumeration.entity().hasFixedType()) checkRange(value, enumeration);
            machine.memory.writeNumber(piece.scalar(), address, value);
        }

        private void checkRange(long bits, EnumType type) {
            EnumEntity entity = type.entity();
            BigInteger value = new Constant.Integer(bits).toInteger(type);
            if (value.compareTo(entity.minimum()) < 0 || value.compareTo(entity.maximum()) > 0)
                throw Problem.ENUM_RANGE.at(site, value, entity.minimum(), entity.maximum(), type);
        }

        private static long mask(int width) {
            return -1L >>> -Math.min(width, Long.SIZE);
        }

        private static void set(long[] bits, long start, long value) {
            int word = (int) (start >> 6);
            bits[word] |= value << start;
            bits[word + 1] |= value >>> 1 >>> ~start;
        }

        private static long get(long[] bits, long start) {
            int word = (int) (start >> 6);
            return (bits[word] >>> start) | (bits[word + 1] << 1 << ~start);
        }
    }
}
