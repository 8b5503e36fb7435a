package kiln.lower.body;

import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.Shapes;
import kiln.machine.Machine;
import kiln.machine.MutableMembers;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Variable;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.source.Location;

/** Reads, writes and takes the addresses of places, with the checks that each needs. */
public sealed class Accesses extends Part permits ProgramAccesses {
    private static final Operation CHECK_ACCESS = new Operation.Check(true);
    private static final Operation CHECK_OBJECT = new Operation.Check(false);
    private static final Operation CHECK_BOUNDS = new Operation.CheckBounds();

    /** Something rare that the machine does to a whole object. */
    interface ObjectAction {
        void run(Machine machine, long id, int address, Shape shape);
    }

    Accesses(Frame frame) {
        super(frame);
    }

    /** The same place, once its storage is known to be live. */
    Place check(Place place, Location location) {
        if (place.trust() != Place.Trust.LIVE) code.perform(CHECK_ACCESS, location, place.register());
        return place.checked();
    }

    /** A pointer to a place. {@code &*p} is not checked, but naming a subobject is. */
    public int address(Place place, Location location) {
        frame.sequencing.expose(place);
        if (place.variable() != null) {
            frame.locals.moveToMemory(place.variable());
            return code.body.newRegister(RegisterKind.POINTER);
        }
        if (place.size() == Place.WHOLE) return place.register();
        if (place.trust() != Place.Trust.LIVE) checkObject(place, location);
        var step = new Operation.Subobject(place.offset(), place.view(), place.size());
        return code.pure(step, RegisterKind.POINTER, place.register());
    }

    /** A pointer to a place that must be an object, such as the one that a member function is called on. */
    int object(Place place, Type type, Location location) {
        if (place.size() == Place.WHOLE && place.trust() != Place.Trust.LIVE && place.register() != frame.self) {
            checkObject(place, location);
        }
        return address(place, location);
    }

    /**
     * Through a reference, the library may name the parts of an object that has ended, though it may not access them. In {@code head =
     * std::move(head->next)}, a unique_ptr takes its empty deleter from the node that it has just deleted.
     */
    private void checkObject(Place place, Location location) {
        code.perform(
                place.trust() == Place.Trust.BOUND && unit.isLibrary(location) ? CHECK_BOUNDS : CHECK_OBJECT,
                location,
                place.register());
    }

    /** [dcl.ref] What a reference is bound to. The library binds references past the ends of its arrays. */
    int reference(Place place, Type type, Location location) {
        boolean checked = place.trust() == Place.Trust.NONE && !unit.isLibrary(location);
        return checked ? object(place, type, location) : address(place, location);
    }

    /** A pointer through which a whole object is about to be accessed. */
    int accessed(Place place, Location location) {
        return address(check(place, location), location);
    }

    public int load(Place place, Type type, Location location) {
        if (type.isVolatile() && !type.isNullptr()) forbid("reading a volatile object", location);
        if (type.isNullptr()) return code.integer(0);
        int value = place.variable() != null ? code.copy(place.register()) : loadFromMemory(place, type, location);
        note(place, type, false, location);
        return value;
    }

    /** Follows each access to a scalar. */
    void note(Place place, Type type, boolean writes, Location location) {
        frame.sequencing.access(place, type, writes, location);
    }

    private int loadFromMemory(Place place, Type type, Location location) {
        check(place, location);
        Scalar scalar = Shapes.scalar(type);
        var load = new Operation.Load(scalar, place.offset(), place.view());
        return code.compute(load, RegisterKind.of(scalar), location, place.register());
    }

    void initialise(Place place, Type type, int value, Location location) {
        store(
                place,
                type,
                value,
                type.isConst() ? Operation.StoreMode.INITIALISE_CONST : Operation.StoreMode.INITIALISE,
                location);
    }

    public void assign(Place place, Type type, int value, Location location) {
        assign(place, type, value, false, location);
    }

