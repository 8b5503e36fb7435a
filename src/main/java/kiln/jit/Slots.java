package kiln.jit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.jit.Expression.Local;

/**
 * Finds the locals that are needed and packs them into few slots by linear scan. HotSpot's compilers keep a copy of
 * every slot at every check, so this decides much of their time.
 */
final class Slots {
    /** The statement positions over which a local must keep its slot. */
    private static final class Interval {
        final Local local;
        final int home;
        final BitSet liveIn = new BitSet();
        int start;
        int end;

        Interval(Local local, int home, int position) {
            this.local = local;
            this.home = home;
            start = position;
            end = position;
        }

        void cover(int position) {
            start = Math.min(start, position);
            end = Math.max(end, position);
        }
    }

    private final List<Section> sections;
    private final int[] starts;
    private final List<Interval> intervals = new ArrayList<>();
    private final Map<Local, Interval> byLocal = new HashMap<>();
    private final List<Statement> newlyNeeded = new ArrayList<>();

    private Slots(List<Section> sections) {
        this.sections = sections;
        starts = new int[sections.size() + 1];
        for (Section section : sections)
            starts[section.number + 1] = starts[section.number] + section.statements.size() + 2;
    }

    /** Locals that have a slot already, which lies below {@code first}, keep it throughout. */
    static void assign(List<Section> sections, int first) {
        Slots slots = new Slots(sections);
        slots.markUsed();
        for (Section section : sections) slots.define(section);
        for (Section section : sections) slots.use(section);
        slots.scan(first);
    }

    private void markUsed() {
        for (Section section : sections) {
            for (Statement statement : section.statements) {
                if (statement.kind != Statement.Kind.DEFINE) newlyNeeded.add(statement);
            }
            for (Condition condition : section.conditions) mark(condition.operands());
            if (section.selector != null) mark(section.selector);
        }
        while (!newlyNeeded.isEmpty()) {
            Statement statement = newlyNeeded.removeLast();
            for (Expression expression : statement.expressions) mark(expression);
            for (Condition condition : statement.conditions) mark(condition.operands());
            newlyNeeded.addAll(statement.slowPath);
        }
    }

    private void mark(Expression[] expressions) {
        for (Expression expression : expressions) mark(expression);
    }

    private void mark(Expression expression) {
        if (expression instanceof Local local && !local.isUsed) {
            local.isUsed = true;
            if (local.definition != null) newlyNeeded.add(local.definition);
        }
        mark(expression.operands);
    }

    private int end(Section section) {
        return starts[section.number + 1] - 1;
    }

    private void define(Section section) {
        int position = starts[section.number];
        for (Statement phi : section.phis) define(phi, section, position);
        for (Statement statement : section.statements) define(statement, section, ++position);
    }

    private void define(Statement statement, Section section, int position) {
        Local local = statement.target;
        if (local == null || !local.isUsed || local.slot >= 0) return;
        Interval interval = new Interval(local, section.number, position);
        intervals.add(interval);
        byLocal.put(local, interval);
    }

    private void use(Section section) {
        int position = starts[section.number];
        for (Statement statement : section.statements) {
            position++;
            if (statement.isNeeded()) use(statement, section, position);
        }
        int end = end(section);
        for (Condition condition : section.conditions) use(condition.operands(), section, end);
        if (section.selector != null) use(section.selector, section, end);
        for (Section.Edge edge : section.edges) {
            for (Statement phi : edge.target().phis) {
                Interval interval = byLocal.get(phi.target);
                if (interval == null) continue;
                interval.cover(end);
                use(phi.expressions.get(edge.index()), section, end);
            }
        }
    }

    private void use(Statement statement, Section section, int position) {
        for (Expression expression : statement.expressions) use(expression, section, position);
        for (Condition condition : statement.conditions) use(condition.operands(), section, position);
        for (Statement slow : statement.slowPath) use(slow, section, position);
    }

    private void use(Expression[] expressions, Section section, int position) {
        for (Expression expression : expressions) use(expression, section, position);
    }

    private void use(Expression expression, Section section, int position) {
        Interval interval = expression instanceof Local local ? byLocal.get(local) : null;
        if (interval != null) {
            interval.cover(position);
            reach(interval, section);
        }
        use(expression.operands, section, position);
    }

    /** Makes a local live on every path from its definition into a section. */
    private void reach(Interval interval, Section section) {
        if (section.number == interval.home || interval.liveIn.get(section.number)) return;
        interval.liveIn.set(section.number);
        interval.cover(starts[section.number]);
        for (Section predecessor : section.predecessors) {
            interval.cover(end(predecessor));
            reach(interval, predecessor);
        }
    }

    private void scan(int first) {
        long[] order = new long[intervals.size()];
        for (int i = 0; i < order.length; i++) order[i] = (long) intervals.get(i).start << 32 | i;
        Arrays.sort(order);
        int[] busyUntil = new int[2 * order.length + 2];
        Arrays.fill(busyUntil, -1);
        for (long key : order) {
            Interval interval = intervals.get((int) key);
            int last = interval.local.type.slotSize() - 1;
            int slot = 0;
            while (busyUntil[slot] >= interval.start || busyUntil[slot + last] >= interval.start) slot++;
            busyUntil[slot] = interval.end;
            busyUntil[slot + last] = interval.end;
            interval.local.slot = first + slot;
        }
    }
}
