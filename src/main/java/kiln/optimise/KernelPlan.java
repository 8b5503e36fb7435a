package kiln.optimise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.ir.Operation;
import kiln.ir.Operation.StoreMode;
import kiln.ir.RegisterKind;
import kiln.machine.Operator;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.vector.Lanes;
import kiln.vector.Recipe;
import kiln.vector.Reduction;
import kiln.vector.Stream;
import org.jspecify.annotations.Nullable;

/** Translates one loop, or several that are to be fused, into a guard and the recipe for a kernel. */
final class KernelPlan {
    /** Streams that are further apart than so many iterations may well not meet. */
    private static final int NEAR = 16;

    final Recipe recipe = new Recipe();
    final Forecast forecast;
    final LaneValues values;
    final Node count;

    /** The phis that are running totals. */
    final Map<Node, Reduction> totals = new LinkedHashMap<>();

    /** The blocks, as {@link Provenance#block} gives them, whose cells the kernel checks. */
    final List<Node> blocks = new ArrayList<>();

    /** Whether a later loop touches what an earlier one does, so that fusing them saves work. */
    boolean sharesStreams;

    private final Guard guard;
    private final @Nullable RowPlan rows;
    private final Map<List<Object>, Stream> streams = new HashMap<>();
    private final Map<Stream, Walk> cells = new LinkedHashMap<>();
    private final Set<Stream> earlierStreams = new HashSet<>();
    private final Set<Node> checkedIds = new LinkedHashSet<>();

    /** The nodes whose work a total does. */
    private final Set<Node> absorbed = new HashSet<>();

    /** The cells whose lifetimes have been begun, and that no store has initialised yet. */
    private final Set<Stream> created = new HashSet<>();

    KernelPlan(Guard guard, List<CountedLoop> loops, List<BasicBlock> region, @Nullable RowPlan rows) {
        this.guard = guard;
        this.rows = rows;
        Forecast whole = new Forecast(guard, loops, region, true);
        forecast = rows == null ? whole : whole.at(rows.loop, guard.constant(0));
        values = new LaneValues(recipe, forecast, loops.getFirst(), rows == null ? null : rows.loop);
        for (CountedLoop loop : loops.subList(0, loops.size() - 1)) requirePlainPassage(loop, loops, region);
        for (BasicBlock block : region) {
            for (Node node : block.nodes) foresee(node);
        }
        count = forecast.trips().count(loops.getFirst());
        for (CountedLoop loop : loops) {
            if (loops.size() > 1 && forecast.trips().exactCount(loop) != count)
                throw new Obstacle("it is not known to go round as often");
            for (CountedLoop.Counter counter : loop.counters) foreseeCounter(counter.phi());
        }
        Node width = rows == null ? null : rows.foresee(forecast);
        for (CountedLoop loop : loops) translate(loop);
        if (rows != null) rows.translate(this, requireNonNull(width));
        for (BasicBlock block : region) {
            if (isBetween(block, loops)) recipe.reserveSteps(block.steps());
        }
        finish();
    }

    /**
     * The later loops' iterations are done early. So nothing after this loop may need its results, and nothing between
     * its last iteration and the next loop may touch an element.
     */
    private void requirePlainPassage(CountedLoop loop, List<CountedLoop> loops, List<BasicBlock> region) {
        for (BasicBlock block : region) {
            boolean isWithin = loop.loop.contains(block);
            for (BasicBlock successor : block.successors) {
                if (isWithin && !loop.loop.contains(successor) && block != loop.header)
                    throw new Obstacle("that loop may end early");
            }
            for (Node phi : block.phis) requireNoResultOf(loop, phi);
            requireNoResultOf(loop, block.terminator);
            for (Node node : block.nodes) {
                requireNoResultOf(loop, node);
                boolean isBetween = block == loop.header || isBetween(block, loops);
                if (isBetween && touchesElement(node)) throw new Obstacle("other work lies between them");
            }
        }
    }

