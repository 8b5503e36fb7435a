package kiln.lower.body;

import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.ProgramShapes;
import kiln.lower.data.Shapes;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.program.CellAccess;
import kiln.machine.program.Rebound;
import kiln.model.entity.Field;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.source.Location;

/** Reads, writes and takes the addresses of a program's places, which need not hold what their types say. */
final class ProgramAccesses extends Accesses {
    private final ByteAccesses bytes;

    ProgramAccesses(Frame frame) {
        super(frame);
        bytes = new ByteAccesses(frame);
    }

    int rebound(Rebound.Kind kind, int offset, int size, int pointer, Location location) {
        return code.compute(
                new Operation.Rebound(new Rebound(kind, offset, size)), RegisterKind.POINTER, location, pointer);
    }

    /** A scalar at the pointer itself needs no room checked, since its cell can lie only within a block. */
    @Override
    Place check(Place place, Location location) {
        Place checked = super.check(place, location);
        if (place.trust() == Place.Trust.NONE && place.offset() > 0) requireRoom(place, place.size(), location);
        return checked;
    }

    private void requireRoom(Place place, int size, Location location) {
        if (place.offset() + size > 1)
            rebound(Rebound.Kind.REQUIRE, 0, place.offset() + size, place.register(), location);
    }

    @Override
    public int address(Place place, Location location) {
        frame.sequencing.expose(place);
        if (place.field() instanceof Field field && field.isBitField())
            forbid("a conditional expression that denotes a bit-field", location);
        // A character in a union stands for its storage.
        if (place.field() instanceof Field field && field.parent().isUnion() && Casts.isByte(field.type()))
            return address(place.step(0, shapes.of(field.parent().type()).size()), location);
        if (place.trust() != Place.Trust.NONE || place.size() == Place.WHOLE) return super.address(place, location);
        super.check(place, location);
        return rebound(Rebound.Kind.MEMBER, place.offset(), place.size(), place.register(), location);
    }

    /** A reference or {@code this} is trusted to have room for its whole object, so that is checked when it is bound. */
    @Override
    int object(Place place, Type type, Location location) {
        int pointer = super.object(place, type, location);
        if (place.trust() != Place.Trust.NONE
                || !type.isClass()
                || !type.asClass().isComplete()) return pointer;
        requireRoom(
                Place.of(pointer, Place.Trust.NONE),
                shapes.asBase(type.asClass()).dataSize(),
                location);
        return pointer;
    }

    /** A pointer through which every byte of an object is about to be accessed. */
    private int whole(Place place, Type type, Location location) {
        Place checked = super.check(place, location);
        if (place.trust() == Place.Trust.NONE)
            requireRoom(place, shapes.of(type).dataSize(), location);
        return super.address(checked, location);
    }

    private CellAccess access(Place place, Type type, Location location) {
        CellAccess.Aliasing aliasing;
        if (place.has(Place.Trait.MAY_ALIAS)) aliasing = CellAccess.Aliasing.MAY_ALIAS;
        else if (!unit.options.strictAliasing() || unit.isLibrary(location)) aliasing = CellAccess.Aliasing.UNCHECKED;
        else if (unit.isC(location))
            aliasing = place.has(Place.Trait.IN_UNION) ? CellAccess.Aliasing.UNCHECKED : CellAccess.Aliasing.C;
        else aliasing = place.has(Place.Trait.IN_UNION) ? CellAccess.Aliasing.UNION_MEMBER : CellAccess.Aliasing.CXX;
        return new CellAccess(
                ProgramShapes.cellType(type), aliasing, type.isVolatile(), place.has(Place.Trait.MERGES_BITS), false);
    }

    @Override
    public int load(Place place, Type type, Location location) {
        if (type.isNullptr()) return code.integer(0);
        int value = place.variable() != null
                ? code.copy(place.register())
                : ByteAccesses.handles(place) ? bytes.load(place, type, location) : loadCell(place, type, location);
        note(place, type, false, location);
        return value;
    }

    @Override
    void note(Place place, Type type, boolean writes, Location location) {
        super.note(place, type, writes, location);
        // Neighbouring bit-fields share bytes without being one object.
        if (!ByteAccesses.handles(place)) frame.restricted.access(place, 1, writes, location);
    }

    private int loadCell(Place place, Type type, Location location) {
        check(place, location);
        Scalar scalar = Shapes.scalar(type);
        var load = new Operation.Load(scalar, place.offset(), 0, access(place, type, location));
        return code.compute(load, RegisterKind.of(scalar), location, place.register());
    }

