package kiln.cli.launch;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import kiln.backport.Backport;
import kiln.bake.BakedSource;
import kiln.bake.Baker;
import kiln.cli.Compilation;
import kiln.cli.ExitStatus;
import kiln.cli.Request;
import kiln.cli.Session;
import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Kind;
import kiln.diagnostic.Report;
import kiln.diagnostic.Unsupported;
import kiln.host.CompilerCommand;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.UsageError;
import kiln.source.Location;

/** {@code kiln g++ ...}: bakes what it can and then runs the compiler, which has the last word on every file. */
public final class Launcher {
    private static final Set<String> WITHOUT_COMPILING = Set.of("-E", "-###");

    /** An error that Kiln found, and the compilation that can print it. */
    private record Finding(Compilation compilation, Report error) {
        void warn() {
            compilation.warn(error);
        }
    }

    private final Session session;
    private final HostCommandLine commandLine;
    private final FirstTry firstTry;
    private final Map<String, BakedSource> baked = new LinkedHashMap<>();

    private final Map<String, DependencyFile> ownRules = new LinkedHashMap<>();

    /** The compiler nearly always finds these too, and its own words are enough. */
    private final List<Finding> illFormed = new ArrayList<>();

    private final Map<String, Supplier<BakedSource>> secondTries = new LinkedHashMap<>();
    private boolean leavesHeavyWork;

    /** Other than success once a file has proved to be beyond both Kiln and the compiler. */
    private ExitStatus verdict = ExitStatus.SUCCESS;

    private Launcher(Session session, HostCommandLine commandLine) {
        this.session = session;
        this.commandLine = commandLine;
        firstTry = new FirstTry(session, commandLine);
    }

    /** The words start with the compiler, or with wrappers such as ccache and then the compiler. */
    public static int run(Session session, List<String> words) {
        int commandLength = CompilerCommand.wrapperCount(words) + 1;
        var compiler = new CompilerCommand(words.subList(0, commandLength), session.environment());
        List<String> typed = words.subList(commandLength, words.size());
        HostCommandLine commandLine;
        try {
            List<Argument> arguments = Argument.split(typed, session.environment());
            commandLine = new HostCommandLine(compiler, arguments, typed, new CompilerFlags(arguments));
        } catch (UsageError _) {
            // The compiler says what is wrong with its own command line.
            return new CompilerRun(session, compiler).directly(typed);
        }
        return new Launcher(session, commandLine).launch();
    }

    private int launch() {
        if (commandLine.onlyListsDependencies()) return listDependencies();
        boolean compiles =
                commandLine.arguments().stream().noneMatch(argument -> WITHOUT_COMPILING.contains(argument.name()));
        for (CompilerFlags.Input input : commandLine.flags().inputs()) {
            if (compiles && input.isCxxSource() && !input.path().equals("-")) prepare(input);
            if (session.terminal().isInterrupted()) return ExitStatus.INTERRUPTED.code();
        }
        if (verdict != ExitStatus.SUCCESS) return verdict.code();
        if (firstTry.succeedsNow()) return 0;
        int status = baked.isEmpty() ? compileOriginal(leavesHeavyWork) : compileBaked();
        if (status == 0) illFormed.forEach(Finding::warn);
        return status;
    }

    private int listDependencies() {
        if (firstTry.succeedsNow()) return 0;
        List<CompilerFlags.Input> inputs = commandLine.flags().inputs();
        if (inputs.size() == 1
                && inputs.getFirst().isCxxSource()
                && !inputs.getFirst().path().equals("-")) prepare(inputs.getFirst());
        if (verdict != ExitStatus.SUCCESS) return verdict.code();
        if (ownRules.isEmpty()) return compileOriginal(false);
        for (DependencyFile rule : ownRules.values()) rule.write(session);
        return ExitStatus.SUCCESS.code();
    }

    private int compileOriginal(boolean raisesLimits) {
        return new CompilerRun(session, commandLine.compiler()).directly(commandLine.original(raisesLimits));
    }

