package kiln.cli;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import kiln.diagnostic.SarifLog;
import kiln.options.CompilerFlags;
import kiln.options.Environment;
import org.jspecify.annotations.Nullable;

/** What a command may read and write: the process's own streams and environment, or a test's. */
public record Session(
        Environment environment,
        InputStream in,
        PrintStream out,
        PrintStream err,
        @Nullable SarifLog sarif) {
    public Session(Environment environment, InputStream in, PrintStream out, PrintStream err) {
        this(environment, in, out, err, null);
    }

    Session in(File directory) {
        return new Session(environment.in(directory), in, out, err, sarif);
    }

    /** A session whose messages go to a log instead of being printed. */
    Session loggingTo(SarifLog log) {
        return new Session(environment, in, out, err, log);
    }

    boolean usesColour(CompilerFlags flags) {
        return switch (flags.colour()) {
            case ALWAYS -> true;
            case NEVER -> false;
            case AUTOMATIC -> terminalWantsColour() && errorsReachTerminal();
        };
    }

    private boolean terminalWantsColour() {
        String terminal = environment.variable("TERM");
        return !terminal.isEmpty()
                && !terminal.equals("dumb")
                && environment.variable("NO_COLOR").isEmpty();
    }

    /** {@link System#console} would tell only of standard input and output. */
    private boolean errorsReachTerminal() {
        if (!ownsProcessStreams()) return false;
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException _) {
            return false;
        }
    }

    /** Whether a child process that inherits its streams writes where this session does. */
    boolean ownsProcessStreams() {
        return err.equals(System.err);
    }

    /** Whether the user has asked to see what lies behind Kiln's own failures. */
    boolean isTracing() {
        return environment.variable("KILN_TRACE").equals("1");
    }

    void trace(Throwable failure) {
        if (isTracing()) failure.printStackTrace(err);
    }
}
