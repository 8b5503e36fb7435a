package kiln.options;

/** Which engine evaluates: both as profitable, or the one that {@code KILN_TIER} forces. */
public enum Tier {
    MIXED,
    INTERPRETER,
    JIT
}
