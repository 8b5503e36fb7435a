package kiln.machine;

/** The shadow's encoding. A scalar's state is held at its first byte: a view above the two bits defined here. */
public final class Cells {
    public static final int INITIALISED = 1;
    public static final int WRITABLE = 2;
    public static final int READY = INITIALISED | WRITABLE;

    /** With both bits clear no object is present, and the rest says why. Here, none was ever constructed. */
    public static final char RAW = 0;

    public static final char DESTROYED = 4;

    /** A mutable member of an object whose lifetime began before the evaluation. */
    public static final char MUTABLE = 8;

    /** The first cell of a union that has been destroyed, rather than one of its members. */
    static final char DESTROYED_UNION = 12;

    /** The reasons for which {@link HiddenCells} hides a cell. Its two state bits are kept just below. */
    static final int POSTPONED = 16;

    static final int VOLATILE = 32;

    /** An uninitialised part of a const object, outside any union. It reads as a postponed one does. */
    public static final char UNSET_CONST = POSTPONED;

    /** The same within a union, where the cell keeps its view. */
    private static final int UNSET_CONST_MEMBER = 1 << 15;

    private static final int HEIGHT_SHIFT = 6;

    /**
     * In a destroyed or postponed cell, the {@linkplain Shape#height height} of the outermost object that is absent. The objects
     * around that one are still alive, even if they have no other cell.
     */
    public static final int HEIGHT = 0xFF << HEIGHT_SHIFT;

    public static final int VIEW_LIMIT = 1 << 14;
    static final int UNION_VIEW_LIMIT = UNSET_CONST_MEMBER >> 2;

    private Cells() {}

    public static boolean isPresent(int cell) {
        return (cell & READY) != 0;
    }

    public static int view(int cell) {
        return cell >>> 2;
    }

    /** Whether the cell holds an object whose view is one of the {@code views} that start at the id's. */
    static boolean isWithin(int cell, long id, int views) {
        int relative = view(cell) - Pointers.view(id);
        return isPresent(cell) && relative >= 0 && relative < views;
    }

    static int hidden(int cell, int reason, Shape object) {
        return reason | ((cell & READY) << 2) | height(object);
    }

    static boolean isHidden(int cell, int reason) {
        return (cell & ~(READY << 2 | HEIGHT)) == reason && cell != UNSET_CONST;
    }

    static int revealed(int cell, long id) {
        return ((char) id & ~READY) | ((cell >> 2) & READY);
    }

    private static int height(Shape object) {
        return Math.min(object.height() << HEIGHT_SHIFT, HEIGHT);
    }

    /** What destroying an object leaves in its scalars' cells. */
    public static char destroyed(Shape object) {
        return (char) (DESTROYED | height(object));
    }

    /** What it leaves in the first cell of each of its unions. */
    static char destroyedUnion(Shape object) {
        return (char) (DESTROYED_UNION | height(object));
    }

    static boolean isDestroyed(int cell) {
        return (cell & ~HEIGHT) == DESTROYED;
    }

    static boolean isDestroyedUnion(int cell) {
        return (cell & ~HEIGHT) == DESTROYED_UNION;
    }

    /** Whether an object may be created in a cell outside any union, with no further check. */
    public static boolean isVacant(int cell) {
        return cell == RAW || isDestroyed(cell);
    }

    /** Whether the cell is absent only along with some part of the object, and not with all of it. */
    static boolean lacksOnlyPartOf(int cell, Shape object) {
        return (isDestroyed(cell) || isDestroyedUnion(cell) || isHidden(cell, POSTPONED))
                && (cell & HEIGHT) < height(object);
    }

    /** The const form of an uninitialised cell. */
    static char unsetConst(int cell) {
        return view(cell) == 0 ? UNSET_CONST : (char) (UNSET_CONST_MEMBER | (cell & ~READY));
    }

    static boolean isUnsetConst(int cell) {
        return cell == UNSET_CONST || (cell & (UNSET_CONST_MEMBER | READY)) == UNSET_CONST_MEMBER;
    }

    /** Undoes {@link #unsetConst}, and leaves any other cell as it is. */
    public static char withoutUnsetConst(char cell) {
        if (!isUnsetConst(cell)) return cell;
        return cell == UNSET_CONST ? WRITABLE : (char) ((cell & ~UNSET_CONST_MEMBER) | WRITABLE);
    }

    static char uninitialised(long id) {
        return (char) (id & ~INITIALISED);
    }
}
