package kiln.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.debug.Scopes;
import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Report;
import kiln.diagnostic.Severity;
import kiln.diagnostic.Unsupported;
import kiln.evaluate.ProgramRun;
import kiln.host.Installation;
import kiln.hosted.CLibrary;
import kiln.hosted.HostWorld;
import kiln.hosted.World;
import kiln.jit.Jit;
import kiln.link.Linker;
import kiln.link.ObjectFile;
import kiln.model.LinkedProgram;
import kiln.model.problem.IllFormed;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.Feature;
import kiln.options.LanguageOptions;
import kiln.options.UsageError;
import kiln.preprocess.NamedSource;
import kiln.source.Location;
import kiln.source.SourceText;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** The files of a command line, analysed and linked, for the commands that run them as a program. */
final class WholeProgram {
    /** Ends the command, after its messages have been printed. */
    @SuppressWarnings("serial") // Never serialised.
    static final class Stop extends RuntimeException {
        final ExitStatus status;

        Stop(ExitStatus status) {
            super(null, null, false, false);
            this.status = status;
        }
    }

    /** The name of the argument whose further words are the program's own. */
    static final String OWN_ARGUMENTS = "--";

    /** What a shell reports for SIGABRT. */
    private static final int ABORTED = 134;

    /** What every unit is analysed with. glibc's checked and inline versions of its functions would only hide the user's calls, and reach into its private structures. */
    private static final List<String> OVERRIDES =
            List.of("-fkiln-program", "-D__KILN_RUN__", "-U_FORTIFY_SOURCE", "-D__NO_INLINE__");

    private final Tokens tokens = new Tokens();
    private final Session session;
    private final Request request;
    private final Reporter reporter;
    private final List<String> words = new ArrayList<>();
    private final List<LanguageOptions> options = new ArrayList<>();
    private final Linker linker;
    private final @Nullable Scopes scopes;

    /** Throws {@link Stop} if the files do not make a program. */
    WholeProgram(Session session, List<Argument> arguments) {
        this(session, arguments, false);
    }

    WholeProgram(Session session, List<Argument> arguments, boolean isForDebugger) {
        scopes = isForDebugger ? new Scopes(tokens) : null;
        this.session = session;
        List<Argument> flags = new ArrayList<>();
        for (Argument argument : arguments) {
            if (argument.value().equals("_GLIBCXX_USE_CXX11_ABI=0"))
                throw new Unsupported(Location.NONE, "libstdc++'s old ABI in a program");
            if (argument.name().equals(OWN_ARGUMENTS))
                words.addAll(argument.words().subList(1, argument.words().size()));
            else flags.add(argument);
        }
        flags.addAll(split(OVERRIDES));
        flags.addAll(split(List.of(
                "-isystem", Installation.library("hosted").resolve("wrappers").toString())));
        request = Request.of(session, flags);
        reporter = new Reporter(session, request.flags(), tokens);
        List<CompilerFlags.Input> inputs = request.flags().inputs();
        if (inputs.isEmpty()) throw new UsageError("a program needs a file; see 'kiln run --help'");
        words.addFirst(inputs.getFirst().path());
        linker = new Linker(analyseAll(inputs), new SourceLibrary(this::analyseMember), tokens);
        checkLinks();
    }

    /** The words of a command line that come before the program's own. */
    static List<String> forKiln(List<String> words) {
        int separator = words.indexOf(OWN_ARGUMENTS);
        return separator < 0 ? words : words.subList(0, separator);
    }

    /** What the constructor takes: the arguments {@link #forKiln}, then the rest of the words as one. */
    static List<Argument> withOwnArguments(List<Argument> arguments, List<String> words) {
        int separator = words.indexOf(OWN_ARGUMENTS);
        List<Argument> all = new ArrayList<>(arguments);
        all.removeIf(argument -> argument.name().equals(RunCommand.FLAG));
        all.add(new Argument(
                OWN_ARGUMENTS, "", separator < 0 ? List.of(OWN_ARGUMENTS) : words.subList(separator, words.size())));
        return all;
    }

    private List<Argument> split(List<String> flags) {
        return Argument.split(flags, session.environment());
    }

