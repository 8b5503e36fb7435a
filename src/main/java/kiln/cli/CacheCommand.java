package kiln.cli;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import kiln.cache.Store;
import kiln.options.Argument;
import kiln.options.UsageError;

/** {@code kiln cache stats} and {@code kiln cache clear}. */
final class CacheCommand {
    private static final double MEBIBYTE = 1 << 20;

    private CacheCommand() {}

    static ExitStatus run(Session session, List<Argument> arguments) {
        var store = new Store(session.environment());
        switch (arguments.size() == 1 ? arguments.getFirst().typed() : "") {
            case "stats" -> print(store.statistics(), session.out());
            case "clear" -> store.clear();
            default -> throw new UsageError("cache needs 'stats' or 'clear'; see 'kiln cache --help'");
        }
        return ExitStatus.SUCCESS;
    }

    private static void print(Store.Statistics statistics, PrintStream out) {
        out.printf(
                Locale.ROOT,
                """
                directory  %s
                size       %.1f MiB of %.0f MiB
                results    %d
                evaluated  %d
                reused     %d
                """,
                statistics.directory(),
                statistics.bytes() / MEBIBYTE,
                statistics.limitBytes() / MEBIBYTE,
                statistics.results(),
                statistics.evaluated(),
                statistics.reused());
    }
}