    private void requireNoResultOf(CountedLoop loop, Node user) {
        for (int i = 0; i < user.inputCount() && !loop.loop.contains(user.block); i++) {
            if (loop.loop.defines(user.input(i)) && !forecast.isInvariant(user.input(i)))
                throw new Obstacle("it needs a result of that loop");
        }
    }

    private boolean touchesElement(Node node) {
        return switch (node.opcode) {
            case LOAD -> !forecast.isInvariant(node);
            case LIFETIME -> !isPresenceCheck(node);
            case STORE, OVERWRITE, INVOKE -> true;
            default -> false;
        };
    }

    private static boolean isBetween(BasicBlock block, List<CountedLoop> loops) {
        for (CountedLoop loop : loops) {
            if (loop.loop.contains(block)) return false;
        }
        return true;
    }

    /** Hands the guard everything that it can check: invariants, and whatever makes an address. */
    private void foresee(Node node) {
        switch (node.opcode) {
            case CHECK_ACCESS, CHECK_OBJECT, CHECK_AWAKE, CHECK_BOUNDS -> {
                forecast.requireElement(node.input(0));
                if (node.opcode != Opcode.CHECK_BOUNDS)
                    checkedIds.add(forecast.walk(node.input(0)).id());
            }
            case ADVANCE, SUBOBJECT -> forecast.walk(node);
            case LIFETIME -> {
                Operation.Lifetime lifetime = (Operation.Lifetime) node.detail;
                if (!isPresenceCheck(node)) return;
                Walk object = forecast.walk(node.input(0));
                guard.require(guard.ask(
                        Probes.isPresent(lifetime.shape()),
                        RegisterKind.INTEGER,
                        object.id(),
                        object.address().first()));
            }
            case STEP,
                    STORE,
                    OVERWRITE,
                    IS_STALE,
                    INVOKE,
                    COMPARE_POINTERS,
                    LOAD,
                    BINARY,
                    NEGATE,
                    COMPARE,
                    CONVERT,
                    REINTERPRET,
                    SELECT,
                    DIFFERENCE,
                    IS_NOT_NULL -> {
                if (node.hasEffect() && node.kind != null && forecast.isInvariant(node)) forecast.invariant(node);
            }
            default -> throw Obstacle.of(node);
        }
    }

    private boolean isPresenceCheck(Node node) {
        return ((Operation.Lifetime) node.detail).event() == Operation.Event.REQUIRE
                && forecast.isInvariant(node.input(0));
    }

    private void foreseeCounter(Node phi) {
        if (phi.kind == RegisterKind.POINTER) forecast.walk(phi);
        else forecast.progression(phi);
    }

    private void translate(CountedLoop loop) {
        values.enter(loop);
        Map<Node, List<Node>> updates = new LinkedHashMap<>();
        for (Node phi : loop.header.phis) {
            if (loop.counterOf(phi) == null) updates.put(phi, Totals.updates(phi, loop.next(phi)));
        }
        for (BasicBlock block : loop.loop.blocks()) {
            if (block.terminator.opcode == Opcode.SWITCH) throw Obstacle.of(block.terminator);
        }
        for (BasicBlock block : loop.loop.blocks()) {
            for (Node node : block.nodes) access(node, loop, updates);
        }
        for (List<Node> nodes : updates.values()) absorbed.addAll(nodes);
        for (Map.Entry<Node, List<Node>> total : updates.entrySet()) reduce(total.getKey(), total.getValue(), loop);
        // Backwards, so that a product is seen with the sum that uses it.
        for (BasicBlock block : loop.loop.blocks().reversed()) {
            for (Node node : block.nodes.reversed()) check(node, loop);
            leave(block, loop);
        }
        if (!created.isEmpty()) throw new Obstacle("it begins or ends lifetimes");
        earlierStreams.addAll(cells.keySet());
    }

