package kiln.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import kiln.testing.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code kiln eval} shows values. */
class EvalTest {
    private static final String DEFINITIONS = """
            enum class Colour { red, green };
            struct Point { int x, y; };
            struct Labelled : Point { char label[8]; int : 3; int x; };
            union Either { int whole; float real; };
            constexpr int grid[2][2] = {{1, 2}, {3}};
            constexpr Point origin{};
            constexpr int twice(int n) { return 2 * n; }
            """;

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            twice(21) // comment       | 42                                        | 42
            -1ul                       | 18446744073709551615                      | 18446744073709551615
            __int128(1) << 100         | 1267650600228229401496703205376           | 1267650600228229401496703205376
            1 < 2                      | true                                      | true
            0.1f                       | 0.1                                       | 0.1
            -__builtin_inf()           | -inf                                      | "-inf"
            '\\n'                      | '\\n'                                     | "\\n"
            "é\\"\\1"                  | "é\\"\\001"                               | "é\\"\\u0001"
            Colour::green              | Colour::green                             | "green"
            Colour(7)                  | Colour(7)                                 | 7
            grid                       | {{1, 2}, {3, 0}}                          | [[1, 2], [3, 0]]
            Point{1, 2}                | {.x = 1, .y = 2}                          | {"x": 1, "y": 2}
            Labelled{{1, 2}, "a", 3}   | {.Point::x = 1, .y = 2, .label = "a", .x = 3} | {"Point::x": 1, "y": 2, "label": "a", "x": 3}
            Either{.real = 1.5}        | {.real = 1.5}                             | {"real": 1.5}
            &origin                    | &origin                                   | "&origin"
            nullptr                    | nullptr                                   | null
            """)
    void aValueIsShownInBothNotations(String expression, String cpp, String json) {
        var workspace = new Workspace(directory);
        workspace.write("a.cpp", DEFINITIONS);
        assertEquals(
                cpp + "\n",
                workspace
                        .kiln("eval", "-std=c++20", "a.cpp", "-e", expression)
                        .expect(0)
                        .out());
        assertEquals(
                json + "\n",
                workspace
                        .kiln("eval", "-std=c++20", "a.cpp", "-e", expression, "--json")
                        .expect(0)
                        .out());
    }

    @Test
    void standardArraysAndViewsAreShownAsTheirContents() {
        Workspace.Result result = new Workspace(directory)
                .kiln(
                        "eval",
                        "-std=c++17",
                        "-include",
                        "array",
                        "-include",
                        "string_view",
                        "-e",
                        "std::array{std::string_view(\"abcd\").substr(1, 2), std::string_view()}");
        assertEquals("{\"bc\", \"\"}\n", result.expect(0).out());
    }

    @Test
    void anErrorQuotesTheExpression() {
        Workspace.Result result =
                new Workspace(directory).kiln("eval", "-e", "2147483647 + 1").expect(1);
        assertTrue(
                result.err().startsWith("<expression>:1:12: error: ")
                        && result.err().contains("[signed-overflow]"),
                result.err());
        assertEquals("", result.out());
    }
}
