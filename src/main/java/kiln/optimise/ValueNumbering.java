package kiln.optimise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.ir.RegisterKind;

/** Finds the earlier node that has already computed, or checked, what a node does without touching memory. */
final class ValueNumbering {
    /** The cases of a long switch may all compute the same, and none dominates another. */
    private static final int MOST_TRIED = 64;

    private final Map<Integer, List<Node>> seen = new HashMap<>();

    static boolean applies(Node node) {
        return switch (node.opcode) {
            case BINARY,
                    NEGATE,
                    COMPARE,
                    CONVERT,
                    REINTERPRET,
                    SUBOBJECT,
                    REBOUND,
                    ADVANCE,
                    DIFFERENCE,
                    COMPARE_POINTERS,
                    IS_NOT_NULL,
                    CHECK_BOUNDS,
                    REQUIRE_CELL,
                    SELECT,
                    VIRTUAL_TARGET -> true;
            default -> false;
        };
    }

    /** An equal node that dominates the block, or else the node itself, which is remembered. Needs the dominators. */
    Node find(Node node, BasicBlock block) {
        int hash = node.opcode.ordinal() + 61 * node.offset;
        for (int i = 0; i < node.inputCount(); i++) hash = 31 * hash + hash(node.input(i));
        List<Node> candidates = seen.get(hash);
        if (candidates == null) {
            candidates = new ArrayList<>(2);
            seen.put(hash, candidates);
        }
        for (int i = candidates.size() - 1; i >= Math.max(candidates.size() - MOST_TRIED, 0); i--) {
            Node candidate = candidates.get(i);
            if (areEqual(candidate, node) && candidate.block.dominates(block)) return candidate;
        }
        node.block = block;
        candidates.add(node);
        return node;
    }

    private static int hash(Node input) {
        if (!input.isConstant()) return input.number;
        return input.kind == RegisterKind.POINTER ? input.pointer().address() : Long.hashCode(input.bits);
    }

    private static boolean areEqual(Node first, Node second) {
        if (first.opcode != second.opcode || first.type != second.type || first.offset != second.offset) return false;
        if (first.view != second.view || first.size != second.size || first.bits != second.bits) return false;
        for (int i = 0; i < first.inputCount(); i++) {
            if (!first.input(i).isSame(second.input(i))) return false;
        }
        if (first.detail instanceof ReplacedCell cell) return cell.need() == ((ReplacedCell) second.detail).need();
        return !(first.detail instanceof Enum) || first.detail == second.detail;
    }
}
