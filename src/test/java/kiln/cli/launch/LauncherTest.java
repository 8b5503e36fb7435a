package kiln.cli.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kiln.testing.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A build through the launcher must look like a direct one, except that the compiler does no heavy evaluation. */
class LauncherTest {
    /** Heavy for Kiln, yet quick enough for a direct compile to give the expected results. */
    private static final String SLOW =
            "constexpr int slow(int n) { for (int i = 0; i < 25000; ++i) n ^= 1; return n; }\n";

    /** With this flag g++ cannot evaluate {@code slow}, so a build that succeeds has been baked. */
    private static final String TIGHT_LIMIT = "-fconstexpr-loop-limit=1000";

    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) {
        workspace = new Workspace(directory);
    }

    @ParameterizedTest
    @CsvSource({"forms, 17", "forms, 20", "objects, 17", "objects, 20", "places, 17", "places, 20"})
    void everyFormOfValueAndDeclarationSurvives(String name, int standard) {
        String source = Path.of("src/test/resources/bake/" + name + ".cpp")
                .toAbsolutePath()
                .toString();
        assertLikeDirectBuild("-std=c++" + standard, "-Wall", "-Wextra", "-Wconversion", "-pedantic", source);
    }

    @ParameterizedTest
    @CsvSource({"double, slow(1), true", "T, slow(1), false", "double, 1, false"})
    void aLongLocalListIsCopiedFromAStringUnlessTheCompilerMustReadIt(
            String element, String index, boolean isShortened) {
        workspace.write("numbers.csv", "0.1, -2,\n".repeat(30_000));
        workspace.write("a.cpp", SLOW + """
                template <class T> constexpr double pick(int index) {
                  %s table[] = {
                #include "numbers.csv"
                  }, last = sizeof table + __LINE__;
                  return table[index] + last;
                }
                constexpr double heavy = pick<float>(slow(2)), other = pick<double>(%s);
                int main(int count, char**) { __builtin_printf("%%a %%a %%a", heavy, other, pick<float>(59997 + count)); }
                """.formatted(element, index));
        assertLikeDirectBuild("-std=c++17", "-Wall", "-Wextra", "-pedantic", "a.cpp");
        assertEquals(
                isShortened, workspace.kiln("bake", "a.cpp").expect(0).out().contains("kiln_fill<"));
    }

    @Test
    void anInlinedCallThatIsNotMadeDoesNotCountTowardsDepth() {
        workspace.write("a.cpp", """
                constexpr int leaf(int n) { return n + 1; }
                constexpr int twig(int n) { return leaf(n) + 1; }
                constexpr int down(int n, int far) { return far ? twig(n) : n ? down(n - 1, far) + 1 : 0; }
                constexpr int warm() { int sum = 0; for (int i = 0; i < 300000; ++i) sum += down(2, i % 2); return sum; }
                constexpr int warmed = warm();
                constexpr int light = down(399, 0), deep = down(400, 0);
                """);
        String baked = workspace.kiln("bake", "a.cpp").expect(0).out();
        assertTrue(baked.contains("light = down(399, 0)") && !baked.contains("deep = down"), baked);
    }

    @Test
    void twoSourcesShareTheLibraryHeaderThatBothChange() {
        String start = "#include <optional>\n" + SLOW;
        workspace.write(
                "a.cpp",
                start
                        + "constexpr std::optional<int> a = slow(4); int b(); int main() { __builtin_printf(\"%d\", *a + b()); }\n");
        workspace.write(
                "b.cpp",
                start
                        + "constexpr auto c = slow(0) ? std::optional(1) : std::nullopt; int b() { return c.value_or(3); }\n");
        workspace.write("flags", "-std=c++17 -x c++ a.cpp b.cpp");
        assertLikeDirectBuild("@flags");

        assertTrue(
                workspace.kiln("bake", "a.cpp", "-o", "out.cpp").expect(0).err().contains("-isystem out.cpp.include"));
        workspace
                .run("g++", TIGHT_LIMIT, "-isystem", "out.cpp.include", "-c", "out.cpp")
                .expect(0);
    }

    @Test
    void objectFilesDoNotDependOnWhereTheCopiesWere() {
        workspace.write("a.h", "#include <optional>\n" + SLOW + "inline constexpr std::optional<int> a = slow(4);\n");
        workspace.write("a.cpp", "#include \"a.h\"\nconst void* address = &a;\n");
        workspace.kiln("g++", "-g3", "-c", "a.cpp", "-o", "first.o").expect(0);
        workspace.set("KILN_CACHE", "off");
        workspace.kiln("g++", "-g3", "-c", "a.cpp", "-o", "second.o").expect(0);
        workspace.run("cmp", "first.o", "second.o").expect(0);
    }

    @Test
    void verifyingCatchesAValueThatTheCompilerWouldNotGive() {
        workspace.set("KILN_VERIFY", "1");
        // Verifying overrides -Os, so the macro stands in for a wrong value.
        workspace.write("a.cpp", SLOW + """
                #ifdef __OPTIMIZE_SIZE__
                #define N 1
                #else
                #define N 0
                #endif
                constexpr int n = slow(N);
                int main() { return n; }
                """);
        assertTrue(workspace.kiln("g++", "-c", "a.cpp").expect(0).err().contains("verified a.cpp"));
        assertTrue(workspace.kiln("g++", "-Os", "-c", "a.cpp").expect(0).err().contains("other object code"));
    }

    @Test
    void anErrorThatOnlyKilnFindsIsAWarning() {
        workspace.write("a.cpp", "constexpr int n = 1 << 40;\n");
        String err = workspace
                .kiln("g++", "-fpermissive", "-w", "-c", "a.cpp")
                .expect(0)
                .err();
        assertTrue(err.startsWith("a.cpp:1:") && err.contains("warning: "), err);
    }

    @Test
    void theOldestStandardWithLoopsWorksToo() {
        workspace.write("a.cpp", SLOW + """
                struct Pair { double third; long double tiny; };
                constexpr Pair pair{slow(1) / 3.0, 1e-4940L};
                int main() { __builtin_printf("%a %La\\n", pair.third, pair.tiny); }
                """);
        assertLikeDirectBuild("-std=c++14", "-pedantic", "a.cpp");
    }

    @Test
    void headersWarningsAndDependenciesAreAsInADirectBuild() {
        workspace.write("my src/slow.h", "#pragma once\n" + SLOW);
        workspace.write("my src/sub/table.h", """
                #pragma once
                #include "../slow.h"
                constexpr int entry = slow(
                    7); inline void warns(int unused) {}
                constexpr const char* header = __FILE__;
                static_assert(sizeof R"(
                #pragma once)" == 14);
                """);
        workspace.write("my src/a.cpp", """
                #include "sub/table.h"
                #include "sub/table.h"
                int main() {
                    constexpr int local = slow(entry); int unused;
                    __builtin_printf("%d %s %s %s %d\\n", local, header, __FILE__, __BASE_FILE__, __LINE__);
                }
                """);
        String[] arguments = {"-Wall", "-Wextra", "-MMD", "-MP", "my src/a.cpp"};
        build(List.of("g++"), arguments);
        String expected = dependencies();
        assertLikeDirectBuild(arguments);
        assertEquals(expected, dependencies());

        workspace.kiln("bake", "my src/a.cpp", "-o", "baked.cpp").expect(0);
        workspace
                .run("g++", TIGHT_LIMIT, "-Werror", "baked.cpp", "-o", "program")
                .expect(0);
        assertTrue(workspace.run("./program").out().startsWith("7 my src/sub/table.h my src/a.cpp"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            class C { int n[2] = {}; public: constexpr const int* at(int i) const { return n + i; } }; constexpr C c; constexpr const int* p = c.at(slow(1)); int r = *p; | is private
            constexpr const int& t = slow(0); int r = t;                                                     | its type is
            template <class T> constexpr int v = slow(0); int f() { struct L {}; return v<L>; } int r = f(); | something local
            template <class, int N> constexpr int v = slow(N); int r = v<int, 0>;                            | instantiations apart
            template <int N, int M = slow(N)> struct S { enum { n = M }; }; int r = S<0>::n;                 | Kiln leaves
            consteval int c(int n) { return slow(n); } int f(int n = c(0)) { return n; } int g() { return f(); } int r = g(); | not written in the body
            auto f = [](auto x) { constexpr int n = slow(sizeof x); return n; }; int r = f('a') - 1;         | instantiations apart
            DEFINE(n) int r = n;                                                                             | a macro writes it
            """)
    void whatCannotBeBakedIsLeftWithOneNote(String declarations, String reason) {
        workspace.write(
                "a.cpp",
                SLOW + "#define DEFINE(n) constexpr int n = slow(0);\n" + declarations
                        + "\nint main() { return r; }\n");
        String err = workspace
                .kiln("g++", "-std=c++20", "a.cpp", "-o", "program")
                .expect(0)
                .err();
        assertTrue(err.startsWith("a.cpp:3:") && err.contains(reason), err);
        assertEquals(1, err.lines().filter(line -> line.contains("note:")).count(), err);
        workspace.run("./program").expect(0);
    }

    @Test
    void aFileThatKilnRefusesStillReachesTheCompiler() {
        workspace.write("a.cpp", "int main() {}\n");
        String err = workspace
                .kiln("g++", "-ffast-math", "-fkiln-force-bodies", "a.cpp", "-o", "program")
                .expect(0)
                .err();
        assertEquals("kiln: note: Kiln hands a.cpp over unchanged: Kiln does not support -ffast-math\n", err);
        workspace.run("./program").expect(0);
    }

    @Test
    void theCompilerHasTheLastWordOnAnError() {
        workspace.write("a.cpp", "constexpr int n = 1 << 40;\n");
        String err = workspace.kiln("g++", "-c", "a.cpp").expect(1).err();
        assertTrue(err.contains("warning: ") && err.contains("error: "), err);
    }

    @Test
    void aFailureToLinkIsNotBlamedOnBaking() {
        workspace.write(
                "a.cpp", SLOW + "constexpr int n = slow(1); int absent(int); int main() { return absent(n); }\n");
        String err = workspace.kiln("g++", TIGHT_LIMIT, "a.cpp").expect(1).err();
        assertTrue(err.contains("absent(int)"), err);
        assertFalse(err.contains("kiln"), err);
    }

    @Test
    void refusedBakedSourceGivesWayToTheOriginal() {
        workspace.write("a.cpp", SLOW + "int kiln_baked; constexpr int n = slow(0); int main() { return n; }\n");
        assertTrue(
                workspace.kiln("g++", "a.cpp", "-o", "program").expect(0).err().contains("now gets the original"));
        workspace.run("./program").expect(0);
    }

    private void assertLikeDirectBuild(String... arguments) {
        String expectedMessages = build(List.of("g++"), arguments);
        String expectedOutput = workspace.run("./program").expect(0).out();
        assertEquals(expectedMessages, build(List.of("kiln", "g++", TIGHT_LIMIT), arguments));
        assertEquals(expectedOutput, workspace.run("./program").expect(0).out());
    }

    private String build(List<String> compiler, String... arguments) {
        List<String> words = new ArrayList<>(compiler);
        words.addAll(List.of(arguments));
        words.addAll(List.of("-o", "program"));
        Workspace.Result result = words.getFirst().equals("kiln")
                ? workspace.kiln(words.subList(1, words.size()))
                : workspace.run(words.toArray(String[]::new));
        return result.expect(0).err();
    }

    private String dependencies() {
        return workspace.read("program.d");
    }
}
