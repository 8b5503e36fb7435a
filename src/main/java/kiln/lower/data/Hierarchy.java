package kiln.lower.data;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;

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

    public static boolean hasVirtualStep(List<ClassEntity.Base> path) {
        for (ClassEntity.Base base : path) {
            if (base.isVirtual()) return true;
        }
        return false;
    }
}
