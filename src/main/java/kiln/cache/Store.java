package kiln.cache;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kiln.host.CacheDirectory;
import kiln.options.Environment;
import kiln.options.UsageError;
import kiln.source.Digest;
import org.jspecify.annotations.Nullable;

/** The cache's files: checked when they are read, and removed, least recently used first, when they outgrow their limit. */
public final class Store {
    /** What is in the cache, and how often it has spared an evaluation or been given one. */
    public record Statistics(File directory, long results, long bytes, long limitBytes, long reused, long evaluated) {}

    private record Usage(File file, long bytes, long time) {}

    private static final long DEFAULT_MEBIBYTES = 1024;

    /** Baked source that is younger than this may still be waiting for a compiler to read it. */
    private static final long IN_USE_MILLISECONDS = 10 * 60 * 1000;

    private static final List<String> PARTS = List.of("results", "sources", "host", "tries", "counts", "drafts");

    /** How many versions of one evaluation are kept, since each must be tried. */
    private static final int MOST_CANDIDATES = 16;

    /** Trimming lists the whole cache, so it waits until this fraction of the limit has been written, and frees as much. */
    private static final int TRIMS_PER_FILLING = 32;

    /** Enough for one file in a few configurations. */
    private static final int MOST_FAILED_TRIES = 8;

    private final Environment environment;
    private final CacheDirectory directory;

    public Store(Environment environment) {
        this.environment = environment;
        this.directory = CacheDirectory.of(environment);
    }

    public static boolean isSwitchedOff(Environment environment) {
        return environment.variable("KILN_CACHE").equals("off");
    }

    /** The entries that may hold the result of an evaluation, the most recently used first. */
    List<File> candidates(String hint) {
        List<File> files = CacheDirectory.children(directory.resolve("results/" + hint));
        return files.size() < 2
                ? files
                : byAge(files).reversed().stream().map(Usage::file).toList();
    }

    /** Null for an entry that has gone or is damaged. */
    byte @Nullable [] read(File entry) {
        byte[] bytes = CacheDirectory.read(entry);
        if (bytes != null && bytes.length >= Digest.LENGTH) {
            byte[] content = Arrays.copyOfRange(bytes, Digest.LENGTH, bytes.length);
            if (Digest.of(content).equals(new String(bytes, 0, Digest.LENGTH, StandardCharsets.US_ASCII)))
                return content;
        }
        entry.delete();
        return null;
    }

    void write(String hint, String key, byte[] content) {
        byte[] checksum = Digest.of(content).getBytes(StandardCharsets.US_ASCII);
        directory.write(
                directory.resolve("results/" + hint + "/" + key),
                ByteBuffer.allocate(checksum.length + content.length)
                        .put(checksum)
                        .put(content)
                        .array());
        candidates(hint).stream().skip(MOST_CANDIDATES).forEach(File::delete);
        count("evaluated", 1);
        trimAfterWriting(content.length);
    }

    void markReused(File entry) {
        entry.setLastModified(System.currentTimeMillis());
        count("reused", 1);
        directory.removeAbandonedDrafts();
    }

