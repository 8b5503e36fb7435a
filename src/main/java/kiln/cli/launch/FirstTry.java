package kiln.cli.launch;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kiln.cache.Store;
import kiln.cli.Compilation;
import kiln.cli.Session;
import kiln.host.CompilerCommand;
import kiln.host.Installation;
import kiln.source.Digest;
import org.jspecify.annotations.Nullable;

/**
 * Spares a rebuild the compiler's first try where that is known to fail: the same command has run into a limit on the same heavy
 * evaluations. While the cache has such a record for a file, scripts/launch.sh puts the try off and leaves it to this class.
 */
final class FirstTry {
    private static final String SCRIPT = "kiln_home=$0; source \"$0/scripts/launch.sh\"; make_first_try \"$@\"";

    /** The script's status for a try that ran into one of the compiler's limits. */
    private static final String MET_LIMIT = "2";

    private final Session session;
    private final HostCommandLine commandLine;
    private final Store store;

    /** The name of the file's record. Empty if the command gets no first try, or the cache is off. */
    private final String name;

    /** How the try failed. Empty while it is put off. */
    private String status;

    /** A key for each input, or null where a failure would prove nothing about the next build. */
    private final List<@Nullable String> heavyWork = new ArrayList<>();

    FirstTry(Session session, HostCommandLine commandLine) {
        this.session = session;
        this.commandLine = commandLine;
        store = new Store(session.environment());
        name = session.environment().variable("KILN_TRY_RECORD");
        status = session.environment().variable("KILN_TRY_STATUS");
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
        if (name.isEmpty() || !status.isEmpty()) return false;
        if (key() instanceof String key && store.failedTries(name).contains(key)) return false;
        List<String> compiler = commandLine.compiler().words();
        List<String> words = new ArrayList<>(List.of(Integer.toString(CompilerCommand.wrapperCount(compiler))));
        words.addAll(compiler);
        words.addAll(commandLine.typed());
        var shell = new CompilerCommand(
                List.of("bash", "-c", SCRIPT, Installation.home().toString()), session.environment());
        status = Integer.toString(new CompilerRun(session, shell).directly(words));
        if (!status.equals("0")) return false;
        store.forgetFailedTries(name);
        return true;
    }

    /** The compiler took the baked source with its own limits, so it was a heavy evaluation that ran into one. */
    void blameHeavyWork() {
        if (status.equals(MET_LIMIT) && key() instanceof String key) store.addFailedTry(name, key);
    }

    private @Nullable String key() {
        if (heavyWork.isEmpty() || heavyWork.contains(null)) return null;
        var parts = Stream.of(List.of(commandLine.compiler().identity()), commandLine.original(true), heavyWork);
        return Digest.of(parts.toList().toString().getBytes(StandardCharsets.UTF_8));
    }
}
