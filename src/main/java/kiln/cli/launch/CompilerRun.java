package kiln.cli.launch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import kiln.cli.Session;
import kiln.host.CompilerCommand;
import kiln.host.Installation;
import kiln.options.UsageError;
import org.jspecify.annotations.Nullable;

/** Runs the user's compiler with the session's streams. */
record CompilerRun(Session session, CompilerCommand compiler) {
    /** An exit status, and what the compiler wrote to standard error. */
    record Held(int status, ByteArrayOutputStream messages) {
        byte[] errors() {
            return messages.toByteArray();
        }
    }

    int directly(List<String> words) {
        return run(words, session.ownsProcessStreams() ? null : session.err());
    }

    Held holdingErrors(List<String> words) {
        var messages = new ByteArrayOutputStream();
        return new Held(run(words, messages), messages);
    }

    private int run(List<String> words, @Nullable OutputStream errors) {
        ProcessBuilder builder = compiler.process(words);
        Installation.offerHeaders(builder.environment());
        if (session.ownsProcessStreams()) builder.inheritIO();
        if (errors != null) builder.redirectError(ProcessBuilder.Redirect.PIPE);
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            var output = CompilerCommand.readLater(process.getInputStream());
            if (errors != null) process.getErrorStream().transferTo(errors);
            session.out().print(output.join());
            return process.onExit().join().exitValue();
        } catch (IOException failure) {
            throw new UsageError("cannot run '" + compiler + "': " + failure.getMessage(), failure);
        }
    }
}
