package kiln.machine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The shadow of an object outside any union, in each of its usual states. An object with many scalars is compared with these, and
 * given one, as a block. Their padding is raw, so a match also shows that no other object lies there.
 */
final class ShadowImages {
    /** Fewer scalars are quicker one by one. */
    private static final int FEWEST_SCALARS = 9;

    private static final int LARGEST = 1 << 20;

    private final char[] uninitialised;
    private final char[] initialised;
    private final char[] readOnly;

    private ShadowImages(Shape shape) {
        uninitialised = image(shape, Cells.WRITABLE);
        initialised = image(shape, Cells.READY);
        readOnly = image(shape, Cells.INITIALISED);
    }

    /** Null for a shape that has a union, a const or mutable member, or arrays that {@link Chunks} serve better. */
    static @Nullable ShadowImages of(Shape shape) {
        if (shape.size() > LARGEST || shape.hasLargeArray()) return null;
        int scalars = 0;
        for (Run run : shape.runs()) {
            if (run.leaf() instanceof Shape.Union || run.isConst() || run.isMutable()) return null;
            scalars += run.count();
        }
        return scalars < FEWEST_SCALARS ? null : new ShadowImages(shape);
    }

    private static char[] image(Shape shape, int cell) {
        char[] image = new char[shape.size()];
        for (Run run : shape.runs()) {
            for (int at = run.offset(); at < run.end(); at += run.stride()) image[at] = (char) cell;
        }
        return image;
    }

    private static boolean matches(Memory memory, int address, char[] image) {
        return Arrays.equals(memory.shadow, address, address + image.length, image, 0, image.length);
    }

    private static void set(Memory memory, int address, char[] image) {
        memory.chunks.forget(address, image.length);
        System.arraycopy(image, 0, memory.shadow, address, image.length);
    }

    /** For an object whose padding is its own. */
    void stamp(Memory memory, int address) {
        set(memory, address, uninitialised);
    }

    /** Marks a target as initialised, provided that it is writable and the whole source is readable. */
    boolean tryCopy(Memory memory, int target, int source) {
        if (!matches(memory, source, initialised) && !matches(memory, source, readOnly)) return false;
        if (!matches(memory, target, uninitialised)) return matches(memory, target, initialised);
        set(memory, target, initialised);
        return true;
    }

    boolean tryProtect(Memory memory, int address) {
        if (!matches(memory, address, initialised)) return false;
        set(memory, address, readOnly);
        return true;
    }
}
