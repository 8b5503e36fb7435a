package kiln.cli.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import kiln.host.Installation;
import kiln.testing.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A first try is skipped only where it would fail, so the cache changes how long a build takes but not what it makes. */
class FirstTryTest {
    /** Writes what it was given to compile. */
    private static final String COMPILER = """
            #!/bin/sh
            case "$*" in
                -Wfatal-errors*) echo try >>log ;;
                *" -c "*/sources/*) echo baked >>log ;;
            esac
            exec g++ "$@"
            """;

    /** What ./kiln does before it starts a JVM, which here is the test's own. */
    private static final String SCRIPT = """
            kiln_home=$0; source "$0/scripts/launch.sh"; : >log; try_compiler_first "$@"
            printf '%s\\n%s' "$KILN_TRY_RECORD" "$KILN_TRY_STATUS"; exit 9
            """;

    private static final List<String> TRIED_THEN_BAKED = List.of("try", "baked");

    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) {
        workspace = new Workspace(directory);
        workspace.set("KILN_CACHE", "on");
        workspace.set("KILN_CACHE_DIR", "cache");
        workspace.write("logging-g++", COMPILER);
        workspace.run("chmod", "+x", "logging-g++").expect(0);
        assertEquals(TRIED_THEN_BAKED, build(source("constexpr", 600)));
    }

    @Test
    void anEditElsewhereSkipsIt() {
        assertEquals(List.of("baked"), build("int other() { return 1; }\n" + source("constexpr", 600)));
    }

    @Test
    void anotherEvaluationOrCommandGetsItsOwn() {
        assertEquals(TRIED_THEN_BAKED, build(source("constexpr", 700)));
        assertEquals(TRIED_THEN_BAKED, build(source("constexpr", 700), "-O1"));
        assertEquals(List.of("baked"), build(source("constexpr", 700)));
    }

    @Test
    void whatTheCompilerCanNowFinishIsNotBaked() {
        assertEquals(List.of("try"), build(source("constexpr", 450)));
    }

    @Test
    void whatMayNowWaitUntilRunTimeIsNotBaked() {
        assertEquals(List.of("try"), build(source("const", 600)));
    }

    @Test
    void aFailureForAnotherReasonIsNotRemembered() {
        String traced = "#include <kiln/trace.hpp>\n" + source("constexpr", 450);
        assertEquals(TRIED_THEN_BAKED, build(traced));
        assertEquals(List.of("try"), build(source("constexpr", 450)));
    }

    @Test
    void clearingTheCacheForgetsIt() {
        workspace.kiln("cache", "clear").expect(0);
        assertEquals(TRIED_THEN_BAKED, build(source("constexpr", 600)));
    }

    /** Kiln bakes from a depth of 400, and g++ gives up at 512. */
    private static String source(String specifier, int depth) {
        return "constexpr int sum(int n) { return n ? n + sum(n - 1) : 0; }\n" + specifier + " int total = sum(" + depth
                + ");\nint get() { return total; }\n";
    }

    private List<String> build(String source) {
        return build(source, "-O0");
    }

    private List<String> build(String source, String flag) {
        workspace.write("a.cpp", source);
        Workspace.Result tried = workspace.run(
                "bash", "-c", SCRIPT, Installation.home().toString(), "./logging-g++", flag, "-c", "a.cpp");
        if (tried.status() != 0) {
            String[] variables = tried.expect(9).out().split("\n", 2);
            workspace.set("KILN_TRY_RECORD", variables[0]);
            workspace.set("KILN_TRY_STATUS", variables[1]);
            assertEquals(
                    "",
                    workspace
                            .kiln("./logging-g++", flag, "-c", "a.cpp")
                            .expect(0)
                            .err());
        }
        return workspace.read("log").lines().toList();
    }
}
