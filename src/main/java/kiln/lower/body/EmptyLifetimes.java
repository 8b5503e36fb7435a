package kiln.lower.body;

import kiln.ir.Intrinsic;
import kiln.machine.Pointer;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.type.Type;
import kiln.source.Location;

/** [basic.life] Tells the machine when objects of the user's empty classes begin and end within live storage. */
final class EmptyLifetimes extends Part {
    EmptyLifetimes(Frame frame) {
        super(frame);
    }

    /** Whether the type is such a class, or has one as a member. Whatever holds a tracked object is tracked too. */
    boolean tracks(Type type) {
        Type element = type.innermostElement();
        if (isProgram() || !element.isClass()) return false;
        ClassEntity entity = element.asClass();
        if (!entity.isComplete() || entity.isUnion() || entity.is(ClassEntity.Trait.CLOSURE)) return false;
        return (shapes.of(element).runs().length == 0 && !unit.isLibrary(entity.location())) || tracksMember(entity);
    }

    /** Whether it is some other empty class. Those are in most library types, so they are tracked only where they are no member. */
    boolean tracksAlone(Type type) {
        return !isProgram()
                && type.isClass()
                && type.asClass().isComplete()
                && shapes.of(type).runs().length == 0
                && !tracks(type);
    }

    private boolean tracksMember(ClassEntity entity) {
        for (Field field : entity.fields()) {
            if (tracks(field.type())) return true;
        }
        for (ClassEntity.Base base : entity.bases()) {
            if (tracksMember(base.entity())) return true;
        }
        return false;
    }

    void begin(Place object, Type type, Location location) {
        if (tracks(type) || tracksAlone(type.innermostElement()))
            frame.accesses.apply(
                    (machine, id, at, shape) -> machine.empties.begin(id, at, shape), object, type, location);
    }

    void end(Place object, Type type, Location location) {
        if (tracks(type))
            frame.accesses.apply(
                    (machine, id, at, shape) -> machine.empties.end(id, at, shape), object, type, location);
        else if (tracksAlone(type))
            frame.accesses.apply(
                    (machine, id, at, shape) -> machine.empties.endIfAlone(id, at, shape), object, type, location);
    }

    void postpone(Place object, Type type, Location location) {
        if (tracks(type))
            frame.accesses.apply(
                    (machine, id, at, shape) -> machine.empties.postpone(id, at, shape), object, type, location);
    }

    /** Marks the elements of new storage from an allocator as not yet constructed. */
    void allocated(int pointer, Type element, Location location) {
        Shape shape = shapes.of(element);
        if (shape.runs().length > 0 || !tracks(element)) return;
        Intrinsic postpone = (machine, _) -> {
            Pointer block = Pointer.read(machine.words, 0);
            for (int at = block.low(); at < block.high(); at += shape.size())
                machine.empties.postpone(block.id(), at, shape);
        };
        code.invoke(postpone, null, location, pointer);
    }
}
