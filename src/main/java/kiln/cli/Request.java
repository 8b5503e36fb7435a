package kiln.cli;

import java.io.File;
import java.io.IOException;
import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.host.CompilerCommand;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.UsageError;
import kiln.preprocess.NamedSource;
import kiln.source.Location;
import kiln.source.SourceFile;

/** The compiler flags and input files given to one of Kiln's own commands. */
public record Request(Session session, CompilerFlags flags) {
    public static Request of(Session session, List<Argument> arguments) {
        var flags = new CompilerFlags(arguments);
        if (!flags.unknown().isEmpty())
            throw new UsageError("unknown flag '" + flags.unknown().getFirst() + "'");
        return new Request(session, flags);
    }

    Compilation newCompilation() {
        return new Compilation(session, flags, CompilerCommand.choose(flags.host(), session.environment()));
    }

    /** The compilation of a file in its own language. */
    Compilation newCompilation(CompilerFlags.Input input) {
        return new Request(session, flags.forInput(input)).newCompilation();
    }

    /** Reads a file, or standard input for {@code -}. */
    public NamedSource read(CompilerFlags.Input input) {
        if (!input.language().equals("none") && !input.language().startsWith("c++") && !input.isC()) {
            throw new Unsupported(Location.NONE, "the language '" + input.language() + "'");
        }
        File file = session.environment().resolve(input.path());
        try {
            if (input.path().equals("-"))
                return new NamedSource("<stdin>", SourceFile.of(session.in().readAllBytes()));
            return new NamedSource(input.path(), SourceFile.read(file));
        } catch (IOException failure) {
            String reason = file.isDirectory() ? "it is a directory" : file.exists() ? "no permission" : "no such file";
            throw new UsageError("cannot read '" + input.path() + "': " + reason, failure);
        }
    }
}
