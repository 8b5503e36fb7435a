package kiln.jit;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.optimise.Frequencies;
import kiln.optimise.Graph;
import kiln.optimise.Optimiser;
import kiln.optimise.SourceLoop;
import org.jspecify.annotations.Nullable;

/**
 * Decides what to compile, from the interpreter's counts alone. Each class costs milliseconds here and more in HotSpot,
 * so it waits until enough has been interpreted to pay for one, and then prefers the largest piece that has a profile.
 */
final class Tiering {
    static final int FEWEST_CALLS = 200;
    static final int FEWEST_ITERATIONS = 500;

    /** The instructions that a function or loop must have had interpreted, with those of its callees. */
    private static final double WORTHWHILE = 400_000;

    /** A long function must have had more, since it takes longer to compile. */
    private static final double WORTHWHILE_PER_INSTRUCTION = 500;

    /** The pieces of a function too long to compile whole are short, and have little to inline. */
    private static final double WORTHWHILE_PIECE = 100_000;

    /** After this many runs, the counts of an enclosing loop or function are taken to be typical. */
    private static final int TYPICAL = 8;

    /** HotSpot's second compiler takes a few tens of milliseconds for a graph of this weight. */
    private static final int LIGHT = 170;

    /** How many times a light graph can run in the time that the second compiler takes for it. */
    private static final int POLISHING_COST = 4_000_000;

    /** Above this weight, the time for code with loops grows with the square of the weight. */
    private static final double LINEAR_WEIGHT = 100;

    /** What entering a graph costs, in units of weight. */
    private static final int CALL_WORK = 15;

    private static final int LONG_CALL = 3_000;

    /** HotSpot compiles a method again for each loop at which it is entered, so above this weight the loops are better apart. */
    private static final int HEAVY = 450;

    /** The instructions that could be interpreted while HotSpot warms up such a method, for each unit of its weight. */
    private static final double WARM_UP = 30_000;

    /** The interpreter may run what lies around inner loops if they do this many times as much. */
    private static final int INNER_SHARE = 4;

    private enum Status {
        COMPILED,
        TOO_LARGE
    }

    private final Set<Function> busyFunctions = new HashSet<>();
    private final Set<Function> busyLoops = new HashSet<>();
    private final boolean compilesEverything;
    private final Map<Function, List<SourceLoop>> loops = new HashMap<>();

    /** For functions and loops. */
    private final IdentityHashMap<Object, Status> statuses = new IdentityHashMap<>();

    private final IdentityHashMap<Object, Integer> heavyWeights = new IdentityHashMap<>();

    private final Map<Function, Double> costs = new HashMap<>();

    Tiering(boolean compilesEverything) {
        this.compilesEverything = compilesEverything;
    }

    private static Body bodyOf(Function function) {
        return Objects.requireNonNull(function.loweredBody());
    }

    private static long calls(Function function) {
        return bodyOf(function).blocks().getFirst().executions;
    }

    boolean deserves(Function function) {
        if (statuses.get(function) == Status.TOO_LARGE || isPostponed(function, null)) return false;
        double needed = Math.max(WORTHWHILE, WORTHWHILE_PER_INSTRUCTION * Optimiser.size(bodyOf(function)));
        return compilesEverything || work(bodyOf(function).blocks(), null) >= needed;
    }

    /**
     * Whether code is to go on to HotSpot's second compiler. It runs several times slower while it waits for that, so
     * at first only light loops do.
     */
    boolean polishes(Function function, Graph graph, boolean isLoop) {
        return (isLoop ? busyLoops : busyFunctions).contains(function)
                || (graph.weight <= LIGHT && (isLoop || graph.runsLong()));
    }

    /** The calls or iterations after which quick code has run for about as long as polishing it would take. */
    static int credit(Graph graph) {
        double cost = (double) POLISHING_COST
                * graph.weight
                * (graph.hasLoops() ? Math.max(1, graph.weight / LINEAR_WEIGHT) : 1);
        return (int) (cost / (graph.work() + CALL_WORK));
    }

    /** The JVM's flags go by it. Only code that may run long in one call needs to be compiled while it runs. */
    static String className(Graph graph, boolean isPolished, boolean isLoop) {
        return (isPolished ? "Polished" : "Quick") + (isLoop || graph.work() > LONG_CALL ? "Loop" : "Call");
    }

