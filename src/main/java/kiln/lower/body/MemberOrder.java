package kiln.lower.body;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Field;
import kiln.model.tree.Expression;
import kiln.source.Location;

/**
 * [class.cdtor] Keeps an object's members out of reach until their initialisers run. That takes code only where an
 * initialiser uses {@code this} other than to name an earlier member.
 */
final class MemberOrder extends Part {
    private final Place object;

    /** The members that have an initialiser still to come. */
    private final List<Field> waiting = new ArrayList<>();

    private boolean isExposed;

    MemberOrder(Frame frame, Place object) {
        super(frame);
        this.object = object;
    }

    /** Announces a later {@link #start}. A member that needs no initialisation is usable at once. */
    void expect(Field field, Expression initialiser) {
        if (!(initialiser instanceof Expression.Uninitialized)
                && !field.parent().isUnion()) waiting.add(field);
    }

    /** Precedes the initialiser of a member. */
    void start(Field field, Location location) {
        if (!waiting.remove(field) || !isExposed) return;
        Place member = frame.accesses.field(object, field);
        frame.accesses.apply(
                (machine, id, at, shape) -> machine.hidden.start(id, at, shape), member, field.type(), location);
        frame.empties.begin(member, field.type(), location);
    }

    boolean isWaiting(Field field) {
        return waiting.contains(field);
    }

    /** Precedes a use of the object that might reach a waiting member. */
    void expose(Location location) {
        if (isProgram() || unit.isLibrary(location)) return;
        isExposed = true;
        for (Field field : waiting) {
            Place member = frame.accesses.field(object, field);
            frame.accesses.apply(
                    (machine, id, at, shape) -> machine.hidden.postpone(id, at, shape), member, field.type(), location);
            frame.empties.postpone(member, field.type(), location);
        }
    }
}
