package kiln.preprocess;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.nio.file.Path;
import kiln.testing.Preprocessed;
import kiln.testing.Workspace;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares Kiln's tokens with those of {@code g++ -E}. */
class AgreementWithHostTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"-std=c++98", "-std=gnu++11", "-std=c++17", "-std=gnu++23"})
    void theWholeStandardLibrary(String standard) {
        new Workspace(directory).write("all.cpp", "#include <bits/stdc++.h>\n");
        assertAgreement("all.cpp", standard);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-std=c++20", "-std=gnu++20"})
    void cornersOfMacroReplacement(String standard) {
        assertAgreement(
                Path.of("src/test/resources/preprocess/macro_corners.cpp")
                        .toAbsolutePath()
                        .toString(),
                standard);
    }

    private void assertAgreement(String path, String standard) {
        var workspace = new Workspace(directory);
        String expected =
                workspace.run("g++", standard, "-w", "-E", "-P", path).expect(0).out();
        workspace.write("expected.cpp", expected.replaceAll("(?m)^ *#pragma.*$", ""));
        Preprocessed actual = Preprocessed.of(workspace, path, standard);
        assertEquals("", actual.messages());
        assertIterableEquals(
                Preprocessed.of(workspace, "expected.cpp", standard, "-undef").spellings(), actual.spellings());
    }
}
