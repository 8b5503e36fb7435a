package kiln.optimise;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.ir.Operation;
import kiln.ir.Operation.StoreMode;
import kiln.ir.RegisterKind;
import kiln.machine.Floats;
import kiln.machine.Operator;
import kiln.vector.Argument;
import kiln.vector.Lanes;
import kiln.vector.RowSum;
import kiln.vector.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inner loop of a nest that only adds multiples of rows to one row: {@code y[j] += x[k] * w[k][j]}. The kernel then
 * runs the outer loop, with a {@link RowSum} for this one. Its indexes are checked at the four corners of the nest.
 */
final class RowPlan {
    static final int NARROWEST = 8;
    private static final int WIDEST = 1 << 14;
    private static final int MOST_STEPS = 100;

    /** A factor of null is 1. */
    private record Term(Node load, @Nullable Node factor, boolean isSubtracted) {}

    final CountedLoop loop;

    /** The nodes that depend on the inner loop's counters. */
    private final Set<Node> moving = new HashSet<>();

    private final Set<Node> summed = new HashSet<>();
    private final List<Term> terms = new ArrayList<>();
    private final Node store;

    RowPlan(CountedLoop loop, Loop outer) {
        this.loop = loop;
        if (loop.tester != loop.header || loop.counters.size() != loop.header.phis.size()) throw notRows();
        moving.addAll(loop.header.phis);
        List<Node> stores = new ArrayList<>();
        for (BasicBlock block : loop.loop.blocks()) {
            if (block != loop.header && block.successors.size() != 1) throw notRows();
            for (Node node : block.nodes) {
                if (movingInputs(node) > 0) moving.add(node);
                if (node.opcode == Opcode.STORE || node.opcode == Opcode.OVERWRITE) stores.add(node);
                if (node.opcode == Opcode.LIFETIME
                        && (moving.contains(node)
                                || ((Operation.Lifetime) node.detail).event() != Operation.Event.REQUIRE))
                    throw notRows();
            }
        }
        if (stores.size() != 1) throw notRows();
        store = stores.getFirst();
        if (!store.type.isFloating()
                || store.mode() != StoreMode.ASSIGN
                || store.block == loop.header
                || !moving.contains(store.input(0))) throw notRows();
        summed.add(store);
        collect(store.input(1));
        for (BasicBlock block : outer.blocks()) requirePlain(block);
    }

    private static Obstacle notRows() {
        return new Obstacle("its inner loop does not just add rows");
    }

    boolean owns(Node node) {
        return moving.contains(node);
    }

    private int movingInputs(Node node) {
        int count = 0;
        for (int i = 0; i < node.inputCount(); i++) count += moving.contains(node.input(i)) ? 1 : 0;
        return count;
    }

    private boolean isElement(Node node) {
        return node.opcode == Opcode.LOAD && moving.contains(node) && node.type == store.type;
    }

    /** Follows a sum back to the element that it starts from, which is the last one summed. */
    private void collect(Node sum) {
        summed.add(sum);
        if (isElement(sum) && !terms.isEmpty()) {
            terms.addFirst(new Term(sum, null, false));
            return;
        }
        boolean isSubtraction = sum.detail == Operator.SUBTRACT;
        if (!moving.contains(sum) || (!isSubtraction && sum.detail != Operator.ADD)) throw notRows();
        int side = !isSubtraction && sum.input(0).detail == Operator.MULTIPLY ? 0 : 1;
        terms.addFirst(term(sum.input(side), isSubtraction));
        collect(sum.input(1 - side));
    }

    private Term term(Node node, boolean isSubtracted) {
        summed.add(node);
        if (isElement(node)) return new Term(node, null, isSubtracted);
        if (node.detail != Operator.MULTIPLY || movingInputs(node) != 1) throw notRows();
        int side = moving.contains(node.input(0)) ? 0 : 1;
        if (!isElement(node.input(side))) throw notRows();
        summed.add(node.input(side));
        return new Term(node.input(side), node.input(1 - side), isSubtracted);
    }

