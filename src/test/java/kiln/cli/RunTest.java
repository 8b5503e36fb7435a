package kiln.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kiln.host.Installation;
import kiln.testing.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code kiln run} does around a program. The library itself is tested by the cases in src/test/cpp/hosted. */
class RunTest {
    private static final String HOT = """
            #include <stdlib.h>
            static unsigned step(unsigned x) { return x * 3 + 1; }
            int main(void) {
              unsigned x = 0;
              for (int i = 0; i < 1000; ++i) x = step(x);
              free(malloc(5000));
              return 7;
            }
            """;

    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) {
        workspace = new Workspace(directory);
    }

    private Workspace.Result run(String source) {
        workspace.write("a.c", source);
        return workspace.kiln("run", "a.c");
    }

    private static void assertContains(String expected, String text) {
        assertTrue(text.contains(expected), text);
    }

    @Test
    void whatTheCallsInProgressHoldAtExitIsNoLeak() {
        String program = """
                #include <stdlib.h>
                static void *stop(void) { exit(5); }
                static void use(void *first, void *second) {}
                static void work(long hidden) {
                  char *kept = malloc(1), *replaced = malloc(2);
                  %s
                  use(malloc(3), stop());
                }
                int main(void) { work((long)malloc(4)); }
                """;
        assertEquals(5, run(program.formatted("")).status());
        assertContains(
                "of 2 byte(s), is never released",
                run(program.formatted("replaced = kept;")).err());
        assertContains(
                "of 7 byte(s)",
                run(program.formatted("{ char *gone = malloc(7); }")).err());
        workspace.set("KILN_TIER", "jit");
        assertEquals(5, run(program.formatted("")).status());
    }

    @Test
    void aMemberPointerIsNeverPassedOffAsItsOffset() {
        for (String copy : List.of("memcpy(&bits, &member, 8)", "bits = __builtin_bit_cast(long, member)")) {
            workspace.write("a.cpp", """
                    #include <string.h>
                    struct Pair { int first, second; };
                    int main() { auto member = &Pair::second; long bits; %s; return bits; }
                    """.formatted(copy));
            assertContains(
                    "does not support the bits of a pointer",
                    workspace.kiln("run", "a.cpp").err());
        }
    }

    @Test
    void aProgramHasItsArgumentsEnvironmentStreamsAndStatus() {
        workspace.set("GREETING", "h\u00e9llo");
        workspace.write("a b.c", """
                #include <stdio.h>
                #include <stdlib.h>
                int main(int count, char **words) {
                  int number;
                  scanf("%d", &number);
                  for (int i = 0; i < count; ++i) printf("[%s]", words[i]);
                  fputs(getenv("GREETING"), stderr);
                  fputs("kept", fopen("out.txt", "w"));
                  exit(256 + number);
                }
                """);
        var result = workspace.kilnReading("42", List.of("run", "-O2", "a b.c", "-lm", "--", "--help", "", "@x", "--"));
        assertEquals(new Workspace.Result(42, "[a b.c][--help][][@x][--]", "h\u00e9llo"), result);
        assertEquals("kept", workspace.read("out.txt"));
    }

    @Test
    void outputBeforeAFaultIsKept() {
        var result = run("#include <stdio.h>\nint main(void) { printf(\"so far\"); printf(\"%s\", 1); }")
                .expect(1);
        assertEquals("so far", result.out());
        assertContains(
                "'%s' in printf's format needs an argument of type 'char*', but is given 'int' [bad-call]",
                result.err());
    }

    @Test
    void whatKilnLacksIsNamedAtTheCall() {
        String missing = run("#include <unistd.h>\nint main(void) {\n  return fork();\n}")
                .expect(3)
                .err();
        assertContains("a.c:3:", missing);
        assertContains("'fork'", missing);
        String thread =
                run("#include <pthread.h>\nint main(void) {\n  pthread_t t;\n  return pthread_create(&t, 0, 0, 0);\n}")
                        .expect(3)
                        .err();
        assertContains("a.c:4:", thread);
        assertContains("Kiln does not support threads", thread);
    }

    @Test
    void aProgramNeedsSourcesAndMain() {
        assertContains("no file defines 'main'", run("int x;").expect(1).err());
        workspace.kiln("run").expect(2);
        workspace.kiln("run", "a.c", "b.o").expect(2);
    }

    @Test
    void aProgramsOwnDefinitionReplacesTheLibrarys() {
        workspace.write("b.c", "int rand(void) { return 4; }\nint puts(const char *text) { return 5; }");
        workspace.write(
                "a.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { return rand() * puts(\"\"); }");
        assertEquals("", workspace.kiln("run", "a.c", "b.c").expect(20).out());
    }

    @Test
    void explainAndProfileWorkOnARun() {
        workspace.write("a.c", HOT);
        assertContains(
                "step", workspace.kiln("explain", "--run", "a.c").expect(7).out());
        String profile = workspace.kiln("profile", "--run", "a.c").expect(7).out();
        assertTrue(profile.matches("(?s).* 1,000 +0 B  step  \\(a.c:2\\).*"), profile);
        assertContains("4.9 KiB", profile);
    }

    @Test
    void theLibrarysIndexNamesEachOfItsSources() throws IOException {
        Path library = Installation.library("hosted");
        List<String> indexed = Files.readAllLines(library.resolve("index.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" ", 2)[0])
                .distinct()
                .sorted()
                .toList();
        try (var files = Files.list(library)) {
            assertEquals(
                    files.map(file -> file.getFileName().toString())
                            .filter(name -> name.matches(".*\\.c(pp)?"))
                            .sorted()
                            .toList(),
                    indexed);
        }
    }
}
