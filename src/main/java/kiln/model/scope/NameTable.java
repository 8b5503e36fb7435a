package kiln.model.scope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.entity.Entity;
import kiln.source.Location;

/** The names declared in one scope. Each is stamped with its position, so that a late lookup sees what an early one would. */
public final class NameTable {
    private final Map<String, List<Declared>> names = new HashMap<>();

    public void add(String name, Declared declared) {
        List<Declared> existing = names.get(name);
        if (existing == null) {
            names.put(name, List.of(declared));
            return;
        }
        // Copied, because an overload resolution that holds the old list may be what causes this declaration.
        List<Declared> extended = new ArrayList<>(existing.size() + 1);
        extended.addAll(existing);
        extended.add(declared);
        names.put(name, extended);
    }

    public void add(Entity entity, Location point) { add(entity.name(), Declared.of(entity, point.index())); }

    public List<Declared> all(String name) {
        List<Declared> found = names.get(name);
        return found == null ? List.of() : found;
    }

    public List<Declared> visible(String name, int point) {
        List<Declared> all = all(name);
        for (int i = all.size() - 1; i >= 0; i--) {
            if (all.get(i).point() > point) return declaredBefore(all, point);
        }
        return all;
    }

    private static List<Declared> declaredBefore(List<Declared> all, int point) {
        List<Declared> earlier = new ArrayList<>();
        for (Declared declared : all) {
            if (declared.point() <= point) earlier.add(declared);
        }
        return earlier;
    }

    public Set<String> names() { return names.keySet(); }
}
