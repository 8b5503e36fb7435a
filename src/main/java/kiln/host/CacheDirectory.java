package kiln.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import kiln.options.Environment;
import org.jspecify.annotations.Nullable;

/** The directory in which Kiln keeps what it can work out again. Any number of processes may share it, and be killed at any time. */
public record CacheDirectory(File root) {
    /** scripts/launch.sh supplies the default, which it needs before any JVM starts. Without the script, this is a checkout. */
    public static CacheDirectory of(Environment environment) {
        String named = environment.variable("KILN_CACHE_DIR");
        if (named.isEmpty()) named = System.getProperty("kiln.cache", Installation.home() + "/target/cache");
        return new CacheDirectory(environment.resolve(named));
    }

    public File resolve(String path) {
        return new File(root, path);
    }

    /** A cache that cannot be read is merely empty. */
    public static byte @Nullable [] read(File file) {
        try (var stream = new FileInputStream(file)) {
            return stream.readAllBytes();
        } catch (IOException _) {
            return null;
        }
    }

    /** Replaces a file in one step, so that nobody ever reads half of it. Returns whether that worked. */
    public boolean write(File file, byte[] content) {
        File draft = resolve("drafts/" + ProcessHandle.current().pid() + "-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            Files.createDirectories(draft.getParentFile().toPath());
            Files.createDirectories(file.getParentFile().toPath());
            Files.move(
                    Files.write(draft.toPath(), content, StandardOpenOption.CREATE_NEW),
                    file.toPath(),
                    StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (IOException _) {
            draft.delete();
            return false;
        }
    }

    /** Deletes what killed processes were writing. Mistaking another machine's draft for one only costs it that entry. */
    public void removeAbandonedDrafts() {
        for (File draft : children(resolve("drafts"))) {
            String writer = draft.getName().split("-", 2)[0];
            if (!new File("/proc", writer).exists()) draft.delete();
        }
    }

    public static List<File> children(File directory) {
        File[] files = directory.listFiles();
        return files == null ? List.of() : List.of(files);
    }

    public static void deleteTree(File file) {
        if (!Files.isSymbolicLink(file.toPath())) children(file).forEach(CacheDirectory::deleteTree);
        file.delete();
    }
}
