package kiln.optimise;

import kiln.machine.Operator;
import org.jspecify.annotations.Nullable;

/** Unrolls short counted loops in full. Their indexes become constants, so small arrays can then be replaced. */
final class Unrolling {
    private static final int MOST_ITERATIONS = 16;
    private static final int UNKNOWN = Integer.MAX_VALUE;

    /** How heavy the copies may be together: more, if that may free a local array from memory. */
    private static final int HEAVIEST = 60;

    private static final int HEAVIEST_FOR_LOCAL = 200;

    private Unrolling() {}

    /** Gives whether any loop was unrolled. The copies' tests are left for the {@link Simplifier} to fold. */
    static boolean run(Graph graph, Remarks remarks) {
        boolean changed = false;
        for (BasicBlock header : Loop.headers(graph)) {
            int iterations = iterations(header);
            if (iterations == UNKNOWN) continue;
            Loop loop = Loop.find(header, graph);
            if (loop == null || !loop.isInnermost() || loop.contains(header.successors.getLast())) continue;
            if (loop.weight() * iterations > (indexesLocal(loop) ? HEAVIEST_FOR_LOCAL : HEAVIEST)) {
                remarks.add(loop, "unroll", "not unrolled: ", iterations, " copies would be too large");
                continue;
            }
            remarks.add(loop, "unroll", "unrolled all ", iterations, " iterations");
            for (int i = 0; i <= iterations && loop != null; i++) {
                LoopPeeling.peel(graph, loop, 1.0 / (iterations + 1));
                loop = Loop.find(header, graph);
            }
            changed = true;
        }
        return changed;
    }

    private static boolean indexesLocal(Loop loop) {
        for (BasicBlock block : loop.blocks()) {
            for (Node node : block.nodes) {
                if (node.opcode == Opcode.ADVANCE && Escapes.isSmallLocal(Provenance.block(node))) return true;
            }
        }
        return false;
    }

    /** How often the header's test passes, if it compares a counter or pointer that takes constant steps. */
    private static int iterations(BasicBlock header) {
        if (header.predecessors.size() != 2 || header.terminator.opcode != Opcode.BRANCH) return UNKNOWN;
        Node test = header.terminator.input(0);
        if (test.opcode != Opcode.COMPARE && test.opcode != Opcode.COMPARE_POINTERS) return UNKNOWN;
        Node counter = test.input(0);
        if (counter.opcode != Opcode.PHI || counter.block != header) return UNKNOWN;
        int entry = header.predecessors.getFirst().number < header.number ? 0 : 1;
        Node start = counter.input(entry);
        Node limit = test.input(1);
        Long step = step(counter, counter.input(1 - entry));
        boolean isPointer = test.opcode == Opcode.COMPARE_POINTERS;
        if (step == null || (isPointer ? start.base() != limit.base() : !start.isConstant() || !limit.isConstant()))
            return UNKNOWN;
        long value = isPointer ? start.baseOffset() : start.bits;
        for (int count = 0; count <= MOST_ITERATIONS; count++, value += step) {
            if (!test.relation().holds(Long.compare(value, isPointer ? limit.baseOffset() : limit.bits))) return count;
            if (value + step < 0 && !test.type.isSigned()) break;
        }
        return UNKNOWN;
    }

    private static @Nullable Long step(Node counter, Node next) {
        if (next.inputCount() != 2 || next.input(0) != counter || !next.input(1).isConstant()) return null;
        long amount = next.input(1).bits;
        if (next.opcode == Opcode.ADVANCE) return amount * next.size;
        if (next.opcode != Opcode.BINARY || next.type.isFloating()) return null;
        return next.operator() == Operator.ADD
                ? Long.valueOf(amount)
                : next.operator() == Operator.SUBTRACT ? Long.valueOf(-amount) : null;
    }
}
