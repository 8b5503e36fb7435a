package kiln.source;

/** A byte in one reading of a file. */
public record Place(Inclusion inclusion, int offset) {
    public Position position() {
        return inclusion.position(offset);
    }

    public boolean isInSystemHeader() {
        return inclusion.isSystem(offset);
    }
}
