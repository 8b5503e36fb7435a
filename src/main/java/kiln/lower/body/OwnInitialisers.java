package kiln.lower.body;

import kiln.lower.data.Shapes;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [basic.life] Keeps a variable out of reach while its initial value, or the arguments of its constructor, are worked out. */
final class OwnInitialisers extends Part {
    private record Unborn(Variable variable, Place object, Expression initialiser) {}

    private @Nullable Unborn unborn;
    private boolean isHidden;

    OwnInitialisers(Frame frame) {
        super(frame);
    }

    /** Comes before the initialiser of a variable in memory. */
    void expect(Variable variable, Place object, Expression initialiser) {
        boolean isWatched =
                !isProgram() && (initialiser instanceof Expression.Construct || !Shapes.isAggregate(variable.type()));
        if (unborn == null && isWatched) unborn = new Unborn(variable, object, initialiser);
    }

    /** Comes before each use of a variable. */
    void name(Variable variable, Location location) {
        if (unborn == null || unborn.variable() != variable) return;
        isHidden = true;
        frame.accesses.apply(
                (machine, id, at, shape) -> machine.hidden.postpone(id, at, shape),
                unborn.object(),
                variable.type(),
                location);
    }

    /** Comes before a constructor runs, and after the initialiser of a variable. */
    @SuppressWarnings("ReferenceEquality") // Equal trees may initialise different objects.
    void start(Expression initialiser) {
        if (unborn == null || unborn.initialiser() != initialiser) return;
        if (isHidden && initialiser instanceof Expression.Construct)
            frame.accesses.apply(
                    (machine, id, at, shape) -> machine.hidden.start(id, at, shape),
                    unborn.object(),
                    unborn.variable().type(),
                    initialiser.location());
        unborn = null;
        isHidden = false;
    }
}
