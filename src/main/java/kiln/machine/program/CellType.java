package kiln.machine.program;

import kiln.machine.Cells;

/**
 * What the shadow of a {@linkplain Policy#PROGRAM program} says a scalar is. Types that may alias each other, such as {@code int}
 * and {@code unsigned}, are one cell type.
 *
 * <p>A scalar's first byte holds its cell type above three state bits, and its other bytes hold {@link #CONTINUATION}. A scalar is
 * always aligned: one that is not is kept as separate bytes.
 */
public enum CellType {
    /** A character, or one byte of anything. */
    BYTE(1, "a character"),
    /** A byte that holds some bits of bit-fields. The cell's high byte says which are initialised. */
    PARTIAL(1, "a bit-field"),

    BOOL(1, "'bool'"),
    SHORT(2, "'short'"),
    INT(4, "'int'"),
    LONG(8, "'long'"),
    LONG_LONG(8, "'long long'"),
    INT128(16, "'__int128'"),
    FLOAT(4, "'float'"),
    DOUBLE(8, "'double'"),
    LONG_DOUBLE(16, "'long double'"),
    POINTER(8, "a pointer"),
    /** A pointer to a function, to a member or to a virtual table, each of which is a number. */
    CODE(8, "a pointer to a function or member");

    /** The type is only a guess from the last read, or from a copy, so no access can conflict with it. A byte is always loose. */
    public static final int LOOSE = 4;

    public static final int STATE_BITS = Cells.READY | LOOSE;
    static final char CONTINUATION = Cells.WRITABLE;

    /** Marks an uninitialised scalar whose lifetime has ended. It keeps its type, so that the next object there is quickly made. */
    public static final int ENDED = 0x80;

    /** Marks a volatile scalar that a cast has exposed, so that every access takes the slow path. Never with {@link #PARTIAL}. */
    static final int GUARDED = 0x100;

    private static final int TYPE_AND_STATE = ENDED - 1;
    private static final int SHIFT = 3;
    private static final CellType[] BY_TAG = values();

    /** The cell of a scalar that has just been written. */
    public final char ready;

    final int size;
    private final String phrase;

    @SuppressWarnings("EnumOrdinal") // Tags never leave the machine.
    CellType(int size, String phrase) {
        this.size = size;
        this.phrase = phrase;
        ready = (char) ((ordinal() + 1) << SHIFT | Cells.READY | (ordinal() < 2 ? LOOSE : 0));
    }

    /** The type in the first cell of a scalar. */
    static CellType of(int cell) {
        return BY_TAG[((cell & TYPE_AND_STATE) >> SHIFT) - 1];
    }

    static boolean continues(int cell) {
        return cell <= STATE_BITS;
    }

    /** The cell of a byte of which only some bits are initialised. */
    static int partial(int knownBits) {
        return PARTIAL.ready | knownBits << Byte.SIZE;
    }

    /** Which bits are initialised in each byte of the scalar that starts with a cell. */
    static int knownBits(int cell) {
        return PARTIAL.isIn(cell) ? cell >> Byte.SIZE : (cell & Cells.INITIALISED) * 0xFF;
    }

    static boolean hasEnded(int cell) {
        return (cell & (ENDED | Cells.INITIALISED)) == ENDED;
    }

    static boolean isGuarded(int cell) {
        return (cell & GUARDED) != 0 && !PARTIAL.isIn(cell);
    }

    boolean isIn(int cell) {
        return ((cell & TYPE_AND_STATE) | STATE_BITS) == (ready | STATE_BITS);
    }

    /** The cell of a scalar whose lifetime has just begun. */
    char fresh() {
        return (char) (ready & ~Cells.INITIALISED);
    }

    /** What is required of an address. Memory has words of 8 bytes, and needs no more. */
    public int alignment() {
        return Math.min(size, Long.BYTES);
    }

    /** POSIX has programs keep function pointers in objects of type {@code void*}. */
    boolean mayAlias(CellType other) {
        return this == other || ((this == POINTER || this == CODE) && (other == POINTER || other == CODE));
    }

    @Override
    public String toString() {
        return phrase;
    }
}
