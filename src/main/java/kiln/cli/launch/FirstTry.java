package kiln.cli.launch;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kiln.cache.Store;
import kiln.cli.Compilation;
import kiln.cli.Session;
import kiln.host.Installation;
import kiln.source.Digest;
import org.jspecify.annotations.Nullable;

/**
 * Spares a rebuild the compiler's first try where that is known to fail: the same command has run into a limit on the same heavy
 * evaluations. While the cache has such a record for a file, scripts/launch.sh puts the try off and leaves it to this class.
 */
final class FirstTry {
    /** In GCC's and Clang's messages about their limits. */
    private static final List<String> LIMIT_WORDS =
            List.of("-fconstexpr-", "hit maximum step limit", "exceeded maximum depth");

    private final Session session;
    private final HostCommandLine commandLine;
    private final Store store;

    /** The name of the file's record. Empty if the command gets no first try, or the cache is off. */
    private final String name;

    /** The end of what the compiler said when it failed. Empty while the try is put off. */
    private String messages;

    /** A key for each input, or null where a failure would prove nothing about the next build. */
    private final List<@Nullable String> heavyWork = new ArrayList<>();

    FirstTry(Session session, HostCommandLine commandLine) {
        this.session = session;
        this.commandLine = commandLine;
        store = new Store(session.environment());
        name = session.environment().variable("KILN_TRY_RECORD");
        messages = session.environment().variable("KILN_TRY_MESSAGES");
    }

    /** Takes the analysis of one input. */
    void add(Compilation.Outcome outcome) {
        if (name.isEmpty()) return;
        heavyWork.add(
                outcome instanceof Compilation.Analysed analysed
                        ? analysed.log().keyOfHeavyWork(analysed.unit())
                        : null);
    }

    /** Makes a try that was put off, unless it would fail as before. If it succeeds, the command is done. */
    boolean succeedsNow() {
        if (name.isEmpty() || !messages.isEmpty()) return false;
        if (key() instanceof String key && store.failedTries(name).contains(key)) return false;
        List<String> words = new ArrayList<>(List.of("-Wfatal-errors"));
        if (session.usesColour(commandLine.flags())) words.add("-fdiagnostics-color=always");
        words.addAll(commandLine.typed());
        CompilerRun.Held attempt = new CompilerRun(session, commandLine.compiler()).holdingErrors(words, this::adjust);
        if (attempt.status() != 0) {
            messages = attempt.messages().toString(StandardCharsets.UTF_8);
            return false;
        }
        session.err().writeBytes(attempt.errors());
        store.forgetFailedTries(name);
        return true;
    }

    /** As scripts/launch.sh does, which gives the reasons. */
    private void adjust(Map<String, String> variables) {
        variables.merge(
                Installation.SEARCH_VARIABLE, File.pathSeparator + Installation.library("first-try"), String::concat);
        variables.put("DISTCC_SKIP_LOCAL_RETRY", "1");
    }

    /** The compiler took the baked source with its own limits, so it was a heavy evaluation that ran into one. */
    void blameHeavyWork() {
        if (LIMIT_WORDS.stream().anyMatch(messages::contains) && key() instanceof String key)
            store.addFailedTry(name, key);
    }

    private @Nullable String key() {
        if (heavyWork.isEmpty() || heavyWork.contains(null)) return null;
        var parts = Stream.of(List.of(commandLine.compiler().identity()), commandLine.original(true), heavyWork);
        return Digest.of(parts.toList().toString().getBytes(StandardCharsets.UTF_8));
    }
}
