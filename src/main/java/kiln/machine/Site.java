package kiln.machine;

import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** The source position of an instruction, with the chain of calls that were inlined around it. */
public final class Site {
    private final int number;
    private final Location location;
    private final Object routine;
    private final @Nullable Site caller;

    Site(int number, Location location, Object routine, @Nullable Site caller) {
        this.number = number;
        this.location = location;
        this.routine = routine;
        this.caller = caller;
    }

    /** What checks take in place of the site itself, so that compiled code needs no object constants. */
    public int number() {
        return number;
    }

    public Location location() {
        return location;
    }

    /** The function whose source holds this site; its {@code toString} is the name that users see. */
    public Object routine() {
        return routine;
    }

    /** The site of the call through which {@link #routine} was inlined, if it was. */
    public @Nullable Site caller() {
        return caller;
    }
}
