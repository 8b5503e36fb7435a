package kiln.cli.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kiln.bake.BakedFiles;
import kiln.bake.BakedSource;
import kiln.cache.Store;
import kiln.cli.ExitStatus;
import kiln.cli.OutputFile;
import kiln.cli.Session;
import kiln.options.CompilerFlags;

/** Runs the compiler on baked source, and on the original if it refuses that. */
record BakedBuild(
        Session session,
        HostCommandLine commandLine,
        Map<String, BakedSource> sources,
        Map<String, DependencyFile> ownRules,
        boolean raisesLimits,
        Map<String, Supplier<BakedSource>> secondTries,
        FirstTry firstTry) {
    /** In the cache the files have the same paths each time, which ccache needs, and a killed build leaves none astray. */
    int run() {
        if (!Store.isSwitchedOff(session.environment())) {
            var store = new Store(session.environment());
            var files = new BakedFiles(
                    sources,
                    store.sourceDirectory(
                            new BakedFiles(sources, Path.of("")).contents().values()));
            if (store.keepSources(files.contents())) return compile(files);
        }
        try (var scratch = new ScratchDirectory(session.environment())) {
            var files = new BakedFiles(sources, scratch.path());
            files.contents().forEach(OutputFile::writeWithDirectories);
            return compile(files);
        }
    }

    private int compile(BakedFiles files) {
        var run = new CompilerRun(session, commandLine.compiler());
        if (!writeDependencies() || !verify(files)) return run.directly(commandLine.original(true));
        List<String> words = commandLine.baked(files, raisesLimits);
        if (session.usesColour(commandLine.flags())) words.add("-fdiagnostics-color=always");
        CompilerRun.Held attempt = run.holdingErrors(words);
        if (attempt.status() == 0 && !raisesLimits) firstTry.blameHeavyWork();
        if (attempt.status() != 0 && !compilesCleanly(words)) {
            if (sources.values().stream().anyMatch(BakedSource::isRewritten)) return reportRefusal(attempt, words);
            // Only the user's own text can show whether the fault is theirs or lies in what Kiln wrote.
            session.err().println("kiln: note: the compiler refused the baked source, so it now gets the original");
            if (session.isTracing()) session.err().writeBytes(attempt.errors());
            return run.directly(commandLine.original(true));
        }
        session.err().writeBytes(attempt.errors());
        return attempt.status();
    }

    /** The compiler cannot read the original, so its messages about what Kiln wrote are all that there is. */
    private int reportRefusal(CompilerRun.Held attempt, List<String> words) {
        List<String> lenient = new ArrayList<>(words);
        lenient.add("-w");
        boolean hasOnlyWarnings = compilesCleanly(lenient);
        if (!hasOnlyWarnings && !secondTries.isEmpty()) {
            Map<String, BakedSource> again = new LinkedHashMap<>(sources);
            secondTries.forEach((path, source) -> again.put(path, source.get()));
            return new BakedBuild(session, commandLine, again, ownRules, raisesLimits, Map.of(), firstTry).run();
        }
        session.err().writeBytes(attempt.errors());
        if (hasOnlyWarnings) return attempt.status();
        session.err()
                .println(
                        "kiln: error: the compiler refused the C++20 that Kiln wrote for this program; 'kiln bake' shows it");
        return ExitStatus.UNSUPPORTED.code();
    }

    /** They come before the object, as the compiler's own do, so that a killed build never leaves an object without them. */
    private boolean writeDependencies() {
        if (!commandLine.wantsDependencies()) return true;
        for (CompilerFlags.Input input : commandLine.flags().inputs()) {
            if (ownRules.get(input.path()) instanceof DependencyFile rule) rule.write(session);
            else if (input.path().equals("-")
                    || local().holdingErrors(commandLine.listingDependencies(input))
                                    .status()
                            != 0) return false;
        }
        return true;
    }

    private boolean verify(BakedFiles files) {
        if (!session.isVerifying()) return true;
        if (commandLine.isCxx26()) {
            session.err().println("kiln: note: C++26 is not verified, since the compiler cannot evaluate the original");
            return true;
        }
        var verification = new Verification(local(), commandLine, files);
        return commandLine.flags().inputs().stream()
                .filter(input -> sources.containsKey(input.path()))
                .allMatch(verification::check);
    }

    /** Tells a failure to link or to write the output, which the original would share, from a refusal of the source. */
    private boolean compilesCleanly(List<String> words) {
        List<String> checking = new ArrayList<>(words);
        checking.addAll(List.of("-fsyntax-only", "-Wno-unused-command-line-argument"));
        return local().holdingErrors(checking).status() == 0;
    }

    private CompilerRun local() {
        return new CompilerRun(session, commandLine.compiler().unwrapped());
    }
}
