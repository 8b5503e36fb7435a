package kiln.source;

/** A place as users name it, after any {@code #line}; lines and columns count from 1. */
public record Position(String file, int line, int column) {
    public static final Position UNKNOWN = new Position("<unknown>", 0, 0);

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