    /** A counter is the length of a file, since appending needs no lock. */
    private void count(String counter, int amount) {
        File file = directory.resolve("counts/" + counter);
        file.getParentFile().mkdirs();
        try {
            Files.write(file.toPath(), new byte[amount], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException _) {
            // The statistics are a little low.
        }
    }

    /** A directory that is the same whenever the files in it are, so that ccache recognises them. */
    public Path sourceDirectory(Collection<byte[]> contents) {
        String digests = String.join("", contents.stream().map(Digest::of).toList());
        return directory
                .resolve("sources/"
                        + Digest.of(digests.getBytes(StandardCharsets.US_ASCII)).substring(0, 32))
                .toPath();
    }

    /** Makes sure that these files are in the cache, and returns whether they are. */
    public boolean keepSources(Map<Path, byte[]> files) {
        long written = 0;
        for (Map.Entry<Path, byte[]> source : files.entrySet()) {
            File file = source.getKey().toFile();
            if (Arrays.equals(CacheDirectory.read(file), source.getValue())
                    && file.setLastModified(System.currentTimeMillis())) continue;
            if (!directory.write(file, source.getValue())) return false;
            written += source.getValue().length;
        }
        if (written > 0) trimAfterWriting(written);
        return true;
    }

    /** The keys of the latest commands with which the compiler has run into a limit on a source file. */
    public List<String> failedTries(String name) {
        byte[] content = CacheDirectory.read(directory.resolve("tries/" + name));
        return content == null
                ? List.of()
                : new String(content, StandardCharsets.US_ASCII).lines().toList();
    }

    public void addFailedTry(String name, String key) {
        List<String> keys = Stream.concat(Stream.of(key), failedTries(name).stream())
                .distinct()
                .limit(MOST_FAILED_TRIES)
                .toList();
        directory.write(
                directory.resolve("tries/" + name), String.join("\n", keys).getBytes(StandardCharsets.US_ASCII));
    }

    public void forgetFailedTries(String name) {
        directory.resolve("tries/" + name).delete();
    }

    private void trimAfterWriting(long bytes) {
        directory.removeAbandonedDrafts();
        count("untrimmed-kibibytes", (int) (bytes >> 10) + 1);
        File counter = directory.resolve("counts/untrimmed-kibibytes");
        long reserve = limitBytes() / TRIMS_PER_FILLING;
        if (counter.length() << 10 < reserve) return;
        counter.delete();
        trimTo(limitBytes() - reserve);
    }

    private void trimTo(long bytes) {
        List<Usage> usages = byAge(files("results", "sources", "host", "tries"));
        long excess = usages.stream().mapToLong(Usage::bytes).sum() - bytes;
        Path sources = directory.resolve("sources").toPath();
        for (Usage usage : usages) {
            if (excess <= 0) return;
            if (usage.file.toPath().startsWith(sources)
                    && usage.time > System.currentTimeMillis() - IN_USE_MILLISECONDS) continue;
            excess -= usage.bytes;
            // Directories go too as they become empty.
            File file = usage.file;
            while (!file.equals(directory.root()) && file.delete()) file = file.getParentFile();
        }
    }

    private long limitBytes() {
        String size = environment.variable("KILN_CACHE_SIZE");
        if (size.isEmpty()) return DEFAULT_MEBIBYTES << 20;
        if (!size.matches("[0-9]{1,9}"))
            throw new UsageError("KILN_CACHE_SIZE must be a whole number of MiB, not '" + size + "'");
        return Long.parseLong(size) << 20;
    }

    private static List<Usage> byAge(List<File> files) {
        return files.stream()
                .map(file -> new Usage(file, file.length(), file.lastModified()))
                .sorted(Comparator.comparingLong(Usage::time))
                .toList();
    }

    private List<File> files(String... parts) {
        List<File> files = new ArrayList<>();
        for (String part : parts) collect(directory.resolve(part), files);
        return files;
    }

    private static void collect(File file, List<File> into) {
        if (file.isFile()) into.add(file);
        else if (!Files.isSymbolicLink(file.toPath()))
            CacheDirectory.children(file).forEach(child -> collect(child, into));
    }

    public Statistics statistics() {
        long bytes = files("results", "sources", "host", "tries").stream()
                .mapToLong(File::length)
                .sum();
        return new Statistics(
                directory.root(),
                files("results").size(),
                bytes,
                limitBytes(),
                directory.resolve("counts/reused").length(),
                directory.resolve("counts/evaluated").length());
    }

    /** Removes only what Kiln writes, since the user chooses the directory. */
    public void clear() {
        for (String part : PARTS) CacheDirectory.deleteTree(directory.resolve(part));
    }
}
