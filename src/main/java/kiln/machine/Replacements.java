package kiln.machine;

import static java.util.Objects.requireNonNull;

/** [basic.life] What follows when a constant evaluation creates an object where another is, beyond what the cells there show. */
public final class Replacements {
    private final Machine machine;

    Replacements(Machine machine) {
        this.machine = machine;
    }

    /** Comes before the creation. The complete object {@code mayBeUnfinished}, and so not yet or no longer const. */
    public void prepare(long id, int address, Shape shape, boolean mayBeUnfinished, int site) {
        if (!machine.blocks.isLive(id)) return;
        Origin origin = machine.blocks.origin(id);
        if (machine.lifetimes.isFrozen(id)) throw Problem.OUTSIDE_MODIFIED.at(site, origin);
        if (origin.isConst() && !mayBeUnfinished && (origin.shape() == shape || isWhollyConst(origin.shape())))
            throw machine.faults.constModified(id, address, shape, site);
        if (shape.runs().length > 0
                && machine.subobjects.route(id, address, shape) instanceof Route route
                && route.isBase) endDerived(id, address, shape);
    }

    /** The cells of such an object look the same whether or not it is const. */
    private static boolean isWhollyConst(Shape shape) {
        for (Run run : shape.runs()) {
            if (!run.isConst()) return false;
        }
        return shape.runs().length > 0;
    }

    /** The new object is no base, so it reuses the storage of the classes that were derived from the old one. */
    private void endDerived(long id, int address, Shape shape) {
        for (Subobjects.Step step :
                requireNonNull(machine.subobjects.path(id, address, shape)).reversed()) {
            if (!(step.container() instanceof Shape.Struct derived)
                    || !derived.members().get(step.index()).isBase()) return;
            for (int i = 0; i < derived.members().size(); i++) {
                Shape.Member part = derived.members().get(i);
                if (i != step.index()) machine.lifetimes.destroy(step.address() + part.offset(), part.shape());
            }
        }
    }
}
