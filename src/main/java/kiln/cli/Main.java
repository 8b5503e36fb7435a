package kiln.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.ToIntBiFunction;
import kiln.cli.launch.Launcher;
import kiln.diagnostic.SarifLog;
import kiln.host.CompilerCommand;
import kiln.options.Argument;
import kiln.options.Environment;
import kiln.options.UsageError;
import kiln.options.Version;

/** The {@code kiln} command. */
public final class Main {
    /** The parser and the evaluator recurse as deeply as the program does. Pages that are not touched cost nothing. */
    private static final long STACK_BYTES = 1L << 30;

    private Main() {}

    public static void main(String[] words) {
        int status = run(
                new Session(Environment.ofProcess(), System.in, System.out, System.err)
                        .on(Terminal.of(Path.of("/proc/self"))),
                List.of(words));
        System.out.flush();
        // Nothing needs a shutdown hook, and System.exit would first load the logging framework.
        Runtime.getRuntime().halt(status);
    }

    /** Runs one command line and returns its exit status. */
    public static int run(Session session, List<String> words) {
        var status = new CompletableFuture<Integer>();
        Runnable command = () -> {
            try {
                status.complete(runReportingFailure(session, words));
            } finally {
                status.complete(ExitStatus.UNSUPPORTED.code());
            }
        };
        new Thread(null, command, "kiln", STACK_BYTES).start();
        return status.join();
    }

    private static int runReportingFailure(Session session, List<String> words) {
        try {
            return dispatch(session, words);
        } catch (UsageError error) {
            session.err().println("kiln: error: " + error.getMessage());
            return ExitStatus.BAD_USAGE.code();
        } catch (RuntimeException | Error failure) {
            session.trace(failure);
            session.err().println("kiln: error: " + Compilation.abandon(failure).reason());
            return ExitStatus.UNSUPPORTED.code();
        }
    }

    private static int dispatch(Session session, List<String> words) {
        if (words.isEmpty()) throw new UsageError("no command given; see 'kiln --help'");
        List<String> rest = words.subList(1, words.size());
        return switch (words.getFirst()) {
            case "check" -> runCommand(CheckCommand::run, Help.CHECK, session, CheckCommand.withLongNames(rest));
            case "eval" -> runCommand(EvalCommand::run, Help.EVAL, session, rest);
            case "bake" -> runCommand(BakeCommand::run, Help.BAKE, session, rest);
            case "debug" ->
                rest.contains(RunCommand.FLAG)
                        ? runProgram(DebugCommand::runProgram, Help.DEBUG, session, rest)
                        : runCommand(DebugCommand::run, Help.DEBUG, session, rest);
            case "dap" -> runCommand(DebugCommand::serve, Help.DAP, session, rest);
            case "explain" ->
                rest.contains(RunCommand.FLAG)
                        ? runProgram(ExplainCommand::runProgram, Help.EXPLAIN, session, rest)
                        : runCommand(ExplainCommand::run, Help.EXPLAIN, session, rest);
            case "profile" ->
                rest.contains(RunCommand.FLAG)
                        ? runProgram(ProfileCommand::runProgram, Help.PROFILE, session, rest)
                        : runCommand(ProfileCommand::run, Help.PROFILE, session, rest);
            case "run" -> runProgram(RunCommand::run, Help.RUN, session, rest);
            case "cache" -> runCommand(CacheCommand::run, Help.CACHE, session, rest);
            case "--help", "-h", "help" -> print(session, Help.OVERVIEW);
            case "--version" -> print(session, "kiln " + Version.NUMBER + "\n");
            default -> {
                if (CompilerCommand.locate(words.getFirst(), session.environment()) == null) {
                    throw new UsageError(
                            "'" + words.getFirst() + "' is neither a command nor a compiler; see 'kiln --help'");
                }
                yield Launcher.run(session, words);
            }
        };
    }

    private static int runCommand(
            BiFunction<Session, List<Argument>, ExitStatus> command, String help, Session session, List<String> words) {
        return runWithStatus(
                (logging, arguments) -> command.apply(logging, arguments).code(), help, session, words);
    }

    /** What follows {@code --} is for the program alone. */
    private static int runProgram(
            ToIntBiFunction<Session, List<Argument>> command, String help, Session session, List<String> words) {
        return runWithStatus(
                (logging, arguments) -> command.applyAsInt(logging, WholeProgram.withOwnArguments(arguments, words)),
                help,
                session,
                WholeProgram.forKiln(words));
    }

    private static int runWithStatus(
            ToIntBiFunction<Session, List<Argument>> command, String help, Session session, List<String> words) {
        if (words.contains("--help")) return print(session, help);
        List<Argument> arguments = Argument.split(words, session.environment());
        String format = Argument.lastValue(arguments, "-fdiagnostics-format=").orElse("text");
        if (format.equals("text") || format.equals("clang")) return command.applyAsInt(session, arguments);
        if (!format.equals("sarif") && !format.equals("sarif-stderr"))
            throw new UsageError("'-fdiagnostics-format=' takes text or sarif");
        var log = new SarifLog();
        int status = command.applyAsInt(session.loggingTo(log), arguments);
        session.err().println(log.toJson());
        return status;
    }

    private static int print(Session session, String text) {
        session.out().print(text);
        return ExitStatus.SUCCESS.code();
    }
}
