package kiln.host;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import kiln.options.Environment;
import kiln.options.UsageError;
import org.jspecify.annotations.Nullable;

/** A compiler as the user named it, which may be several words, as in {@code ccache g++}. */
public record CompilerCommand(List<String> words, Environment environment) {
    record Result(boolean succeeded, String output, String errors) {}

    private static final Set<String> WRAPPERS = Set.of("kiln", "ccache", "sccache", "distcc", "icecc");

    /** How many words at the start of a command name programs that pass the rest on to a compiler. */
    public static int wrapperCount(List<String> words) {
        int count = 0;
        while (count + 1 < words.size()
                && WRAPPERS.contains(new File(words.get(count)).getName())
                && !words.get(count + 1).startsWith("-")) count++;
        return count;
    }

    /** The compiler alone, since a wrapper has nothing to add to a question about macros. */
    public CompilerCommand unwrapped() {
        return new CompilerCommand(words.subList(wrapperCount(words), words.size()), environment);
    }

    /** The compiler given by {@code --host}, else by {@code $CXX}, else g++. */
    public static CompilerCommand choose(@Nullable String named, Environment environment) {
        String command = named != null ? named : environment.variable("CXX").strip();
        if (command.isEmpty()) command = "g++";
        if (locate(command, environment) != null) return new CompilerCommand(List.of(command), environment);
        List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
        words.removeAll(List.of(""));
        if (words.isEmpty() || locate(words.getFirst(), environment) == null) {
            throw new UsageError("cannot find the C++ compiler '" + command
                    + "'; install it, or name another with --host or the CXX variable");
        }
        return new CompilerCommand(words, environment).unwrapped();
    }

    /** The file that a shell would run for a command name. */
    public static @Nullable File locate(String name, Environment environment) {
        if (name.contains("/")) return executable(environment.resolve(name));
        for (String directory : environment.variable("PATH").split(File.pathSeparator, -1)) {
            File file = executable(new File(environment.resolve(directory), name));
            if (file != null) return file;
        }
        return null;
    }

    private static @Nullable File executable(File file) {
        return file.isFile() && file.canExecute() ? file : null;
    }

    /** Text that changes whenever the compiler is replaced or upgraded. */
    public String identity() {
        var identity = new StringBuilder();
        for (String word : words) {
            File file = locate(word, environment);
            identity.append(file == null ? word : file + " " + file.length() + " " + file.lastModified());
            identity.append(' ');
        }
        return identity.toString();
    }

    public ProcessBuilder process(List<String> arguments) {
        List<String> command = new ArrayList<>(words);
        command.addAll(arguments);
        return environment.process(command);
    }

    /** Runs the compiler's preprocessor on a short text, which is C++ unless the flags say otherwise. */
    Result preprocess(List<String> flags, String text) {
        List<String> arguments = new ArrayList<>(List.of("-x", "c++"));
        arguments.addAll(flags);
        arguments.addAll(List.of("-w", "-E", "-"));
        ProcessBuilder builder = process(arguments);
        builder.environment().put("LC_ALL", "C");
        try {
            Process process = builder.start();
            CompletableFuture<String> errors = readLater(process.getErrorStream());
            CompletableFuture<String> output = readLater(process.getInputStream());
            feed(process, text);
            return new Result(process.onExit().join().exitValue() == 0, output.join(), errors.join());
        } catch (IOException failure) {
            throw new UsageError("cannot run '" + this + "': " + failure.getMessage(), failure);
        }
    }

    private static void feed(Process process, String text) {
        try (OutputStream input = process.getOutputStream()) {
            input.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException _) {
            // A compiler that rejects its flags exits without reading; its status and message say why.
        }
    }

    /** Drains a stream on another thread, so that a process never blocks on a full pipe. */
    public static CompletableFuture<String> readLater(InputStream stream) {
        var text = new CompletableFuture<String>();
        Thread.ofPlatform().daemon().start(() -> {
            try (stream) {
                text.complete(new String(stream.readAllBytes(), StandardCharsets.UTF_8));
            } catch (IOException failure) {
                text.completeExceptionally(failure);
            }
        });
        return text;
    }

    @Override
    public String toString() {
        return String.join(" ", words);
    }
}
