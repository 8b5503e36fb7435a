package kiln.semantics.declare;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import kiln.model.entity.Entity;
import kiln.model.scope.NameTable;
import kiln.model.scope.Scope;
import org.jspecify.annotations.Nullable;

/** The entity that a class or enumeration specifier defined in a scope, for the declarators that share that specifier. */
public final class DefinedTypes<E extends Entity> {
    private final IdentityHashMap<Object, Map<NameTable, E>> byHead = new IdentityHashMap<>();

    public @Nullable E get(Object head, Scope scope) {
        Map<NameTable, E> byScope = byHead.get(head);
        return byScope == null ? null : byScope.get(scope.names());
    }

    public void put(Object head, Scope scope, E entity) {
        byHead.computeIfAbsent(head, _ -> new HashMap<>()).put(scope.names(), entity);
    }
}
