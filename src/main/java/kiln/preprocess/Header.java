package kiln.preprocess;

import java.io.File;
import org.jspecify.annotations.Nullable;

/** A file that has been read from disk, and what makes reading it again needless. */
final class Header {
    final String path;
    final File location;
    final LogicalText text;

    /** The macro whose definition makes the whole file empty. */
    @Nullable
    Symbol guard;

    boolean isOnceOnly;

    Header(String path, File location, LogicalText text) {
        this.path = path;
        this.location = location;
        this.text = text;
    }

    boolean wouldAddNothing() {
        return isOnceOnly || (guard != null && guard.macro != null);
    }

    /** The start of the path, up to and including its last slash. */
    String directory() {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
