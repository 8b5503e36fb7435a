package kiln.optimise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.ir.RegisterKind;
import kiln.machine.Operator;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * Works out in a {@link Guard} what the counters, indexes, pointers and invariants of some loops will be. Whatever
 * moves in even steps lies between its first and last values, so checking those two checks them all. Every progression
 * must fit 32 bits, so that the guard's own arithmetic is exact.
 */
final class Forecast {
    /** That a progression stays at or above a bound, or at or below one. */
    private record Bound(Progression value, long limit, boolean isUpper) {}

    final Guard guard;

    /** The loads that the guard makes instead. Their values are right only if the loops do not write there. */
    final List<Node> hoistedLoads = new ArrayList<>();

    private final List<CountedLoop> loops;
    private final Set<BasicBlock> region;
    private final boolean hoistsLoads;

    /** An inner loop that is taken at just one of its iterations. */
    private @Nullable CountedLoop inner;

    private Node innerIteration;
    private final List<Node> stores = new ArrayList<>();
    private final Map<Node, Boolean> invariance = new HashMap<>();
    private final Map<Node, Node> invariants = new HashMap<>();
    private final Map<Node, Progression> progressions = new HashMap<>();
    private final Map<Node, Walk> walks = new HashMap<>();
    private Map<List<Object>, Bound> bounds = new LinkedHashMap<>();

    /** The region is the loops' blocks and any between them. */
    Forecast(Guard guard, List<CountedLoop> loops, Collection<BasicBlock> region, boolean hoistsLoads) {
        this.hoistsLoads = hoistsLoads;
        this.guard = guard;
        this.loops = loops;
        this.region = new HashSet<>(region);
        innerIteration = guard.constant(0);
        for (BasicBlock block : region) {
            for (Node node : block.nodes) {
                if (node.opcode == Opcode.STORE || node.opcode == Opcode.OVERWRITE) stores.add(node);
            }
        }
    }

    /** The same forecast, with an inner loop held at one iteration. What it requires is required of this one. */
    Forecast at(CountedLoop innerLoop, Node iteration) {
        Forecast held = new Forecast(guard, loops, region, hoistsLoads);
        held.inner = innerLoop;
        held.innerIteration = iteration;
        held.bounds = bounds;
        return held;
    }

    boolean isOutside(Node node) {
        return node.isConstant() || !region.contains(node.block);
    }

    /** Whether the guard makes the node's checks. */
    boolean covers(Node node) {
        return invariants.containsKey(node) || progressions.containsKey(node) || walks.containsKey(node);
    }

    boolean isInvariant(Node node) {
        if (isOutside(node)) return true;
        Boolean known = invariance.get(node);
        if (known != null) return known;
        boolean invariant = switch (node.opcode) {
            case BINARY, NEGATE, COMPARE, CONVERT, REINTERPRET, SELECT, SUBOBJECT, ADVANCE, DIFFERENCE, IS_NOT_NULL ->
                true;
            case LOAD -> hoistsLoads && storeTo(node) == null;
            default -> false;
        };
        for (int i = 0; invariant && i < node.inputCount(); i++) invariant = isInvariant(node.input(i));
        invariance.put(node, invariant);
        return invariant;
    }

    /** A store through the very pointer that a load uses. */
    @Nullable
    Node storeTo(Node load) {
        for (Node store : stores) {
            if (store.input(0).isSame(load.input(0)) && store.offset == load.offset) return store;
        }
        return null;
    }

    /** The value of an invariant number, or of a pointer that is loaded. */
    Node invariant(Node node) {
        if (isOutside(node)) return guard.canonical(node);
        if (!isInvariant(node)) throw Obstacle.of(node);
        Node value = invariants.get(node);
        if (value == null) {
            value = speculate(node);
            invariants.put(node, value);
        }
        return value;
    }

    private Node speculate(Node node) {
        if (node.opcode == Opcode.LOAD) {
            hoistedLoads.add(node);
            return read(node);
        }
        if (node.opcode == Opcode.DIFFERENCE) return difference(node);
        if (node.opcode == Opcode.IS_NOT_NULL) {
            Node id = walk(node.input(0)).id();
            return guard.add(Node.arithmetic(Opcode.COMPARE, Relation.NOT_EQUAL, Scalar.I64, id, guard.constant(0)));
        }
        boolean isChecked = node.hasEffect() && node.kind == RegisterKind.INTEGER;
        if (isChecked && isLinear(node)) return progression(node).first();
        Node copy = node.duplicate();
        for (int i = 0; i < node.inputCount(); i++) copy.inputs[i] = invariant(node.input(i));
        if (isChecked) requireSecondOperand(copy);
        if (node.opcode != Opcode.BINARY || !node.type.isFloating()) return guard.add(copy);
        Node value = guard.ask(Probes.finiteOrNan(node.operator(), node.type), node.valueKind(), copy.inputs);
        guard.require(guard.add(Node.arithmetic(Opcode.COMPARE, Relation.EQUAL, node.type, value, value)));
        return value;
    }

