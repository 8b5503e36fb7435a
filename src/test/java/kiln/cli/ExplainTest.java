package kiln.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import kiln.testing.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kiln explain} reports on the user's own lines. */
class ExplainTest {
    private Workspace workspace;

    @BeforeEach
    void writeSource(@TempDir Path directory) {
        workspace = new Workspace(directory);
        workspace.write("a.cpp", """
                constexpr int twice(int n) { return 2 * n; }
                constexpr int total() { int sum = 0; for (int i = 0; i < 1000; ++i) sum += twice(i); return sum; }
                int early = total();
                namespace inner { int blank; extern int elsewhere; }
                int read() { if (early) { static int late = inner::elsewhere; return late; } return 0; }
                """);
    }

    @Test
    void remarksNameThePlaceAndThePass() {
        String remarks = workspace.kiln("explain", "a.cpp").expect(0).out();
        assertTrue(
                remarks.lines().anyMatch(line -> line.matches("a.cpp:2:\\d+: remark: .*twice.* \\[inline]")), remarks);
    }

    @Test
    void loopsAreSaidToBeVectorisedAndFusedOrWhyNot() {
        workspace.write("b.cpp", """
                constexpr float f() {
                  float a[900]{}, b[900]{}, c[900]{};
                  for (int i = 0; i < 900; ++i) a[i] += 2 * b[i];
                  for (int i = 0; i < 900; ++i) c[i] = a[i] / 3;
                  for (int i = 1; i < 900; ++i) b[i] = b[i - 1] + c[i];
                  return b[899];
                }
                static_assert(f() == 0);
                """);
        String remarks = workspace.kiln("explain", "b.cpp").expect(0).out();
        for (String expected : List.of(
                "3:3: remark: vectorised [vectorise]",
                "3:3: remark: hoisted bounds",
                "4:3: remark: fused with the loop before [fuse]",
                "5:3: remark: not fused with the loop before: it is not known to go round as often [fuse]",
                "5:3: remark: not vectorised: an iteration may touch an element that another writes [vectorise]")) {
            assertTrue(remarks.contains(expected), expected + " in " + remarks);
        }
    }

    @Test
    void aHotLoopInTheLibraryIsExplainedAtTheCallThatLeadsToIt() {
        workspace.write("c.cpp", """
                #include <numeric>
                constexpr float f() {
                  float a[900]{};
                  std::iota(a, a + 3, 1);
                  return std::inner_product(a, a + 900, a, 0.0f);
                }
                static_assert(f() == 14);
                """);
        String remarks =
                workspace.kiln("explain", "-std=c++20", "c.cpp").expect(0).out();
        assertTrue(
                remarks.lines()
                        .anyMatch(line -> line.matches("c.cpp:5:.*in 'std::inner_product.*numeric.h:.*: vectorised.*")),
                remarks);
        assertFalse(remarks.contains("in 'std::iota"), remarks);
    }

    @Test
    void theListingShowsBeforeAndAfter() {
        String listing =
                workspace.kiln("explain", "a.cpp", "--ir", "total").expect(0).out();
        assertTrue(listing.contains("total, before") && listing.contains("total, after"), listing);
        workspace.kiln("explain", "a.cpp", "--ir", "absent").expect(2);
    }

    @Test
    void staticVariablesAreConstantZeroOrDynamic() {
        List<String> lines = workspace
                .kiln("explain", "a.cpp", "--initialisation")
                .expect(0)
                .out()
                .lines()
                .toList();
        assertEquals(
                List.of("[constant]", "[zero]", "[dynamic]"),
                lines.stream()
                        .map(line -> line.substring(line.lastIndexOf('[')))
                        .toList());
        assertTrue(lines.getLast().contains("elsewhere"), lines.getLast());
    }
}
