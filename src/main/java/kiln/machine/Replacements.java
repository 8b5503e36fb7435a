package kiln.machine;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** [basic.life] What follows when a constant evaluation creates an object where another is, beyond what the cells there show. */
public final class Replacements {
    private final Machine machine;

    /** The const variable or temporary that was last seen to be finished while a part of it was destroyed, for each slot. */
    private final Map<Integer, Long> finished = new HashMap<>();

    Replacements(Machine machine) {
        this.machine = machine;
    }

    /** Comes before an object is destroyed, which erases what its cells say of whether it is const. */
    public void beforeDestroying(long id, boolean mayBeUnfinished, int site) {
        if (!machine.blocks.isLive(id)) return;
        Origin origin = machine.blocks.origin(id);
        if (machine.lifetimes.isFrozen(id)) throw Problem.OUTSIDE_MODIFIED.at(site, origin);
        if (origin.isConst() && isFinished(id, mayBeUnfinished)) finished.put(Pointers.slot(id), id);
    }

    /** Comes before the creation. The complete object {@code mayBeUnfinished}, and so not yet or no longer const. */
    public void prepare(long id, int address, Shape shape, boolean mayBeUnfinished, int site) {
        if (!machine.blocks.isLive(id)) return;
        Origin origin = machine.blocks.origin(id);
        if (machine.lifetimes.isFrozen(id)) throw Problem.OUTSIDE_MODIFIED.at(site, origin);
        if (origin.isConst() && isFinished(id, mayBeUnfinished) && !isMutable(id, address, shape))
            throw machine.faults.constModified(id, address, shape, site);
        if (shape.runs().length > 0
                && machine.subobjects.route(id, address, shape) instanceof Route route
                && route.isBase) endDerived(id, address, shape);
    }

    /** Whether a const object is between its constructor and its destructor. If all its members are const, no cell tells. */
    private boolean isFinished(long id, boolean mayBeUnfinished) {
        if (finished.get(Pointers.slot(id)) instanceof Long known && Pointers.sameBlock(known, id)) return true;
        Run[] runs = machine.blocks.origin(id).shape().runs();
        boolean isWhollyConst = runs.length > 0;
        for (Run run : runs) {
            isWhollyConst &= run.isConst();
            if (run.isConst() || run.isMutable() || run.leaf() instanceof Shape.Union) continue;
            for (int at = run.offset(); at < run.end(); at += run.stride()) {
                char cell = machine.memory.cell(machine.blocks.address(id) + at);
                if (Cells.isPresent(cell)) return (cell & Cells.WRITABLE) == 0;
            }
        }
        return isWhollyConst && !mayBeUnfinished;
    }

    private boolean isMutable(long id, int address, Shape shape) {
        List<Subobjects.Step> path = machine.subobjects.path(id, address, shape);
        return path == null
                || path.stream()
                        .anyMatch(step -> step.container() instanceof Shape.Composite composite
                                && composite.members().get(step.index()).isMutable());
    }

    Runnable save() {
        Map<Integer, Long> saved = new HashMap<>(finished);
        return () -> {
            finished.clear();
            finished.putAll(saved);
        };
    }

    /** The new object is no base, so it reuses the storage of the classes that were derived from the old one. */
    private void endDerived(long id, int address, Shape shape) {
        for (Subobjects.Step step :
                requireNonNull(machine.subobjects.path(id, address, shape)).reversed()) {
            if (!(step.container() instanceof Shape.Struct derived)
                    || !derived.members().get(step.index()).isBase()) return;
            derived.allowAbsence();
            for (int i = 0; i < derived.members().size(); i++) {
                Shape.Member part = derived.members().get(i);
                if (i != step.index()) machine.lifetimes.destroy(step.address() + part.offset(), part.shape());
            }
        }
    }
}