    private void requireSecondOperand(Node node) {
        if (node.opcode != Opcode.BINARY) throw new Obstacle("it converts a floating number to an index or count");
        switch (node.operator()) {
            case DIVIDE, REMAINDER -> guard.require(node.input(1), Relation.GREATER, guard.constant(0));
            case SHIFT_LEFT, SHIFT_RIGHT -> guard.requireWithin(node.input(1), 0, node.type.size() * 8L - 1);
            default -> throw Obstacle.of(node);
        }
    }

    /** What a load through an invariant pointer would give before the first iteration. */
    Node read(Node node) {
        if (node.type == Scalar.WIDE) throw new Obstacle("it uses numbers wider than 64 bits");
        Walk cell = cell(node);
        guard.require(guard.ask(
                Probes.Test.IS_READABLE,
                RegisterKind.INTEGER,
                cell.id(),
                cell.address().first()));
        Node value = guard.ask(
                Probes.Read.of(node.type), node.valueKind(), cell.address().first());
        if (node.kind == RegisterKind.INTEGER) {
            value.minimum = Ranges.minimum(node.type);
            value.maximum = Ranges.maximum(node.type);
        }
        return value;
    }

    private Node difference(Node node) {
        Walk left = walk(node.input(0));
        Walk right = walk(node.input(1));
        guard.require(left.id(), Relation.EQUAL, right.id());
        Node bytes = left.address().minus(right.address()).first();
        guard.require(left.before().minus(right.before()).first(), Relation.EQUAL, bytes);
        return guard.compute(Operator.DIVIDE, bytes, guard.constant(node.size));
    }

    static boolean isLinear(Node node) {
        if (node.opcode == Opcode.CONVERT) return node.input(0).kind == RegisterKind.INTEGER;
        return node.opcode == Opcode.BINARY
                && switch (node.operator()) {
                    case ADD, SUBTRACT, MULTIPLY -> true;
                    case SHIFT_LEFT, SHIFT_LEFT_STRICT ->
                        node.input(1).isConstant() && node.input(1).isWithin(0, 30);
                    default -> false;
                };
    }

    /** The loop that a phi counts for. */
    private CountedLoop loopOf(Node phi) {
        CountedLoop found = inner != null && inner.header == phi.block ? inner : null;
        for (CountedLoop loop : loops) {
            if (loop.header == phi.block) found = loop;
        }
        if (found == null || found.counterOf(phi) == null) throw uneven();
        return found;
    }

    CountedLoop.Counter counterOf(Node phi) {
        return requireNonNull(loopOf(phi).counterOf(phi));
    }

    /** How far a counter has moved from its start, in elements if it is a pointer. */
    private Progression travel(Node phi) {
        Node step = stepOf(phi);
        return loopOf(phi) == inner
                ? Progression.fixed(guard, guard.compute(Operator.MULTIPLY, step, innerIteration))
                : new Progression(guard, guard.constant(0), 0, step);
    }

    private static Obstacle uneven() {
        return new Obstacle(Obstacle.UNEVEN);
    }

    @Nullable
    Progression known(Node node) {
        return progressions.get(node);
    }

    Progression progression(Node node) {
        if (node.opcode == Opcode.NARROW && !isOutside(node)) return progression(node.input(0));
        Progression known = progressions.get(node);
        if (known != null) return known;
        Progression value;
        if (!isOutside(node) && isLinear(node)) {
            value = linear(node);
            guard.requireWithin(value.step, -Integer.MAX_VALUE, Integer.MAX_VALUE);
            boolean isStrict = node.detail == Operator.SHIFT_LEFT_STRICT;
            require(
                    value,
                    isStrict || !node.type.isSigned() ? 0 : Math.max(Ranges.minimum(node.type), Integer.MIN_VALUE),
                    false);
            require(value, Math.min(Ranges.maximum(node.type), Integer.MAX_VALUE), true);
        } else if (isInvariant(node)) {
            value = Progression.fixed(guard, small(node));
        } else if (node.opcode == Opcode.PHI) {
            value = progression(loopOf(node).start(node)).plus(travel(node));
        } else {
            throw uneven();
        }
        if (!isOutside(node)) progressions.put(node, value);
        // Each value of a counter but the first is the result of the step before.
        if (node.opcode == Opcode.PHI && !isOutside(node))
            progression(counterOf(node).next());
        return value;
    }

