package kiln.diagnostic;

import kiln.source.Location;

/** A gap in Kiln rather than a fault in the program. It ends the compilation and is never a substitution failure. */
public final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int locationIndex;
    private final String what;

    /** {@code what} is a noun phrase that completes "Kiln does not support ...". */
    public Unsupported(Location location, String what) {
        super(what);
        this.locationIndex = location.index();
        this.what = what;
    }

    public Location location() {
        return new Location(locationIndex);
    }

    public String what() {
        return what;
    }
}
