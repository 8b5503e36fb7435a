package kiln.jit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import kiln.interpret.Compiler;
import kiln.interpret.Interpreter;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.optimise.Graph;
import kiln.optimise.Optimiser;
import kiln.optimise.SourceLoop;
import kiln.options.LanguageOptions;
import kiln.options.Tier;
import org.jspecify.annotations.Nullable;

/** The second tier for one compilation: compiles what {@link Tiering} chooses, and links the calls between tiers. */
public final class Jit implements Compiler {
    /** What to give the evaluator. Nothing else of the compiler is loaded until something gets hot. */
    public record Factory(Tier tier, boolean optimises) implements Compiler.Factory {
        public Factory(LanguageOptions options) {
            this(options.tier(), options.optimise());
        }

        private Optimiser.Effort effort() {
            if (!optimises) return Optimiser.Effort.NONE;
            return tier == Tier.JIT ? Optimiser.Effort.EAGER : Optimiser.Effort.USUAL;
        }

        @Override
        public Compiler create(Interpreter interpreter) {
            return new Jit(interpreter, this);
        }

        @Override
        public int callThreshold() {
            return Tiering.FEWEST_CALLS;
        }

        @Override
        public int loopThreshold() {
            return Tiering.FEWEST_ITERATIONS;
        }
    }

    /** A body or loop with more instructions than this is not worth optimising to see whether it fits a method. */
    private static final int LONGEST = 40_000;

    /** A heavier graph is not worth generating to see whether it fits. */
    private static final int HEAVIEST = 2_000;

    private final Interpreter interpreter;
    private final Optimiser optimiser;
    private final Tiering tiering;
    private final Map<Function, Pieces> pieces = new HashMap<>();
    private @Nullable Link[] links = new Link[64];

    private Jit(Interpreter interpreter, Factory settings) {
        this.interpreter = interpreter;
        optimiser = new Optimiser(interpreter.machine(), interpreter.program(), settings.effort());
        tiering = new Tiering(settings.tier() == Tier.JIT);
    }

    @Override
    public @Nullable Code compile(Function function) {
        reviewPieces(
                function,
                Objects.requireNonNull(function.loweredBody()).blocks().getFirst());
        return tiering.deserves(function) ? compileFunction(function) : null;
    }

    private @Nullable Entry compileFunction(Function function) {
        Body body = Objects.requireNonNull(function.loweredBody());
        Graph graph = Optimiser.size(body) > LONGEST ? null : optimiser.function(function, body);
        if (graph != null && tiering.postpones(function, null, graph)) return null;
        Entry entry = graph == null ? null : generate(function, graph);
        tiering.noteAttempt(function, entry != null);
        if (entry != null) link(function).entry = entry;
        else split(function, body, body.blocks().getFirst());
        return entry;
    }

    @Override
    public @Nullable LoopCode compileLoop(Function function, Block header) {
        reviewPieces(function, header);
        SourceLoop loop = tiering.loopToCompile(function, header);
        if (loop == null) return null;
        if (tiering.prefersWhole(function)) {
            interpreter.install(function, compileFunction(function));
            if (tiering.wasAttempted(function)) return null;
        }
        Body body = Objects.requireNonNull(function.loweredBody());
        Graph graph = loop.size(body) > LONGEST ? null : optimiser.loop(body, loop);
        if (graph != null && tiering.postpones(function, loop, graph)) return compileLoop(function, header);
        LoopEntry entry = graph == null ? null : generate(function, graph, loop);
        tiering.noteAttempt(loop, entry != null);
        if (entry == null) split(function, body, header);
        else interpreter.installLoop(function, loop.header(), entry);
        return loop.header() == header ? entry : null;
    }

    private void split(Function function, Body body, Block hot) {
        if (!pieces.containsKey(function))
            pieces.put(
                    function,
                    new Pieces(optimiser.stretch(body), tiering, piece -> compilePiece(function, body, piece)));
        reviewPieces(function, hot);
    }

    private void reviewPieces(Function function, Block hot) {
        if (pieces.get(function) instanceof Pieces known) known.review(hot);
    }

    private boolean compilePiece(Function function, Body body, SourceLoop piece) {
        LoopEntry entry = generate(function, optimiser.loop(body, piece), piece);
        if (entry != null) interpreter.installLoop(function, piece.header(), entry);
        return entry != null;
    }

    private @Nullable Entry generate(Function function, Graph graph) {
        if (graph.weight > HEAVIEST) return null;
        return Generator.function(graph, newUnit(function, false, graph), interpreter.program());
    }

    private @Nullable LoopEntry generate(Function function, Graph graph, SourceLoop loop) {
        if (graph.weight > HEAVIEST) return null;
        return Generator.loop(
                graph,
                newUnit(function, true, graph),
                interpreter.program(),
                loop.header().number());
    }

    private Unit newUnit(Function function, boolean isLoop, Graph graph) {
        return new Unit(
                this,
                interpreter.machine(),
                function,
                isLoop,
                tiering.polishes(function, graph, isLoop),
                Tiering.credit(graph));
    }

    void noteBusy(Function function, boolean loops) {
        tiering.noteBusy(function, loops);
    }

    /** Sends a function, or its loops, back to the interpreter, which counts afresh and offers it again. */
    void discard(Function function, boolean loops) {
        boolean wasSplit = loops && pieces.remove(function) != null;
        if (!loops || wasSplit) tiering.forget(function);
        if (loops) {
            tiering.forgetLoops(function);
            interpreter.discardLoops(function);
        } else {
            interpreter.install(function, null);
            link(function).entry = link(function);
        }
    }

    /** The link to a function that has been lowered. */
    Link link(Function function) {
        int number = function.number();
        if (number >= links.length) links = Arrays.copyOf(links, 2 * number);
        Link link = links[number];
        if (link == null) {
            link = new Link(interpreter, function);
            links[number] = link;
        }
        return link;
    }

    /** The link to the function with a number, which is lowered now if it has never been called. */
    Link lowered(long number, int site) {
        Link link = number < links.length ? links[(int) number] : null;
        if (link != null) return link;
        Function function = interpreter.program().function(number, site);
        function.body(site);
        return link(function);
    }
}