    private Node small(Node node) {
        Node value = invariant(node);
        guard.requireWithin(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
        return value;
    }

    /** What each iteration adds to a counter, in elements if it is a pointer. */
    Node stepOf(Node phi) {
        CountedLoop.Counter counter = counterOf(phi);
        Node amount = small(counter.amount());
        return counter.descends() ? guard.compute(Operator.SUBTRACT, guard.constant(0), amount) : amount;
    }

    private Progression linear(Node node) {
        Progression left = progression(node.input(0));
        if (node.opcode == Opcode.CONVERT) return left;
        Progression right = progression(node.input(1));
        return switch (node.operator()) {
            case ADD -> left.plus(right);
            case SUBTRACT -> left.minus(right);
            case MULTIPLY -> {
                if (!left.isFixed() && !right.isFixed()) throw uneven();
                yield right.isFixed() ? left.times(right.first()) : right.times(left.first());
            }
            default -> left.times(guard.constant(1L << node.input(1).bits));
        };
    }

    Walk walk(Node pointer) {
        Walk walk = walks.get(pointer);
        if (walk != null) return walk;
        if (pointer.opcode == Opcode.SUBOBJECT) {
            walk = walk(pointer.input(0)).inner(guard, pointer);
        } else if (isOutside(pointer) || (pointer.opcode == Opcode.LOAD && isInvariant(pointer))) {
            walk = Walk.fixed(guard, invariant(pointer));
        } else if (pointer.opcode == Opcode.ADVANCE) {
            Progression count = progression(pointer.input(1));
            if (pointer.type == Scalar.U64) require(count, 0, false);
            walk = walk(pointer.input(0)).moved(count.times(guard.constant(pointer.size)));
            require(walk.before(), 0, false);
            require(walk.after(), 0, false);
        } else if (pointer.opcode == Opcode.PHI) {
            Node next = counterOf(pointer).next();
            Node stride = guard.constant(next.size);
            guard.requireWithin(
                    guard.compute(Operator.MULTIPLY, stepOf(pointer), stride), -Integer.MAX_VALUE, Integer.MAX_VALUE);
            walk = walk(loopOf(pointer).start(pointer)).moved(travel(pointer).times(stride));
            walks.put(pointer, walk);
            walk(next);
        } else {
            throw uneven();
        }
        walks.put(pointer, walk);
        return walk;
    }

    /** The cells that a load or store touches. */
    Walk cell(Node access) {
        return walk(access.input(0)).inner(guard, access);
    }

    /** Requires that a pointer is never null or past the end. */
    void requireElement(Node pointer) {
        require(walk(pointer).after(), 1, false);
    }

    /** What moves can be checked only once the number of iterations is known, and then only by its strictest bound. */
    void require(Progression value, long limit, boolean isUpper) {
        if (value.isFixed()) {
            guard.require(value.first(), isUpper ? Relation.LESS_EQUAL : Relation.GREATER_EQUAL, guard.constant(limit));
            return;
        }
        List<Object> key = List.of(value.base, value.step, isUpper);
        long onBase = limit - value.offset;
        Bound other = bounds.get(key);
        if (other == null || (isUpper ? onBase < other.limit() : onBase > other.limit()))
            bounds.put(key, new Bound(value.plus(-value.offset), onBase, isUpper));
    }

    TripCounts trips() {
        return new TripCounts(this);
    }

    /** Requires a number of iterations, and every bound over all of them. */
    void requireBounds(Node count, long fewest) {
        guard.requireWithin(count, fewest, Integer.MAX_VALUE);
        Node last = guard.compute(Operator.SUBTRACT, count, guard.constant(1));
        for (Bound bound : bounds.values()) {
            Progression value = bound.value();
            Relation relation = bound.isUpper() ? Relation.LESS_EQUAL : Relation.GREATER_EQUAL;
            boolean mayRecede = bound.isUpper() ? value.step.minimum < 0 : value.step.maximum > 0;
            boolean mayApproach = bound.isUpper() ? value.step.maximum > 0 : value.step.minimum < 0;
            if (mayRecede) guard.require(value.first(), relation, guard.constant(bound.limit()));
            if (mayApproach) guard.require(value.at(last), relation, guard.constant(bound.limit()));
        }
    }
}
