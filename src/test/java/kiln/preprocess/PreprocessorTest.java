package kiln.preprocess;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import kiln.source.TokenKind;
import kiln.testing.Preprocessed;
import kiln.testing.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a comparison of spellings with g++ cannot show: kinds, places, header search and messages. */
class PreprocessorTest {
    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) {
        workspace = new Workspace(directory);
    }

    private Preprocessed preprocess(String text, String... flags) {
        workspace.write("main.cpp", text);
        return Preprocessed.of(workspace, "main.cpp", flags);
    }

    @ParameterizedTest
    @CsvSource({
        "constexpr, -std=c++98, IDENTIFIER",
        "constexpr, -std=c++11, CONSTEXPR",
        "requires, -std=c++17, IDENTIFIER",
        "requires, -std=c++20, REQUIRES",
        "typeof, -std=c++20, IDENTIFIER",
        "typeof, -std=gnu++20, TYPEOF",
        "__inline__, -std=c++20, INLINE",
        "bitor, -std=c++20, PIPE",
        "<%, -std=c++20, LEFT_BRACE",
        "<=>, -std=c++17, LESS_EQUAL",
        "<=>, -std=c++20, SPACESHIP",
        "<::a, -std=c++11, LESS",
        "??!, -std=c++14, PIPE",
        "??!, -std=c++17, QUESTION"
    })
    void theStandardDecidesTheKind(String text, String standard, TokenKind kind) {
        assertEquals(kind, preprocess(text, standard).tokens().kind(0));
    }

    @Test
    void placesSurviveAByteOrderMarkSplicesAndCarriageReturns() {
        Preprocessed result = preprocess("\uFEFFfirst 1\\\r\n2 spl\\\r\niced\r\n  last");
        assertEquals("first 12 spliced last", result.text());
        assertEquals(
                List.of("main.cpp:1:1", "main.cpp:2:3", "main.cpp:4:3"),
                Stream.of("first", "spliced", "last")
                        .map(name -> result.tokens().position(result.find(name)).toString())
                        .toList());
    }

    @Test
    void aCommentMayHoldAnyBytes() {
        workspace.write("main.cpp", "// façade\n/* größer */ x".getBytes(StandardCharsets.ISO_8859_1));
        assertEquals(List.of("x"), Preprocessed.of(workspace, "main.cpp").spellings());
    }

    @Test
    void includeNextResumesAfterTheCurrentDirectory() {
        workspace.write("one/a.h", "one\n#include_next <a.h>\n");
        workspace.write("two/a.h", "two");
        Preprocessed result = preprocess("#include <a.h>\n", "-isystem", "two", "-Ione");
        assertEquals("one two", result.text());
        assertFalse(result.tokens().isInSystemHeader(result.find("one")));
        assertTrue(result.tokens().isInSystemHeader(result.find("two")));
    }

    @Test
    void pragmaOnceHoldsForEveryPathToAFile() {
        workspace.write("sub/a.h", "#pragma once\na\n");
        assertEquals(
                "a",
                preprocess("#include \"sub/a.h\"\n#include \"sub/../sub/a.h\"\n")
                        .text());
    }

    @Test
    void onlyAnIfndefAroundTheWholeFileIsAGuard() {
        workspace.write("after.h", "#ifndef A\n#define A\n#endif\nafter\n");
        workspace.write("else.h", "#ifndef B\n#define B\n#else\nagain\n#endif\n");
        workspace.write("guarded.h", "#ifndef C\n#define C\nguarded\n#endif\n");
        String includes = "#include \"after.h\"\n#include \"else.h\"\n#include \"guarded.h\"\n";
        assertEquals(
                "after guarded after again after again guarded",
                preprocess(includes + includes + "#undef C\n" + includes).text());
    }

    @Test
    void theCommandLineComesBeforeTheFile() {
        workspace.write("first.h", "first B");
        workspace.write("macros.h", "hidden 1\n#define M m");
        Preprocessed result = preprocess(
                "A C(3) M", "-include", "first.h", "-imacros", "macros.h", "-DA", "-DB=2", "-UA", "-DC(x)=x+x");
        assertEquals("first 2 A 3 + 3 m", result.text());
    }

    @Test
    void packingFollowsItsStack() {
        Preprocessed result = preprocess("""
                a
                #pragma pack(push, outer, 2)
                b _Pragma("pack(push, 1)") c
                #pragma pack(pop, outer)
                d
                """);
        assertEquals(
                List.of(0, 2, 1, 0),
                Stream.of(0, 1, 2, 3).map(result.tokens()::packAlignment).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x;/* open                     | main.cpp:2:1: error: this comment is never closed
            x "open                       | main.cpp:1:3: error: this string literal is never closed
            x @                           | main.cpp:1:3: error: stray '@'
            `#if 1`                       | main.cpp:1:2: error: #if has no matching #endif
            `#endif`                      | main.cpp:1:2: error: #endif without #if
            `#if 0;#else;#else;#endif`    | main.cpp:3:2: error: #else after #else
            `#if 1 / 0;#endif`            | main.cpp:1:7: error: division by zero
            `#if 1 +;#endif`              | main.cpp:1:8: error: expected a value
            `#include "absent.h"`         | main.cpp:1:2: error: cannot find or read the header "absent.h"
            `#include "main.cpp"`         | main.cpp:1:2: error: #include is nested 200 files deep
            `#error stop here`            | main.cpp:1:2: error: #error stop here
            `#define F(a, a)`             | main.cpp:1:14: error: duplicate macro parameter
            `#define F(a) #b`             | main.cpp:1:14: error: '#' is not followed by a macro parameter
            `#define F(a) a;F(1, 2)`      | main.cpp:2:1: error: macro 'F' takes 1 arguments but is given 2
            `#define F(a) a;F(1`          | main.cpp:2:1: error: the arguments of macro 'F' never end
            `#define F(a) a##+;F(x)`      | main.cpp:2:3: error: pasting 'x' and '+' does not give a token
            `#define A 1;#define A 2`     | main.cpp:2:9: warning: macro 'A' is redefined differently
            """)
    void aFaultIsReportedAtItsPlace(String lines, String expected) {
        String messages = preprocess(lines.replace(';', '\n')).messages();
        assertTrue(messages.startsWith(expected), messages);
    }

    @Test
    void anySequenceOfFragmentsEndsInTheEndToken() {
        List<String> fragments = List.of(
                "\n#define F(",
                "\n#define A ",
                "\n#if ",
                "\n#else",
                "\n#endif",
                "\n#line ",
                "\n#pragma pack",
                "\n#",
                "\n",
                "F",
                "F(",
                "A",
                "x",
                "(",
                ")",
                ")",
                ",",
                "#",
                "##",
                "...",
                "__VA_ARGS__",
                "__VA_OPT__(",
                "defined",
                "1",
                "0x",
                "'",
                "\"",
                "R\"(",
                "\\",
                "\\u12",
                "/*",
                "*/",
                "_Pragma(",
                "__has_include(",
                "<",
                ">",
                "__LINE__",
                " ",
                "é",
                "?",
                ":");
        var random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            var text = new StringBuilder();
            random.ints(30, 0, fragments.size()).forEach(index -> text.append(fragments.get(index)));
            var tokens = preprocess(text.toString(), "-std=c++20").tokens();
            assertEquals(TokenKind.END, tokens.kind(tokens.size() - 1), text::toString);
        }
    }
}
