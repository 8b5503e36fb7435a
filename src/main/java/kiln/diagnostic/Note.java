package kiln.diagnostic;

import java.util.function.Supplier;
import kiln.source.Location;

/** A further place that helps to explain a diagnostic. Its text is made only if it is shown, as most of a long backtrace is not. */
public record Note(Location location, Supplier<String> text) {
    public Note(Location location, String message) {
        this(location, () -> message);
    }

    public String message() {
        return text.get();
    }
}
