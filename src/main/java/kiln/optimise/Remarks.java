package kiln.optimise;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kiln.machine.Site;

/** What the optimiser did and did not do, for an {@link Explanation}. */
final class Remarks {
    /** One line of the explanation. */
    record Remark(Site site, String pass, String message) {}

    private final boolean isWanted;

    /** By place and text, since a function may be optimised more than once, and a template once for each use. */
    private final Map<String, Remark> remarks = new LinkedHashMap<>();

    Remarks(boolean isWanted) {
        this.isWanted = isWanted;
    }

    List<Remark> all() {
        return List.copyOf(remarks.values());
    }

    /** A remark on a node of the function itself. Those of its callees were made when they were optimised. */
    void add(Node node, String pass, Object... parts) {
        if (isWanted && node.position != null && node.position.depth() == 0)
            add(node.position.innermost(), pass, parts);
    }

    /** A remark on a loop, placed at its step. */
    void add(Loop loop, String pass, Object... parts) {
        if (!isWanted) return;
        Position outermost = loop.position();
        if (outermost != null) add(outermost.innermost(), pass, parts);
    }

    private void add(Site site, String pass, Object... parts) {
        if (!site.location().isKnown()) return;
        StringBuilder message = new StringBuilder();
        for (Object part : parts) message.append(part);
        remarks.putIfAbsent(site.location().index() + " " + message, new Remark(site, pass, message.toString()));
    }
}
