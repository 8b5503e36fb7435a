package kiln.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * The allocator for locals and the heap alike. A slot owns one range of the arena for good, and waits on the free list
 * of its size class between uses; each use has a new generation, so stale pointers never match.
 */
public final class Blocks {
    /** What is remembered of a block that has ended: its origin, the site that ended it, and any {@link #userCall}. */
    public record Ended(Origin origin, int site, int userCall) {}

    static final int DORMANT = -1;
    static final int FREE = -1;
    private static final int SMALL_CLASSES = 16;
    private static final int HISTORY = 1 << 10;

    /** Blocks that are aligned to more than 16 bytes have one more set of size classes for each power of two. */
    private static final int CLASSES = sizeClass(Integer.MAX_VALUE) + 1;

    private static final int LEAST_ALIGNMENT = 16;

    /** Added to the size class of a program's block that has been {@linkplain #expose exposed}. Nothing is taken from those lists. */
    private static final int QUARANTINED = CLASSES * Integer.SIZE;

    private static final int QUARANTINE_BYTES = 4 << 20;

    // A slot's row of the table: its range, then the next free slot (while free) or the bytes in use (while live).
    static final int ROW = 4;
    private static final int ADDRESS = 0;
    static final int SIZE_CLASS = 1;
    static final int LINK = 2;
    static final int ORIGIN = 3;

    private final Memory memory;
    private Origin[] origins = new Origin[64];
    private int originCount;
    int[] freeLists;

    // A tool's own code takes scratch slots, so that the evaluation's blocks have the same ids with and without it.
    final BitSet scratch = new BitSet();
    private int[] otherFreeLists;
    private int scratchDepth;
    private int scratchStart;

    /** The bytes left unused after each block, so that an address just past one is never that of another. */
    private final int gap;
    /** By slot. Compiled code reads it directly. */
    public int[] generations = new int[64];

    int[] table = new int[64 * ROW];
    int slots = 1;

    // Two rings of (id, origin and site) pairs, so that a stream of ending locals does not flush the heap's history.
    final long[] history = new long[4 * HISTORY];
    final int[] historyCalls = new int[HISTORY];
    int endedLocals;
    int endedDynamic;

    // Evaluations nest, so each dynamic block records the one that made it, and each counts its own. A program is one
    // evaluation, and records the userCall instead.
    int[] makers = new int[64];
    private int evaluation;
    private int evaluationsStarted;
    int liveDynamic;

    /** The site of a call in progress from the user's code, or 0. The interpreter keeps the innermost that it runs. */
    public int userCall;

    /** A debugger does without, since a replay must give out the same slots whichever tier runs it. */
    public boolean quarantines = true;

    private long exposedBytes;

    Blocks(Memory memory, Policy policy) {
        this.memory = memory;
        gap = policy == Policy.PROGRAM ? 1 : 0;
        freeLists = new int[policy == Policy.PROGRAM ? 2 * QUARANTINED : CLASSES];
        otherFreeLists = freeLists.clone();
        generations[0] = DORMANT;
    }

    public Origin newOrigin(Origin.Storage storage, Shape shape, Object name, Location location) {
        Origin origin = new Origin(originCount, storage, shape, name, location);
        if (originCount == origins.length) origins = Arrays.copyOf(origins, 2 * originCount);
        origins[originCount++] = origin;
        return origin;
    }

    public boolean isLive(long id) {
        return generations[Pointers.slot(id)] == Pointers.generation(id);
    }

    /** As {@link #isLive}, also for an id from a debugger's future, which a free slot is waiting to give out. */
    public boolean isInUse(long id) {
        return isLive(id) && table[Pointers.slot(id) * ROW + ORIGIN] != FREE;
    }

    /** The address of a live or static block. */
    public int address(long id) {
        return table[Pointers.slot(id) * ROW + ADDRESS];
    }

    /** The size in bytes of a live or static block. */
    public int size(long id) {
        return table[Pointers.slot(id) * ROW + LINK];
    }

    /** The origin of a live or static block. */
    public Origin origin(long id) {
        return origins[table[Pointers.slot(id) * ROW + ORIGIN]];
    }

    /** A pointer to the whole of a live or static block. */
    public Pointer pointer(long id) {
        int address = address(id);
        return new Pointer(
                Pointers.id(Pointers.slot(id), Pointers.generation(id)), address, address, address + size(id));
    }

    /** Takes a block for one object of the origin's shape. Its shadow is stale until the caller stamps it. */
    public long take(Origin origin, int site) {
        return take(origin.number(), origin.sizeClass, origin.shape().size(), site);
    }

    public long takeDynamic(Origin origin, int size, int alignment, int site) {
        return noteDynamic(take(origin.number(), sizeClass(size, alignment), size, site));
    }

    /** As {@link #take}, for one object from {@code new}. */
    public long takeNew(Origin origin, int site) {
        return noteDynamic(take(origin, site));
    }

    private long noteDynamic(long id) {
        makers[Pointers.slot(id)] = gap == 0 ? evaluation : userCall;
        liveDynamic++;
        return id;
    }

