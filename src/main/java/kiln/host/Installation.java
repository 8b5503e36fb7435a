package kiln.host;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;

/** Where the C and C++ files that ship with Kiln are: in a checkout, or beside the installed program. */
public final class Installation {
    private static final String SEARCH_VARIABLE = "CPLUS_INCLUDE_PATH";

    private Installation() {}

    /** The absolute directory that holds {@code include}, {@code library} and {@code scripts}. */
    public static Path home() {
        return Path.of(requireNonNull(System.getProperty("kiln.home"), "the property kiln.home is not set"));
    }

    /** The public headers, {@code <kiln/...>}, which both Kiln and the compiler that it launches see. */
    public static Path includeDirectory() {
        return home().resolve("include");
    }

    /** A directory of sources that only Kiln reads. */
    public static Path library(String name) {
        return home().resolve("library").resolve(name);
    }

    /**
     * Puts the public headers on a compiler's system include path, as scripts/launch.sh does. A flag would be recorded in some
     * objects, and reported as unused where no C++ is compiled.
     */
    public static void offerHeaders(Map<String, String> variables) {
        String others = variables.getOrDefault(SEARCH_VARIABLE, "");
        variables.put(SEARCH_VARIABLE, includeDirectory() + (others.isEmpty() ? "" : File.pathSeparator + others));
    }
}
