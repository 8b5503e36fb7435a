package kiln.lower.data;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.syntax.Access;

/** Paths from a class to its non-virtual bases. */
public final class Hierarchy {
    private Hierarchy() {}

    static ClassEntity end(ClassEntity derived, List<ClassEntity.Base> path) {
        return path.isEmpty() ? derived : path.getLast().entity();
    }

    static List<ClassEntity.Base> extend(List<ClassEntity.Base> path, ClassEntity.Base base) {
        List<ClassEntity.Base> longer = new ArrayList<>(path);
        longer.add(base);
        return longer;
    }

    static ClassEntity.Base primaryBase(ClassEntity derived) {
        for (ClassEntity.Base base : derived.bases()) {
            if (base.entity() == derived.layout().primaryBase()) return base;
        }
        throw new IllegalArgumentException(derived + " has no primary base");
    }

    /** Every path to a subobject of the wanted class; the empty path if that is the class itself. */
    public static List<List<ClassEntity.Base>> paths(ClassEntity derived, ClassEntity wanted) {
        List<List<ClassEntity.Base>> found = new ArrayList<>();
        search(derived, List.of(), wanted, found);
        return found;
    }

    private static void search(
            ClassEntity current, List<ClassEntity.Base> path, ClassEntity wanted, List<List<ClassEntity.Base>> found) {
        if (current == wanted) found.add(path);
        for (ClassEntity.Base base : current.bases()) {
            if (!base.isVirtual()) search(base.entity(), extend(path, base), wanted, found);
        }
    }

    static boolean startsWith(List<ClassEntity.Base> path, List<ClassEntity.Base> prefix) {
        return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
    }

    static boolean isPublic(List<ClassEntity.Base> path) {
        for (ClassEntity.Base base : path) {
            if (base.access() != Access.PUBLIC) return false;
        }
        return true;
    }

    public static boolean hasVirtualStep(List<ClassEntity.Base> path) {
        for (ClassEntity.Base base : path) {
            if (base.isVirtual()) return true;
        }
        return false;
    }
}
