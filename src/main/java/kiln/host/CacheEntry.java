package kiln.host;

import java.io.File;
import java.nio.charset.StandardCharsets;
import kiln.options.Environment;
import org.jspecify.annotations.Nullable;

/** One of the host's answers, kept in the cache directory under a key. */
final class CacheEntry {
    /** Part of each name, since several versions of Kiln may share a cache. */
    private static final int FORMAT = 2;

    private final CacheDirectory directory;
    private final File file;
    private final String key;

    CacheEntry(String kind, String key, Environment environment) {
        this.directory = CacheDirectory.of(environment);
        this.file = directory.resolve("host/" + kind + "-" + FORMAT + "-" + Integer.toHexString(key.hashCode()));
        this.key = key;
    }

    /** The name holds only a hash, so the file starts with the whole key. A checksum of the text follows it. */
    @Nullable
    String read() {
        byte[] bytes = CacheDirectory.read(file);
        String content = bytes == null ? "" : new String(bytes, StandardCharsets.UTF_8);
        String text = content.substring(content.indexOf('\n', key.length() + 1) + 1);
        return content.startsWith(header(text)) ? text : null;
    }

    void write(String text) {
        directory.write(file, (header(text) + text).getBytes(StandardCharsets.UTF_8));
    }

    private String header(String text) {
        return key + "\n" + text.hashCode() + "\n";
    }
}
