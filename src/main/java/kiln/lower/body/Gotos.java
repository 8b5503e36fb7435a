package kiln.lower.body;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.ir.Operation;
import kiln.model.tree.Statement;
import kiln.source.Location;

/** [stmt.goto] Lowers a program's labels and jumps. What a forward jump leaves is known only when its label is reached. */
final class Gotos extends Part {
    private record Point(Builder.Label label, Scopes.Snapshot scopes, Location location) {}

    private final Map<Statement.Label, Point> placed = new HashMap<>();
    private final Map<Statement.Label, List<Point>> waiting = new HashMap<>();

    Gotos(Frame frame) {
        super(frame);
    }

    void jump(Statement.Goto jump) {
        Point origin = new Point(new Builder.Label(), scopes.snapshot(), jump.location());
        Point target = placed.get(jump.target());
        if (target == null) {
            waiting.computeIfAbsent(jump.target(), _ -> new ArrayList<>()).add(origin);
            code.jump(origin.label());
        } else {
            code.perform(new Operation.Step(), jump.location());
            leave(origin, target);
        }
    }

    void place(Statement.Label label) {
        Point target = new Point(new Builder.Label(), scopes.snapshot(), label.location());
        code.jump(target.label());
        for (Point origin : waiting.getOrDefault(label, List.of())) {
            code.place(origin.label());
            leave(origin, target);
        }
        placed.put(label, target);
        code.placeLoop(target.label());
    }

    private void leave(Point origin, Point target) {
        scopes.unwind(origin.scopes(), target.scopes(), origin.location());
        code.jump(target.label());
    }
}
