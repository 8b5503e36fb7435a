package kiln.cli;

import java.io.InputStream;
import java.io.PrintStream;
import kiln.diagnostic.SarifLog;
import kiln.options.CompilerFlags;
import kiln.options.Environment;
import org.jspecify.annotations.Nullable;

/** What a command may read and write: the process's own streams and environment, or a client's, or a test's. */
public record Session(
        Environment environment,
        InputStream in,
        PrintStream out,
        PrintStream err,
        Terminal terminal,
        @Nullable SarifLog sarif) {
    public Session(Environment environment, InputStream in, PrintStream out, PrintStream err) {
        this(environment, in, out, err, Terminal.none(), null);
    }

    public Session on(Terminal other) {
        return new Session(environment, in, out, err, other, sarif);
    }

    Session with(Environment other) {
        return new Session(other, in, out, err, terminal, sarif);
    }

    /** A session whose messages go to a log instead of being printed. */
    Session loggingTo(SarifLog log) {
        return new Session(environment, in, out, err, terminal, log);
    }

    public boolean usesColour(CompilerFlags flags) {
        return switch (flags.colour()) {
            case ALWAYS -> true;
            case NEVER -> false;
            case AUTOMATIC -> environment.variable("NO_COLOR").isEmpty() && isOnTerminal();
        };
    }

    boolean isOnTerminal() {
        return terminal.understandsEscapes(environment);
    }

    /** Whether a child process that inherits its streams writes where this session does. */
    public boolean ownsProcessStreams() {
        return err.equals(System.err);
    }

    /** Whether the user has asked to see what lies behind Kiln's own failures. */
    public boolean isTracing() {
        return environment.variable("KILN_TRACE").equals("1");
    }

    public void trace(Throwable failure) {
        if (isTracing()) failure.printStackTrace(err);
    }

    /** Whether the compiler is to evaluate the original too, for comparison. */
    public boolean isVerifying() {
        return environment.variable("KILN_VERIFY").equals("1");
    }
}
