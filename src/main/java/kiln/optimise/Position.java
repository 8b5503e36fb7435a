package kiln.optimise;

import kiln.machine.Site;
import kiln.machine.Sites;
import org.jspecify.annotations.Nullable;

/**
 * Where a node came from: a site in the function being compiled and, if that is an inlined call, the position within
 * the callee. Inlining therefore adds one link for each node, however deep the node already is.
 */
public final class Position {
    private final Site site;
    private final @Nullable Position within;
    private final int depth;

    Position(Site site, @Nullable Position within) {
        this.site = site;
        this.within = within;
        this.depth = within == null ? 0 : within.depth + 1;
    }

    /** How many inlined calls enclose the node. */
    public int depth() {
        return depth;
    }

    /** The position of {@code inner} once its function is inlined at this one. */
    Position enclosing(Position inner) {
        return new Position(site, within == null ? inner : within.enclosing(inner));
    }

    /** The site in the function that holds the node's source. */
    public Site innermost() {
        return within == null ? site : within.innermost();
    }

    /** A site that no other node has, with the chain of inlined calls. */
    public Site newSite(Sites sites) {
        Site result = sites.at(site.location(), site.routine());
        for (Position inner = within; inner != null; inner = inner.within) {
            if (inner.site != sites.none) result = sites.inlined(inner.site, result);
        }
        return result;
    }
}
