package kiln.machine;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * All that an evaluation changes in its machine. Code is lowered only once, so the constants that it has loaded stay as
 * they are, whenever that was.
 */
public final class MachineState implements Rewindable {
    private static final int BYTES_PER_SLOT = 24;

    private final Machine machine;
    private final LongPredicate isChangeable;
    private @Nullable MemoryImage lastImage;

    /** The test tells, by id, the static objects that are not such constants. */
    public MachineState(Machine machine, LongPredicate isChangeable) {
        this.machine = machine;
        this.isChangeable = isChangeable;
    }

    @Override
    public Runnable save() {
        Consumer<List<Blocks.Tenant>> restorer = saveForLaterTenants();
        return () -> restorer.accept(List.of());
    }

    /** The action takes blocks that were made later, but are to be alive. */
    public Consumer<List<Blocks.Tenant>> saveForLaterTenants() {
        Machine.Budget budget = machine.startBudget(null, Aside.SLICE);
        machine.restoreBudget(budget);
        var image = new MemoryImage(machine.memory, 0, machine.memory.used(), lastImage);
        lastImage = image;
        var blocks = new SavedBlocks(machine.blocks);
        List<Runnable> others = List.of(
                machine.empties.save(), machine.hidden.save(), machine.replacements.save(), machine.exceptions.save());
        return later -> {
            int from = 0;
            for (long kept : blocks.restore(isChangeable, later)) {
                image.restore(from, machine.blocks.address(kept));
                from = Math.max(from, machine.blocks.address(kept) + machine.blocks.size(kept));
            }
            image.restore(from, Integer.MAX_VALUE);
            others.forEach(Runnable::run);
            machine.restoreBudget(budget);
        };
    }

    @Override
    public long lastSize() {
        return lastImage == null ? 0 : lastImage.newBytes() + (long) machine.blocks.slotCount() * BYTES_PER_SLOT;
    }
}
