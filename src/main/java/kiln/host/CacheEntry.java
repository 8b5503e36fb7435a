package kiln.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import kiln.options.Environment;
import org.jspecify.annotations.Nullable;

/** A text kept in the user's cache directory under a key. A cache that cannot be read or written is merely empty. */
final class CacheEntry {
    private final File file;
    private final String header;

    CacheEntry(String kind, String key, Environment environment) {
        this.file = new File(directory(environment), kind + "-" + Integer.toHexString(key.hashCode()));
        // The name holds only a hash, so the file starts with the whole key.
        this.header = key + "\n";
    }

    private static File directory(Environment environment) {
        String base = environment.variable("XDG_CACHE_HOME");
        if (!new File(base).isAbsolute()) {
            base = environment.variables().getOrDefault("HOME", System.getProperty("user.home")) + "/.cache";
        }
        return new File(base, "kiln/host");
    }

    @Nullable
    String read() {
        try (var stream = new FileInputStream(file)) {
            var text = new String(stream.readAllBytes(), StandardCharsets.UTF_8);
            return text.startsWith(header) ? text.substring(header.length()) : null;
        } catch (IOException _) {
            return null;
        }
    }

    /** Replaces the entry in one step, so that a parallel build never reads half of it. */
    void write(String text) {
        try {
            Path directory = Files.createDirectories(file.getParentFile().toPath());
            Path draft = Files.createTempFile(directory, file.getName(), ".tmp");
            try {
                Files.writeString(draft, header + text);
                Files.move(draft, file.toPath(), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException _) {
            // The next run asks the compiler again.
        }
    }
}