    private long take(int origin, int sizeClass, int size, int site) {
        int slot = freeLists[sizeClass];
        if (slot == 0) slot = refill(sizeClass, site);
        int[] rows = table;
        freeLists[sizeClass] = rows[slot * ROW + LINK];
        rows[slot * ROW + LINK] = size;
        rows[slot * ROW + ORIGIN] = origin;
        return Pointers.id(slot, generations[slot]);
    }

    private int refill(int sizeClass, int site) {
        if (exposedBytes > QUARANTINE_BYTES) endQuarantine();
        int slot = freeLists[sizeClass];
        return slot != 0 ? slot : newSlot(reserve(capacity(sizeClass % CLASSES), sizeClass, site), sizeClass, site);
    }

    /** Notes that a program has a block's address as an integer, which must not soon lead to another block once this one ends. */
    public void expose(long id) {
        int row = Pointers.slot(id) * ROW;
        if (!quarantines || !isLive(id) || table[row + SIZE_CLASS] >= QUARANTINED || isStatic(Pointers.slot(id)))
            return;
        exposedBytes += capacity(table[row + SIZE_CLASS] % CLASSES);
        table[row + SIZE_CLASS] += QUARANTINED;
    }

    private void endQuarantine() {
        exposedBytes = 0;
        for (int sizeClass = 0; sizeClass < QUARANTINED; sizeClass++) {
            while (freeLists[QUARANTINED + sizeClass] != 0) {
                int slot = freeLists[QUARANTINED + sizeClass];
                freeLists[QUARANTINED + sizeClass] = table[slot * ROW + LINK];
                table[slot * ROW + SIZE_CLASS] = sizeClass;
                table[slot * ROW + LINK] = freeLists[sizeClass];
                freeLists[sizeClass] = slot;
            }
        }
    }

    private int reserve(long size, int sizeClass, int site) {
        if (sizeClass >= CLASSES) memory.align(LEAST_ALIGNMENT << (sizeClass / CLASSES), site);
        return memory.reserve(size + gap, site);
    }

    /** Ends a live variable or temporary. */
    public void end(long id, int site) {
        release(id, endedLocals++ & (HISTORY - 1), site);
    }

    /** Ends a live dynamic block. */
    public void free(long id, int site) {
        liveDynamic--;
        historyCalls[endedDynamic & (HISTORY - 1)] = userCall;
        release(id, HISTORY + (endedDynamic++ & (HISTORY - 1)), site);
    }

    private void release(long id, int entry, int site) {
        int slot = Pointers.slot(id);
        int[] rows = table;
        history[2 * entry] = id;
        history[2 * entry + 1] = ((long) rows[slot * ROW + ORIGIN] << 32) | site;
        rows[slot * ROW + ORIGIN] = FREE;
        // A slot that has run out of generations is never used again.
        if (++generations[slot] == Pointers.GENERATION_LIMIT) return;
        int sizeClass = rows[slot * ROW + SIZE_CLASS];
        rows[slot * ROW + LINK] = freeLists[sizeClass];
        freeLists[sizeClass] = slot;
    }

    /**
     * Makes the dormant block of an origin whose name is a {@link StaticObject}. Without {@code hasContents} it gets an
     * address range but no memory, and must never be woken.
     */
    public Pointer newStatic(Origin origin, boolean hasContents) {
        int size = origin.shape().size();
        int slot = newSlot(hasContents ? reserve(Math.max(size, 1), origin.sizeClass, 0) : Memory.FIRST_ADDRESS, 0, 0);
        table[slot * ROW + LINK] = size;
        table[slot * ROW + ORIGIN] = origin.number();
        generations[slot] = DORMANT;
        return pointer(Pointers.id(slot, 0));
    }

    public void wake(long id) {
        generations[Pointers.slot(id)] = 0;
    }

    public void makeDormant(long id) {
        generations[Pointers.slot(id)] = DORMANT;
    }

    public boolean isDormant(long id) {
        return Pointers.slot(id) != 0 && generations[Pointers.slot(id)] == DORMANT;
    }

    /** Whether the block is live or static, so that its origin, address and size are known. */
    public boolean exists(long id) {
        return isLive(id) || isDormant(id);
    }

    /** How a block ended, if that was recent enough. */
    public @Nullable Ended ended(long id) {
        for (int i = 0; i < history.length; i += 2) {
            if (history[i] != 0 && Pointers.sameBlock(history[i], id)) {
                int call = i / 2 < HISTORY ? 0 : historyCalls[i / 2 - HISTORY];
                return new Ended(origins[(int) (history[i + 1] >>> 32)], (int) history[i + 1], call);
            }
        }
        return null;
    }

    /** Starts to count the dynamic blocks of a new evaluation. The result is for {@link #stopCounting}. */
    public long startCounting() {
        long outer = ((long) evaluation << 32) | liveDynamic;
        evaluation = ++evaluationsStarted;
        liveDynamic = 0;
        return outer;
    }

    /** A number that no other evaluation has. */
    public int evaluation() {
        return evaluation;
    }

    public void stopCounting(long outer) {
        evaluation = (int) (outer >>> 32);
        liveDynamic = (int) outer;
    }

