package kiln.machine.program;

/** How a {@linkplain Policy#PROGRAM program} reads or writes a scalar. Only the type matters while the cell already has it.
 *
 * @param mergesBits whether a read takes an uninitialised integer as zero, since only some of its bits are about to be set
 * @param creates whether it is part of an initialisation or of a copy, rather than an access that the source spells */
public record CellAccess(CellType type, Aliasing aliasing, boolean isVolatile, boolean mergesBits, boolean creates) {
    /** [basic.lval], C17 6.5p7: what the access may find there. */
    public enum Aliasing {
        /** Its own type. A declared array of characters is no exception. */
        C,
        /** [intro.object] Its own type, or storage that an array of bytes provides. */
        CXX,
        /** [class.union] As {@link #CXX}, but it names a union member, which a write makes the active one. */
        UNION_MEMBER,
        /** Anything. A write gives the memory its type. */
        UNCHECKED,
        /** Anything. A write leaves the memory without a type. */
        MAY_ALIAS
    }

    public static CellAccess unchecked(CellType type) {
        return new CellAccess(type, Aliasing.UNCHECKED, false, false, true);
    }

    /** What the cell holds, with {@code WRITABLE} and {@code LOOSE} set, if a read needs nothing more. */
    public int readable() {
        return type.ready | CellType.LOOSE;
    }

    /** What the cell holds if a write needs nothing more. */
    public int written() {
        return type.ready;
    }
}
