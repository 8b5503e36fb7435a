package kiln.machine.program;

import kiln.machine.Blocks;
import kiln.machine.Machine;
import kiln.machine.Memory;
import kiln.machine.Policy;
import kiln.machine.Shape;

/** The parts that a machine has only under {@link Policy#PROGRAM}. */
public final class ProgramMemory {
    public final Addresses addresses;
    public final ProgramFaults faults;
    public final Scalars scalars;
    public final Bytes bytes;
    public final ProgramHeap heap;
    public final JumpTargets jumps;
    public final Exits exits = new Exits();
    public final TypedCells cells;

    public ProgramMemory(Machine machine) {
        Memory memory = machine.memory;
        Blocks blocks = machine.blocks;
        cells = new TypedCells(memory);
        addresses = new Addresses(blocks, machine.sites);
        jumps = new JumpTargets(memory);
        faults = new ProgramFaults(memory, blocks, machine.sites, machine.faults, cells, jumps);
        scalars = new Scalars(memory, blocks, cells, addresses, faults);
        bytes = new Bytes(memory, blocks, cells, addresses, faults);
        heap = new ProgramHeap(machine, cells);
    }

    /** Makes a const member read-only, once it has its value, in an object that is otherwise writable. */
    public void protectMember(Machine machine, long id, int address, Shape shape) {
        int size = shape.dataSize();
        if (size == 0 || cells.firstConst(address, size) >= 0 || cells.firstUninitialised(address, 1) >= 0) return;
        cells.hasConstMembers = true;
        machine.blocks.origin(id).allowReplacingConst();
        cells.isolate(address, size);
        machine.lifetimes.protect(address, shape);
    }
}