    void noteBusy(Function function, boolean itsLoops) {
        (itsLoops ? busyLoops : busyFunctions).add(function);
    }

    /** Whether to compile a function itself when one of its loops is hot. */
    boolean prefersWhole(Function function) {
        return !compilesEverything
                && !statuses.containsKey(function)
                && calls(function) >= TYPICAL
                && !isPostponed(function, null);
    }

    /** The hot loop or one around it, or null if neither is worth compiling yet. */
    @Nullable
    SourceLoop loopToCompile(Function function, Block header) {
        SourceLoop chosen = null;
        for (SourceLoop loop : loopsOf(function)) {
            if (chosen == null
                    && loop.contains(header)
                    && !statuses.containsKey(loop)
                    && !isPostponed(function, loop)) {
                if (loop.header() == header || loop.header().executions >= TYPICAL * calls(function)) chosen = loop;
            }
            if (loop.header() != header) continue;
            return compilesEverything || work(bodyOf(function).blocks(), loop) >= WORTHWHILE ? chosen : null;
        }
        return null;
    }

    /** Whether to leave a function, or one of its loops, to the interpreter for now, and to compile only the loops within. */
    boolean postpones(Function function, @Nullable SourceLoop loop, Graph graph) {
        if (graph.weight > HEAVY && !compilesEverything) heavyWeights.put(loop == null ? function : loop, graph.weight);
        return isPostponed(function, loop);
    }

    private boolean isPostponed(Function function, @Nullable SourceLoop loop) {
        Integer weight = heavyWeights.get(loop == null ? function : loop);
        if (weight == null) return false;
        BitSet inner = new BitSet();
        for (SourceLoop other : loopsOf(function)) {
            if (other != loop && (loop == null || loop.contains(other.header()))) inner.or(other.blocks());
        }
        double[] runs = Frequencies.of(bodyOf(function));
        double around = 0;
        double within = 0;
        costs.clear();
        for (Block block : bodyOf(function).blocks()) {
            if (inner.get(block.number())) within += runs[block.number()] * cost(block);
            else if (loop == null || loop.contains(block)) around += runs[block.number()] * cost(block);
        }
        return around < WARM_UP * weight && around * INNER_SHARE < within;
    }

    boolean wasAttempted(Function function) {
        return statuses.containsKey(function);
    }

    private List<SourceLoop> loopsOf(Function function) {
        List<SourceLoop> found = loops.get(function);
        if (found == null) {
            found = SourceLoop.findAll(bodyOf(function));
            loops.put(function, found);
        }
        return found;
    }

    void noteAttempt(Object functionOrLoop, boolean compiled) {
        statuses.put(functionOrLoop, compiled ? Status.COMPILED : Status.TOO_LARGE);
    }

    boolean deservesPiece(Body body, SourceLoop piece) {
        if (piece.header().executions == 0) return false;
        List<Block> blocks =
                body.blocks().subList(piece.header().number(), piece.blocks().length());
        return compilesEverything || work(blocks, piece) >= WORTHWHILE_PIECE;
    }

    void forget(Function function) {
        statuses.remove(function);
    }

    void forgetLoops(Function function) {
        for (SourceLoop loop : loopsOf(function)) statuses.remove(loop);
    }

    private double work(List<Block> blocks, @Nullable SourceLoop within) {
        costs.clear();
        return total(blocks, within);
    }

    private double total(List<Block> blocks, @Nullable SourceLoop within) {
        double total = 0;
        for (Block block : blocks) {
            if (block.executions == 0 || (within != null && !within.contains(block))) continue;
            total += cost(block) * block.executions;
        }
        return total;
    }

    private double cost(Block block) {
        double cost = block.instructions().size();
        for (Instruction instruction : block.instructions()) {
            if (instruction.operation() instanceof Operation.Call call) cost += costOfCall(call.callee());
        }
        return cost;
    }

    /** The instructions that one call has interpreted on average. */
    private double costOfCall(Function callee) {
        Body body = callee.loweredBody();
        if (body == null || statuses.get(callee) == Status.COMPILED) return 0;
        Double cost = costs.get(callee);
        if (cost != null) return cost;
        costs.put(callee, 0.0);
        cost = total(body.blocks(), null) / Math.max(calls(callee), 1);
        costs.put(callee, cost);
        return cost;
    }
}
