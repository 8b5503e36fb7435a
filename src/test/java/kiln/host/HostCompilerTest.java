package kiln.host;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.Standard;
import kiln.options.UsageError;
import kiln.source.SourceFile;
import kiln.testing.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Asking the host, through a wrapper that counts how often it is run. */
class HostCompilerTest {
    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) {
        workspace = new Workspace(directory);
        workspace.set("KILN_CACHE_DIR", directory.resolve("cache").toString());
        installCompiler("");
    }

    private void installCompiler(String ownFlags) {
        workspace.write("cxx", "#!/bin/sh\necho >> runs\nexec g++ " + ownFlags + " \"$@\"\n");
        assertTrue(workspace.environment().resolve("cxx").setExecutable(true));
    }

    private HostCompiler ask(String... flags) {
        return HostCompiler.ask(
                CompilerCommand.choose("./cxx", workspace.environment()),
                new CompilerFlags(Argument.split(List.of(flags), workspace.environment())));
    }

    private long runs() {
        return workspace.read("runs").lines().count();
    }

    @Test
    void theCompilerIsAskedOnceForEachSetOfFlagsThatMatter() {
        assertEquals(
                ask("-std=c++14", "-Wall").predefinedMacros(),
                ask("-std=c++14", "-Iother").predefinedMacros());
        assertEquals(1, runs());
        assertEquals(Standard.CXX20, ask("-std=c++20").languageOptions().standard());
        assertEquals(2, runs());
    }

    @Test
    void aReplacedCompilerIsAskedAgain() {
        ask();
        installCompiler("-std=c++11");
        assertEquals(Standard.CXX11, ask().languageOptions().standard());
    }

    @Test
    void aFilesQuestionsAreAskedTogetherAndRemembered() {
        SourceFile file = SourceFile.of("#if MY_HAS_BUILTIN(__builtin_trap) && MY_HAS_BUILTIN(__builtin_absent)");
        assertEquals("1", ask().queries().answer("__has_builtin", "__builtin_trap", file));
        assertEquals("0", ask().queries().answer("__has_builtin", "__builtin_absent", file));
        assertEquals(2, runs());
    }

    @Test
    void anUnwritableCacheOnlyCostsTime() {
        workspace.write("cache", "a file where the directory should be");
        assertTrue(ask().hasSupportedTarget());
    }

    @Test
    void aFlagThatTheHostRejectsIsAUsageError() {
        assertTrue(assertThrows(UsageError.class, () -> ask("-fno-such-flag"))
                .getMessage()
                .contains("-fno-such-flag"));
    }
}