    @Override
    void initialise(Place place, Type type, int value, Location location) {
        store(
                place,
                type,
                value,
                Operation.StoreMode.INITIALISE,
                CellAccess.unchecked(ProgramShapes.cellType(type)),
                location);
        if (type.isConst()) lifetime(Operation.Event.PROTECT, place, type, location);
    }

    @Override
    void assign(Place place, Type type, int value, boolean creates, Location location) {
        if (place.variable() != null) {
            super.assign(place, type.unqualified(), value, false, location);
        } else {
            if (!ByteAccesses.handles(place)) check(place, location);
            store(place, type, value, Operation.StoreMode.ASSIGN, access(place, type, location), location);
            note(place, type, true, location);
        }
    }

    private void store(
            Place place, Type type, int value, Operation.StoreMode mode, CellAccess access, Location location) {
        if (!frame.sequencing.isPrivate(place)) frame.restricted.stored(value, location);
        if (ByteAccesses.handles(place)) bytes.store(place, type, value, location);
        else
            code.perform(
                    new Operation.Store(Shapes.scalar(type), place.offset(), 0, mode, access),
                    location,
                    place.register(),
                    value);
    }

    @Override
    void lifetime(Operation.Event event, Place place, Type type, Location location) {
        // A destroyed object is caught when it is read, so only code that destroys explicitly looks for one.
        if (event == Operation.Event.REQUIRE
                && frame.calls.endsLifetimes()
                && !unit.isLibrary(location)
                && unit.destructorOf(type) != null) frame.calls.requireAlive(address(place, location), type, location);
        boolean applies = switch (event) {
            case CREATE, ZERO, DESTROY, UNPROTECT -> true;
            // The storage of a const member may be reused, or copied over with the rest of its object.
            case PROTECT -> place.size() == Place.WHOLE;
            case REQUIRE -> false;
        };
        if (!applies) return;
        boolean isBase = place.size() != Place.WHOLE
                && place.field() == null
                && type.isClass()
                && place.size() < shapes.of(type).size();
        Shape shape = isBase ? shapes.asBase(type.asClass()) : shapes.of(type);
        code.perform(new Operation.Lifetime(event, shape), location, whole(place, type, location));
    }

    @Override
    void copy(Place target, Place source, Type type, boolean assigns, Location location) {
        Shape shape = shapes.of(type);
        if (shape.dataSize() == 0) return;
        if (target.has(Place.Trait.PACKED) || source.has(Place.Trait.PACKED)) {
            bytes.copy(target, source, shape.dataSize(), location);
            return;
        }
        int from = whole(source, type, location);
        code.perform(new Operation.Copy(shape, assigns), location, whole(target, type, location), from);
        frame.sequencing.access(source, type, false, location);
        if (assigns) frame.sequencing.access(target, type, true, location);
        frame.restricted.access(source, shape.dataSize(), false, location);
        frame.restricted.access(target, shape.dataSize(), true, location);
    }

    @Override
    void createIfAbsent(Place place, Type type, Location location) {}

    /** The last store is all that says which member is active. */
    @Override
    void activate(Place union, Field member, boolean initialises, Location location) {}

    @Override
    Place field(Place object, Field field) {
        Place member = super.field(object, field);
        if (field.parent().isUnion()) member = member.with(Place.Trait.IN_UNION);
        return ProgramShapes.isPacked(field) ? member.with(Place.Trait.PACKED) : member;
    }

    /** C17 6.7.2.1p18. A last member of length 0 or 1 is the older spelling of a flexible one. */
    @Override
    int decay(Place array, Type type, Location location) {
        if (ArrayType.hasVariableLength(type))
            return new VariableLengths(frame).decay(address(array, location), type, location);
        Field field = array.field();
        if (field == null || !(field.type() instanceof ArrayType known) || known.length() > 1 || !isLast(field)) {
            boolean isUnbounded = type instanceof ArrayType open && open.length() <= 0 && array.size() == Place.WHOLE;
            return address(isUnbounded ? array : array.step(0, shapes.of(type).size()), location);
        }
        super.check(array, location);
        return rebound(Rebound.Kind.REST, array.offset(), 0, array.register(), location);
    }

    private static boolean isLast(Field field) {
        return field.parent().isUnion()
                || field.parent().fields().getLast() == field
                || ((ArrayType) field.type()).length() <= 0;
    }
}