    /** Whatever else moves must be an index or a pointer that moves evenly, and is not needed after the inner loop. */
    private void requirePlain(BasicBlock block) {
        List<Node> users = new ArrayList<>(block.nodes);
        users.addAll(block.phis);
        users.add(block.terminator);
        for (Node node : users) {
            if (movingInputs(node) == 0 || summed.contains(node)) continue;
            boolean isSquare = node.detail == Operator.MULTIPLY && movingInputs(node) == 2;
            if (!loop.loop.contains(block) || isSquare || node.opcode == Opcode.LOAD) throw notRows();
        }
    }

    /** Has the guard check the inner loop, given forecasts for its first iteration, and gives its number of iterations. */
    Node foresee(Forecast first) {
        Guard guard = first.guard;
        Progression gap = first.trips().gap(loop.test());
        Progression change =
                first.at(loop, guard.constant(1)).trips().gap(loop.test()).minus(gap);
        if (!gap.isFixed() || !change.isFixed()) throw notRows();
        Node width = first.trips().count(loop, new Progression(guard, gap.base, gap.offset, change.first()));
        guard.requireWithin(width, NARROWEST, WIDEST);
        Forecast last = first.at(loop, guard.compute(Operator.SUBTRACT, width, guard.constant(1)));
        last.trips().gap(loop.test());
        for (BasicBlock block : loop.loop.blocks()) {
            for (Node node : block.nodes) {
                if (!moving.contains(node) || summed.contains(node) || node == loop.test()) continue;
                foresee(node, first);
                foresee(node, last);
            }
        }
        return width;
    }

    private static void foresee(Node node, Forecast forecast) {
        switch (node.opcode) {
            case CHECK_ACCESS, CHECK_OBJECT, CHECK_AWAKE, CHECK_BOUNDS -> forecast.requireElement(node.input(0));
            case ADVANCE, SUBOBJECT -> forecast.walk(node);
            case BINARY, CONVERT -> {
                if (node.kind != RegisterKind.INTEGER) throw notRows();
                forecast.progression(node);
            }
            default -> throw notRows();
        }
    }

    void translate(KernelPlan plan, Node width) {
        Forecast first = plan.forecast;
        Walk target = first.cell(store);
        Walk start = first.cell(terms.getFirst().load());
        Progression distance = start.address().minus(target.address());
        boolean isSame = start.id() == target.id() && distance.isFixed() && Guard.isZero(distance.first());
        if (!isSame || !target.address().isFixed()) throw notRows();
        requireDense(terms.getFirst().load(), first);
        Argument elements = plan.values.argument(width);
        List<RowSum.Term> added = new ArrayList<>();
        for (Term term : terms.subList(1, terms.size())) {
            Lanes factors = term.factor() == null
                    ? plan.values.constant(Floats.bits(store.type, 1), store.type)
                    : plan.values.as(term.factor(), store.type);
            added.add(new RowSum.Term(
                    rows(term.load(), plan, elements),
                    term.isSubtracted() ? plan.recipe.arithmetic.negateTerms(factors) : factors));
        }
        int steps = 0;
        for (BasicBlock block : loop.loop.blocks()) steps += block.steps();
        if (steps > MOST_STEPS) throw notRows();
        plan.recipe.sumRows(rows(store, plan, elements), added, plan.values.condition(loop.header), steps);
    }

    private Stream rows(Node access, KernelPlan plan, Argument width) {
        requireDense(access, plan.forecast);
        Walk cell = plan.forecast.cell(access);
        plan.blocks.add(Provenance.block(access.input(0)));
        LaneValues values = plan.values;
        return plan.recipe.rows(
                store.type,
                values.argument(cell.id()),
                values.argument(cell.address().first()),
                values.argument(cell.address().step),
                width);
    }

    private void requireDense(Node access, Forecast first) {
        Progression stride = first.at(loop, first.guard.constant(1))
                .cell(access)
                .address()
                .minus(first.cell(access).address());
        if (!stride.isFixed() || !stride.first().isWithin(access.type.size(), access.type.size())) throw notRows();
    }
}
