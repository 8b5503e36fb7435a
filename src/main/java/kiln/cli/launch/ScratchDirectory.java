package kiln.cli.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kiln.host.CacheDirectory;
import kiln.options.Environment;
import kiln.options.UsageError;

/** A private temporary directory that is removed when it is closed, or when Kiln is interrupted. */
final class ScratchDirectory implements AutoCloseable {
    private final Path path;
    private final Thread cleanUp;

    ScratchDirectory(Environment environment) {
        File named = environment.resolve(environment.variable("TMPDIR"));
        boolean isUsable = !environment.variable("TMPDIR").isEmpty() && named.isDirectory() && named.canWrite();
        Path parent = isUsable ? named.toPath() : Path.of(System.getProperty("java.io.tmpdir"));
        try {
            path = Files.createTempDirectory(parent, "kiln-");
        } catch (IOException failure) {
            throw new UsageError("cannot create a directory in " + parent + "; set TMPDIR", failure);
        }
        cleanUp = new Thread(() -> CacheDirectory.deleteTree(path.toFile()));
        Runtime.getRuntime().addShutdownHook(cleanUp);
    }

    Path path() {
        return path;
    }

    @Override
    public void close() {
        CacheDirectory.deleteTree(path.toFile());
        Runtime.getRuntime().removeShutdownHook(cleanUp);
    }
}
