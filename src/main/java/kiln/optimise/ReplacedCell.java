package kiln.optimise;

import kiln.machine.Cells;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Shape;
import kiln.machine.program.ProgramFaults;
import org.jspecify.annotations.Nullable;

/**
 * A check of a cell whose object has been replaced by values. If it fails, the object is made after all, so that the
 * machine words the fault as it always does. {@code whole} is the subobject that must be present, if it is not the cell.
 */
public record ReplacedCell(
        Origin origin, int offset, Need need, @Nullable Shape whole) {
    /** What is about to be done with the cell, with a bit for each state that allows it. */
    public enum Need {
        READ(1 << Cells.INITIALISED | 1 << Cells.READY),
        WRITE(1 << Cells.WRITABLE | 1 << Cells.READY),
        PRESENCE(~(1 << Cells.RAW | 1 << Cells.DESTROYED)),
        CREATION(~(1 << Cells.INITIALISED | 1 << Cells.UNSET_CONST));

        public final int allowedStates;

        Need(int allowedStates) {
            this.allowedStates = allowedStates;
        }
    }

    boolean alwaysPasses(Node state) {
        if (!state.isWithin(0, 2 * Cells.DESTROYED)) return false;
        for (long value = state.minimum; value <= state.maximum; value++) {
            if ((need.allowedStates >> value & 1) == 0) return false;
        }
        return true;
    }

    public Fault fault(Machine machine, long state, int site) {
        long id = machine.lifetimes.begin(origin, site);
        int address = machine.blocks.address(id) + offset;
        if (machine.isProgram()) {
            ProgramFaults faults = machine.programMemory().faults;
            if (state == Cells.DESTROYED) machine.lifetimes.destroy(machine.blocks.address(id), origin.shape());
            return state == Cells.INITIALISED
                    ? faults.constModified(id, address, site)
                    : faults.uninitialised(id, address, site);
        }
        if (whole != null) {
            machine.lifetimes.destroy(address, whole);
            machine.lifetimes.require(id, address, whole, site);
        }
        machine.memory.setCell(address, (int) state);
        return need == Need.READ || need == Need.PRESENCE
                ? machine.faults.unreadable(id, address, site)
                : machine.faults.unwritable(id, address, site);
    }
}
