package kiln.lower.body;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Field;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * [class.cdtor] Keeps an object's parts out of reach until their initialisers run. That takes code only where an
 * initialiser uses {@code this} other than to name an earlier member.
 */
final class MemberOrder extends Part {
    /** {@code key} is a member's field, or the call that constructs a base or that the constructor delegates to. */
    private record Waiting(Object key, Place place, Type type, boolean isVacuous) {}

    private final Place object;

    /** The parts whose initialisers are still to come. */
    private final List<Waiting> waiting = new ArrayList<>();

    private boolean isExposed;
    private boolean exposesVacuous;

    MemberOrder(Frame frame, Place object) {
        super(frame);
        this.object = object;
    }

    /** Announces a later {@link #start} of a member. */
    void expect(Field field, Expression initialiser) {
        if (field.parent().isUnion()) return;
        Place member = frame.accesses.field(object, field);
        waiting.add(new Waiting(field, member, field.type(), initialiser instanceof Expression.Uninitialized));
    }

    /** Announces a later {@link #start} of a base, or of the whole object. */
    void expect(Place part, Expression.Construct construct) {
        waiting.add(new Waiting(construct, part, construct.type(), false));
    }

    /** Precedes the initialiser of a member, or follows the arguments of a constructor. */
    void start(Object key, Location location) {
        int index = indexOf(key);
        if (index < 0) return;
        Waiting part = waiting.remove(index);
        if (!isHidden(part)) return;
        frame.accesses.apply(
                (machine, id, at, shape) -> machine.hidden.start(id, at, shape), part.place(), part.type(), location);
        frame.empties.begin(part.place(), part.type(), location);
    }

    /** Precedes the initialiser of a base, whose constructor can reach the rest of the object by a cast. */
    void beforeBase(Expression initialiser) {
        if (!isProgram() && !waiting.isEmpty() && SelfEscapes.through(initialiser, unit))
            expose(null, true, initialiser.location());
    }

    private int indexOf(Object key) {
        for (int i = 0; i < waiting.size(); i++) {
            if (waiting.get(i).key() == key) return i;
        }
        return -1;
    }

    private boolean isHidden(Waiting part) {
        return part.isVacuous() ? exposesVacuous : isExposed;
    }

    /**
     * Precedes a use of the object, or of just its {@code named} member. Reading a member with no initialiser fails anyway, and a
     * pointer to one is often a buffer's, so those are hidden only for an assignment or a base's arguments.
     */
    void expose(@Nullable Field named, boolean assigns, Location location) {
        if (isProgram() || unit.isLibrary(location)) return;
        boolean awaitsBases =
                frame.initialisation.awaitingBases != null && this == frame.initialisation.constructorOrder;
        if (named != null && !awaitsBases) {
            int index = indexOf(named);
            if (index < 0 || (waiting.get(index).isVacuous() && !assigns)) return;
        }
        isExposed = true;
        exposesVacuous |= awaitsBases || assigns;
        for (Waiting part : waiting) {
            if (!isHidden(part)) continue;
            frame.accesses.apply(
                    (machine, id, at, shape) -> machine.hidden.postpone(id, at, shape),
                    part.place(),
                    part.type(),
                    location);
            frame.empties.postpone(part.place(), part.type(), location);
        }
    }
}
