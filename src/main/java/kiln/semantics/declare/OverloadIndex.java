package kiln.semantics.declare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.scope.Declared;
import kiln.model.type.Type;
import kiln.semantics.Rules;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.FunctionTemplate;

/** One long overload set by parameter types, so that a new declaration is not compared with every earlier one. */
final class OverloadIndex {
    private final Rules rules;
    private final Map<List<Type>, List<Declared>> byParameters = new HashMap<>();
    /** Those of system headers, whose types wait until they are needed. */
    private final List<Declared> unindexed = new ArrayList<>();

    private int seen;

    OverloadIndex(Rules rules) {
        this.rules = rules;
    }

    /** Those that may have the parameters of {@code declared}. The set only ever grows at its end. */
    List<Declared> narrow(List<Declared> all, Entity declared) {
        while (seen < all.size()) add(all.get(seen++));
        List<Type> parameters = FunctionTemplate.prototypeOf(declared).type().parameters();
        List<Declared> narrowed = new ArrayList<>(byParameters.getOrDefault(parameters, List.of()));
        narrowed.addAll(unindexed);
        return narrowed;
    }

    private void add(Declared overload) {
        if (!Found.isFunction(overload.entity())) return;
        Function function = FunctionTemplate.prototypeOf(overload.entity());
        if (function.isInvalid() || rules.isTrusted(function.location())) {
            unindexed.add(overload);
            return;
        }
        List<Type> parameters = function.type().parameters();
        byParameters.computeIfAbsent(parameters, _ -> new ArrayList<>(1)).add(overload);
    }
}
