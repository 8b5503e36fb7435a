package kiln.cli.launch;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kiln.bake.BakedFiles;
import kiln.host.CacheDirectory;
import kiln.options.CompilerFlags;
import org.jspecify.annotations.Nullable;

/** {@code KILN_VERIFY=1}: has the compiler evaluate the original too, and compares the machine code and data of the two. */
record Verification(CompilerRun run, HostCommandLine commandLine, BakedFiles files) {
    private enum Verdict {
        SAME,
        DIFFERENT,
        REFUSED
    }

    /**
     * Equal objects at any level prove the values right. Optimising folds away the constructors that Kiln adds, but now and then
     * orders instructions differently for the same program.
     */
    private static final List<String> LEVELS = List.of("-O2", "-O0", "-O1");

    /** Says what it found, and returns whether the two agree. */
    boolean check(CompilerFlags.Input input) {
        Verdict verdict = Verdict.DIFFERENT;
        try (var scratch = new ScratchDirectory(run.session().environment())) {
            for (String level : LEVELS) {
                if (verdict == Verdict.DIFFERENT) verdict = compare(input, level, scratch.path());
            }
        }
        String failure = "warning: could not verify " + input.path() + ", so the compiler now gets the original: ";
        run.session()
                .err()
                .println("kiln: "
                        + switch (verdict) {
                            case SAME ->
                                "note: verified " + input.path()
                                        + ": the compiler's own evaluation gives the same object code";
                            case DIFFERENT -> failure + "its own evaluation gives other object code";
                            case REFUSED -> failure + "it refuses one of the two";
                        });
        return verdict == Verdict.SAME;
    }

    private Verdict compare(CompilerFlags.Input input, String level, Path scratch) {
        List<String> baked = new ArrayList<>(files.searchFlags());
        baked.addAll(commandLine.alone(
                input.language(),
                requireNonNull(files.mains().get(input.path())).toString(),
                true));
        baked.addAll(commandLine.hidingCopies(files));
        byte[] actual = compile(baked, level, scratch);
        byte[] expected = actual == null
                ? null
                : compile(commandLine.alone(input.language(), input.path(), true), level, scratch);
        return expected == null ? Verdict.REFUSED : Arrays.equals(expected, actual) ? Verdict.SAME : Verdict.DIFFERENT;
    }

    private byte @Nullable [] compile(List<String> words, String level, Path scratch) {
        File object = scratch.resolve("verified.o").toFile();
        List<String> all = new ArrayList<>(words);
        all.addAll(List.of(level, "-g0", "-fno-lto", "-c", "-o", object.getPath()));
        return run.holdingErrors(all).status() == 0 ? CacheDirectory.read(object) : null;
    }
}
