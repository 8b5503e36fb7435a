package kiln.optimise;

import static kiln.optimise.Escapes.isSmallLocal;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.RegisterKind;

/**
 * Turns an access through a pointer that is one of two, as {@code std::min} returns, into a choice between two accesses.
 * The local objects that it may point to can then be replaced.
 */
final class PointerChoices {
    private static final int MOST_USES = 8;

    private PointerChoices() {}

    /** Needs the use counts. Gives whether anything changed. */
    static boolean run(Graph graph) {
        List<Node> candidates = new ArrayList<>();
        for (BasicBlock block : graph.blocks) {
            if (block.predecessors.size() != 2 || block.isLoopHeader()) continue;
            for (Node phi : block.phis) {
                if (phi.uses <= MOST_USES && (isSmallLocal(phi.input(0)) || isSmallLocal(phi.input(1))))
                    candidates.add(phi);
            }
        }
        if (candidates.isEmpty()) return false;
        graph.findDominators();
        List<Node> chosen = new ArrayList<>();
        for (Node phi : candidates) {
            boolean available = isAvailable(phi.input(0), phi) && isAvailable(phi.input(1), phi);
            if (available && accesses(graph, phi).size() == phi.uses) chosen.add(phi);
        }
        for (Node phi : chosen) separate(graph, phi);
        return !chosen.isEmpty();
    }

    private static boolean isAvailable(Node pointer, Node phi) {
        Node base = pointer.base();
        return base.isConstant() || base.block.dominates(phi.block);
    }

    private static List<Node> accesses(Graph graph, Node phi) {
        List<Node> found = new ArrayList<>();
        for (BasicBlock block : graph.blocks) {
            for (Node node : block.nodes) {
                boolean isAccess = switch (node.opcode) {
                    case CHECK_ACCESS, CHECK_OBJECT, LOAD, STORE, STATE, PEEK, PUT -> node.input(0) == phi;
                    case COPY -> node.input(0) == phi || node.input(1) == phi;
                    default -> false;
                };
                if (isAccess) found.add(node);
            }
        }
        return found;
    }

    private static void separate(Graph graph, Node phi) {
        Node isFirst = phi.block.add(new Node(Opcode.PHI, RegisterKind.INTEGER, Node.integer(1), Node.integer(0)));
        List<Node> accesses = accesses(graph, phi);
        while (!accesses.isEmpty()) {
            BasicBlock block = accesses.getFirst().block;
            int start = block.nodes.indexOf(accesses.getFirst());
            int end = start;
            while (end < block.nodes.size() && accesses.remove(block.nodes.get(end))) end++;
            BasicBlock rest = graph.split(block, end);
            List<Node> run = block.nodes.subList(start, end);
            BasicBlock first = alternative(graph, run, phi, 0, rest);
            BasicBlock second = alternative(graph, run, phi, 1, rest);
            for (int i = 1; i <= run.size(); i++) {
                Node node = run.get(run.size() - i);
                if (node.kind == null) continue;
                Node[] results = {first.nodes.get(first.nodes.size() - i), second.nodes.get(second.nodes.size() - i)};
                node.replaceWith(rest.add(new Node(Opcode.PHI, node.kind, results)));
            }
            run.clear();
            block.end(new Node(Opcode.BRANCH, null, isFirst), first, second);
        }
    }

    /** A block that ends with copies of the accesses, made through one of the phi's inputs. */
    private static BasicBlock alternative(Graph graph, List<Node> run, Node phi, int index, BasicBlock rest) {
        BasicBlock block = graph.newBlock(rest.frequency / 2);
        Node pointer = phi.input(index);
        phi.copy = pointer.opcode == Opcode.SUBOBJECT ? block.add(pointer.duplicate()) : pointer;
        for (Node node : run) {
            Node copy = block.add(node.duplicate());
            for (int i = 0; i < copy.inputCount(); i++) copy.inputs[i] = Cloning.counterpart(copy.input(i));
            node.copy = copy;
        }
        phi.copy = null;
        block.jump(rest);
        return block;
    }
}
