package kiln.lower.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.lower.Unit;
import kiln.machine.Memory;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.layout.Sizes;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.numeric.Int128;
import kiln.numeric.SoftFloat;
import kiln.syntax.Fundamental;
import org.jspecify.annotations.Nullable;

/** Reads objects out of memory as canonical constants. Pointers in them must be null or point to static objects. */
public final class ConstantReader {
    private static final Constant INDETERMINATE = new Constant.Indeterminate();
    private static final Constant NULL = new Constant.Null();

    private final Unit unit;
    private final Memory memory;
    private boolean sawTransient;

    public ConstantReader(Unit unit) {
        this.unit = unit;
        this.memory = unit.machine.memory;
    }

    public Constant read(Pointer object, Type type) {
        if (type.isClass())
            return type.asClass().isUnion() ? union(object, type.asClass()) : struct(object, type.asClass());
        if (Shapes.isAggregate(type)) return sequence(object, type);
        int address = object.address();
        if (!memory.isReadable(object.id(), address)) return INDETERMINATE;
        Scalar scalar = Shapes.scalar(type);
        if (scalar == Scalar.POINTER) return pointer(memory.readPointer(address));
        return scalar == Scalar.WIDE
                ? scalar(type, memory.read64(address), memory.read64(address + 8))
                : scalar(type, memory.readNumber(scalar, address), 0);
    }

    /** The value of an object that an evaluation is still using; null if it points to anything but a static object. */
    public @Nullable Constant readIfStatic(Pointer object, Type type) {
        sawTransient = false;
        Constant value = read(object, type);
        return sawTransient ? null : value;
    }

    /** The constant for the words of any scalar but an object pointer. */
    public Constant scalar(Type type, long low, long high) {
        if (type.isFloating())
            return new Constant.Floating(new SoftFloat(type.fundamental().format(), high, low));
        if (type.isIntegralOrEnum()) {
            Fundamental kind = type.fundamental();
            return kind.size() <= 8
                    ? new Constant.Integer(low)
                    : new Constant.WideInteger(Int128.toBigInteger(high, low, kind.isSigned()));
        }
        if (type.isReflection()) return unit.reflections.constant(low);
        if (low == 0) return NULL;
        if (type.isMemberPointer()) return unit.memberPointers.constant(low);
        return new Constant.FunctionPointer(unit.functions.entity(low));
    }

    private Constant pointer(Pointer pointer) {
        if (pointer.isNull()) return NULL;
        if (!unit.machine.blocks.exists(pointer.id()) || unit.statics.referent(pointer.id()) == null) {
            sawTransient = true;
            return INDETERMINATE;
        }
        int start = unit.machine.blocks.address(pointer.id());
        return new Constant.Pointer(
                requireNonNull(unit.statics.referent(pointer.id())),
                pointer.address() - start,
                pointer.low() - start,
                pointer.high() - start,
                Pointers.view(pointer.id()));
    }

    private Constant struct(Pointer object, ClassEntity entity) {
        List<Constant> parts = new ArrayList<>();
        for (ClassEntity.Base base : entity.bases()) {
            parts.add(
                    base.isVirtual()
                            ? INDETERMINATE
                            : read(
                                    object.member(unit.shapes.base(entity, base.entity())),
                                    base.entity().type()));
        }
        for (Field field : entity.fields()) parts.add(field.isPadding() ? INDETERMINATE : field(object, field));
        return new Constant.Aggregate(parts);
    }

    private Constant union(Pointer object, ClassEntity entity) {
        int active = unit.machine.unions.activeMember(object.id(), object.address(), unit.shapes.union(entity));
        for (Field field : entity.fields()) {
            if (!field.isPadding() && active-- == 0) return new Constant.Union(field, field(object, field));
        }
        return new Constant.Union(null, INDETERMINATE);
    }

    private Constant field(Pointer object, Field field) {
        return read(object.member(unit.shapes.member(field)), field.type());
    }

    private Constant sequence(Pointer object, Type type) {
        Shape.Array shape = (Shape.Array) unit.shapes.of(type);
        Type element = Shapes.element(type);
        int stride = shape.element().size();
        if (type.isArray() && element.isArithmetic() && stride <= 8 && isInitialised(object, shape)) {
            return packed(object.address(), shape.size(), stride);
        }
        List<Constant> elements = new ArrayList<>();
        for (int i = 0; i < shape.length(); i++) elements.add(read(object.at(object.address() + i * stride), element));
        if (!type.isArray()) return new Constant.Aggregate(elements);
        Constant filler = elements.isEmpty() ? INDETERMINATE : elements.getLast();
        while (!elements.isEmpty() && elements.getLast().equals(filler)) elements.removeLast();
        return new Constant.Array(elements, filler);
    }

    private boolean isInitialised(Pointer object, Shape.Array shape) {
        for (int offset = 0; offset < shape.size(); offset += shape.element().size()) {
            if (!memory.isReadable(object.id(), object.address() + offset)) return false;
        }
        return true;
    }

    private Constant packed(int address, int size, int stride) {
        int used = size;
        while (used > 0 && (byte) memory.read(address + used - 1) == 0) used--;
        byte[] bytes = new byte[(int) Sizes.roundUp(used, stride)];
        for (int i = 0; i < used; i++) bytes[i] = (byte) memory.read(address + i);
        return new Constant.PackedArray(bytes);
    }
}
