package kiln.optimise;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import kiln.source.Location;

/** What the optimiser did and did not do, for {@code kiln explain}. */
public final class Remarks {
    /** One line of the explanation. */
    public record Remark(Location location, String pass, String message) {}

    private final boolean isWanted;
    private final Set<Remark> remarks = new LinkedHashSet<>();

    public Remarks(boolean isWanted) {
        this.isWanted = isWanted;
    }

    public List<Remark> all() {
        return List.copyOf(remarks);
    }

    /** The parts of the message become text only if remarks are wanted. */
    public void add(Location location, String pass, Object... parts) {
        if (!isWanted || !location.isKnown()) return;
        StringBuilder message = new StringBuilder();
        for (Object part : parts) message.append(part);
        remarks.add(new Remark(location, pass, message.toString()));
    }

    /** A remark on a node of the function itself. Those of its callees were made when they were optimised. */
    void add(Node node, String pass, Object... parts) {
        if (isWanted && node.position != null && node.position.depth() == 0)
            add(node.position.innermost().location(), pass, parts);
    }

    /** A remark on a loop, placed at its step. */
    void add(Loop loop, String pass, Object... parts) {
        if (!isWanted) return;
        Position outermost = null;
        for (BasicBlock block : loop.blocks()) {
            for (Node node : block.nodes) {
                if (node.opcode == Opcode.STEP && (outermost == null || node.position.depth() < outermost.depth()))
                    outermost = node.position;
            }
        }
        if (outermost != null) add(outermost.innermost().location(), pass, parts);
    }
}
