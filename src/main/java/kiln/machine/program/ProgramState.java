package kiln.machine.program;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import kiln.machine.Aside;
import kiln.machine.Blocks;
import kiln.machine.Machine;
import kiln.machine.MachineState;
import kiln.machine.MemoryImage;
import kiln.machine.Rewindable;

/**
 * All that a whole program changes in its machine. An object with static storage gets its memory and first value only
 * when code that names it is lowered. That happens once, so such an object must be taken as having been there from the
 * start: going back past its birth gives it its first value again.
 */
public final class ProgramState implements Rewindable {
    private record Birth(Blocks.Tenant block, MemoryImage contents) {}

    private final Machine machine;
    private final MachineState rest;
    private final List<Birth> births = new ArrayList<>();

    /** The slots before this one have been looked at for static objects. */
    private int examined = 1;

    private boolean isInitialising;

    public ProgramState(Machine machine) {
        this.machine = machine;
        machine.blocks.quarantines = false;
        rest = new MachineState(machine, _ -> true);
    }

    /** Does work that gives such objects their first values, and notes them with whatever they have allocated. */
    public void initialise(Runnable work) {
        if (isInitialising) {
            work.run();
            return;
        }
        isInitialising = true;
        try {
            Aside.run(machine, null, work);
        } finally {
            isInitialising = false;
        }
        for (Blocks.Tenant block : machine.blocks.adoptSince(examined)) {
            int start = machine.blocks.address(block.id());
            births.add(new Birth(block, new MemoryImage(machine.memory, start, start + block.size(), null)));
        }
        examined = machine.blocks.slotCount();
    }

    @Override
    public Runnable save() {
        initialise(() -> {});
        int known = births.size();
        ProgramMemory program = machine.programMemory();
        Consumer<List<Blocks.Tenant>> memory = rest.saveForLaterTenants();
        List<Runnable> others = List.of(
                program.heap.save(),
                program.exits.save(),
                program.jumps.save(),
                machine.restrictions().save());
        return () -> {
            List<Birth> later = births.subList(known, births.size());
            memory.accept(later.stream().map(Birth::block).toList());
            for (Birth birth : later) birth.contents().restore(0, Integer.MAX_VALUE);
            others.forEach(Runnable::run);
        };
    }

    @Override
    public long lastSize() {
        return rest.lastSize();
    }
}
