package kiln.lower.body;

import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.lower.data.VirtualTables.Release;
import kiln.machine.Operator;
import kiln.machine.Scalar;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.ConstructionOrder;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [class.dtor] Lowers the ends of objects' lifetimes. */
public final class Destruction extends Part {
    Destruction(Frame frame) {
        super(frame);
    }

    /** Has an object destroyed when a scope is left. A named one might have been destroyed explicitly by then. */
    void schedule(int scope, Place object, Type type, boolean isNamed) {
        if (unit.destructorOf(type) == null) return;
        scopes.onExit(scope, exit -> {
            if (isNamed) frame.accesses.lifetime(Operation.Event.REQUIRE, object, type, exit);
            destroy(object, type, exit);
        });
    }

    /** What destroys an object that an exception abandons; null if nothing has to. */
    Scopes.@Nullable Cleanup abandoning(Place object, Type type) {
        return scopes.canUnwind() && unit.destructorOf(type) != null ? exit -> destroy(object, type, exit) : null;
    }

    /** Runs the destructors that an object needs, if any. */
    public void destroy(Place object, Type type, Location location) {
        Function destructor = unit.destructorOf(type);
        if (destructor == null) return;
        revealVolatile(object, type, location);
        if (type.isConst()) frame.accesses.lifetime(Operation.Event.UNPROTECT, object, type, location);
        if (type instanceof ArrayType array) {
            elements(
                    frame.accesses.decay(object, type, location),
                    array.element().unqualified(),
                    code.integer(array.length()),
                    location);
        } else {
            frame.raising.call(destructor, null, location, frame.accesses.address(object, location));
        }
    }

    /** An object is not volatile to its destructor. */
    void revealVolatile(Place object, Type type, Location location) {
        if (!isProgram() && unit.volatiles.mayHide(type, shapes.of(type)))
            frame.accesses.apply(
                    (machine, id, at, shape) -> machine.hidden.revealVolatile(id, at, shape), object, type, location);
    }

    /** Destroys the elements of an array, last first. */
    void elements(int first, Type element, int count, Location location) {
        if (unit.destructorOf(element) == null) return;
        int last = code.binary(Operator.SUBTRACT, Scalar.U64, count, code.integer(1), location);
        code.repeat(code.integer(0), count, location, round -> {
            int index = code.binary(Operator.SUBTRACT, Scalar.U64, last, round, location);
            Scopes.Entry earlier = scopes.onThrow(exit -> elements(first, element, index, exit));
            destroy(frame.accesses.element(first, index, element, location), element, location);
            scopes.dismiss(earlier);
        });
    }

    /** Has the bases and members destroyed when a destructor's outermost scope is left. */
    void scheduleSubobjects(Place object, ClassEntity entity, Location location) {
        if (entity.isUnion()) return;
        int scope = scopes.innermost();
        for (ClassEntity.Base base : ConstructionOrder.ofBases(entity)) {
            if (!frame.virtualBases.isResponsibleFor(base)) continue;
            Place part = frame.virtualBases.place(object, entity, base);
            scopes.onExit(scope, _ -> {
                if (unit.destructorOf(base.entity().type()) instanceof Function destructor)
                    frame.dynamicTypes.sealBefore(base.entity(), destructor);
                frame.virtualBases.destroy(part, entity, base.entity().type(), location);
            });
        }
        for (Field field : entity.fields()) {
            if (field.isPadding()
                    || (field.isAnonymousAggregate() && field.type().asClass().isUnion())) continue;
            Place member = frame.accesses.field(object, field);
            scopes.onExit(scope, _ -> {
                destroy(member, field.type(), location);
                if (isObservable(field, location))
                    frame.accesses.lifetime(Operation.Event.DESTROY, member, field.type(), location);
            });
        }
        // [class.dtor] The destructor's own body may have destroyed the object.
        scopes.onExit(scope, _ -> {
            if (frame.calls.endsLifetimes())
                frame.accesses.lifetime(Operation.Event.REQUIRE, object, entity.type(), location);
        });
    }

    /** Whether a destructor that could use the member runs after its lifetime has ended. */
    private boolean isObservable(Field member, Location location) {
        if (unit.isLibrary(location) || member.type().isReference()) return false;
        ClassEntity entity = member.parent();
        for (Field earlier : entity.fields().subList(0, member.index())) {
            if (mayUse(earlier.type(), member)) return true;
        }
        for (ClassEntity.Base base : entity.bases()) {
            if (mayUse(base.entity().type(), member)) return true;
        }
        return false;
    }

    /** A member with no destructor costs nothing to end unless one of the user's own destructors follows. */
    private boolean mayUse(Type destroyed, Field member) {
        Function destructor = unit.destructorOf(destroyed);
        if (destructor == null) return false;
        return unit.destructorOf(member.type()) != null || (!isProgram() && !unit.isLibrary(destructor.location()));
    }

    void explicit(Expression.Destroy destroy) {
        frame.calls.expectEndedObjects();
        Location location = destroy.location();
        Type type = destroy.object().type();
        Place object = frame.places.of(destroy.object());
        // [expr.call] Before C++20 a pseudo-destructor call does nothing, though what the library destroys is gone in
        // any case.
        if (!type.isClass() && !unit.options.atLeast(Standard.CXX20) && !(isProgram() && unit.isLibrary(location)))
            return;
        int pointer = frame.accesses.accessed(object, location);
        if (type.isConst() || !unit.isLibrary(location)) noteConstness(pointer, location);
        Function destructor = unit.destructorOf(type);
        if (!destroy.isVirtual() || destructor == null) {
            destroyInPlace(Place.trusted(pointer), type, location);
            return;
        }
        revealVolatile(Place.trusted(pointer), type, location);
        virtually(pointer, destructor, Release.NONE, type.isConst(), location);
    }

    /** [basic.life] Precedes an explicit destruction, since a cast may have hidden that the object is const. */
    void noteConstness(int pointer, Location location) {
        if (isProgram()) return;
        boolean mayBeUnfinished = frame.isInConstructorOrDestructor();
        Intrinsic.Reading note =
                (machine, site) -> machine.replacements.beforeDestroying(machine.words[0], mayBeUnfinished, site);
        code.invoke(note, null, location, pointer);
    }

    /** Ends the lifetime of an object whose storage remains. */
    public void destroyInPlace(Place object, Type type, Location location) {
        frame.accesses.lifetime(Operation.Event.REQUIRE, object, type, location);
        destroy(object, type, location);
        // A destructor may have released its own storage.
        Place after = unit.destructorOf(type) == null ? object : Place.of(object.register(), Place.Trust.BOUND);
        frame.accesses.lifetime(Operation.Event.DESTROY, after, type, location);
    }

    /** Destroys the most derived object, and releases its storage if asked. */
    void virtually(int pointer, Function destructor, Release release, boolean mayBeConst, Location location) {
        if (mayBeConst) code.invoke(unit.virtualTables.unprotect(), null, location, pointer);
        int target = frame.calls.virtualTarget(pointer, destructor, release, location);
        frame.raising.callIndirectly(frame.raising.passesOn(destructor), null, location, target, pointer);
    }
}
