package kiln.jit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A basic block of a method that is being generated. */
final class Section {
    /** A way out, with the index of the expression that it gives to each phi of the target. */
    record Edge(Section target, int index) {}

    final int number;
    final List<Statement> phis = new ArrayList<>();
    final List<Statement> statements = new ArrayList<>();
    final List<Section> predecessors = new ArrayList<>(2);
    final List<Edge> edges = new ArrayList<>(2);

    /** Each chooses the edge with its index. The last edge is taken if none holds. */
    final List<Condition> conditions = new ArrayList<>(1);

    /** An {@code int} that instead chooses the edge with the index of the equal case. */
    @Nullable
    Expression selector;

    List<Long> cases = List.of();

    Section(int number) {
        this.number = number;
    }
}
