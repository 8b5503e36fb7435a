package kiln.machine;

/**
 * An object that exists outside any evaluation: a variable, a string literal or a type_info. Its address never changes.
 * It stays dormant, failing the liveness check, until the first access makes the slow path call {@link #load}.
 */
public interface StaticObject {
    /** Writes the value into the object's block and {@linkplain Blocks#wake wakes} it, or throws a {@link Fault}. */
    void load(int site);

    /** [intro.object] Whether two different objects may lie so that these offsets are one address, as string literals can. */
    boolean mayOverlap(int offset, StaticObject other, int otherOffset);
}
