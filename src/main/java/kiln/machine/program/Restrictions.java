package kiln.machine.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import kiln.machine.Cells;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * C17 6.7.3.1: while the block of a {@code restrict} pointer runs, an object that is reached through it and is modified at all may be
 * reached only through pointers based on it. A pointer that is based on one carries its tag in place of a view. Only code that runs
 * within such a block reports its accesses here.
 */
public final class Restrictions {
    /** Pointers beyond this many, as in deep recursion, are not watched. */
    private static final int MOST = 32;

    private static final int PAGE_BITS = 10;

    // What is known of a byte: the sites of an access through the pointer and of another, whether either wrote, and for
    // which pointer.
    private static final int SITE_BITS = 21;
    private static final long SITE_MASK = (1L << SITE_BITS) - 1;
    private static final long WRITTEN_THROUGH = 1L << (2 * SITE_BITS);
    private static final long WRITTEN_OTHERWISE = WRITTEN_THROUGH << 1;
    private static final int EPOCH_SHIFT = 2 * SITE_BITS + 2;

    /** One pointer whose block is running. Each depth reuses its pages, and tells stale entries by their epoch. */
    private static final class Watch {
        long[] @Nullable [] pages = new long[0][];
        long epoch;
        long id;
        int outerTag;
        boolean isTraceable;
        Object name = "";
        Location declaration = Location.NONE;

        Watch copy() {
            Watch copy = new Watch();
            copy.pages = pages.clone();
            for (int index = 0; index < pages.length; index++) {
                if (pages[index] instanceof long[] page) copy.pages[index] = page.clone();
            }
            copy.epoch = epoch;
            copy.id = id;
            copy.outerTag = outerTag;
            copy.isTraceable = isTraceable;
            copy.name = name;
            copy.declaration = declaration;
            return copy;
        }
    }

    private final Machine machine;
    private final List<Watch> watches = new ArrayList<>();
    private int depth;

    /** The tags that memory may still hold after their blocks have ended, which are never given again. */
    private final BitSet stored = new BitSet();

    public Restrictions(Machine machine) {
        this.machine = machine;
    }

    public int depth() {
        return depth;
    }

    public void leave(int outerDepth) {
        depth = outerDepth;
    }

    /** Starts to watch a pointer, and gives its id with a new tag. */
    public long enter(long id, Object name, Location declaration) {
        int tag = stored.nextClearBit(depth == 0 ? 1 : Pointers.view(watches.get(depth - 1).id) + 1);
        if (depth == MOST || tag >= Cells.VIEW_LIMIT || !machine.blocks.isLive(id)) return id;
        if (depth == watches.size()) watches.add(new Watch());
        Watch watch = watches.get(depth++);
        if (++watch.epoch >>> (Long.SIZE - EPOCH_SHIFT) != 0) {
            watch.pages = new long[0][];
            watch.epoch = 1;
        }
        watch.outerTag = Pointers.view(id);
        watch.id = id + Pointers.viewStep(tag - watch.outerTag);
        watch.isTraceable = true;
        watch.name = name;
        watch.declaration = declaration;
        return watch.id;
    }

    /** The id that a pointer has once the blocks entered since a depth have ended. */
    public long release(long id, int outerDepth) {
        long result = id;
        for (int i = depth - 1; i >= outerDepth; i--) {
            Watch watch = watches.get(i);
            if (watch.id == result) result += Pointers.viewStep(watch.outerTag - Pointers.view(result));
        }
        return result;
    }

    /** Notes that a pointer is kept where it may outlast its block. */
    public void keep(long id) {
        if (Pointers.slot(id) != 0) stored.set(Pointers.view(id));
    }

    /** Stops watching a pointer's block, since what is based on what can no longer be told. */
    public void loseTrack(long id) {
        for (int i = 0; i < depth; i++) watches.get(i).isTraceable &= !Pointers.sameBlock(watches.get(i).id, id);
    }

    /** Notes an access to each of some bytes. A scalar is noted by its first. */
    public void access(long id, int address, long size, boolean writes, int site) {
        int tag = Pointers.view(id);
        for (int i = depth - 1; i >= 0; i--) {
            Watch watch = watches.get(i);
            if (!Pointers.sameBlock(watch.id, id)) continue;
            boolean isBased = Pointers.view(watch.id) == tag;
            if (isBased) tag = watch.outerTag;
            for (int at = address; watch.isTraceable && at < address + size; at++)
                note(watch, at, isBased, writes, site);
        }
    }

    private void note(Watch watch, int address, boolean isBased, boolean writes, int site) {
        long[] page = page(watch, address >>> PAGE_BITS);
        int index = address & ((1 << PAGE_BITS) - 1);
        long entry = page[index] >>> EPOCH_SHIFT == watch.epoch ? page[index] : watch.epoch << EPOCH_SHIFT;
        int own = isBased ? 0 : SITE_BITS;
        int other = (int) (entry >>> (SITE_BITS - own) & SITE_MASK);
        boolean otherWrote = (entry & (isBased ? WRITTEN_OTHERWISE : WRITTEN_THROUGH)) != 0;
        if (other != 0 && (writes || otherWrote))
            throw conflict(watch, address, isBased, writes, site, other, otherWrote);
        if (writes || (entry >>> own & SITE_MASK) == 0)
            entry = (entry & ~(SITE_MASK << own)) | Math.min(site, SITE_MASK) << own;
        page[index] = writes ? entry | (isBased ? WRITTEN_THROUGH : WRITTEN_OTHERWISE) : entry;
    }

    private static long[] page(Watch watch, int number) {
        if (number >= watch.pages.length) watch.pages = Arrays.copyOf(watch.pages, 2 * number + 1);
        long[] page = watch.pages[number];
        if (page == null) {
            page = new long[1 << PAGE_BITS];
            watch.pages[number] = page;
        }
        return page;
    }

    private Fault conflict(
            Watch watch, int address, boolean isBased, boolean writes, int site, int other, boolean otherWrote) {
        String through = "through the restrict pointer '" + watch.name + "'";
        String otherwise = "through a pointer that is not based on '" + watch.name + "'";
        String earlier = (otherWrote ? "written " : "read ") + (isBased ? otherwise : through);
        String object = machine.programMemory().faults.name(watch.id, address);
        return Problem.RESTRICT
                .with(object, (writes ? "written " : "read ") + (isBased ? through : otherwise), earlier)
                .note(machine.sites.get(other).location(), "it was " + earlier + " here")
                .note(watch.declaration, "'" + watch.name + "' is declared here")
                .at(site);
    }

    Runnable save() {
        List<Watch> running = watches.stream().limit(depth).map(Watch::copy).toList();
        BitSet savedTags = (BitSet) stored.clone();
        return () -> {
            watches.clear();
            for (Watch watch : running) watches.add(watch.copy());
            depth = running.size();
            stored.clear();
            stored.or(savedTags);
        };
    }
}
