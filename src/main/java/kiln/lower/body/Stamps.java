package kiln.lower.body;

import java.util.HashMap;
import java.util.Map;
import kiln.lower.data.Shapes;
import kiln.machine.Origin;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * Puts off marking an object's large arrays as uninitialised, since most are copied or zeroed at once. Whichever initialiser does
 * anything else with them, or lets a pointer to the object be seen, must {@link #finish} the stamp first.
 */
final class Stamps extends Part {
    private final Map<Variable, Place> underway = new HashMap<>(0);

    Stamps(Frame frame) {
        super(frame);
    }

    /** A debugger shows objects that are under construction. */
    private boolean mayBePostponed(Type type) {
        return !isProgram()
                && !unit.isMarked
                && Shapes.isAggregate(type)
                && shapes.of(type).hasLargeArray();
    }

    /** Initialises the temporary or variable that an origin has just begun. */
    void initialise(Origin origin, Place object, Type type, Expression initialiser, @Nullable Variable variable) {
        if (!mayBePostponed(type)) {
            frame.initialisation.object(object, type, initialiser);
            return;
        }
        origin.postponeStamp();
        if (variable != null) underway.put(variable, object);
        frame.initialisation.object(object, type, initialiser);
        underway.remove(variable);
    }

    /** Comes before an initialiser is lowered into an object. A function that it calls does the same for its own. */
    void prepare(Place object, Expression initialiser) {
        boolean setsAllOrDelegates = switch (initialiser) {
            case Expression.Load _, Expression.Zero _, Expression.Literal _ -> true;
            case Expression.Construct _, Expression.Call _, Expression.IndirectCall _ -> true;
            case Expression.Conditional _, Expression.Comma _, Expression.Let _, Expression.DefaultMember _ -> true;
            case Expression.Convert convert -> convert.kind() == Expression.ConversionKind.NO_OPERATION;
            // A base's constructor can reach the whole object by a cast.
            case Expression.InitializeAggregate list ->
                list.type().isClass() && list.type().asClass().bases().isEmpty();
            default -> false;
        };
        if (!setsAllOrDelegates) finish(object, initialiser.type(), initialiser.location());
    }

    /** Comes before a use of a variable, which may be in its own initialiser. */
    void name(Variable variable, Location location) {
        if (underway.get(variable) instanceof Place object) finish(object, variable.type(), location);
    }

    void finish(Place object, Type type, Location location) {
        if (mayBePostponed(type))
            frame.accesses.apply(
                    (machine, _, at, shape) -> machine.lifetimes.finishStamp(at, shape), object, type, location);
    }
}
