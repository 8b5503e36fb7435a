package kiln.resident;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.cli.Terminal;
import kiln.options.Environment;

/** The process that asked for a command, as Linux describes it. */
record Client(long pid) {
    private Path entry(String name) {
        return Path.of("/proc", Long.toString(pid), name);
    }

    /** Whether the number is really the client's, and paths mean the same to it: a container may share the pipes and nothing else. */
    boolean seesWhatWeSee(String requestDescriptor) {
        Path self = Path.of("/proc/self");
        try {
            return Files.isSameFile(entry("fd/" + requestDescriptor), self.resolve("fd/0"))
                    && Files.isSameFile(entry("root"), self.resolve("root"))
                    && Files.isSameFile(entry("ns/mnt"), self.resolve("ns/mnt"))
                    && Files.isDirectory(Files.readSymbolicLink(entry("cwd")));
        } catch (IOException _) {
            return false;
        }
    }

    /** A process that has ended has no directory, even before its parent reaps it. */
    boolean isAlive() {
        return Files.exists(entry("cwd"));
    }

    Terminal terminal() {
        return Terminal.of(entry(""));
    }

    Environment environment() throws IOException {
        Map<String, String> variables = new HashMap<>();
        for (String variable : strings("environ")) {
            int equals = variable.indexOf('=');
            if (equals > 0) variables.put(variable.substring(0, equals), variable.substring(equals + 1));
        }
        return new Environment(Files.readSymbolicLink(entry("cwd")).toFile(), variables);
    }

    /** The last words of its command line, after the shell and the script. */
    List<String> arguments(int count) throws IOException {
        List<String> words = strings("cmdline");
        return words.subList(words.size() - count, words.size());
    }

    private List<String> strings(String name) throws IOException {
        List<String> terminated =
                List.of(new String(Files.readAllBytes(entry(name)), StandardCharsets.UTF_8).split("\0", -1));
        return terminated.subList(0, terminated.size() - 1);
    }
}
