package kiln.cache;

/** An evaluation or its value involves something that the cache cannot describe, so it is simply not kept. */
final class Uncacheable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Uncacheable() {
        super(null, null, false, false);
    }
}
