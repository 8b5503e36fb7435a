package kiln.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kiln.options.CompilerFlags;
import kiln.options.Environment;
import kiln.options.UsageError;

/** A file that the user has asked a command to write, or standard output for {@code -}. */
public record OutputFile(String path, Session session) {
    /** Refuses a hopeless or harmful path before any long work is done. */
    static OutputFile of(String path, List<CompilerFlags.Input> inputs, Session session) {
        var output = new OutputFile(path, session);
        if (output.isStandardOutput()) return output;
        File target = output.file();
        for (CompilerFlags.Input input : inputs) {
            if (Environment.realPath(target)
                    .equals(Environment.realPath(session.environment().resolve(input.path()))))
                throw new UsageError("the output would overwrite '" + input.path() + "'");
        }
        if (target.isDirectory() || !target.getAbsoluteFile().getParentFile().isDirectory())
            throw new UsageError("cannot write '" + path + "'");
        return output;
    }

    boolean isStandardOutput() {
        return path.equals("-");
    }

    File file() {
        return session.environment().resolve(path);
    }

    public void write(byte[] content) {
        if (isStandardOutput()) session.out().writeBytes(content);
        else write(file().toPath(), path, content);
    }

    /** For the further files that Kiln names itself. */
    public static void writeWithDirectories(Path target, byte[] content) {
        target.toFile().getParentFile().mkdirs();
        write(target, target.toString(), content);
    }

    private static void write(Path target, String name, byte[] content) {
        try {
            Files.write(target, content);
        } catch (IOException failure) {
            throw new UsageError("cannot write '" + name + "'", failure);
        }
    }
}
