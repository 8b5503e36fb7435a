package kiln.lower.body;

import java.util.List;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.ClassPart;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * [class.base.init] Lowers what depends on where a program's virtual bases lie. A constructor or destructor of a class that has any is
 * lowered again for each place in which the class is a base, so it needs no hidden parameter.
 */
final class VirtualBases extends Part {
    /** Null unless the body is that of a constructor or destructor for a base. */
    ClassPart.@Nullable Placement placement;

    VirtualBases(Frame frame) {
        super(frame);
    }

    /** Whether the body initialises or destroys a base. Only the most derived class does so for a virtual one. */
    boolean isResponsibleFor(ClassEntity.Base base) {
        return !base.isVirtual() || (placement == null && isProgram());
    }

    /** The base of the object under construction or destruction. */
    Place place(Place self, ClassEntity entity, ClassEntity.Base base) {
        if (!base.isVirtual()) return frame.accesses.base(self, entity, base.entity());
        return self.step(
                (int) entity.layout().offsetOf(base),
                shapes.asBase(base.entity()).size());
    }

    private ClassPart.Placement placementOf(Place base, ClassEntity entity) {
        return placement == null
                ? new ClassPart.Placement(entity, base.offset())
                : new ClassPart.Placement(placement.mostDerived(), placement.offset() + base.offset());
    }

    /** Initialises a base of {@code entity}, or the object itself from a delegating constructor. */
    void initialise(Place target, ClassEntity entity, Expression value) {
        if (!(value instanceof Expression.Construct construct)
                || !value.type().asClass().hasVirtualBases()) {
            frame.initialisation.aggregate(target, value);
            return;
        }
        if (construct.zeroFirst())
            frame.accesses.lifetime(Operation.Event.ZERO, target, value.type(), value.location());
        frame.calls.construct(
                target, construct, target.size() == Place.WHOLE ? placement : placementOf(target, entity));
    }

    /** Destroys what {@link #initialise} made. */
    void destroy(Place target, ClassEntity entity, Type type, Location location) {
        Function destructor = unit.destructorOf(type);
        if (destructor == null || !type.asClass().hasVirtualBases()) {
            frame.destruction.destroy(target, type, location);
            return;
        }
        ClassPart.Placement where = target.size() == Place.WHOLE ? placement : placementOf(target, entity);
        frame.raising.call(destructor, where, null, location, frame.accesses.address(target, location));
    }

    /** The virtual bases lie outside the bounds of a base's own {@code this}. */
    void widenSelf(Location location) {
        if (placement != null) code.move(frame.self, frame.casts.widen(frame.self, 0, location));
    }

    /** The base at the end of a path that has a virtual step. */
    Place convert(int object, Expression.ConvertClass convert) {
        List<ClassEntity.Base> path = convert.path();
        int last = path.size() - 1;
        while (!path.get(last).isVirtual()) last--;
        ClassEntity shared = path.get(last).entity();
        int base = frame.function instanceof Function constructor
                        && constructor.isConstructor()
                        && isSelf(convert.operand())
                ? ownBase(object, constructor.parent(), shared, convert.location())
                : code.invoke(unit.virtualTables.virtualBase(shared), RegisterKind.POINTER, convert.location(), object);
        int offset = shapes.offset(shared, path.subList(last + 1, path.size()));
        Place place = Place.of(base, Place.Trust.BOUND);
        return offset == 0
                ? place
                : place.step(offset, shapes.of(path.getLast().entity().type()).size());
    }

    private static boolean isSelf(Expression operand) {
        return (operand instanceof Expression.Dereference object ? object.pointer() : operand)
                instanceof Expression.This;
    }

    /** [class.cdtor] A constructor may name its virtual bases before its other bases have run, when the object has no table yet. */
    private int ownBase(int self, ClassEntity own, ClassEntity shared, Location location) {
        ClassEntity whole = placement == null ? own : placement.mostDerived();
        for (var base : whole.layout().virtualBaseOffsets().entrySet()) {
            if (unit.definitions.resolve(base.getKey()) != unit.definitions.resolve(shared)) continue;
            int distance = base.getValue().intValue() - (placement == null ? 0 : placement.offset());
            Place start = Place.of(frame.casts.widen(self, distance, location), Place.Trust.BOUND);
            return frame.accesses.address(start.step(0, shapes.asBase(shared).size()), location);
        }
        throw new IllegalStateException("not a virtual base: " + shared);
    }
}
