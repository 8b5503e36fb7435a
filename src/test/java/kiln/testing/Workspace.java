package kiln.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.cli.Main;
import kiln.cli.Session;
import kiln.options.Environment;

/** A directory in which a test writes files and runs commands; Kiln itself runs in the test's JVM. */
public final class Workspace {
    /** What a command printed, and its exit status. */
    public record Result(int status, String out, String err) {
        public Result expect(int expectedStatus) {
            assertEquals(expectedStatus, status, err);
            return this;
        }
    }

    private final Path directory;
    private final Map<String, String> variables = new HashMap<>(System.getenv());

    public Workspace(Path directory) {
        this.directory = directory.toAbsolutePath();
        variables.put(
                "KILN_CACHE_DIR",
                Path.of("target", "test-cache").toAbsolutePath().toString());
        variables.keySet().removeAll(List.of("KILN_TRACE", "KILN_CACHE", "KILN_VERIFY"));
    }

    public void set(String variable, String value) {
        variables.put(variable, value);
    }

    public Environment environment() {
        return new Environment(directory.toFile(), variables);
    }

    public void write(String name, String text) {
        write(name, text.getBytes(UTF_8));
    }

    public void write(String name, byte[] bytes) {
        try {
            Files.createDirectories(directory.resolve(name).getParent());
            Files.write(directory.resolve(name), bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String read(String name) {
        try {
            return Files.readString(directory.resolve(name));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public Result kiln(String... words) {
        return kiln(List.of(words));
    }

    public Result kiln(List<String> words) {
        return kilnReading("", words);
    }

    /** Runs Kiln with the given standard input. */
    public Result kilnReading(String input, List<String> words) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var session = new Session(
                environment(),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Result(Main.run(session, words), out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs another program, which must not write much to standard error. */
    public Result run(String... command) {
        try {
            Process process = environment().process(List.of(command)).start();
            process.getOutputStream().close();
            var out = new String(process.getInputStream().readAllBytes(), UTF_8);
            var err = new String(process.getErrorStream().readAllBytes(), UTF_8);
            return new Result(process.onExit().join().exitValue(), out, err);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
