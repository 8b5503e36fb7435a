package kiln.optimise;

import java.util.ArrayList;
import java.util.List;
import kiln.machine.Pointers;
import org.jspecify.annotations.Nullable;

/** Traces pointers back, through arithmetic and phis, to the one that they all derive from. */
public final class Provenance {
    private static final int MOST_PHIS = 24;

    private Provenance() {}

    /** The earliest pointer that is known to have the same id and bounds. */
    public static Node array(Node pointer) {
        return trace(pointer, false);
    }

    /** The earliest pointer that is known to point into the same block. */
    public static Node block(Node pointer) {
        return trace(pointer, true);
    }

    private static Node trace(Node pointer, boolean leavesArrays) {
        Node start = strip(pointer, leavesArrays);
        if (start.opcode != Opcode.PHI) return start;
        List<Node> phis = new ArrayList<>();
        phis.add(start);
        @Nullable Node only = null;
        for (int next = 0; next < phis.size(); next++) {
            Node phi = phis.get(next);
            for (int i = 0; i < phi.inputCount(); i++) {
                Node source = strip(phi.input(i), leavesArrays);
                // A phi in an earlier block is a source in its own right, such as an outer loop's pointer.
                if (source.opcode == Opcode.PHI && source.block.number >= start.block.number) {
                    if (!phis.contains(source)) phis.add(source);
                    continue;
                }
                if (source.opcode == Opcode.PHI) source = trace(source, leavesArrays);
                if ((only != null && !only.isSame(source)) || phis.size() > MOST_PHIS) return start;
                only = source;
            }
        }
        return only == null ? start : only;
    }

    private static Node strip(Node pointer, boolean leavesArrays) {
        Node node = pointer;
        while (node.opcode == Opcode.ADVANCE
                || (leavesArrays
                        && (node.opcode == Opcode.SUBOBJECT
                                || node.opcode == Opcode.DOWNCAST
                                || node.opcode == Opcode.REBOUND))) {
            node = node.input(0);
        }
        return node;
    }

    /** Whether two results of {@link #block}, in a numbered graph, may be one block. */
    static boolean mayShareBlock(Node first, Node second) {
        if (first == second) return true;
        if (first.isConstant() && second.isConstant()) {
            return Pointers.sameBlock(first.pointer().id(), second.pointer().id());
        }
        return !isNewerThan(first, second) && !isNewerThan(second, first);
    }

    /** No pointer can point into a block that was made after it. */
    private static boolean isNewerThan(Node block, Node other) {
        return (block.opcode == Opcode.BEGIN || block.opcode == Opcode.ALLOCATE)
                && (other.isConstant() || other.number < block.number);
    }
}
