package kiln.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.PrintStream;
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
    /** Optimising folds away the constructors that Kiln adds, and leaves only what the program can observe. */
    private static final List<String> COMPARABLE = List.of("-c", "-O2", "-g0", "-fno-lto");

    /** Says what it found, and returns whether the two agree. */
    boolean check(CompilerFlags.Input input) {
        PrintStream err = run.session().err();
        try (var scratch = new ScratchDirectory(run.session().environment())) {
            List<String> baked = new ArrayList<>(files.searchFlags());
            baked.addAll(commandLine.alone(
                    input.language(),
                    requireNonNull(files.mains().get(input.path())).toString(),
                    true));
            baked.addAll(commandLine.hidingCopies(files));
            byte[] expected = compile(commandLine.alone(input.language(), input.path(), true), scratch.path());
            boolean agrees = expected != null && Arrays.equals(expected, compile(baked, scratch.path()));
            if (agrees)
                err.println("kiln: note: verified " + input.path()
                        + ": the compiler's own evaluation gives the same object code");
            else
                err.println("kiln: warning: could not verify " + input.path() + ": "
                        + (expected == null
                                ? "the compiler refuses the original"
                                : "the compiler's own evaluation gives other object code")
                        + ", so it now gets the original");
            return agrees;
        }
    }

    private byte @Nullable [] compile(List<String> words, Path directory) {
        File object = directory.resolve("verified.o").toFile();
        List<String> all = new ArrayList<>(words);
        all.addAll(COMPARABLE);
        all.addAll(List.of("-o", object.getPath()));
        return run.holdingErrors(all).status() == 0 ? CacheDirectory.read(object) : null;
    }
}
