package kiln.lower.body;

import kiln.ir.Intrinsic;
import kiln.machine.Pointer;
import kiln.machine.Shape;
import kiln.model.type.Type;
import kiln.source.Location;

/** [basic.life] Tells the machine when empty objects begin and end within live storage. */
final class EmptyLifetimes extends Part {
    EmptyLifetimes(Frame frame) {
        super(frame);
    }

    /** Whether objects of the type have no cells. The cells of any other type speak for its empty parts. */
    boolean tracks(Type type) {
        Type element = type.innermostElement();
        return !isProgram()
                && element.isClass()
                && element.asClass().isComplete()
                && shapes.of(element).runs().length == 0;
    }

    void begin(Place object, Type type, Location location) {
        apply((machine, id, at, shape) -> machine.empties.begin(id, at, shape), object, type, location);
    }

    void end(Place object, Type type, Location location) {
        shapes.of(type).allowAbsence();
        apply((machine, id, at, shape) -> machine.empties.end(id, at, shape), object, type, location);
    }

    void postpone(Place object, Type type, Location location) {
        shapes.of(type).allowAbsence();
        apply((machine, id, at, shape) -> machine.empties.postpone(id, at, shape), object, type, location);
    }

    private void apply(Accesses.ObjectAction action, Place object, Type type, Location location) {
        if (tracks(type)) frame.accesses.apply(action, object, type, location);
    }

    /** Marks the elements of new storage from an allocator as not yet constructed. */
    void allocated(int pointer, Type element, Location location) {
        Shape shape = shapes.of(element);
        shape.allowAbsence();
        if (!tracks(element)) return;
        Intrinsic postpone = (machine, _) -> {
            Pointer block = Pointer.read(machine.words, 0);
            for (int at = block.low(); at < block.high(); at += shape.size())
                machine.empties.postpone(block.id(), at, shape);
        };
        code.invoke(postpone, null, location, pointer);
    }
}
