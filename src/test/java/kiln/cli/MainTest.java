package kiln.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
            check -x c a.cpp              | 3 | does not support the language 'c'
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
}
