package kiln.optimise;

import java.util.Arrays;
import kiln.ir.Operation;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointers;
import kiln.machine.Shape;

/**
 * What one operation does to the state of a replaced union. It is learnt by having the machine do it to a real object,
 * once for each state, so the rules of unions are not written again here.
 */
public final class UnionStep {
    /** The state to give where none is needed, since the step begins the union. */
    static final int FRESH = -1;

    /** An operation on the part of the object at an id and address. */
    interface Action {
        void apply(Machine machine, long id, int address, int site);
    }

    /** The union's place in its object. */
    record Place(Origin origin, int offset, Shape.Union union) {}

    private final Machine machine;
    private final UnionStates states;
    private final Place place;
    private final int offset;
    private final int view;
    private final Action action;

    /** By state, one more than the next state, or 0 until that is known. */
    private int[] successors = new int[0];

    UnionStep(Machine machine, UnionStates states, Place place, int offset, int view, Action action) {
        this.machine = machine;
        this.states = states;
        this.place = place;
        this.offset = offset;
        this.view = view;
        this.action = action;
    }

    /** The state afterwards. It throws what the operation would. */
    public long next(long state, int site) {
        int known = state >= 0 && state < successors.length ? successors[(int) state] : 0;
        return known != 0 ? known - 1 : learn((int) state, site);
    }

    private int learn(int state, int site) {
        long id = machine.lifetimes.begin(place.origin(), site);
        try {
            int start = machine.blocks.address(id);
            if (state != FRESH) states.write(machine, start + place.offset(), state);
            action.apply(machine, id + Pointers.viewStep(view), start + offset, site);
            int next =
                    states.read(machine, start + place.offset(), place.union().size());
            if (state >= successors.length) successors = Arrays.copyOf(successors, state + 1);
            if (state != FRESH) successors[state] = next + 1;
            return next;
        } finally {
            machine.blocks.end(id, site);
        }
    }

    static Action store(Operation.StoreMode mode) {
        return (machine, id, address, site) -> {
            switch (mode) {
                case INITIALISE -> machine.memory.markInitialised(id, address);
                case INITIALISE_CONST -> machine.memory.markConst(id, address);
                case ASSIGN -> machine.checkWrite(id, address, site);
                case ASSIGN_OR_CREATE -> machine.checkCreatingWrite(id, address, site);
            }
        };
    }

    static Action lifetime(Operation.Event event, Shape shape) {
        return (machine, id, address, site) -> event.apply(machine.lifetimes, id, address, shape, site);
    }

    static Action destroy(Shape.Union union, Shape whole) {
        return (machine, _, address, _) -> machine.unions.destroy(address, union, whole);
    }

    static Action activate(Operation.Activate activate) {
        return (machine, id, address, site) -> activate.apply(machine, id, address, site);
    }

    /** Copying a union to itself makes the checks of a source, and of a target if it assigns, and gives a copy's state. */
    static Action copy(Shape.Union union, boolean assigns) {
        return (machine, id, address, site) ->
                machine.lifetimes.copyUnion(id, address, id, address, union, assigns, site);
    }
}
