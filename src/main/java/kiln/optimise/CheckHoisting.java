package kiln.optimise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.CellRuns;
import kiln.machine.Operator;
import kiln.machine.Scalar;

/**
 * Gives a long counted loop that has no kernel a second copy, without the checks of its indexes and of the elements that
 * they reach. A {@link Guard} makes those for all iterations at once, and runs the loop as it was if any might fail.
 */
final class CheckHoisting {
    private static final int FEWEST_ITERATIONS = 48;
    private static final int HEAVIEST = 80;
    private static final int HEAVIEST_GRAPH = 600;

    /** At least this share of a loop's weight must go. */
    private static final double LEAST_GAIN = 0.2;

    private final Graph graph;
    private final CountedLoop loop;
    private final Guard guard;
    private final Forecast forecast;

    /** The nodes of the loop that move in even steps. */
    private final Set<Node> even = new HashSet<>();

    private final List<Node> boundsChecks = new ArrayList<>();
    private final List<Node> accesses = new ArrayList<>();

    private CheckHoisting(Graph graph, Folding folding, CountedLoop loop) {
        this.graph = graph;
        this.loop = loop;
        guard = new Guard(graph, folding, loop);
        forecast = new Forecast(guard, List.of(loop), loop.loop.blocks(), false);
    }

    /** Gives whether any loop was copied. The loops with the given headers are left alone. */
    static boolean run(Graph graph, Folding folding, List<BasicBlock> vectorised, boolean isEager) {
        boolean changed = false;
        for (BasicBlock header : Loop.headers(graph)) {
            Loop loop = vectorised.contains(header) || (header.frequency == 0 && !isEager)
                    ? null
                    : Loop.find(header, graph);
            if (loop == null || !loop.isInnermost()) continue;
            try {
                CountedLoop counted = new CountedLoop(loop);
                if (!isEager && counted.iterations() < FEWEST_ITERATIONS)
                    throw new Obstacle("it goes round too few times");
                if (loop.weight() > HEAVIEST || graph.weight > HEAVIEST_GRAPH)
                    throw new Obstacle("it is too large to copy");
                new CheckHoisting(graph, folding, counted).hoist(folding.remarks, isEager);
                changed = true;
            } catch (Obstacle obstacle) {
                if (checksBounds(loop))
                    folding.remarks.add(loop, "hoist", "bounds checks not hoisted: ", obstacle.reason);
            }
            graph.order();
        }
        return changed;
    }

    private static boolean checksBounds(Loop loop) {
        for (BasicBlock block : loop.blocks()) {
            for (Node node : block.nodes) {
                if (node.opcode == Opcode.ADVANCE && !node.isSafe) return true;
            }
        }
        return false;
    }

    private void hoist(Remarks remarks, boolean isEager) {
        for (CountedLoop.Counter counter : loop.counters) {
            if (!loop.loop.defines(counter.amount())) even.add(counter.phi());
        }
        boolean checksCells = loop.hasOneExit() && !Revocation.isPossibleIn(loop.loop);
        for (BasicBlock block : loop.loop.blocks()) {
            for (Node node : block.nodes) {
                if (isEven(node)) even.add(node);
                if (followsTest(block)) foresee(node, checksCells && loop.alwaysRuns(block));
            }
        }
        List<Node> proved = new ArrayList<>();
        for (BasicBlock block : loop.loop.blocks()) {
            for (Node node : block.nodes) {
                if (followsTest(block) && node.hasEffect() && forecast.covers(node)) proved.add(node);
            }
        }
        int gain = 2 * proved.size() + boundsChecks.size() + accesses.size();
        if (gain < (isEager ? 1 : LEAST_GAIN * loop.loop.weight()))
            throw new Obstacle("too few of its indexes move in even steps");
        Node count = forecast.trips().exactCount(loop);
        forecast.requireBounds(count, isEager ? 1 : FEWEST_ITERATIONS / 2);
        for (Node access : accesses) requireCells(access, count);
        remarks.add(
                loop.loop,
                "hoist",
                "hoisted bounds",
                accesses.isEmpty() ? "" : " and initialisation",
                " checks out of the loop");
        graph.weight += loop.loop.weight();
        version(proved);
    }

    /** What comes before the test runs once more than the guard allows for. */
    private boolean followsTest(BasicBlock block) {
        return block != loop.tester && loop.tester.dominates(block);
    }

    private boolean isEven(Node node) {
        boolean isStep =
                node.opcode == Opcode.ADVANCE || node.opcode == Opcode.SUBOBJECT || node.opcode == Opcode.NARROW;
        if (!isStep && (node.kind != RegisterKind.INTEGER || !Forecast.isLinear(node))) return false;
        int moving = 0;
        for (int i = 0; i < node.inputCount(); i++) {
            if (even.contains(node.input(i))) moving++;
            else if (loop.loop.defines(node.input(i))) return false;
        }
        return moving < 2 || node.detail != Operator.MULTIPLY;
    }

    /** An index under a condition is left alone, since the condition is often what keeps it in bounds. */
    private void foresee(Node node, boolean checksCells) {
        if (!loop.alwaysRuns(node.block)) return;
        if (node.opcode == Opcode.ADVANCE && even.contains(node)) forecast.walk(node);
        if (node.inputCount() == 0 || !even.contains(node.input(0))) return;
        if (node.opcode == Opcode.CHECK_BOUNDS) {
            forecast.requireElement(node.input(0));
            boundsChecks.add(node);
        }
        boolean isAccess = node.opcode == Opcode.LOAD
                || (node.opcode == Opcode.STORE && node.mode() == Operation.StoreMode.ASSIGN);
        if (checksCells
                && isAccess
                && node.access == null
                && node.type != Scalar.POINTER
                && forecast.cell(node).address().step.isWithin(-CellRuns.LONGEST_STRIDE, CellRuns.LONGEST_STRIDE)) {
            forecast.requireElement(node.input(0));
            accesses.add(node);
        }
    }

    private void requireCells(Node access, Node count) {
        Walk cell = forecast.cell(access);
        Intrinsic test = access.opcode == Opcode.LOAD ? Probes.Span.ARE_READABLE : Probes.Span.ARE_ASSIGNED;
        guard.require(
                guard.ask(test, RegisterKind.INTEGER, cell.id(), cell.address().first(), cell.address().step, count));
    }

    private void version(List<Node> proved) {
        BasicBlock entry = loop.newEntry(graph);
        guard.insertBefore(entry);
        guard.refusal.jump(entry);
        List<BasicBlock> blocks = loop.loop.blocks();
        List<BasicBlock> outside = new ArrayList<>(graph.blocks);
        outside.removeAll(blocks);
        Cloning.copy(blocks, graph, 1);
        BasicBlock header = requireNonNull(loop.header.copy);
        header.predecessors.set(header.predecessors.indexOf(entry), guard.end());
        guard.end().end(new Node(Opcode.JUMP, null, Node.NO_INPUTS));
        guard.end().successors.add(header);
        for (BasicBlock block : blocks) {
            for (BasicBlock target : block.successors) {
                if (!blocks.contains(target)) target.addPredecessorLike(requireNonNull(block.copy), block);
            }
            block.frequency = 0;
        }
        for (Node node : proved) Cloning.counterpart(node).isSafe = true;
        for (Node check : boundsChecks) Cloning.counterpart(check).isSafe = true;
        for (Node access : accesses)
            Cloning.counterpart(access).opcode = access.opcode == Opcode.LOAD ? Opcode.PEEK : Opcode.OVERWRITE;
        graph.order();
        Cloning.mergeValues(graph, outside);
        Cloning.forget(blocks);
    }
}
