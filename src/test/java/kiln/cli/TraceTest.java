package kiln.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import kiln.host.Installation;
import kiln.testing.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code <kiln/trace.hpp>} prints once for each evaluation under Kiln, and does nothing anywhere else. */
class TraceTest {
    private static final String START = """
            #include <kiln/trace.hpp>
            constexpr int say(int n) { return constexpr_trace(n), n; }
            """;
    private static final String MARK = ": trace: ";

    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) {
        workspace = new Workspace(directory);
        workspace.set("KILN_CACHE_DIR", directory.resolve("cache").toString());
    }

    @Test
    void anyValueIsPrintedWithItsPlace() {
        workspace.write("a.cpp", """
                #include <kiln/trace.hpp>
                #include <vector>
                enum class Colour { red };
                struct Point { int x, y : 4; };
                constexpr bool show() {
                  std::vector<int> values{1, 2};
                  int unset;
                  Point point{3, 4};
                  constexpr_trace("values =", values, "and ", Colour::red, 'c', 0.5);
                  return kiln::constexpr_trace(point, point.y, unset, &point.x, nullptr);
                }
                static_assert(show());
                """);
        String messages =
                workspace.kiln("check", "-std=c++20", "a.cpp").expect(0).err();
        assertEquals(
                List.of(
                        "values = {1, 2} and Colour::red 'c' 0.5",
                        "{.x = 3, .y = 4} 4 <uninitialised> &point.x nullptr"),
                traces(messages));
        assertTrue(messages.startsWith("a.cpp:9:"), messages);
        assertTrue(messages.contains("9 |   constexpr_trace(\"values"), messages);
    }

    @Test
    void eachEvaluationPrintsOnceHoweverOftenKilnRunsIt() {
        assertEquals(List.of("1", "2", "3", "3", "4", "4", "5", "5"), check(0, """
                constexpr char narrowed{say(1)};
                template <int> void overloaded(int);
                template <long> void overloaded(char*);
                void call() { overloaded<say(2)>(0); }
                static_assert(say(3) == say(3));
                static_assert(say(4));
                static_assert(say(4));
                template <class> struct Holder { static_assert(say(5)); };
                Holder<int> first;
                Holder<long> second;
                """));
    }

    @Test
    void aFailureInCompiledCodeDoesNotRepeatThem() {
        workspace.set("KILN_TIER", "jit");
        assertEquals(List.of("1", "0"), check(1, """
                constexpr int inverse(int n) { return 1 / say(n); }
                constexpr int sum(int n) { return inverse(n) + inverse(n - 1); }
                constexpr int wrong = sum(1);
                """));
    }

    @Test
    void aFailedStaticAssertionShowsItsOperandsWithoutRepeatingThem() {
        assertEquals(List.of("1", "3"), check(1, "static_assert(say(1) && say(3) == 4);"));
        String messages = workspace.kiln("check", "a.cpp").expect(1).err();
        assertTrue(messages.contains("note: the comparison reduces to '3 == 4'"), messages);
    }

    @Test
    void neitherTheCacheNorRememberedCallsHideThem() {
        workspace.set("KILN_CACHE", "on");
        String source = """
                constexpr int fib(int n) { for (int i = 0; i < 2000; ++i) {} return n < 2 ? say(n) : fib(n - 1) + fib(n - 2); }
                constexpr int value = fib(10);
                """;
        assertEquals(89, check(0, source).size());
        assertEquals(89, check(0, source).size());
    }

    @Test
    void aFailedAssertionGivesItsValues() {
        workspace.write("a.cpp", START + """
                constexpr int half(int n) { constexpr_assert(n % 2 == 0, "odd:", n); return n / 2; }
                static_assert(half(4) == 2);
                constexpr int wrong = half(7);
                """);
        String messages = workspace.kiln("check", "a.cpp").expect(1).err();
        assertTrue(messages.matches("(?s)a.cpp:3:\\d+: error: an assertion fails: odd: 7 \\[assertion].*"), messages);
        workspace
                .run("g++", "-I" + Installation.includeDirectory(), "-fsyntax-only", "a.cpp")
                .expect(1);
    }

    @Test
    void theyAreHarmlessWithoutKilnAndAtRunTime() {
        workspace.write("a.cpp", START + """
                static_assert(say(1) == 1 && constexpr_assert(true), "");
                int main(int count, char**) { constexpr_assert(count == 9, count); return say(count) - 1; }
                """);
        String headers = "-I" + Installation.includeDirectory();
        workspace
                .run("g++", headers, "-std=c++11", "-Wall", "-Wextra", "-pedantic", "-Werror", "a.cpp")
                .expect(0);
        assertEquals(new Workspace.Result(0, "", ""), workspace.run("./a.out"));
    }

    @Test
    void theCompilersFirstTryLeavesThemToTheLauncher() {
        workspace.write("a.cpp", START + "constexpr int one = say(1);\n");
        String script = "kiln_home=$0; source \"$0/scripts/launch.sh\"; try_compiler_first g++ -c a.cpp; exit 9";
        assertEquals(
                "",
                workspace
                        .run("bash", "-c", script, Installation.home().toString())
                        .expect(9)
                        .err());
        assertEquals(
                List.of("1"),
                traces(workspace.kiln("g++", "-c", "a.cpp").expect(0).err()));
    }

    private List<String> check(int status, String source) {
        workspace.write("a.cpp", START + source);
        return traces(
                workspace.kiln("check", "-std=c++20", "a.cpp").expect(status).err());
    }

    private static List<String> traces(String messages) {
        return messages.lines()
                .filter(line -> line.contains(MARK))
                .map(line -> line.substring(line.indexOf(MARK) + MARK.length()))
                .toList();
    }
}
