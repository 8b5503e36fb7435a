package kiln.semantics.template;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** [temp.constr.normal] Constraints in normal form, each of which exists once, and which of them subsumes which. */
final class NormalForms {
    /** An atom, or a conjunction or disjunction of two operands. */
    static final class Normal {
        private final int number;
        private final boolean isAnd;
        private final List<Normal> operands;

        private Normal(int number, boolean isAnd, List<Normal> operands) {
            this.number = number;
            this.isAnd = isAnd;
            this.operands = operands;
        }
    }

    /** One side of a sequent: every formula that has been met on it, and the junctions on which it has yet to branch. */
    private record Side(boolean takesApartAnd, BitSet met, List<Normal> open) {
        Side(boolean takesApartAnd, Normal formula) {
            this(takesApartAnd, new BitSet(), new ArrayList<>());
            add(formula);
        }

        private void add(Normal formula) {
            if (met.get(formula.number)) return;
            met.set(formula.number);
            if (formula.isAnd == takesApartAnd) for (Normal operand : formula.operands) add(operand);
            else if (!formula.operands.isEmpty()) open.add(formula);
        }

        /** With its last open junction replaced by one of that's operands. */
        Side choosing(Normal operand) {
            Side side =
                    new Side(takesApartAnd, (BitSet) met.clone(), new ArrayList<>(open.subList(0, open.size() - 1)));
            side.add(operand);
            return side;
        }
    }

    private final Map<List<Object>, Normal> interned = new HashMap<>();

    /** Atoms are identical if they come from the same tokens with equivalent parameter mappings. */
    Normal atom(int start, List<?> mapping) {
        return intern(List.of(start, mapping), false, List.of());
    }

    Normal junction(boolean isAnd, Normal left, Normal right) {
        return intern(List.of(isAnd, left, right), isAnd, List.of(left, right));
    }

    private Normal intern(List<Object> key, boolean isAnd, List<Normal> operands) {
        return interned.computeIfAbsent(key, _ -> new Normal(interned.size(), isAnd, operands));
    }

    /** [temp.constr.order] */
    static boolean subsumes(Normal premise, Normal conclusion) {
        return proves(new Side(true, premise), new Side(false, conclusion));
    }

    /** The sequent calculus: whether all the premises together imply one of the conclusions. It branches only when it must. */
    private static boolean proves(Side premises, Side conclusions) {
        if (premises.met().intersects(conclusions.met())) return true;
        boolean onRight = !conclusions.open().isEmpty();
        Side branching = onRight ? conclusions : premises;
        if (branching.open().isEmpty()) return false;
        for (Normal operand : branching.open().getLast().operands) {
            Side chosen = branching.choosing(operand);
            if (!proves(onRight ? premises : chosen, onRight ? chosen : conclusions)) return false;
        }
        return true;
    }
}
