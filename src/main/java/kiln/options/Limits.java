package kiln.options;

/** How far an evaluation or an instantiation may go. A limit that is switched off holds its type's largest value. */
public record Limits(long steps, int callDepth, int templateDepth, long memoryBytes) {
    public static final Limits DEFAULT = new Limits(10_000_000_000L, 100_000, 2_048, 1L << 30);
}
