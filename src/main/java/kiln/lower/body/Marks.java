package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import kiln.lower.Mark;
import kiln.model.entity.Variable;
import kiln.model.tree.Statement;
import kiln.source.Location;
import kiln.source.Position;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Mark} before each statement, if the unit is a debugger's. */
public final class Marks extends Part {
    private Mark.@Nullable Binding visible;
    private Position previous = Position.UNKNOWN;
    private boolean startsRound;
    private boolean hasMarked;

    Marks(Frame frame) {
        super(frame);
    }

    /** Brings a variable into scope, once it has its place. */
    void reveal(Variable variable) {
        if (unit.isMarked && frame.locals.place(variable) instanceof Place place)
            visible = new Mark.Binding(variable, place.register(), place.variable() == null, visible);
    }

    /** Lowers a handler's body with its parameter, if any, in scope. */
    void inHandler(Statement.Handler handler) {
        Mark.Binding outer = visible;
        if (handler.parameter() instanceof Variable parameter) reveal(parameter);
        frame.statements.lower(handler.body());
        visible = outer;
    }

    /** Comes before a statement is lowered. The result is for {@link #after}. */
    Mark.@Nullable Binding before(Statement statement) {
        if (!unit.isMarked) return null;
        switch (statement) {
            case Statement.Block _, Statement.Try _, Statement.IfConsteval _ -> {}
            case Statement.DoLoop loop -> at(loop.location());
            case Statement.Reserve _, Statement.OnExit _ -> {}
            case Statement.Case _, Statement.Label _ -> previous = Position.UNKNOWN;
            case Statement.Declare declare -> mark(declare.location(), false);
            case Statement.Loop loop -> {
                // The mark of a loop's test is passed in each round, so it cannot be the function's first.
                if (loop.step() != null) at(loop.location());
                else if (!hasMarked) at(requireNonNull(frame.outermost).location());
            }
            default -> at(statement.location());
        }
        return visible;
    }

    void after(Statement statement, Mark.@Nullable Binding outer) {
        visible = outer;
        if (statement instanceof Statement.Declare declare) reveal(declare.variable());
    }

    /** The next statement is the first in the body of a loop. */
    void startRound() {
        startsRound = true;
    }

    /** Marks a part of a statement that runs apart from the rest, such as a loop's test. */
    public void at(Location location) {
        if (unit.isMarked) mark(location, true);
    }

    /** Marks the closing brace of the function, if that is where a block ends. */
    void leaving(Statement.Block block) {
        if (unit.isMarked && frame.outermost == block) mark(block.end(), false);
    }

    private void mark(Location location, boolean mayStartRound) {
        if (!location.isKnown() || !code.isReachable()) return;
        Position position = unit.tokens.position(location);
        boolean isNewLine =
                position.line() != previous.line() || !position.file().equals(previous.file());
        Mark.Kind kind = isNewLine ? Mark.Kind.LINE : startsRound && mayStartRound ? Mark.Kind.ROUND : Mark.Kind.INNER;
        if (kind != Mark.Kind.INNER) startsRound = false;
        previous = position;
        code.invoke(new Mark(kind, location, frame.function, !hasMarked, frame.self, visible), null, location);
        hasMarked = true;
    }
}