    /** The origin of a dynamic block that the current evaluation has made and not released, if there is one. */
    public @Nullable Origin firstLeak() {
        long id = firstLeakedBlock();
        return id == 0 ? null : origin(id);
    }

    /** The id of that block, or 0. */
    public long firstLeakedBlock() {
        if (liveDynamic == 0) return 0;
        for (long id : liveBlocks()) {
            if (origin(id).storage().isDynamic() && makers[Pointers.slot(id)] == evaluation) return id;
        }
        return 0;
    }

    /** Takes only scratch slots until the matching {@link #leaveScratch}. */
    public void enterScratch() {
        if (scratchDepth++ > 0) return;
        scratchStart = slots;
        swapFreeLists();
    }

    public void leaveScratch() {
        if (--scratchDepth > 0) return;
        scratch.set(scratchStart, slots);
        swapFreeLists();
    }

    public boolean isInScratch() {
        return scratchDepth > 0;
    }

    /** A block, as a slot holds it. */
    public record Tenant(long id, int origin, int size) {}

    /** The static blocks from a slot on, and the live dynamic scratch blocks, which become ordinary ones. */
    public List<Tenant> adoptSince(int firstSlot) {
        IntStream adopted = scratch.stream()
                .filter(slot -> table[slot * ROW + ORIGIN] != FREE
                        && origins[table[slot * ROW + ORIGIN]].storage().isDynamic());
        List<Tenant> tenants = IntStream.concat(
                        IntStream.range(firstSlot, slots).filter(this::isStatic), adopted)
                .mapToObj(slot -> new Tenant(
                        Pointers.id(slot, generations[slot]), table[slot * ROW + ORIGIN], table[slot * ROW + LINK]))
                .toList();
        for (Tenant tenant : tenants) scratch.clear(Pointers.slot(tenant.id()));
        return tenants;
    }

    private void swapFreeLists() {
        int[] lists = freeLists;
        freeLists = otherFreeLists;
        otherFreeLists = lists;
    }

    boolean isStatic(int slot) {
        int origin = table[slot * ROW + ORIGIN];
        return origin != FREE && origins[origin].storage() == Origin.Storage.STATIC;
    }

    public int slotCount() {
        return slots;
    }

    /** The ids of all live blocks that are not static. */
    public List<Long> liveBlocks() {
        List<Long> ids = new ArrayList<>();
        for (int slot = 1; slot < slots; slot++) {
            int origin = table[slot * ROW + ORIGIN];
            if (origin != FREE && origins[origin].storage() != Origin.Storage.STATIC) {
                ids.add(Pointers.id(slot, generations[slot]));
            }
        }
        return ids;
    }

    /** The ids of all static blocks. */
    public List<Long> staticBlocks() {
        List<Long> ids = new ArrayList<>();
        for (int slot = 1; slot < slots; slot++) {
            if (isStatic(slot)) ids.add(Pointers.id(slot, 0));
        }
        return ids;
    }

    /** In a program, the {@link #userCall} during which a live dynamic block was made. */
    public int allocatingCall(long id) {
        return makers[Pointers.slot(id)];
    }

    /** In a program, whose slots ascend: the id of the block that is, or was last, in the range around an address; or 0. */
    public long at(int address) {
        if (address >= memory.used()) return 0;
        int low = 0;
        for (int high = slots - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (table[middle * ROW + ADDRESS] <= address) low = middle;
            else high = middle - 1;
        }
        return low == 0 ? 0 : Pointers.id(low, generations[low] - (table[low * ROW + ORIGIN] == FREE ? 1 : 0));
    }

    private int newSlot(int address, int sizeClass, int site) {
        if (slots == Pointers.SLOT_LIMIT) throw memory.exhausted(site);
        if (slots == generations.length) {
            generations = Arrays.copyOf(generations, slots * 2);
            makers = Arrays.copyOf(makers, slots * 2);
            table = Arrays.copyOf(table, slots * 2 * ROW);
        }
        table[slots * ROW + ADDRESS] = address;
        table[slots * ROW + SIZE_CLASS] = sizeClass;
        return slots++;
    }

    /** Classes go up by 16 bytes to 256, then by quarters of each power of two. */
    static int sizeClass(int size) {
        int last = Math.max(size - 1, 0);
        if (last < 16 * SMALL_CLASSES) return last >> 4;
        int exponent = 31 - Integer.numberOfLeadingZeros(last);
        return SMALL_CLASSES + (exponent - 8) * 4 + ((last >> (exponent - 2)) & 3);
    }

    static int sizeClass(int size, int alignment) {
        return sizeClass(size)
                + (alignment <= LEAST_ALIGNMENT
                        ? 0
                        : CLASSES * Integer.numberOfTrailingZeros(alignment / LEAST_ALIGNMENT));
    }

    private static long capacity(int sizeClass) {
        if (sizeClass < SMALL_CLASSES) return (sizeClass + 1) * 16L;
        int large = sizeClass - SMALL_CLASSES;
        return (5L + (large & 3)) << (6 + (large >> 2));
    }
}
