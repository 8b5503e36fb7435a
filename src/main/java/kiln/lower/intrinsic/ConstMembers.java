package kiln.lower.intrinsic;

import kiln.ir.Intrinsic;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.layout.ClassLayout;
import kiln.model.layout.Sizes;
import kiln.model.type.Type;

/**
 * [dcl.type.cv] Follows a program's cast that drops {@code const}, and makes the object read-only if it is a const member. Nothing else
 * can lead to a write, so other members and other programs pay nothing.
 *
 * @param isNamed whether the cast's operand names a const member, so that the memory need have no type
 */
public record ConstMembers(Type pointee, Shape shape, boolean isNamed) implements Intrinsic {
    /** {@code (pointer)}. */
    @Override
    public void apply(Machine machine, int site) {
        long id = machine.words[0];
        int address = (int) machine.words[1];
        if (!machine.blocks.isLive(id)) return;
        Origin origin = machine.blocks.origin(id);
        int offset = address - machine.blocks.address(id);
        if (offset + shape.dataSize() > machine.blocks.size(id)) return;
        if (isNamed
                || (origin.keepsItsType()
                        && origin.shape().type() instanceof Type whole
                        && isConstMember(whole, offset, false)))
            machine.programMemory().protectMember(machine, id, address, shape);
    }

    private boolean isConstMember(Type type, long position, boolean isConst) {
        Type element = type.innermostElement();
        if (element.isReference()) return false;
        long offset = position % Math.max(Sizes.sizeOf(element), 1);
        if (element.unqualified() == pointee) return isConst && offset == 0;
        if (!element.isClass() || element.asClass().isUnion()) return false;
        ClassLayout layout = element.asClass().layout();
        for (Field field : element.asClass().fields()) {
            if (field.isBitField() || field.type().isReference() || field.is(Field.Trait.MUTABLE)) continue;
            long within = offset - layout.offsetOf(field);
            if (within >= 0
                    && within < Sizes.sizeOf(field.type())
                    && isConstMember(field.type(), within, field.type().isConst())) return true;
        }
        for (ClassEntity.Base base : element.asClass().bases()) {
            if (base.isVirtual()) continue;
            long within = offset - layout.offsetOf(base);
            if (within >= 0
                    && within < base.entity().layout().dataSize()
                    && isConstMember(base.entity().type(), within, false)) return true;
        }
        return false;
    }
}
