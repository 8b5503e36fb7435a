package kiln;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import kiln.testing.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples do what they and the README say. */
class ExamplesTest {
    private final Workspace workspace = new Workspace(Path.of("examples"));

    @ParameterizedTest
    @CsvSource({
        "most_divisors.cpp, 720720 has 240 divisors",
        "lookup_table.cpp, 52527 reaches 1 in 339 steps",
        "json_literal.cpp, kiln example listens on port 8080 and last retries after 10.25 s"
    })
    void anExampleBuildsWithoutANoteAndRuns(String source, String output, @TempDir Path directory) {
        String program = directory.resolve("program").toString();
        assertEquals(
                "",
                workspace
                        .kiln("g++", "-std=c++20", "-Wall", source, "-o", program)
                        .expect(0)
                        .err());
        assertEquals(output + "\n", workspace.run(program).expect(0).out());
    }

    @Test
    void theMistakeInTheJsonIsFound() {
        String err = workspace
                .kiln("check", "-std=c++20", "-DMISTAKE", "json_literal.cpp")
                .expect(1)
                .err();
        assertTrue(err.startsWith("json_literal.cpp:"), err);
    }
}
