package kiln.optimise;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.RegisterKind;
import org.jspecify.annotations.Nullable;

/**
 * Turns assignments into SSA values, after Braun and others. A pass visits the blocks in order, reading and writing as
 * it goes, and then calls {@link #finish}. The phis that turn out redundant are left to the {@link Simplifier}.
 */
final class Variables {
    /** Something that is assigned. */
    static class Variable {
        final RegisterKind kind;

        // Most variables are only ever touched in one block, and need no table.
        private int onlyBlock = -1;
        private @Nullable Node onlyValue;
        private @Nullable Node @Nullable [] values;

        Variable(RegisterKind kind) {
            this.kind = kind;
        }

        /** Its value on entry to the graph. */
        Node initial() {
            return Node.zero(kind);
        }
    }

    private record Incomplete(Variable variable, Node phi) {}

    private final int blockCount;
    private final List<Incomplete> incomplete = new ArrayList<>();

    Variables(Graph graph) {
        blockCount = graph.blocks.size();
    }

    void write(Variable variable, BasicBlock block, Node value) {
        if (variable.values == null) {
            if (variable.onlyBlock < 0 || variable.onlyBlock == block.number) {
                variable.onlyBlock = block.number;
                variable.onlyValue = value;
                return;
            }
            variable.values = new Node[blockCount];
            variable.values[variable.onlyBlock] = variable.onlyValue;
        }
        variable.values[block.number] = value;
    }

    Node read(Variable variable, BasicBlock block) {
        Node value = variable.values != null
                ? variable.values[block.number]
                : variable.onlyBlock == block.number ? variable.onlyValue : null;
        if (value != null) return value;
        value = onEntry(variable, block);
        write(variable, block, value);
        return value;
    }

    private Node onEntry(Variable variable, BasicBlock block) {
        int count = block.predecessors.size();
        if (count == 0) return variable.initial();
        if (count == 1) return read(variable, block.predecessors.getFirst());
        Node[] inputs = new Node[count];
        if (block.isLoopHeader()) {
            Node phi = block.add(new Node(Opcode.PHI, variable.kind, inputs));
            incomplete.add(new Incomplete(variable, phi));
            return phi;
        }
        boolean differ = false;
        for (int i = 0; i < count; i++) {
            inputs[i] = read(variable, block.predecessors.get(i));
            differ |= !inputs[i].isSame(inputs[0]);
        }
        return differ ? block.add(new Node(Opcode.PHI, variable.kind, inputs)) : inputs[0];
    }

    void finish() {
        while (!incomplete.isEmpty()) {
            Incomplete next = incomplete.removeLast();
            Node phi = next.phi();
            for (int i = 0; i < phi.inputs.length; i++) {
                phi.inputs[i] = read(next.variable(), phi.block.predecessors.get(i));
            }
        }
    }
}