    private int compileBaked() {
        try {
            return new BakedBuild(session, commandLine, baked, ownRules, leavesHeavyWork, secondTries, firstTry).run();
        } catch (RuntimeException | Error failure) {
            session.err().println("kiln: note: the compiler gets the original source: " + reasonFor(failure));
            return compileOriginal(true);
        }
    }

    /** Whatever goes wrong in here, the file still reaches a compiler that can read it. */
    private void prepare(CompilerFlags.Input input) {
        Compilation compilation = new Compilation(
                        session, commandLine.flags(), commandLine.compiler().unwrapped())
                .forHost();
        var diagnostics = new Diagnostics();
        Compilation.Outcome outcome;
        try {
            outcome = compilation.run(
                    List.of(Request.of(session, commandLine.arguments()).read(input)), diagnostics);
            if (outcome instanceof Compilation.Analysed analysed) bake(input, compilation, analysed);
        } catch (RuntimeException | Error failure) {
            outcome = new Compilation.Abandoned(
                    failure instanceof Unsupported gap ? gap.location() : Location.NONE, reasonFor(failure));
        }
        firstTry.add(outcome);
        switch (outcome) {
            case Compilation.Rejected _
            when needsKiln(input) -> {
                diagnostics.errors().forEach(compilation::error);
                verdict = ExitStatus.WRONG_PROGRAM;
            }
            case Compilation.Abandoned gap
            when needsKiln(input) -> {
                compilation.error(gap);
                verdict = ExitStatus.UNSUPPORTED;
            }
            case Compilation.Rejected(Report error) -> {
                if (error.diagnostic().kind() == Kind.ILL_FORMED) illFormed.add(new Finding(compilation, error));
                else compilation.warn(error);
                // The compiler may accept what Kiln refuses, and must then do all the work.
                leavesHeavyWork |= diagnostics.errors().stream()
                        .allMatch(each -> each.diagnostic().kind() == Kind.ILL_FORMED);
            }
            case Compilation.Abandoned(Location location, String reason) ->
                compilation.note(location, "Kiln hands " + input.path() + " over unchanged: " + reason);
            case Compilation.Analysed _, Compilation.Stopped _ -> {}
        }
    }

    private void bake(CompilerFlags.Input input, Compilation compilation, Compilation.Analysed analysed) {
        if (commandLine.isCxx26() || !compilation.tokens().embeds().isEmpty())
            ownRules.put(input.path(), new DependencyFile(compilation.tokens(), input, commandLine));
        if (commandLine.onlyListsDependencies()) return;
        Baker.Result result = compilation.bake(analysed, Backport.Purpose.BUILD);
        if (result.source().isRewritten())
            secondTries.put(
                    input.path(),
                    () -> compilation
                            .bake(analysed, Backport.Purpose.SECOND_BUILD)
                            .source());
        if (!result.source().isUnchanged()) baked.put(input.path(), result.source());
        leavesHeavyWork |= !result.leftToCompiler().isEmpty() || result.source().isRewritten();
    }

    /** Whether the file is C++26, or uses a proposal, that the compiler refuses, in words that would say nothing about what is wrong. */
    private boolean needsKiln(CompilerFlags.Input input) {
        boolean namesProposal =
                Argument.lastValue(commandLine.arguments(), "-fkiln-proposal=").isPresent();
        if (!(commandLine.isCxx26() || namesProposal)
                || !session.environment().resolve(input.path()).isFile()) return false;
        List<String> words = commandLine.alone(input.language(), input.path(), true);
        words.add("-fsyntax-only");
        return new CompilerRun(session, commandLine.compiler().unwrapped())
                        .holdingErrors(words)
                        .status()
                != 0;
    }

    private String reasonFor(Throwable failure) {
        if (failure instanceof UsageError) return String.valueOf(failure.getMessage());
        session.trace(failure);
        return Compilation.abandon(failure).reason();
    }
}
