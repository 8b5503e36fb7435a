package kiln.machine;

import java.util.HashMap;
import java.util.Map;

/**
 * [basic.life] The lifetimes of objects that have no scalars, and so no cells. Only exceptions are recorded: such an
 * object lives as long as its storage and the object around it, unless it is told otherwise here.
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

    /** Whether a part of some object has been absent on its own. Compiled code reads it. */
    public boolean hasEndedPart;

    EmptyObjects(Memory memory, Subobjects subobjects) {
        this.memory = memory;
        this.subobjects = subobjects;
    }

    /** What the cell of an empty object would hold: {@code READY}, {@code RAW} or {@code DESTROYED}. */
    char state(long id, int address, Shape shape) {
        States states = bySlot.isEmpty() ? null : bySlot.get(Pointers.slot(id));
        if (states == null || !Pointers.sameBlock(states.id(), id)) return Cells.READY;
        return states.cells().getOrDefault(new Key(address, shape), (char) Cells.READY);
    }

    /** Begins the empty objects within an object, itself included. */
    public void begin(long id, int address, Shape shape) {
        States states = bySlot.get(Pointers.slot(id));
        if (states != null && Pointers.sameBlock(states.id(), id)) set(states, address, shape, (char) Cells.READY);
    }

    /** Notes that the empty objects within an object have not been constructed yet. */
    public void postpone(long id, int address, Shape shape) {
        if (Pointers.view(id) == 0) record(id, address, shape, Cells.RAW);
    }

    /** As {@link #begin}, for any object that is created. */
    void renew(long id, int address, Shape shape) {
        if (hasEndedPart && shape.hasEmptyPart()) begin(id, address, shape);
    }

    /** Ends an empty object, with those in it. */
    public void end(long id, int address, Shape shape) {
        Route route = subobjects.route(id, address, shape);
        if (route != null && route.around == null && route.turns.length > 0) {
            Route.Turn turn = route.turns[route.turns.length - 1];
            // A union's own member has the cell that shows it to be active.
            if (turn.union().members().get(turn.member()).shape() == shape) {
                memory.setCell(address, Cells.DESTROYED);
                return;
            }
        }
        record(id, address, shape, Cells.DESTROYED);
    }

    private void record(long id, int address, Shape shape, char state) {
        hasEndedPart |=
                subobjects.route(id, address, shape) instanceof Route route && route.bounds != Route.WHOLE_BLOCK;
        set(statesOf(id), address, shape, state);
    }

    private States statesOf(long id) {
        States states = bySlot.get(Pointers.slot(id));
        if (states == null || !Pointers.sameBlock(states.id(), id)) {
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
        if (!shape.hasEmptyPart()) return;
        if (shape instanceof Shape.Composite composite && (shape instanceof Shape.Struct || state == Cells.READY)) {
            for (Shape.Member member : composite.members())
                set(states, address + member.offset(), member.shape(), state);
        } else if (shape instanceof Shape.Array array) {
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
