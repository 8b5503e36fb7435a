package kiln.machine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way to one subobject of a shape that lies at address 0, kept so that hot code does not search for it again. */
final class Route {
    /** The bounds of an object that is not a subobject, which depend on its block. */
    static final long WHOLE_BLOCK = 0;

    /** A step into a member of a union, whose id and address are the object's plus these. */
    record Turn(Shape.Union union, int viewStep, int offset, int member) {}

    /** Relative to the outer object, or {@link #WHOLE_BLOCK} or {@link Subobjects#NOT_FOUND}. */
    final long bounds;

    /** Outermost first. */
    final Turn[] turns;

    /** The innermost class that the object is in, unless a union is further in; and its address relative to the object's. */
    final Shape.@Nullable Struct around;

    final int aroundOffset;

    /** Whether the object is a base of that class. */
    final boolean isBase;

    /** The innermost class around the object that has cells, unless a union is further in; and its relative address. */
    final Shape.@Nullable Struct holder;

    final int holderOffset;

    /** The size of the object that it leads to. */
    final int size;

    final int offset;

    private final Shape outer;
    private final int view;
    private final @Nullable Shape wanted;

    Route(Shape outer, int offset, int view, @Nullable Shape wanted) {
        this.outer = outer;
        this.offset = offset;
        this.view = view;
        this.wanted = wanted;
        List<Subobjects.Step> steps = new ArrayList<>();
        long outerId = Pointers.id(0, 0);
        long id = outerId + Pointers.viewStep(view);
        bounds = Subobjects.search(outer, outerId, 0, WHOLE_BLOCK, id, offset, wanted, steps);
        List<Turn> found = new ArrayList<>();
        Shape reached = outer;
        Subobjects.Step innermost = null;
        Subobjects.Step holding = null;
        for (Subobjects.Step step : steps.reversed()) {
            if (reached instanceof Shape.Union union)
                found.add(new Turn(union, (int) (step.id() - id), step.address() - offset, step.index()));
            if (reached instanceof Shape.Composite) innermost = step;
            if (reached instanceof Shape.Composite && reached.runs().length > 0) holding = step;
            reached = reached instanceof Shape.Array array
                    ? array.element()
                    : ((Shape.Composite) reached).members().get(step.index()).shape();
        }
        turns = found.toArray(new Turn[0]);
        size = reached.size();
        around = innermost != null && innermost.container() instanceof Shape.Struct struct ? struct : null;
        aroundOffset = innermost == null ? 0 : innermost.address() - offset;
        isBase = around != null
                && steps.getFirst().container() == around
                && around.members().get(steps.getFirst().index()).isBase();
        holder = holding != null && holding.container() instanceof Shape.Struct struct ? struct : null;
        holderOffset = holding == null ? 0 : holding.address() - offset;
    }

    boolean leadsTo(Shape otherOuter, int otherOffset, int otherView, @Nullable Shape otherWanted) {
        return outer == otherOuter && offset == otherOffset && view == otherView && wanted == otherWanted;
    }
}