    /** Every file is analysed, so that the errors of all are shown at once. */
    private List<ObjectFile> analyseAll(List<CompilerFlags.Input> inputs) {
        List<NamedSource> sources = new ArrayList<>();
        for (CompilerFlags.Input input : inputs) {
            if (input.language().equals("none") && input.path().matches(".*\\.(o|a|so|s|S)")) {
                throw new UsageError("'" + input.path() + "' is not C or C++; a program is run from its sources");
            }
            sources.add(request.read(input));
        }
        List<ObjectFile> files = new ArrayList<>();
        ExitStatus status = ExitStatus.SUCCESS;
        for (int i = 0; i < inputs.size(); i++) {
            try {
                files.add(analyse(request.newCompilation(inputs.get(i)), sources.get(i)));
            } catch (Stop stop) {
                if (stop.status == ExitStatus.INTERRUPTED) throw stop;
                status = status.orWorse(stop.status);
            }
        }
        if (status != ExitStatus.SUCCESS) throw new Stop(status);
        return files;
    }

    /** The library sees none of the user's flags but the choice of host, as if it had been compiled beforehand. */
    private ObjectFile analyseMember(List<String> ownFlags, NamedSource source) {
        List<Argument> flags = new ArrayList<>(split(ownFlags));
        flags.addAll(split(OVERRIDES));
        if (request.flags().host() instanceof String host) flags.addAll(split(List.of("--host", host)));
        return analyse(
                Request.of(session, flags).newCompilation(new CompilerFlags.Input(source.path(), "none")), source);
    }

    private ObjectFile analyse(Compilation compilation, NamedSource source) {
        compilation.joinProgram(tokens);
        compilation.noteScopesIn(scopes);
        int start = tokens.size();
        Compilation.Outcome outcome = compilation.run(List.of(source));
        if (!(outcome instanceof Compilation.Analysed analysed)) throw new Stop(Compilation.status(outcome));
        options.add(analysed.options());
        return new ObjectFile(
                analysed.unit(),
                analysed.log().definitions(),
                analysed.log(),
                start,
                analysed.options().has(Feature.C));
    }

    private void checkLinks() {
        var diagnostics = new Diagnostics(reporter);
        linker.check(diagnostics);
        if (!linker.hasMain()) reporter.print(Severity.ERROR, Location.NONE, "no file defines 'main'");
        if (diagnostics.errorCount() > 0 || !linker.hasMain()) throw new Stop(ExitStatus.WRONG_PROGRAM);
    }

    /** The path of the first file, which is also {@code argv[0]}. */
    String name() {
        return words.getFirst();
    }

    /** The program's own command line. */
    List<String> words() {
        return words;
    }

    Scopes scopes() {
        return requireNonNull(scopes);
    }

    Tokens tokens() {
        return tokens;
    }

    LinkedProgram linked() {
        return linker;
    }

    /** The real files and clocks, and the session's streams. */
    HostWorld newWorld() {
        return new HostWorld(
                session.environment().directory().toPath(),
                session.in(),
                session.out(),
                session.err(),
                session.terminal()::isBehind);
    }

    CLibrary newLibrary(World world) {
        return new CLibrary(world, session.environment().variables(), words.getFirst());
    }

    /** C's options turn off what only C++ has, so a mixed program runs under those of its first C++ file. */
    ProgramRun newRun(CLibrary library) {
        LanguageOptions chosen = options.stream()
                .filter(each -> !each.has(Feature.C))
                .findFirst()
                .orElse(options.getFirst());
        return new ProgramRun(linker, tokens, chosen, new Jit.Factory(chosen), library);
    }

    /** Runs the program to its end, prints any report, and gives the exit status. */
    int execute(ProgramRun run, CLibrary library) {
        ProgramRun.Outcome outcome;
        try {
            outcome = library.flushingAfter(() -> run.run(encoded(words), encoded(library.initialEnvironment())));
        } catch (IllFormed conflict) {
            outcome = new ProgramRun.Failed(requireNonNull(conflict.report()));
        } catch (Unsupported gap) {
            session.trace(gap);
            reporter.print(
                    Severity.ERROR, gap.location(), Compilation.abandon(gap).reason());
            return ExitStatus.UNSUPPORTED.code();
        }
        return switch (outcome) {
            case ProgramRun.Exited(int status) -> status & 0xFF;
            case ProgramRun.Failed(Report report) -> report(report, ExitStatus.WRONG_PROGRAM.code());
            case ProgramRun.Aborted(Report report) -> report(report, ABORTED);
        };
    }

    private int report(Report report, int status) {
        reporter.print(Severity.ERROR, report);
        return status;
    }

    private static List<byte[]> encoded(List<String> texts) {
        List<byte[]> encoded = new ArrayList<>();
        for (String text : texts) encoded.add(SourceText.encode(text));
        return encoded;
    }
}