    /** If {@code creates}, the assignment begins the scalar's lifetime where that is needed. */
    void assign(Place place, Type type, int value, boolean creates, Location location) {
        require(Standard.CXX14, "modifying an object", location);
        if (type.isVolatile()) forbid("modifying a volatile object", location);
        Variable variable = place.variable();
        if (variable != null) {
            if (variable.type().isConst()) frame.locals.moveToMemory(variable);
            code.move(place.register(), value);
        } else {
            check(place, location);
            store(
                    place,
                    type,
                    value,
                    creates ? Operation.StoreMode.ASSIGN_OR_CREATE : Operation.StoreMode.ASSIGN,
                    location);
        }
        note(place, type, true, location);
    }

    private void store(Place place, Type type, int value, Operation.StoreMode mode, Location location) {
        Field field = place.field();
        int stored =
                field != null && field.isBitField() ? frame.arithmetic.truncate(value, type, field.bitWidth()) : value;
        var store = new Operation.Store(Shapes.scalar(type), place.offset(), place.view(), mode);
        code.perform(store, location, place.register(), stored);
    }

    void lifetime(Operation.Event event, Place place, Type type, Location location) {
        code.perform(new Operation.Lifetime(event, shapes.of(type)), location, accessed(place, location));
        if (event == Operation.Event.PROTECT && !isProgram() && MutableMembers.areInUnions(shapes.of(type)))
            apply(MutableMembers::unprotect, place.checked(), type, location);
        if (event == Operation.Event.CREATE) frame.empties.begin(place.checked(), type, location);
        if (event == Operation.Event.DESTROY) frame.empties.end(place.checked(), type, location);
    }

    void apply(ObjectAction action, Place place, Type type, Location location) {
        Shape shape = shapes.of(type);
        Intrinsic intrinsic = (machine, _) -> action.run(machine, machine.words[0], (int) machine.words[1], shape);
        code.invoke(intrinsic, null, location, accessed(place, location));
    }

    /** A trivial copy. That of an empty class reads nothing, so its source need not be constant. */
    void copy(Place target, Place source, Type type, boolean assigns, Location location) {
        Shape shape = shapes.of(type);
        if (shape.runs().length == 0) {
            if (assigns && unit.isLibrary(location)) return;
            object(source, type, location);
            if (assigns) object(target, type, location);
            return;
        }
        int from = accessed(source, location);
        code.perform(new Operation.Copy(shape, assigns), location, accessed(target, location), from);
    }

    /** Begins an object, uninitialised, unless it is within its lifetime already. */
    void createIfAbsent(Place place, Type type, Location location) {
        Shape shape = shapes.of(type);
        Intrinsic create = (machine, site) -> {
            long id = machine.words[0];
            int address = (int) machine.words[1];
            if (!machine.lifetimes.isPresent(id, address, shape)) machine.lifetimes.create(id, address, shape, site);
        };
        code.invoke(create, null, location, accessed(place, location));
        frame.empties.begin(place, type, location);
    }

    void activate(Place union, Field member, boolean initialises, Location location) {
        var activate = new Operation.Activate(shapes.union(member.parent()), Shapes.memberIndex(member), initialises);
        code.perform(activate, location, accessed(union, location));
    }

    Place field(Place object, Field field) {
        return object.member(shapes.member(field), field);
    }

    Place base(Place object, ClassEntity derived, ClassEntity base) {
        return object.member(shapes.base(derived, base), null);
    }

    /** A pointer to the first element of an array, bounded by the array. */
    int decay(Place array, Type type, Location location) {
        if (type instanceof ArrayType known && known.length() <= 0 && array.size() == Place.WHOLE)
            return address(array, location);
        return address(array.step(0, shapes.of(type).size()), location);
    }

    /** The element at an index that is known to be valid. */
    Place element(int first, int index, Type type, Location location) {
        var advance = new Operation.Advance(shapes.of(type).size(), false);
        return Place.trusted(code.compute(advance, RegisterKind.POINTER, location, first, index));
    }
}
