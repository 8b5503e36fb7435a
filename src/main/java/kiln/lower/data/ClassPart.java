package kiln.lower.data;

import java.util.ArrayList;
import java.util.List;
import kiln.lower.Unit;
import kiln.model.entity.ClassEntity;
import kiln.syntax.Access;
import org.jspecify.annotations.Nullable;

/** A class or one of its base class subobjects, at an offset from the whole. A virtual base is one part, reached by several edges. */
public final class ClassPart {
    /** Where a class that has virtual bases lies, as a base, in the most derived object that decides their places. */
    public record Placement(ClassEntity mostDerived, int offset) {}

    private record Edge(ClassPart base, boolean isPublic) {}

    /** As {@code Definitions.resolve} gives it. */
    final ClassEntity entity;

    final int offset;
    final boolean isVirtual;
    private final List<Edge> edges = new ArrayList<>();

    /** Every part of the whole, each before its bases. */
    final List<ClassPart> all;

    private ClassPart(ClassEntity entity, int offset, boolean isVirtual, List<ClassPart> all) {
        this.entity = entity;
        this.offset = offset;
        this.isVirtual = isVirtual;
        this.all = all;
        all.add(this);
    }

    /** The whole. Virtual bases exist only in a program. */
    static ClassPart of(Unit unit, ClassEntity entity, Placement placement) {
        ClassPart whole = new ClassPart(unit.definitions.resolve(entity), 0, false, new ArrayList<>());
        whole.addBases(unit, placement);
        return whole;
    }

    private void addBases(Unit unit, Placement placement) {
        for (ClassEntity.Base base : entity.bases()) {
            if (base.isVirtual() && !unit.machine.isProgram()) continue;
            ClassEntity resolved = unit.definitions.resolve(base.entity());
            ClassPart part = base.isVirtual() ? virtualBase(resolved) : null;
            if (part == null) {
                int start = base.isVirtual()
                        ? virtualOffset(unit, resolved, placement)
                        : offset + unit.shapes.base(entity, base.entity()).offset();
                part = new ClassPart(resolved, start, base.isVirtual(), all);
                part.addBases(unit, placement);
            }
            edges.add(new Edge(part, base.access() == Access.PUBLIC));
        }
    }

    private static int virtualOffset(Unit unit, ClassEntity base, Placement placement) {
        for (var entry : placement.mostDerived().layout().virtualBaseOffsets().entrySet()) {
            if (unit.definitions.resolve(entry.getKey()) == base) return (int) (entry.getValue() - placement.offset());
        }
        throw new IllegalArgumentException(base + " is no virtual base of " + placement.mostDerived());
    }

    @Nullable
    ClassPart virtualBase(ClassEntity wanted) {
        for (ClassPart part : all) {
            if (part.isVirtual && part.entity == wanted) return part;
        }
        return null;
    }

    /** The part of the whole that has a class and an offset. */
    @Nullable
    ClassPart find(ClassEntity wanted, int start) {
        for (ClassPart part : all) {
            if (part.entity == wanted && part.offset == start) return part;
        }
        return null;
    }

    /** The part of the whole that has a class, if there is just one and it is a public base of this. */
    @Nullable
    ClassPart publicBase(ClassEntity wanted) {
        ClassPart found = null;
        for (ClassPart part : all) {
            if (part.entity != wanted) continue;
            if (found != null) return null;
            found = part;
        }
        return found != null && reaches(found, true) ? found : null;
    }

    /** Whether another part is this one or one of its bases. */
    boolean reaches(ClassPart other, boolean publicly) {
        if (this == other) return true;
        for (Edge edge : edges) {
            if ((edge.isPublic() || !publicly) && edge.base().reaches(other, publicly)) return true;
        }
        return false;
    }
}
