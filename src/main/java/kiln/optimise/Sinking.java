package kiln.optimise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kiln.ir.PointerPart;
import kiln.ir.RegisterKind;
import org.jspecify.annotations.Nullable;

/**
 * Begins an object only on the paths that use it. The temporaries of {@code a ? f(T{1}) : f(T{2})} all last as long as the
 * full expression, and are lowered so.
 */
final class Sinking {
    /** An object moves only to a block that runs less often than this, since its end then needs a test. */
    private static final double RARER = 0.75;

    private static final class Candidate {
        final Node begin;
        final List<Node> ends = new ArrayList<>();

        /** The last block on the way to every use but the ends. */
        @Nullable
        BasicBlock needed;

        Candidate(Node begin) {
            this.begin = begin;
        }
    }

    private final Graph graph;
    private final boolean isEager;

    /** By the number of the node that begins them. */
    private final @Nullable Candidate[] candidates;

    private Sinking(Graph graph, boolean isEager) {
        this.isEager = isEager;
        this.graph = graph;
        candidates = new Candidate[graph.number()];
    }

    static boolean run(Graph graph, boolean isEager) {
        Sinking pass = new Sinking(graph, isEager);
        if (!pass.findCandidates()) return false;
        graph.findDominators();
        pass.findUses();
        boolean changed = false;
        for (Candidate candidate : pass.candidates) changed |= candidate != null && pass.sink(candidate);
        return changed;
    }

    private boolean findCandidates() {
        boolean found = false;
        for (BasicBlock block : graph.blocks) {
            for (Node node : block.nodes) {
                if (node.opcode != Opcode.BEGIN) continue;
                candidates[node.number] = new Candidate(node);
                found = true;
            }
        }
        return found;
    }

    private void findUses() {
        for (BasicBlock block : graph.blocks) {
            for (Node phi : block.phis) {
                for (int i = 0; i < phi.inputCount(); i++) noteUse(phi, i, block.predecessors.get(i));
            }
            for (Node node : block.nodes) {
                for (int i = 0; i < node.inputCount(); i++) noteUse(node, i, block);
            }
            for (int i = 0; i < block.terminator.inputCount(); i++) noteUse(block.terminator, i, block);
        }
    }

    private void noteUse(Node user, int index, BasicBlock block) {
        if (user.input(index).opcode != Opcode.BEGIN) return;
        Candidate candidate = requireNonNull(candidates[user.input(index).number]);
        if (user.opcode == Opcode.END) candidate.ends.add(user);
        else candidate.needed = candidate.needed == null ? block : Graph.commonDominator(candidate.needed, block);
    }

    private boolean sink(Candidate candidate) {
        BasicBlock source = candidate.begin.block;
        for (BasicBlock target = candidate.needed; target != null && target != source; target = target.dominator) {
            if ((isEager || target.frequency < RARER * source.frequency) && mayBeginIn(target, candidate)) {
                move(candidate, target);
                return true;
            }
        }
        return false;
    }

    /** Not if the block can run twice in the object's life, or after it, when a use must find it dead. */
    private static boolean mayBeginIn(BasicBlock target, Candidate candidate) {
        BitSet before = new BitSet();
        before.set(candidate.begin.block.number);
        List<BasicBlock> pending = new ArrayList<>(target.predecessors);
        while (!pending.isEmpty()) {
            BasicBlock block = pending.removeLast();
            if (!before.get(block.number)) pending.addAll(block.predecessors);
            before.set(block.number);
        }
        for (Node end : candidate.ends) {
            if (before.get(end.block.number)) return false;
        }
        return !before.get(target.number);
    }

    private void move(Candidate candidate, BasicBlock target) {
        Node begin = candidate.begin;
        Node id = new Node(Opcode.INVOKE, RegisterKind.INTEGER, begin).with(PointerPart.ID);
        id.position = begin.position;
        id.isSafe = true;
        Variables variables = new Variables(graph);
        Variables.Variable begun = new Variables.Variable(RegisterKind.INTEGER);
        variables.write(begun, begin.block, begun.initial());
        variables.write(begun, target, id);

        begin.block.nodes.remove(begin);
        List<Node> rest = target.takeNodes();
        target.add(begin);
        target.add(id);
        target.nodes.addAll(rest);
        for (Node end : candidate.ends) {
            if (target.dominates(end.block)) continue;
            end.opcode = Opcode.END_IF_BEGUN;
            end.inputs = new Node[] {variables.read(begun, end.block)};
        }
        variables.finish();
    }
}
