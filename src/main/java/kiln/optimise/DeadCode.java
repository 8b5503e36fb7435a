package kiln.optimise;

import java.util.ArrayList;
import java.util.List;

/** Removes the values that nothing needs, counts the uses of the others, and weighs what is left. */
final class DeadCode {
    private DeadCode() {}

    static void remove(Graph graph, Remarks remarks) {
        List<Node> pending = new ArrayList<>();
        for (BasicBlock block : graph.blocks) {
            for (Node phi : block.phis) phi.uses = 0;
            for (Node node : block.nodes) {
                node.uses = 0;
                if (node.hasEffect()) pending.add(node);
            }
            pending.add(block.terminator);
        }
        while (!pending.isEmpty()) {
            Node node = pending.removeLast();
            for (int i = 0; i < node.inputCount(); i++) {
                Node input = node.input(i);
                if (input.uses++ == 0 && !input.hasEffect()) pending.add(input);
            }
        }
        graph.weight = 0;
        for (BasicBlock block : graph.blocks)
            graph.weight += keepNeeded(block.phis, remarks) + keepNeeded(block.nodes, remarks) + 1;
    }

    /** Gives the weight of those that stay. */
    private static int keepNeeded(List<Node> nodes, Remarks remarks) {
        int kept = 0;
        int weight = 0;
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            if (node.uses == 0 && !node.hasEffect()) {
                if (node.opcode == Opcode.BINARY)
                    remarks.add(node, "dead-code", "removed '", node.detail, "', whose result is not used");
                continue;
            }
            nodes.set(kept++, node);
            weight += weight(node);
        }
        while (nodes.size() > kept) nodes.removeLast();
        return weight;
    }

    static int weight(Node node) {
        return switch (node.opcode) {
            case STEP, PARAMETER, SUBOBJECT, NARROW -> 0;
            case LOAD, STORE, PUT, ADVANCE, END, END_IF_BEGUN, LIFETIME -> 2;
            case BEGIN, COPY, CALL, CALL_INDIRECT, INVOKE, ALLOCATE -> 4;
            default -> 1;
        };
    }
}
