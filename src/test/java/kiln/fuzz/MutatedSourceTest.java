package kiln.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import kiln.testing.CppCase;
import kiln.testing.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a test file is damaged, Kiln ends with a verdict. {@code -Dseed=N -Dmutants=N} runs a longer campaign. */
class MutatedSourceTest {
    private static final int FIRST_SEED = Integer.getInteger("seed", 0);
    private static final int MUTANTS = Integer.getInteger("mutants", 5);
    private static final Duration HANG = Duration.ofMinutes(1);

    /** The head of a stack trace, unless it only shows where something is unsupported. */
    private static final Pattern CRASH = Pattern.compile("(?m)^(?!\t|kiln\\.diagnostic\\.Unsupported).*\n\tat ");

    @TempDir
    Path directory;

    @Test
    void noMutantCrashesOrHangs() {
        var workspace = new Workspace(directory);
        workspace.set("KILN_TRACE", "1");
        List<String> crashes = new ArrayList<>();
        for (CppCase cppCase : CppCase.under(Path.of("src", "test", "cpp"))) {
            if (cppCase.lines().stream().anyMatch(line -> line.startsWith("#include"))) continue;
            var mutator = new TokenMutator(cppCase.lines());
            for (int seed = FIRST_SEED; seed < FIRST_SEED + MUTANTS; seed++) {
                String mutant = mutator.mutate(new Random(cppCase.fileName().hashCode() * 1_000_003L + seed));
                workspace.write(cppCase.fileName(), mutant);
                String name = cppCase.path() + ", seed " + seed + ":\n" + mutant;
                String messages = assertTimeoutPreemptively(
                        HANG, () -> workspace.kiln(command(cppCase)).err(), name);
                if (messages.contains("Kiln has a bug")
                        || CRASH.matcher(messages).find()) crashes.add(name + messages);
            }
        }
        assertEquals(List.of(), crashes);
    }

    /** A mutant may loop or recur for ever, so it gets low limits. */
    static List<String> command(CppCase cppCase) {
        List<String> words = new ArrayList<>(List.of(
                "check", "-DFIXED", "-fconstexpr-steps=200000", "-fconstexpr-depth=2000", "-ftemplate-depth=250"));
        words.addAll(cppCase.arguments());
        return words;
    }
}
