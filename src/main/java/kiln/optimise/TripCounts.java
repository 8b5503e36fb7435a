package kiln.optimise;

import kiln.machine.Operator;
import kiln.machine.Relation;
import kiln.machine.Scalar;

/** Works out in a {@link Guard}, from a loop's test, how often the loop will go round. */
final class TripCounts {
    private final Forecast forecast;
    private final Guard guard;

    TripCounts(Forecast forecast) {
        this.forecast = forecast;
        guard = forecast.guard;
    }

    /** The number of times in a row that a loop's test lets it go on. */
    Node count(CountedLoop loop) {
        return count(loop, gap(loop.test()));
    }

    /** The same, where it also matters that the test then fails. No counter may wrap round on the way to that. */
    Node exactCount(CountedLoop loop) {
        Node test = loop.test();
        boolean isComparison = test.opcode == Opcode.COMPARE || test.opcode == Opcode.COMPARE_POINTERS;
        for (int i = 0; i < (isComparison ? 2 : 1); i++) {
            Node operand = isComparison ? test.input(i) : test;
            if (forecast.isInvariant(operand)) continue;
            if (operand.opcode != Opcode.PHI) throw new Obstacle("its test is not on a plain counter");
            if (test.type == Scalar.U64)
                forecast.require(
                        forecast.progression(forecast.counterOf(operand).next()), 0, false);
        }
        return count(loop);
    }

    Node count(CountedLoop loop, Progression gap) {
        Node test = loop.test();
        Relation relation = test.opcode == Opcode.COMPARE || test.opcode == Opcode.COMPARE_POINTERS
                ? test.relation()
                : Relation.NOT_EQUAL;
        if (!loop.continuesIfTrue()) relation = opposite(relation);
        boolean isRising = relation == Relation.NOT_EQUAL ? gap.step.minimum < 0 : relation.holds(-1);
        if (!isRising) gap = Progression.fixed(guard, guard.constant(0)).minus(gap);
        Node step = guard.compute(Operator.SUBTRACT, guard.constant(0), gap.step);
        if (relation == Relation.EQUAL || step.maximum <= 0)
            throw new Obstacle("the number of iterations is not known when it starts");
        guard.require(step, Relation.GREATER, guard.constant(0));
        if (relation == Relation.NOT_EQUAL) {
            guard.require(guard.compute(Operator.REMAINDER, gap.first(), step), Relation.EQUAL, guard.constant(0));
            return guard.compute(Operator.DIVIDE, gap.first(), step);
        }
        Node reach = gap.plus(Progression.fixed(guard, step))
                .plus(relation.holds(0) ? 0 : -1)
                .first();
        return guard.compute(Operator.DIVIDE, reach, step);
    }

    /** A test's right operand less its left one. */
    Progression gap(Node test) {
        if (test.opcode == Opcode.COMPARE_POINTERS) {
            Walk left = forecast.walk(test.input(0));
            Walk right = forecast.walk(test.input(1));
            guard.require(left.id(), Relation.EQUAL, right.id());
            return right.address().minus(left.address());
        }
        if (test.opcode != Opcode.COMPARE)
            return Progression.fixed(guard, guard.constant(0)).minus(forecast.progression(test));
        if (test.type.isFloating()) throw new Obstacle("the number of iterations is not known when it starts");
        Progression left = forecast.progression(test.input(0));
        Progression right = forecast.progression(test.input(1));
        if (test.type == Scalar.U64) {
            forecast.require(left, 0, false);
            forecast.require(right, 0, false);
        }
        return right.minus(left);
    }

    private static Relation opposite(Relation relation) {
        return switch (relation) {
            case EQUAL -> Relation.NOT_EQUAL;
            case NOT_EQUAL -> Relation.EQUAL;
            case LESS -> Relation.GREATER_EQUAL;
            case LESS_EQUAL -> Relation.GREATER;
            case GREATER -> Relation.LESS_EQUAL;
            case GREATER_EQUAL -> Relation.LESS;
        };
    }
}
