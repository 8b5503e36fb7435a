package kiln.machine;

import java.util.Arrays;

/** Tests and sets evenly spaced cells of the shadow, where possible with the JDK's block comparison and copy. */
public final class CellRuns {
    /** The scalars that {@link #fill} sets one by one, before it copies them. */
    static final int HEAD = 16;

    /** Fewer cells are quicker one by one. */
    private static final int FEWEST = 12;

    /** With a longer stride, most of a block comparison would be of other cells. */
    public static final int LONGEST_STRIDE = 32;

    /** The cells to copy at a time, which stay in the processor's first cache. */
    private static final int BLOCK = 1 << 12;

    private CellRuns() {}

    /** Whether all the cells are like the first. False may also mean that it would not be quick to tell. */
    public static boolean areAlike(char[] shadow, int address, int count, int stride) {
        int step = Math.abs(stride);
        if (count < FEWEST || step > LONGEST_STRIDE) return false;
        int span = (count - 1) * step;
        int first = stride < 0 ? address - span : address;
        int end = first + span + 1;
        return Arrays.equals(shadow, first, end - step, shadow, first + step, end);
    }

    /** Whether every cell is the given one, but for the state bit to ignore. */
    public static boolean allAre(char[] shadow, int address, int count, int stride, char cell, int ignored) {
        int differences = 0;
        for (int i = areAlike(shadow, address, count, stride) ? 1 : count, at = address; i > 0; i--, at += stride)
            differences |= shadow[at] ^ cell;
        return (differences & ~ignored) == 0;
    }

    /** Sets the cells of scalars. If there are many, as large as the stride, their other bytes are cleared. */
    public static void fill(char[] shadow, int address, int count, int stride, int size, char cell) {
        int singly = stride == size ? Math.min(count, HEAD) : count;
        if (singly < count) Arrays.fill(shadow, address, address + singly * size, Cells.RAW);
        for (int i = singly, at = address; i > 0; i--, at += stride) shadow[at] = cell;
        if (singly == count) return;
        for (int done = singly * size, all = count * size; done < all; ) {
            int length = Math.min(Math.min(done, BLOCK), all - done);
            System.arraycopy(shadow, address, shadow, address + done, length);
            done += length;
        }
    }
}
