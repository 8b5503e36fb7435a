package kiln.machine.program;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How each byte has been accessed while a {@code restrict} pointer is watched. Pointers take turns with a log, and an epoch tells their entries apart. */
final class AccessLog {
    /** An earlier access that the present one may not follow. */
    record Conflict(int site, boolean wrote) {}

    private static final int PAGE_BITS = 10;

    // An entry: the sites of an access through the pointer and of another, whether either wrote, and the epoch.
    private static final int SITE_BITS = 21;
    private static final long SITE_MASK = (1L << SITE_BITS) - 1;
    private static final long WRITTEN_THROUGH = 1L << (2 * SITE_BITS);
    private static final long WRITTEN_OTHERWISE = WRITTEN_THROUGH << 1;
    private static final int EPOCH_SHIFT = 2 * SITE_BITS + 2;
    private static final long EPOCHS = 1L << (Long.SIZE - EPOCH_SHIFT);

    private long[] @Nullable [] pages = new long[0][];
    private long latest;

    /** Entries keep only the low bits of an epoch, so all are forgotten when those run out. */
    long newEpoch() {
        if (++latest % EPOCHS == 0) pages = new long[0][];
        return latest;
    }

    @Nullable
    Conflict note(long epoch, int address, boolean isBased, boolean writes, int site) {
        if (epoch / EPOCHS != latest / EPOCHS) return null;
        long[] page = page(address >>> PAGE_BITS);
        int index = address & ((1 << PAGE_BITS) - 1);
        long entry = page[index] >>> EPOCH_SHIFT == epoch % EPOCHS ? page[index] : epoch << EPOCH_SHIFT;
        int own = isBased ? 0 : SITE_BITS;
        int other = (int) (entry >>> (SITE_BITS - own) & SITE_MASK);
        boolean otherWrote = (entry & (isBased ? WRITTEN_OTHERWISE : WRITTEN_THROUGH)) != 0;
        if (other != 0 && (writes || otherWrote)) return new Conflict(other, otherWrote);
        if (writes || (entry >>> own & SITE_MASK) == 0)
            entry = (entry & ~(SITE_MASK << own)) | Math.min(site, SITE_MASK) << own;
        page[index] = writes ? entry | (isBased ? WRITTEN_THROUGH : WRITTEN_OTHERWISE) : entry;
        return null;
    }

    private long[] page(int number) {
        if (number >= pages.length) pages = Arrays.copyOf(pages, 2 * number + 1);
        long[] page = pages[number];
        if (page == null) {
            page = new long[1 << PAGE_BITS];
            pages[number] = page;
        }
        return page;
    }

    AccessLog copy() {
        var copy = new AccessLog();
        copy.pages = pages.clone();
        for (int index = 0; index < pages.length; index++) {
            if (pages[index] instanceof long[] page) copy.pages[index] = page.clone();
        }
        copy.latest = latest;
        return copy;
    }
}
