package kiln.lower.data;

import java.util.List;
import kiln.lower.Unit;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.program.Bytes;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.type.Type;
import kiln.model.value.Constant;

/** Writes constants into a program's memory, which has been zeroed or stamped. Constant evaluation lays some classes out differently. */
final class ImageWriter {
    private final Unit unit;
    private final Machine machine;
    private final Bytes bytes;
    private final Shapes constantShapes = new Shapes();

    ImageWriter(Unit unit) {
        this.unit = unit;
        machine = unit.machine;
        bytes = machine.programMemory().bytes;
    }

    /** Writes into an object that is zero. */
    void write(Pointer object, Type type, Constant value) {
        writeParts(object, type, value);
        if (!type.isClass() || !type.asClass().isDynamic()) return;
        for (VirtualTables.Table table : unit.virtualTables.of(type.asClass()))
            machine.memory.write64(object.address() + table.offset(), table.number());
    }

    private void writeParts(Pointer object, Type type, Constant value) {
        switch (value) {
            case Constant.Indeterminate _, Constant.Null _ -> {}
            case Constant.Union(var active, var member) -> {
                if (active != null) field(object, active, member);
            }
            case Constant.PackedArray packed ->
                bytes.overlay(
                        object.address(),
                        packed.bytes(),
                        Math.min(packed.bytes().length, unit.shapes.of(type).size()));
            case Constant.Array(var elements, var filler) -> sequence(object, type, elements, filler);
            case Constant.Aggregate(var parts) when type.isClass() -> struct(object, type.asClass(), parts);
            case Constant.Aggregate(var parts) -> sequence(object, type, parts, new Constant.Indeterminate());
            case Constant.Pointer pointer -> bytes.storePointer(object, 0, pointer(pointer), 0);
            default -> number(object, Shapes.scalar(type), value);
        }
    }

    private void number(Pointer object, Scalar type, Constant value) {
        bytes.overlay(object.address(), Math.min(type.size(), Long.BYTES), unit.writer.lowWord(value));
        if (type == Scalar.WIDE)
            bytes.overlay(object.address() + Long.BYTES, Long.BYTES, ConstantWriter.highWord(value));
    }

    private void struct(Pointer object, ClassEntity entity, List<Constant> parts) {
        int index = 0;
        for (ClassEntity.Base base : entity.bases()) {
            writeParts(
                    object.member(unit.shapes.base(entity, base.entity())),
                    base.entity().type(),
                    parts.get(index++));
        }
        for (Field field : entity.fields()) {
            Constant part = parts.get(index++);
            if (!field.isPadding()) field(object, field, part);
        }
    }

    private void field(Pointer object, Field field, Constant value) {
        Pointer member = object.member(unit.shapes.member(field));
        if (!field.isBitField()) {
            write(member, field.type(), value);
            return;
        }
        long bit = field.parent().layout().bitOffsetOf(field) % Byte.SIZE;
        bytes.storeBits(member, bit, Math.min(field.bitWidth(), Long.SIZE), unit.writer.lowWord(value), 0);
        bytes.storeBits(
                member,
                bit + Long.SIZE,
                Math.clamp(field.bitWidth() - (long) Long.SIZE, 0, Long.SIZE),
                ConstantWriter.highWord(value),
                0);
    }

    private void sequence(Pointer object, Type type, List<Constant> elements, Constant filler) {
        Type element = Shapes.element(type);
        int stride = unit.shapes.of(element).size();
        boolean isZero = filler instanceof Constant.Null
                || filler instanceof Constant.Indeterminate
                || filler.equals(new Constant.Integer(0));
        int length = isZero ? elements.size() : ((Shape.Array) unit.shapes.of(type)).length();
        for (int i = 0; i < length; i++)
            write(object.subobject(i * stride, 0, stride), element, i < elements.size() ? elements.get(i) : filler);
    }

    /** The pointer may move throughout its object, whose type the constant may have known only in part. */
    Pointer pointer(Constant.Pointer constant) {
        Pointer whole = unit.statics.pointer(constant.object());
        Type type = constant.object().type();
        long offset = translate(constantShapes.of(type), unit.shapes.of(type), constant.offset(), constant.view());
        int address = whole.address() + (int) Math.min(offset, (long) whole.high() - whole.low());
        boolean isAsItWas =
                offset == constant.offset() && constantShapes.of(type).size() == whole.high() - whole.low();
        return isAsItWas
                ? new Pointer(
                        whole.id(), address, whole.low() + (int) constant.low(), whole.low() + (int) constant.high())
                : whole.at(address);
    }

    /** The ABI's offset for an offset in the shape that constant evaluation gives the same type. */
    private long translate(Shape constant, Shape program, long offset, int view) {
        if (constant instanceof Shape.Array array && array.element().size() > 0) {
            Shape element = ((Shape.Array) program).element();
            return offset / array.element().size() * element.size()
                    + translate(
                            array.element(), element, offset % array.element().size(), view);
        }
        if (!(constant instanceof Shape.Composite)
                || !((Type) constant.type()).asClass().isComplete()) return offset;
        if (offset == constant.size()) return program.size();
        ClassEntity entity = ((Type) constant.type()).asClass();
        for (Field field : entity.fields()) {
            if (field.isBitField() || !holds(constantShapes.member(field), offset, view)) continue;
            return within(
                    constantShapes.member(field), unit.shapes.member(field).offset(), offset, view);
        }
        for (ClassEntity.Base base : entity.bases()) {
            if (base.isVirtual() || !holds(constantShapes.base(entity, base.entity()), offset, view)) continue;
            return within(
                    constantShapes.base(entity, base.entity()),
                    unit.shapes.base(entity, base.entity()).offset(),
                    offset,
                    view);
        }
        return Math.min(offset, program.size());
    }

    private static boolean holds(Shape.Member member, long offset, int view) {
        boolean hasView =
                view >= member.view() && view < member.view() + member.shape().views();
        return hasView
                && offset >= member.offset()
                && offset < member.offset() + member.shape().size();
    }

    private long within(Shape.Member member, int start, long offset, int view) {
        return start
                + translate(
                        member.shape(),
                        unit.shapes.of((Type) member.shape().type()),
                        offset - member.offset(),
                        view - member.view());
    }
}