    private void access(Node node, CountedLoop loop, Map<Node, List<Node>> updates) {
        if (rows != null && rows.owns(node)) {
            absorbed.add(node);
        } else if (node.opcode == Opcode.LIFETIME) {
            if (!isPresenceCheck(node)) lifetime(node, loop);
        } else if (node.opcode == Opcode.LOAD && !forecast.isInvariant(node)) {
            if (!forecast.isInvariant(node.input(0))) {
                values.define(node, read(stream(forecast.cell(node), node.type, node)));
                return;
            }
            Node store = requireNonNull(forecast.storeTo(node));
            if (!loop.loop.contains(store.block)
                    || !loop.alwaysRuns(store.block)
                    || store.type != node.type
                    || !absorbed.add(store)) throw dependence();
            updates.put(node, Totals.updates(node, store.input(1)));
        } else if ((node.opcode == Opcode.STORE || node.opcode == Opcode.OVERWRITE) && !absorbed.contains(node)) {
            store(node);
        }
    }

    private static Obstacle dependence() {
        return new Obstacle("an iteration may touch an element that another writes");
    }

    private void lifetime(Node node, CountedLoop loop) {
        Operation.Lifetime lifetime = (Operation.Lifetime) node.detail;
        Shape shape = lifetime.shape();
        boolean creates = lifetime.event() == Operation.Event.CREATE;
        boolean isSimple = creates
                ? WholeObjects.hasAtMost(WholeObjects.FEW_CELLS, shape) && loop.alwaysRuns(node.block)
                : lifetime.event() == Operation.Event.REQUIRE;
        if (!isSimple || shape.runs().length == 0 || !(shape.runs()[0].leaf() instanceof Shape.Cell))
            throw Obstacle.of(node);
        Walk object = forecast.walk(node.input(0));
        for (WholeObjects.Leaf leaf : creates
                ? WholeObjects.leaves(shape)
                : List.of(new WholeObjects.Leaf(shape.runs()[0].offset(), shape.runs()[0]))) {
            Walk cell = new Walk(object.id(), object.address().plus(leaf.offset()), object.before(), object.after());
            Stream stream = stream(cell, leaf.type(), node);
            if (creates) created.add(stream);
            else recipe.requirePresence(stream);
        }
    }

    private void store(Node node) {
        if (node.mode() == StoreMode.INITIALISE_CONST) throw new Obstacle("it initialises constants");
        if (forecast.isInvariant(node.input(0))) throw dependence();
        Stream stream = stream(forecast.cell(node), node.type, node);
        Lanes value = values.as(node.input(1), node.type);
        Lanes condition = values.condition(node.block);
        if (condition != null) value = values.choose(condition, value, read(stream));
        recipe.write(stream, value, created.remove(stream) || node.mode() != StoreMode.ASSIGN);
    }

    private Lanes read(Stream stream) {
        if (created.contains(stream)) throw new Obstacle("it begins or ends lifetimes");
        return recipe.read(stream);
    }

    private Stream stream(Walk cell, Scalar type, Node access) {
        Progression address = cell.address();
        boolean isNumber = type != Scalar.POINTER && type != Scalar.WIDE;
        if (!isNumber && !forecast.isInvariant(access))
            throw new Obstacle("its elements are pointers or wider than 64 bits");
        List<Object> key = List.of(cell.id(), address.base, address.offset, address.step, type);
        Stream stream = streams.get(key);
        if (stream == null) {
            boolean isStrided = !address.isFixed() && !address.step.isWithin(type.size(), type.size());
            stream = recipe.stream(
                    type,
                    values.argument(cell.id()),
                    values.argument(address.first()),
                    values.argument(address.step),
                    address.isFixed() ? Recipe.Spacing.NONE : isStrided ? Recipe.Spacing.WIDE : Recipe.Spacing.DENSE);
            streams.put(key, stream);
            cells.put(stream, cell);
            checkedIds.remove(cell.id());
            if (!address.isFixed()) blocks.add(Provenance.block(access.input(0)));
        }
        if (stream.keepsTotal()) throw dependence();
        sharesStreams |= earlierStreams.contains(stream) && !address.isFixed();
        return stream;
    }

