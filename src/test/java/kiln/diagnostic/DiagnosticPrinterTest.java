package kiln.diagnostic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import kiln.testing.Preprocessed;
import kiln.testing.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The layout of messages. */
class DiagnosticPrinterTest {
    private record Fault(Kind kind, String rule, String message) implements Diagnostic {}

    private static final Fault FAULT = new Fault(Kind.OUT_OF_BOUNDS, "expr.add", "too far");

    @TempDir
    Path directory;

    private Preprocessed preprocess(String text) {
        var workspace = new Workspace(directory);
        workspace.write("system/library.h", "inner\n");
        workspace.write("main.cpp", text);
        return Preprocessed.of(workspace, "main.cpp", "-isystem", "system");
    }

    private static String format(Preprocessed source, String at, List<Note> context) {
        return DiagnosticPrinter.format(
                Severity.ERROR, new Report(source.find(at), FAULT, context), source.tokens(), false);
    }

    @Test
    void theUsersOwnLineComesFirst() {
        Preprocessed source = preprocess("#include <library.h>\n  call\n");
        assertEquals("""
                main.cpp:2:3: error: too far [out-of-bounds]
                    2 |   call
                      |   ^
                system/library.h:1:1: note: it happens here
                    1 | inner
                      | ^
                main.cpp:2:3: note: in call to f(1)
                    2 |   call
                      |   ^
                """, format(source, "inner", List.of(new Note(source.find("call"), "in call to f(1)"))));
    }

    @Test
    void aMacroBodyGetsABacktraceButAnArgumentDoesNot() {
        Preprocessed source = preprocess("#define INNER body\n#define OUTER(x) x INNER\nOUTER(\nargument)\n");
        assertEquals(
                List.of(
                        "main.cpp:3:1: error: too far [out-of-bounds]",
                        "main.cpp:2:20: note: expanded from macro 'OUTER'",
                        "main.cpp:1:15: note: expanded from macro 'INNER'"),
                headlines(format(source, "body", List.of())));
        assertEquals(
                List.of("main.cpp:4:1: error: too far [out-of-bounds]"),
                headlines(format(source, "argument", List.of())));
    }

    @Test
    void aDeepStackLosesItsMiddle() {
        Preprocessed source = preprocess("call");
        List<String> lines =
                headlines(format(source, "call", Collections.nCopies(1000, new Note(source.find("call"), "in f"))));
        assertEquals(14, lines.size());
        assertEquals("kiln: note: 988 more are not shown", lines.get(7));
    }

    @Test
    void aVeryLongLineIsCutAroundTheCaret() {
        String padding = "x ".repeat(10_000);
        List<String> lines = format(preprocess(padding + "fault " + padding), "fault", List.of())
                .lines()
                .toList();
        assertTrue(lines.get(1).length() < 300);
        assertEquals(lines.get(1).indexOf("fault"), lines.get(2).indexOf('^'));
    }

    private static List<String> headlines(String text) {
        return text.lines().filter(line -> !line.startsWith(" ")).toList();
    }
}
