package kiln.model.type;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Interns the dependent types of one translation unit. */
public final class DependentTypes {
    private final Map<List<Object>, Type> interned = new HashMap<>();
    private final Map<List<Object>, Type> opaque = new HashMap<>();

    public Type parameter(ParameterPosition position) {
        return intern(interned, List.of(position), new DependentType.Parameter(position));
    }

    public Type specialization(TemplateArgument template, List<TemplateArgument> arguments) {
        return intern(interned, List.of(template, arguments), new DependentType.Specialization(template, arguments));
    }

    /** The element's qualifiers move to the array, where deduction can strip them. */
    public Type array(Type element, TemplateArgument bound) {
        Type plain = element.unqualified();
        return intern(interned, List.of(plain, bound), new DependentType.Array(plain, bound))
                .with(element.qualifiers());
    }

    public Type expansion(Type pattern) {
        return intern(interned, List.of(pattern), new DependentType.Expansion(pattern));
    }

    public Type opaque(List<Object> key) {
        return intern(opaque, key, new DependentType.Opaque(key));
    }

    private static Type intern(Map<List<Object>, Type> table, List<Object> key, Type candidate) {
        Type existing = table.putIfAbsent(key, candidate);
        return existing == null ? candidate : existing;
    }
}
