package kiln.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import kiln.testing.Workspace;
import kiln.testing.Workspace.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every tier and g++ agree on random programs. {@code -Dseed=N -Dprograms=N} runs a longer campaign. */
class RandomSourceTest {
    private static final int FIRST_SEED = Integer.getInteger("seed", 0);
    private static final int PROGRAMS = Integer.getInteger("programs", 15);

    @TempDir
    Path directory;

    @Test
    void aGuardedProgramHasOneValue() {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
            Result result = agreedResult(seed, false);
            assertEquals(0, result.status(), "seed " + seed + ": " + result.err());
        }
    }

    @Test
    void aRiskyProgramHasOneValueOrOneFirstFault() {
        int faults = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
            Result result = agreedResult(seed, true);
            assertTrue(
                    result.status() <= 1 && !result.err().contains("[ill-formed]"),
                    "seed " + seed + ": " + result.err());
            faults += result.status();
        }
        assertTrue(faults > 0 && faults < PROGRAMS, faults + " programs had a fault");
    }

    /** g++ overlooks some undefined behaviour, so it is asked only about programs that Kiln accepts. */
    private Result agreedResult(int seed, boolean isRisky) {
        var workspace = new Workspace(directory);
        String source = RandomSource.generate(seed, isRisky);
        String name = "seed " + seed + ":\n" + source;
        workspace.write("random.cpp", source);
        Result result = evaluate(workspace, "interpreter", "on");
        assertEquals(result, evaluate(workspace, "jit", "on"), name);
        assertEquals(result, evaluate(workspace, "jit", "off"), name);
        assertEquals(result, evaluate(workspace, "mixed", "on"), name);
        if (result.status() == 0) {
            workspace.write(
                    "random.cpp",
                    source + "static_assert(run() == " + result.out().strip() + "u);\n");
            Result host = workspace.run(
                    "g++", "-std=c++20", "-fsyntax-only", "-w", "-fconstexpr-ops-limit=1000000000", "random.cpp");
            // g++ 12 crashes on some comparisons of bit-fields.
            assertTrue(host.status() == 0 || host.err().contains("internal compiler error"), name + host.err());
        }
        return result;
    }

    static Result evaluate(Workspace workspace, String tier, String optimise) {
        workspace.set("KILN_TIER", tier);
        Result result =
                workspace.kiln("eval", "-std=c++20", "-fkiln-optimise=" + optimise, "random.cpp", "-e", "run()");
        // The notes after the error differ, as compiled code does not keep the arguments of its calls.
        return new Result(
                result.status(), result.out(), result.err().lines().findFirst().orElse(""));
    }
}
