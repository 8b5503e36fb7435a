package kiln.machine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * [basic.life] The lifetimes of objects that have no scalars, and so no cells. Only exceptions are recorded: such an
 * object lives as long as its storage, unless it is told otherwise here. Inside a union, the active member decides.
 */
public final class EmptyObjects {
    private record Key(int address, Shape shape) {}

    /** The states within one generation of a slot. */
    private record States(long id, Map<Key, Character> cells) {
        States copy() {
            return new States(id, new HashMap<>(cells));
        }
    }

    private final Memory memory;
    private final Subobjects subobjects;
    private final Map<Integer, States> bySlot = new HashMap<>();

    EmptyObjects(Memory memory, Subobjects subobjects) {
        this.memory = memory;
        this.subobjects = subobjects;
    }

    /** What the cell of an empty object would hold: {@code READY}, {@code RAW} or {@code DESTROYED}. */
    char state(long id, int address, Shape shape) {
        States states = bySlot.isEmpty() ? null : bySlot.get(Pointers.slot(id));
        if (states == null || states.id() != id) return Cells.READY;
        return states.cells().getOrDefault(new Key(address, shape), (char) Cells.READY);
    }

    /** Begins the empty objects within an object, itself included. */
    public void begin(long id, int address, Shape shape) {
        States states = bySlot.get(Pointers.slot(id));
        if (states != null && states.id() == id) set(states, address, shape, (char) Cells.READY);
    }

    /** Notes that the empty objects within an object have not been constructed yet. */
    public void postpone(long id, int address, Shape shape) {
        if (Pointers.view(id) == 0) set(statesOf(id), address, shape, Cells.RAW);
    }

    /** Ends the empty objects within an object. A base is left alone, since nothing announces its replacement. */
    public void end(long id, int address, Shape shape) {
        List<Subobjects.Step> path = shape.runs().length == 0 ? subobjects.path(id, address, shape) : null;
        if (path != null && !path.isEmpty() && path.getLast().container() instanceof Shape.Composite container) {
            if (container instanceof Shape.Union) memory.setCell(address, Cells.DESTROYED);
            if (container.members().get(path.getLast().index()).entity().equals("")) return;
        }
        if (Pointers.view(id) == 0) set(statesOf(id), address, shape, Cells.DESTROYED);
    }

    /** Ends an empty object, unless it is part of a class. */
    public void endIfAlone(long id, int address, Shape shape) {
        if (Pointers.view(id) == 0
                && subobjects.route(id, address, shape) instanceof Route route
                && route.around == null) set(statesOf(id), address, shape, Cells.DESTROYED);
    }

    private States statesOf(long id) {
        States states = bySlot.get(Pointers.slot(id));
        if (states == null || states.id() != id) {
            states = new States(id, new HashMap<>());
            bySlot.put(Pointers.slot(id), states);
        }
        return states;
    }

    private static void set(States states, int address, Shape shape, char state) {
        if (shape.runs().length == 0) {
            if (state == Cells.READY) states.cells().remove(new Key(address, shape));
            else states.cells().put(new Key(address, shape), state);
        }
        if (shape instanceof Shape.Struct struct) {
            for (Shape.Member member : struct.members()) set(states, address + member.offset(), member.shape(), state);
        } else if (shape instanceof Shape.Array array && !(array.element() instanceof Shape.Cell)) {
            Shape element = array.element();
            for (int i = 0; i < array.length(); i++) set(states, address + i * element.size(), element, state);
        }
    }

    Runnable save() {
        Map<Integer, States> saved = new HashMap<>(bySlot);
        saved.replaceAll((_, states) -> states.copy());
        return () -> {
            bySlot.clear();
            saved.forEach((slot, states) -> bySlot.put(slot, states.copy()));
        };
    }
}
