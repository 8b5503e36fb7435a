package kiln.diagnostic;

import java.util.List;
import kiln.source.Location;

/** A diagnostic at the faulting place, with the call stack or instantiation backtrace that led there, innermost first. */
public record Report(Location location, Diagnostic diagnostic, List<Note> context) {
    public Report(Location location, Diagnostic diagnostic) {
        this(location, diagnostic, List.of());
    }
}
