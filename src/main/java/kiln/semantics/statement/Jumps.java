package kiln.semantics.statement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.tree.Expression;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [stmt.dcl], [stmt.label] The labels of one function, and the rule that no jump may bypass an initialisation. */
final class Jumps {
    /** The innermost thing that may not be jumped into: an initialised variable's scope, a try block or a constexpr branch. */
    record Barrier(String what, @Nullable Barrier outer) {}

    private record Place(String label, @Nullable Barrier barrier, Location location) {}

    private final Map<String, Place> labels = new HashMap<>();
    private final List<Place> gotos = new ArrayList<>();
    private @Nullable Barrier current;

    @Nullable
    Barrier current() {
        return current;
    }

    void restore(@Nullable Barrier barrier) {
        current = barrier;
    }

    void enter(String what) {
        current = new Barrier(what, current);
    }

    void declare(Variable variable) {
        if (variable.isAutomatic() && !(variable.initializer() instanceof Expression.Uninitialized))
            enter("the scope of '" + variable.name() + "'");
    }

    /** GNU's {@code __label__} lets blocks reuse a label, so then the names are not checked. */
    private boolean hasLocalLabels;

    void noteLocalLabels() {
        hasLocalLabels = true;
    }

    void label(String name, Location location) {
        if (labels.put(name, new Place(name, current, location)) != null && !hasLocalLabels)
            throw Problem.REDEFINED.at(location, name);
    }

    void jump(String name, Location location) {
        gotos.add(new Place(name, current, location));
    }

    /** Checks a jump from within {@code origin} to here. */
    void arrive(@Nullable Barrier origin, Location location) {
        check(origin, current, location);
    }

    void finish() {
        for (Place jump : hasLocalLabels ? List.<Place>of() : gotos) {
            Place target = labels.get(jump.label());
            if (target == null) throw Problem.UNDECLARED.at(jump.location(), jump.label());
            check(jump.barrier(), target.barrier(), jump.location());
        }
    }

    private static void check(@Nullable Barrier origin, @Nullable Barrier target, Location location) {
        if (target == null) return;
        for (Barrier inside = origin; inside != null; inside = inside.outer()) {
            if (inside == target) return;
        }
        throw Problem.JUMP_BYPASSES.at(location, target.what());
    }
}
