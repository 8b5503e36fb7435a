package kiln.lower.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import kiln.lower.Unit;
import kiln.machine.Memory;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.model.value.Reflection;
import kiln.numeric.Int128;

/** Writes constants into objects that have been begun but not initialised. */
public final class ConstantWriter {
    private final Unit unit;
    private final Memory memory;

    public ConstantWriter(Unit unit) {
        this.unit = unit;
        this.memory = unit.machine.memory;
    }

    public void write(Pointer object, Type type, Constant value) {
        writeParts(object, type, value);
        if (!type.isClass() || !type.asClass().isDynamic()) return;
        for (VirtualTables.Table table : unit.virtualTables.of(type.asClass())) {
            memory.write64(object.address() + table.offset(), table.number());
            memory.markInitialised(object.id(), object.address() + table.offset());
        }
    }

    private void writeParts(Pointer object, Type type, Constant value) {
        if (value instanceof Constant.Indeterminate) return;
        if (!Shapes.isAggregate(type)) {
            scalar(object, type, value);
        } else if (value instanceof Constant.Union(var active, var member)) {
            if (active == null) return;
            Shape.Union union = unit.shapes.union(type.asClass());
            unit.machine.unions.switchTo(object.id(), object.address(), union, Shapes.memberIndex(active));
            write(object.member(unit.shapes.member(active)), active.type(), member);
        } else if (value instanceof Constant.PackedArray packed) {
            packed(object, unit.shapes.of(type), packed.bytes());
        } else if (value instanceof Constant.Array(var elements, var filler)) {
            sequence(object, type, elements, filler);
        } else if (type.isClass()) {
            struct(object, type.asClass(), ((Constant.Aggregate) value).parts());
        } else {
            sequence(object, type, ((Constant.Aggregate) value).parts(), new Constant.Indeterminate());
        }
    }

    private void packed(Pointer object, Shape shape, byte[] bytes) {
        int address = object.address();
        int size = Math.min(bytes.length, shape.size());
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        unit.machine.lifetimes.zero(object.id(), address, shape);
        int done = 0;
        for (; address % 8 == 0 && done + 8 <= size; done += 8) memory.write64(address + done, words.getLong(done));
        for (; done < size; done++) memory.write(address + done, 0xFF, bytes[done]);
    }

    private void struct(Pointer object, ClassEntity entity, List<Constant> parts) {
        int index = 0;
        for (ClassEntity.Base base : entity.bases()) {
            Constant part = parts.get(index++);
            if (!base.isVirtual())
                writeParts(
                        object.member(unit.shapes.base(entity, base.entity())),
                        base.entity().type(),
                        part);
        }
        for (Field field : entity.fields()) {
            Constant part = parts.get(index++);
            if (!field.isPadding()) write(object.member(unit.shapes.member(field)), field.type(), part);
        }
    }

    private void sequence(Pointer object, Type type, List<Constant> elements, Constant filler) {
        Shape.Array shape = (Shape.Array) unit.shapes.of(type);
        Type element = Shapes.element(type);
        for (int i = 0; i < shape.length(); i++) {
            Pointer at = object.at(object.address() + i * shape.element().size());
            write(at, element, i < elements.size() ? elements.get(i) : filler);
        }
    }

    private void scalar(Pointer object, Type type, Constant value) {
        Scalar scalar = Shapes.scalar(type);
        int address = object.address();
        if (scalar == Scalar.POINTER) {
            memory.writePointer(address, pointer(value));
        } else if (scalar == Scalar.WIDE) {
            memory.write64(address, lowWord(value));
            memory.write64(address + 8, highWord(value));
        } else {
            memory.writeNumber(scalar, address, lowWord(value));
        }
        memory.markInitialised(object.id(), address);
    }

    public Pointer pointer(Constant value) {
        if (!(value instanceof Constant.Pointer target)) return Pointer.NULL;
        if (unit.statics instanceof Globals globals) return globals.pointer(target);
        Pointer whole = unit.statics.pointer(target.object());
        // The constant may have been made while the array's bound was unknown.
        int size = whole.high() - whole.low();
        return new Pointer(
                whole.id() + Pointers.viewStep(target.view()),
                whole.address() + (int) Math.min(target.offset(), size),
                whole.address() + (int) Math.min(target.low(), size),
                whole.address() + (int) Math.min(target.high(), size));
    }

    /** The first word of any scalar but an object pointer. */
    public long lowWord(Constant value) {
        if (value instanceof Constant.Integer(long bits)) return bits;
        if (value instanceof Constant.Floating(var floating)) return floating.low();
        if (value instanceof Constant.WideInteger(var wide)) return wide.longValue();
        if (value instanceof Reflection reflection) return unit.reflections.number(reflection);
        if (value instanceof Constant.FunctionPointer(var function)) return unit.functions.address(function);
        return value instanceof Constant.MemberPointer pointer ? unit.memberPointers.number(pointer) : 0;
    }

    public static long highWord(Constant value) {
        if (value instanceof Constant.Floating(var floating)) return floating.high();
        return value instanceof Constant.WideInteger(var wide) ? Int128.high(wide) : 0;
    }
}
