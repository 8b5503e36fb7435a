package kiln.present;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import org.jspecify.annotations.Nullable;

/** A base (with no field) or a member of a constant object of class type, and its offset in bytes. */
public record Subobject(@Nullable Field field, Type type, long offset, Constant value) {
    /** The bases and then the members, without unnamed bit-fields; of a union, only the active member. */
    public static List<Subobject> of(Constant object, ClassEntity entity) {
        List<Subobject> parts = new ArrayList<>();
        if (object instanceof Constant.Union union && union.active() != null) {
            parts.add(new Subobject(union.active(), union.active().type(), 0, union.value()));
        } else if (object instanceof Constant.Aggregate(List<Constant> values)) {
            for (ClassEntity.Base base : entity.bases()) {
                parts.add(new Subobject(
                        null, base.entity().type(), entity.layout().offsetOf(base), values.get(parts.size())));
            }
            for (Field field : entity.fields()) {
                Constant value = values.get(entity.bases().size() + field.index());
                if (!field.isPadding())
                    parts.add(new Subobject(field, field.type(), entity.layout().offsetOf(field), value));
            }
        }
        return parts;
    }

    /** The member's name; empty for a base or an anonymous union. */
    public String name() {
        return field == null ? "" : field.name();
    }
}
