package kiln.evaluate;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import kiln.testing.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A failure in compiled code is reported as fully as one in the interpreter. */
class ReportsTest {
    @TempDir
    Path directory;

    private String errorsOf(String source) {
        Workspace workspace = new Workspace(directory);
        workspace.set("KILN_TIER", "jit");
        workspace.write("a.cpp", source);
        return workspace
                .kiln("check", "-fconstexpr-steps=2000000", "a.cpp")
                .expect(1)
                .err();
    }

    @Test
    void callsShowTheirArguments() {
        String errors = errorsOf("""
                constexpr int share(int total, int parts) { return total / parts; }
                constexpr int sum() { int all = 0; for (int i = 5000; ; --i) all += share(100, i); return all; }
                constexpr int result = sum();
                """);
        assertTrue(errors.contains("share(100, 0)"), errors);
    }

    @Test
    void theStepLimitNamesTheHottestLoop() {
        String errors = errorsOf("""
                constexpr int spin() {
                  for (int total = 0; ; ) {
                    for (int i = 0; i < 999; ++i) total ^= i;
                  }
                }
                constexpr int result = spin();
                """);
        assertTrue(errors.lines().anyMatch(line -> line.startsWith("a.cpp:3:") && line.contains("hottest")), errors);
    }
}
