package kiln.jit;

import java.util.Arrays;
import java.util.Objects;
import kiln.interpret.Compiler;
import kiln.interpret.Interpreter;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.optimise.Graph;
import kiln.optimise.Optimiser;
import kiln.optimise.SourceLoop;
import kiln.optimise.Stretch;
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

    /** A body with more instructions than this is not worth optimising to see whether it fits a method. */
    private static final int LONGEST = 40_000;

    /** Likewise for a piece of one. */
    private static final int LONGEST_PIECE = 1_300;

    /** A heavier graph is not worth generating to see whether it fits. */
    private static final int HEAVIEST = 2_000;

    private final Interpreter interpreter;
    private final Optimiser optimiser;
    private final Tiering tiering;
    private @Nullable Link[] links = new Link[64];

    private Jit(Interpreter interpreter, Factory settings) {
        this.interpreter = interpreter;
        optimiser = new Optimiser(interpreter.machine(), interpreter.program(), settings.effort());
        tiering = new Tiering(settings.tier() == Tier.JIT);
    }

    @Override
    public @Nullable Code compile(Function function) {
        return tiering.deserves(function) ? compileFunction(function) : null;
    }

    private @Nullable Entry compileFunction(Function function) {
        Body body = Objects.requireNonNull(function.loweredBody());
        Graph graph = Optimiser.size(body) > LONGEST ? null : optimiser.function(function, body);
        if (graph != null && tiering.postpones(function, null, graph)) return null;
        Entry entry = graph == null ? null : generate(function, graph);
        tiering.noteAttempt(function, entry != null);
        if (entry != null) link(function).entry = entry;
        else compilePieces(function, body);
        return entry;
    }

    @Override
    public @Nullable LoopCode compileLoop(Function function, Block header) {
        SourceLoop loop = tiering.loopToCompile(function, header);
        if (loop == null) return null;
        if (tiering.prefersWhole(function)) {
            interpreter.install(function, compileFunction(function));
            if (tiering.wasAttempted(function)) return null;
        }
        Body body = Objects.requireNonNull(function.loweredBody());
        Graph graph = optimiser.loop(body, loop);
        if (tiering.postpones(function, loop, graph)) return compileLoop(function, header);
        LoopEntry entry = generate(function, graph, loop);
        tiering.noteAttempt(loop, entry != null);
        if (entry == null) compilePieces(function, body);
        else interpreter.installLoop(function, loop.header(), entry);
        return loop.header() == header ? entry : null;
    }

    /** The interpreter passes from piece to piece, with the registers in its frame. */
    private void compilePieces(Function function, Body body) {
        if (!tiering.splits(function)) return;
        for (Stretch half : optimiser.stretch(body).halves()) compilePieces(function, body, half);
    }

    private void compilePieces(Function function, Body body, Stretch stretch) {
        if (stretch.size() <= LONGEST_PIECE && tryPieces(function, body, stretch)) return;
        for (Stretch half : stretch.halves()) compilePieces(function, body, half);
    }

    private boolean tryPieces(Function function, Body body, Stretch stretch) {
        for (SourceLoop piece : stretch.pieces()) {
            LoopEntry entry = generate(function, optimiser.loop(body, piece), piece);
            if (entry == null) return false;
            interpreter.installLoop(function, piece.header(), entry);
        }
        return true;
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
        tiering.noteDiscarded(function, loops);
        if (loops) {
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
