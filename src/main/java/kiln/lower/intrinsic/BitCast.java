package kiln.lower.intrinsic;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import kiln.ir.Intrinsic;
import kiln.lower.data.Shapes;
import kiln.machine.Machine;
import kiln.machine.Memory;
import kiln.machine.Pointer;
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

/** [bit.cast] {@code (target, source)}: moves the bits of one object to another, as the ABI lays them out. */
public record BitCast(Shapes shapes, Type from, Type to) implements Intrinsic {
    @Override
    public void apply(Machine machine, int site) {
        Transfer transfer = new Transfer(machine, shapes, site);
        Pointer target = Pointer.read(machine.words, 0);
        transfer.visit(Pointer.read(machine.words, Pointers.WORDS), from, 0, Field.NOT_A_BIT_FIELD, true);
        transfer.visit(target, to, 0, Field.NOT_A_BIT_FIELD, false);
    }

    private static final class Transfer {
        private final Machine machine;
        private final Shapes shapes;
        private final int site;
        private final BitSet ones = new BitSet();
        private final BitSet determinate = new BitSet();

        Transfer(Machine machine, Shapes shapes, int site) {
            this.shapes = shapes;
            this.machine = machine;
            this.site = site;
        }

        void visit(Pointer object, Type type, long bit, int width, boolean reads) {
            if (type.isPointer()
                    || type.isReference()
                    || type.isMemberPointer()
                    || type.isReflection()
                    || type.isVolatile()
                    || (type.isClass() && type.asClass().isUnion())) {
                throw Problem.FORBIDDEN.at(site, "a bit_cast that involves '" + type + "'");
            }
            if (type.isClass()) {
                ClassEntity entity = type.asClass();
                for (ClassEntity.Base base : entity.bases()) {
                    long start = bit + entity.layout().offsetOf(base) * 8;
                    visit(
                            object.member(shapes.base(entity, base.entity())),
                            base.entity().type(),
                            start,
                            width,
                            reads);
                }
                for (Field field : entity.fields()) {
                    if (field.isPadding()) continue;
                    long start = bit + entity.layout().bitOffsetOf(field);
                    visit(object.member(shapes.member(field)), field.type(), start, field.bitWidth(), reads);
                }
            } else if (shapes.of(type) instanceof Shape.Array array) {
                Type element = Shapes.element(type);
                for (int i = 0; i < array.length(); i++) {
                    Pointer at =
                            object.at(object.address() + i * array.element().size());
                    visit(at, element, bit + i * Sizes.sizeOf(element) * 8, width, reads);
                }
            } else if (type.isNullptr()) {
                if (!reads) machine.lifetimes.zero(object.id(), object.address(), shapes.of(type));
            } else {
                int full = type.isFloating()
                        ? type.fundamental().format().width()
                        : type.fundamental().size() * 8;
                int bits = width == Field.NOT_A_BIT_FIELD ? full : Math.min(width, full);
                if (reads) read(object, Math.toIntExact(bit), bits);
                else write(object, type, Math.toIntExact(bit), bits);
            }
        }

        private void read(Pointer object, int start, int bits) {
            Memory memory = machine.memory;
            if (!memory.isReadable(object.id(), object.address())) {
                if (machine.lifetimes.isUninitialised(object.id(), object.address())) return;
                throw machine.faults.unreadable(object.id(), object.address(), site);
            }
            determinate.set(start, start + bits);
            for (int i = 0; i < bits; i++)
                ones.set(start + i, ((memory.read(object.address() + i / 8) >> (i % 8)) & 1) != 0);
        }

        private void write(Pointer object, Type type, int start, int bits) {
            if (determinate.get(start, start + bits).cardinality() < bits) {
                if (type.fundamental() == Fundamental.UNSIGNED_CHAR) return;
                throw Problem.UNINITIALISED.at(site, "a part of type '" + type + "' of a bit_cast's result");
            }
            long[] value = Arrays.copyOf(ones.get(start, start + bits).toLongArray(), 2);
            Scalar scalar = Shapes.scalar(type);
            if (type.isBool() && value[0] > 1) throw Problem.BAD_REPRESENTATION.at(site, value[0], type);
            if (scalar == Scalar.WIDE) {
                machine.memory.write64(object.address(), value[0]);
                machine.memory.write64(object.address() + 8, value[1]);
            } else {
                long extended = scalar.isSigned() ? value[0] << (64 - bits) >> (64 - bits) : value[0];
                if (type.unqualified() instanceof EnumType enumeration) checkRange(extended, enumeration);
                machine.memory.writeNumber(scalar, object.address(), extended);
            }
            machine.memory.markInitialised(object.id(), object.address());
        }

        private void checkRange(long bits, EnumType type) {
            EnumEntity entity = type.entity();
            BigInteger value = new Constant.Integer(bits).toInteger(type);
            if (!entity.hasFixedType()
                    && (value.compareTo(entity.minimum()) < 0 || value.compareTo(entity.maximum()) > 0))
                throw Problem.ENUM_RANGE.at(site, value, entity.minimum(), entity.maximum(), type);
        }
    }
}
