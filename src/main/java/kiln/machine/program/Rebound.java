package kiln.machine.program;

import kiln.machine.Blocks;
import kiln.machine.Machine;
import kiln.machine.Pointers;

/**
 * A step that gives a program's pointer new bounds, {@code offset} bytes further on. After a cast the object need not fit in the
 * memory that is there, so these never let a pointer's bounds leave its block.
 */
public record Rebound(Kind kind, int offset, int size) {
    /** What the new bounds are. */
    public enum Kind {
        /** The same, which must hold {@code size} bytes. */
        REQUIRE,
        /** The same if they hold {@code size} bytes, and otherwise the whole block. */
        FIT,
        /** As much of a member of {@code size} bytes as there is room for. */
        MEMBER,
        /** The rest of the block, for a flexible array member. */
        REST,
        /** The whole block. */
        BLOCK
    }

    public boolean mayFail() {
        return kind == Kind.REQUIRE || kind == Kind.MEMBER || kind == Kind.REST;
    }

    /** The new bounds, given the pointer before the step. */
    public long bounds(Machine machine, long id, int address, int low, int high, int site) {
        Blocks blocks = machine.blocks;
        int start = address + offset;
        return switch (kind) {
            case REQUIRE -> {
                if (high - address < size)
                    throw machine.programMemory().faults.tooShort(id, address, low, high, size, site);
                yield Pointers.bounds(low, high);
            }
            case FIT -> high - address < size ? block(blocks, id, address, low, high) : Pointers.bounds(low, high);
            case MEMBER, REST -> {
                if (high - address < offset)
                    throw machine.programMemory().faults.tooShort(id, address, low, high, offset + size, site);
                int end = kind == Kind.MEMBER
                        ? start + Math.min(size, high - start)
                        : Pointers.high(block(blocks, id, start, start, high));
                yield Pointers.bounds(start, end);
            }
            case BLOCK -> offset == 0 ? block(blocks, id, start, low, high) : block(blocks, id, start, start, start);
        };
    }

    /** The bounds of a live block that holds the address, or else the given ones. */
    public static long block(Blocks blocks, long id, int address, int low, int high) {
        if (!blocks.isLive(id)) return Pointers.bounds(low, high);
        int start = blocks.address(id);
        int end = start + blocks.size(id);
        return address >= start && address <= end ? Pointers.bounds(start, end) : Pointers.bounds(low, high);
    }
}
