package kiln.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kiln.options.Version;
import kiln.testing.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands that cannot be carried out get one line and the right exit status. */
class MainTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            chek a.cpp                    | 2 | neither a command nor a compiler
            check                         | 2 | check needs a file
            check absent.cpp              | 2 | no such file
            check .                       | 2 | it is a directory
            check --frobnicate a.cpp      | 2 | unknown flag '--frobnicate'
            check -std=c++19 a.cpp        | 2 | unknown flag '-std=c++19'
            check --host absent++ a.cpp   | 2 | cannot find the C++ compiler 'absent++'
            check --host true a.cpp       | 2 | does not work as a C++ compiler
            eval a.cpp                    | 2 | eval needs one -e
            bake a.cpp -o ./a.cpp         | 2 | would overwrite
            check -ffast-math a.cpp       | 3 | does not support -ffast-math
            check -x fortran a.cpp        | 3 | does not support the language 'fortran'
            check -xc -std=c2x a.cpp      | 3 | does not support -std=c2x
            """)
    void oneLineSaysWhatIsWrong(String command, int status, String message) {
        var workspace = new Workspace(directory);
        workspace.write("a.cpp", "");
        String err = workspace.kiln(command.split(" ", -1)).expect(status).err();
        assertTrue(err.startsWith("kiln: error: ") && err.contains(message), err);
        assertEquals(1, err.lines().count(), err);
    }

    @Test
    void helpGoesToStandardOutput() {
        assertTrue(
                new Workspace(directory).kiln("check", "--help").expect(0).out().contains("usage: kiln"));
    }

    @Test
    void theVersionIsTheBuilds() throws IOException {
        assertEquals(
                "kiln " + Version.NUMBER + "\n",
                new Workspace(directory).kiln("--version").expect(0).out());
        assertTrue(Files.readString(Path.of("pom.xml")).contains("\n  <version>" + Version.NUMBER + "</version>"));
    }

    @Test
    void sarifHoldsTheKindThePlaceAndTheCallStack() {
        var workspace = new Workspace(directory);
        workspace.write("my a.cpp", "constexpr int f(int n) { return 1 / n; }\nconstexpr int x = f(0);\n");
        String log = workspace
                .kiln("check", "-fdiagnostics-format=sarif", "my a.cpp")
                .expect(1)
                .err();
        var run = JsonParser.parseString(log)
                .getAsJsonObject()
                .getAsJsonArray("runs")
                .get(0)
                .getAsJsonObject();
        var result = run.getAsJsonArray("results").get(0).getAsJsonObject();
        assertEquals("division-by-zero", result.get("ruleId").getAsString());
        assertEquals(
                "expr.mul", result.getAsJsonObject("properties").get("standard").getAsString());
        assertTrue(result.get("locations").toString().contains("\"my%20a.cpp\"},\"region\":{\"startLine\":1"), log);
        assertTrue(result.get("relatedLocations").toString().contains("\"startLine\":2"), log);
    }

    @Test
    void aCompilationDatabaseGivesEachFileItsFlags() {
        var workspace = new Workspace(directory);
        workspace.write("a.cpp", "static_assert(sizeof(TEXT) == 4);\n");
        workspace.write("b.cpp", "static_assert(N == 1);\n");
        workspace.write("build/compile_commands.json", """
                [{"directory": ".", "file": "../a.cpp", "command": "ccache g++ '-DTEXT=\\"a b\\"' -c ../a.cpp"},
                 {"directory": ".", "file": "../b.cpp", "arguments": ["g++", "-DN=2", "-c", "../b.cpp"]},
                 {"directory": ".", "file": "../c.c", "command": "gcc -std=c11 -c ../c.c"}]
                """);
        workspace.kiln("check", "-p", "build", "a.cpp").expect(0);
        assertTrue(workspace.kiln("check", "-p", "build").expect(1).err().startsWith("../b.cpp:1:"));
        workspace.kiln("check", "-p", "build", "absent.cpp").expect(2);
        workspace.kiln("check", "-p", "a.cpp").expect(2);
    }

    @Test
    void aMisspeltTemplateIsNamed() {
        var workspace = new Workspace(directory);
        workspace.write("a.cpp", """
                namespace n {}
                auto called = n::first<2>();
                auto built = n::second<2>{};
                void declares() { third<int> variable; }
                """);
        String err = workspace.kiln("check", "a.cpp").expect(1).err();
        for (String name : List.of("first", "second", "third"))
            assertTrue(err.contains("'" + name + "' is not declared"), err);
    }
}