    /** The total is a phi, or else a load from the cell that keeps it. */
    private void reduce(Node total, List<Node> updates, CountedLoop loop) {
        Node model = updates.getFirst();
        Scalar type = model.type;
        boolean subtracts = model.operator() == Operator.SUBTRACT;
        // Adding -0 or subtracting +0 changes no floating number, not even a zero.
        long neutral = type.isFloating() && !subtracts ? 1L << (type.size() * Byte.SIZE - 1) : 0;
        Lanes terms = null;
        for (Node update : updates) {
            Lanes term = values.as(Totals.term(total, update), type);
            Lanes condition = values.condition(update.block);
            terms = condition == null
                    ? term
                    : values.choose(condition, term, terms == null ? values.constant(neutral, type) : terms);
        }
        terms = subtracts ? recipe.arithmetic.negateTerms(requireNonNull(terms)) : requireNonNull(terms);
        if (total.opcode == Opcode.PHI) {
            if (!forecast.isOutside(loop.start(total))) throw new Obstacle("it needs a result of the loop before");
            totals.put(total, recipe.reduce(Totals.operator(model), type, values.argument(loop.start(total)), terms));
        } else {
            Stream cell = stream(forecast.cell(total), total.type, total);
            if (cell.isUsed() || total.type != type) throw dependence();
            recipe.keep(
                    recipe.reduce(Totals.operator(model), type, values.argument(forecast.read(total)), terms), cell);
        }
    }

    /** What may fail is computed even if nothing needs it. */
    private void check(Node node, CountedLoop loop) {
        boolean isOwn = node.kind != null && node.hasEffect() && node.opcode != Opcode.LOAD;
        if (node.opcode == Opcode.INVOKE
                || (isOwn && node != loop.test() && !absorbed.contains(node) && !forecast.covers(node)))
            values.varying(node);
    }

    private void leave(BasicBlock block, CountedLoop loop) {
        boolean isInner = rows != null && rows.loop.loop.contains(block);
        // The inner loop's header runs once more than its rows have elements.
        if (isInner && block != requireNonNull(rows).loop.header) return;
        int steps = block.steps();
        Lanes condition = steps == 0 ? null : values.condition(block);
        if (condition == null) recipe.addSteps(steps);
        else recipe.addSteps(steps, condition);
        for (BasicBlock successor : block.successors) {
            if (loop.loop.contains(successor) || block == loop.tester || block.polls()) continue;
            if (successor.frequency > 0) throw new Obstacle("it may end early");
            recipe.arithmetic.requireClear(requireNonNull(values.edge(block, successor)), 1);
        }
    }

    private void finish() {
        for (Node load : forecast.hoistedLoads) {
            if (recipe.writes()) recipe.noteHoistedRead(stream(forecast.cell(load), load.type, load));
            else checkedIds.remove(forecast.cell(load).id());
        }
        for (Node id : checkedIds) guard.require(guard.ask(Probes.Test.IS_LIVE, RegisterKind.INTEGER, id));
        recipe.arithmetic.checkResults();
        for (Map.Entry<Stream, Walk> written : cells.entrySet()) {
            if (!written.getKey().isWritten()) continue;
            for (Map.Entry<Stream, Walk> other : cells.entrySet()) rejectDependence(written, other);
        }
    }

    /** The kernel tests every pair of streams. Some pairs can be seen now to fail that test whenever they are near. */
    private static void rejectDependence(Map.Entry<Stream, Walk> written, Map.Entry<Stream, Walk> other) {
        Progression address = written.getValue().address();
        Progression otherAddress = other.getValue().address();
        if (written.getKey() == other.getKey()
                || address.base != otherAddress.base
                || address.step != otherAddress.step
                || !address.step.isConstant()) return;
        long distance = otherAddress.offset - address.offset;
        boolean isNear = Math.abs(distance) <= NEAR * Math.abs(address.step.bits);
        if (isNear && !written.getKey().permitsAt(other.getKey(), distance, address.step.bits)) throw dependence();
    }
}
