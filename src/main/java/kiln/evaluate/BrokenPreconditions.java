package kiln.evaluate;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kiln.lower.Unit;
import kiln.machine.Failure;
import kiln.machine.Fault;
import kiln.machine.Problem;
import kiln.machine.Site;
import kiln.model.entity.Function;
import org.jspecify.annotations.Nullable;

/** [structure.specifications] Finds the kind of a broken precondition from the standard function that was called. */
record BrokenPreconditions(Unit unit) {
    private static final Set<String> INDIRECTIONS = Set.of("operator*", "operator->", "operator[]", "error");
    private static final Set<String> ABOUT_ELEMENTS = Set.of(
            "front",
            "back",
            "top",
            "pop",
            "pop_front",
            "pop_back",
            "first",
            "last",
            "subspan",
            "remove_prefix",
            "remove_suffix",
            "insert",
            "erase");

    /** The failure of a fault, with a closer kind if it is such a precondition. */
    Failure refine(Fault fault) {
        Failure failure = fault.failure();
        Function function = failure.problem() == Problem.REQUIRED ? standardFunction(fault) : null;
        return function == null || !function.isMember()
                ? failure
                : new Failure(problemOf(function), failure.values(), failure.notes());
    }

    /** The innermost call of a function whose name is not one that the library reserves for itself [lex.name]. */
    private @Nullable Function standardFunction(Fault fault) {
        List<Integer> sites = new ArrayList<>(List.of(fault.site()));
        for (Fault.Call call : fault.calls()) sites.add(call.site());
        for (int number : sites) {
            for (Site site = unit.machine.sites.get(number); site != null; site = site.caller()) {
                if (site.routine() instanceof kiln.ir.Function code
                        && unit.functions.declaration(code) instanceof Function function
                        && !function.name().startsWith("_")) return function;
            }
        }
        return null;
    }

    private static Problem problemOf(Function function) {
        if (!INDIRECTIONS.contains(function.name()))
            return ABOUT_ELEMENTS.contains(function.name()) ? Problem.REQUIRED_ELEMENT : Problem.REQUIRED;
        if (has(function, "has_value")) return Problem.REQUIRED_VALUE;
        boolean isSmartPointer = has(function, "element_type") && !has(function, "size");
        return isSmartPointer ? Problem.REQUIRED_POINTER : Problem.REQUIRED_ELEMENT;
    }

    private static boolean has(Function member, String sibling) {
        return !member.parent().members().all(sibling).isEmpty();
    }
}
