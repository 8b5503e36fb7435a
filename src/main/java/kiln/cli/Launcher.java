package kiln.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.bake.BakedSource;
import kiln.bake.Baker;
import kiln.diagnostic.DiagnosticPrinter;
import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Report;
import kiln.host.CompilerCommand;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.UsageError;
import kiln.source.Location;

/** {@code kiln g++ ...}: bakes what it can and then runs the compiler, which has the last word on every file. */
final class Launcher {
    private static final Set<String> WITHOUT_COMPILING = Set.of("-E", "-M", "-MM", "-###");

    private final Session session;
    private final CompilerCommand compiler;
    private final List<Argument> arguments;
    private final CompilerFlags flags;
    private final CompilerRun run;
    private final Map<String, BakedSource> baked = new HashMap<>();
    private boolean leavesHeavyWork;

    private Launcher(Session session, CompilerCommand compiler, List<Argument> arguments) {
        this.session = session;
        this.compiler = compiler;
        this.arguments = arguments;
        this.flags = new CompilerFlags(arguments);
        this.run = new CompilerRun(session, compiler);
    }

    static int run(Session session, String compilerName, List<String> words) {
        var compiler = new CompilerCommand(List.of(compilerName), session.environment());
        Launcher launcher;
        try {
            launcher = new Launcher(session, compiler, Argument.split(words, session.environment()));
        } catch (UsageError _) {
            // The compiler says what is wrong with its own command line.
            return new CompilerRun(session, compiler).directly(words);
        }
        return launcher.launch(words);
    }

    private int launch(List<String> typed) {
        boolean compiles = arguments.stream().noneMatch(argument -> WITHOUT_COMPILING.contains(argument.name()));
        for (CompilerFlags.Input input : flags.inputs()) {
            if (compiles && input.isCxxSource() && !input.path().equals("-")) prepare(input);
        }
        var commandLine = new HostCommandLine(compiler, arguments, typed);
        if (baked.isEmpty()) return run.directly(commandLine.original(leavesHeavyWork));
        try (var scratch = new ScratchDirectory(session.environment())) {
            return compileBaked(commandLine, scratch.path());
        }
    }

    /** Whatever goes wrong in here, the file still reaches the compiler. */
    private void prepare(CompilerFlags.Input input) {
        var compilation = new Compilation(session, flags, compiler);
        String unchanged = "Kiln hands " + input.path() + " over unchanged: ";
        try {
            switch (compilation.run(List.of(Request.of(session, arguments).read(input)), new Diagnostics())) {
                case Compilation.Analysed analysed -> {
                    Baker.Result result = compilation.bake(analysed);
                    if (!result.source().isUnchanged()) baked.put(input.path(), result.source());
                    leavesHeavyWork |= !result.leftToCompiler().isEmpty();
                }
                case Compilation.Rejected(Report error) ->
                    compilation.note(
                            DiagnosticPrinter.leadingLocation(error, compilation.tokens()),
                            unchanged + error.diagnostic().message() + " ["
                                    + error.diagnostic().kind().label() + "]");
                case Compilation.Abandoned(Location location, String reason) ->
                    compilation.note(location, unchanged + reason);
            }
        } catch (UsageError error) {
            compilation.note(Location.NONE, unchanged + error.getMessage());
        } catch (RuntimeException | Error failure) {
            session.trace(failure);
            compilation.note(
                    Location.NONE, unchanged + Compilation.abandon(failure).reason());
        }
    }

    private int compileBaked(HostCommandLine commandLine, Path scratch) {
        Map<String, BakedSource.Copies> copies = new HashMap<>();
        baked.forEach(
                (path, source) -> copies.put(path, source.writeInto(scratch.resolve(Integer.toString(copies.size())))));
        List<String> words = new ArrayList<>(commandLine.baked(copies, flags, leavesHeavyWork));
        if (session.usesColour(flags)) words.add("-fdiagnostics-color=always");
        CompilerRun.Held attempt = run.holdingErrors(words);
        boolean isRefused = attempt.status() != 0 && !compilesCleanly(words);
        DependencyFiles.restoreOriginals(arguments, copies.values(), session.environment());
        if (isRefused) {
            // Only the user's own text can show whether the fault is theirs or lies in what Kiln wrote.
            session.err().println("kiln: note: the compiler refused the baked source, so it now gets the original");
            if (session.isTracing()) session.err().writeBytes(attempt.errors());
            return run.directly(commandLine.original(true));
        }
        session.err().writeBytes(attempt.errors());
        return attempt.status();
    }

    /** Tells a failure to link or to write the output, which the original would share, from a refusal of the source. */
    private boolean compilesCleanly(List<String> words) {
        List<String> checking = new ArrayList<>(words);
        checking.addAll(List.of("-fsyntax-only", "-Wno-unused-command-line-argument"));
        return run.holdingErrors(checking).status() == 0;
    }
}
