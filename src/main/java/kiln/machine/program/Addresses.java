package kiln.machine.program;

import kiln.machine.Blocks;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Sites;

/**
 * A program's pointers as integers. An address within a block, or just past it, leads back to that block. Any other integer makes a
 * <i>wild</i> pointer, which keeps all its bits but designates nothing: it has slot 0, a negative address and empty bounds.
 */
public final class Addresses {
    /** Added to every address, so that small integers are wild and a pointer does not fit an {@code int}. */
    private static final long BASE = 0x5555_0000_0000L;

    private static final int ADDRESS_BITS = 31;
    private static final int GENERATION_BITS = Long.SIZE - Pointers.GENERATION_SHIFT;

    private final Blocks blocks;
    private final Sites sites;

    Addresses(Blocks blocks, Sites sites) {
        this.blocks = blocks;
        this.sites = sites;
    }

    public static boolean isWild(long id) {
        return id != 0 && Pointers.slot(id) == 0;
    }

    public static long toInteger(long id, int address) {
        if (Pointers.slot(id) != 0) return BASE + address;
        long upper = (long) Pointers.view(id) << GENERATION_BITS | Pointers.generation(id);
        return upper << ADDRESS_BITS | (address & Integer.MAX_VALUE);
    }

    public static long toInteger(Pointer pointer) {
        return toInteger(pointer.id(), pointer.address());
    }

    /** A pointer that may move throughout its block, and dangles if that has ended. */
    public Pointer fromInteger(long value) {
        if (value == 0) return Pointer.NULL;
        long id = blockAt(value);
        if (id == 0) return wild(value);
        int address = (int) (value - BASE);
        Pointer whole = blocks.pointer(id);
        return blocks.isLive(id) && address <= whole.high()
                ? whole.at(address)
                : new Pointer(id, address, address, address);
    }

    /** The block that is, or was last, at an address; or 0. */
    long blockAt(long value) {
        return (value - BASE) >>> ADDRESS_BITS == 0 ? blocks.at((int) (value - BASE)) : 0;
    }

    private static Pointer wild(long value) {
        long upper = value >>> ADDRESS_BITS;
        long id = Pointers.id(0, (int) upper & (Pointers.GENERATION_LIMIT - 1))
                + Pointers.viewStep((int) (upper >>> GENERATION_BITS));
        int address = (int) value | Integer.MIN_VALUE;
        return new Pointer(id, address, address, address);
    }

    /** C17 6.5.8p5. In C++ the order of unrelated objects is only unspecified [expr.rel]. */
    public void checkOrdered(int site) {
        if (sites.followsC(site)) throw Problem.UNRELATED_ORDER.at(site);
    }

    /** [expr.add] Casts widen bounds, so two pointers into one array need not have the same. */
    public void checkDifference(
            long id, int address, long bounds, long otherId, int otherAddress, long otherBounds, int site) {
        boolean related =
                Pointers.sameBlock(id, otherId) && (contains(bounds, otherAddress) || contains(otherBounds, address));
        // A string stream works out both its positions, though the pointer for one may be null, and then ignores that
        // one.
        boolean isExcused = (id == 0 || otherId == 0) && sites.isLibrary(sites.get(site));
        if (!related && !isExcused) throw Problem.UNRELATED_DIFFERENCE.at(site);
    }

    private static boolean contains(long bounds, int address) {
        return address >= Pointers.low(bounds) && address <= Pointers.high(bounds);
    }
}
