package kiln.optimise;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.ir.Program;
import kiln.machine.Machine;
import org.jspecify.annotations.Nullable;

/**
 * Runs the passes for one compilation. It works bottom-up: a callee is optimised once, and that result is what gets
 * inlined, so the inliner sees true sizes and each layer of a library has little left to do.
 */
public final class Optimiser {
    /** How much is done. */
    public enum Effort {
        NONE,
        /** What the interpreter's counts say will pay. */
        USUAL,
        /** Every loop transformation that is valid, so that small tests reach them. */
        EAGER
    }

    /** Bodies with more instructions than this are never inlined. */
    private static final int LARGEST_CALLEE = 1_500;

    /** A recursive function this light is inlined into itself, once. */
    private static final int HEAVIEST_RECURSIVE = 100;

    private static final int TINY = 24;
    private static final int MOST_ROUNDS = 8;

    final Remarks remarks;

    private final Effort effort;
    private final Folding folding;
    private final Simplifier simplifier;
    private final UnionStates unionStates = new UnionStates();

    /** The graphs for inlining. A function that is being optimised has null, so recursion is not inlined. */
    private final Map<Function, @Nullable Graph> callees = new HashMap<>();

    private @Nullable BodyFacts lastFacts;

    public Optimiser(Machine machine, Program program, Effort effort) {
        this(machine, program, effort, new Remarks(false));
    }

    Optimiser(Machine machine, Program program, Effort effort, Remarks remarks) {
        this.effort = effort;
        this.remarks = remarks;
        folding = new Folding(machine, program, remarks);
        simplifier = new Simplifier(folding);
    }

    /** The number of instructions in a body. */
    public static int size(Body body) {
        int size = 0;
        for (Block block : body.blocks()) size += block.instructions().size();
        return size;
    }

    /** The graph to compile for a function. */
    public Graph function(Function function, Body body) {
        if (effort == Effort.NONE) return plain(Importer.function(body));
        Graph graph = callees.remove(function);
        callees.put(function, null);
        if (graph == null || isOutdated(graph)) graph = improve(Importer.function(body));
        if (graph.weight <= HEAVIEST_RECURSIVE && calls(graph, function)) {
            callees.put(function, graph);
            graph = improve(Importer.function(body));
        }
        callees.remove(function);
        return finish(graph);
    }

    /** Likewise for a loop that the interpreter is running. */
    public Graph loop(Body body, SourceLoop loop) {
        Graph graph = Importer.loop(factsOf(body), loop);
        return effort != Effort.NONE ? finish(improve(graph)) : plain(graph);
    }

    /** The whole of a body, for cutting into pieces. */
    public Stretch stretch(Body body) {
        return new Stretch(factsOf(body));
    }

    private BodyFacts factsOf(Body body) {
        if (lastFacts == null || lastFacts.body != body) lastFacts = new BodyFacts(body);
        return lastFacts;
    }

    private static boolean calls(Graph graph, Function function) {
        for (BasicBlock block : graph.blocks) {
            for (Node node : block.nodes) {
                if (node.opcode == Opcode.CALL && node.callSite().callee() == function) return true;
            }
        }
        return false;
    }

    boolean isTiny(Function function) {
        Body body = function.loweredBody();
        return body != null && size(body) <= TINY;
    }

    /** The graph to inline for a function, if there can be one now. */
    @Nullable
    Graph callee(Function function) {
        Graph graph = callees.get(function);
        if (graph != null ? !isOutdated(graph) : callees.containsKey(function)) return graph;
        Body body = function.loweredBody();
        if (body == null || size(body) > LARGEST_CALLEE) return null;
        callees.put(function, null);
        graph = improve(Importer.function(body));
        callees.put(function, graph);
        return graph;
    }

    /** Whether a call that had not run when the graph was made has run since. */
    private static boolean isOutdated(Graph graph) {
        for (BasicBlock block : graph.blocks) {
            for (Node node : block.nodes) {
                if (node.opcode != Opcode.CALL || node.callSite().state() != CallSite.State.UNSEEN) continue;
                Function callee = node.callSite().callee();
                if (node.callSite().block().executions > 0 && callee != null && callee.loweredBody() != null)
                    return true;
            }
        }
        return false;
    }

    private Graph plain(Graph graph) {
        DeadCode.remove(graph, remarks);
        return graph;
    }

    private Graph improve(Graph graph) {
        Inliner.run(this, plain(graph));
        simplifier.run(graph);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            boolean changed = ScalarReplacement.run(graph, folding, unionStates)
                    || Inliner.run(this, graph)
                    || ConstantCopies.run(graph, folding)
                    || PointerChoices.run(graph)
                    || Unrolling.run(graph, remarks);
            if (!changed) break;
            simplifier.run(graph);
        }
        return graph;
    }

    /** The passes that gain nothing from being repeated at every level of inlining. */
    private Graph finish(Graph graph) {
        WholeObjects.expandSmall(graph, folding);
        Redundancy.remove(graph, folding);
        simplifier.run(graph);
        List<BasicBlock> vectorised = Vectoriser.run(graph, folding, effort == Effort.EAGER);
        if (CounterRanges.run(graph) || !vectorised.isEmpty()) simplifier.run(graph);
        if (LoopPeeling.run(graph, remarks)) {
            simplifier.run(graph);
            Redundancy.remove(graph, folding);
            simplifier.run(graph);
        }
        if (CheckHoisting.run(graph, folding, vectorised, effort == Effort.EAGER)) simplifier.run(graph);
        if (Sinking.run(graph, effort == Effort.EAGER)) simplifier.run(graph);
        return graph;
    }
}
