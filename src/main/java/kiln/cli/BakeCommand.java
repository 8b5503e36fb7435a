package kiln.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kiln.backport.Backport;
import kiln.bake.BakedFiles;
import kiln.bake.BakedSource;
import kiln.diagnostic.Unsupported;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.UsageError;
import kiln.source.Location;

/** {@code kiln bake}: writes a file with its heavy constants replaced by their values. */
final class BakeCommand {
    private BakeCommand() {}

    static ExitStatus run(Session session, List<Argument> arguments) {
        Request request = Request.of(session, arguments);
        if (request.flags().inputs().size() != 1) throw new UsageError("bake needs one file; see 'kiln --help'");
        CompilerFlags.Input input = request.flags().inputs().getFirst();
        var output = OutputFile.of(Argument.lastValue(arguments, "-o").orElse("-"), List.of(input), session);
        Compilation compilation = request.newCompilation().forHost();
        Compilation.Outcome outcome = compilation.run(List.of(request.read(input)));
        if (outcome instanceof Compilation.Analysed analysed) {
            BakedSource source;
            try {
                source = compilation.bake(analysed, Backport.Purpose.ONE_FILE).source();
            } catch (Unsupported gap) {
                compilation.error(Compilation.abandon(gap));
                return ExitStatus.UNSUPPORTED;
            }
            output.write(source.asOneFile());
            Map<Path, byte[]> headers = BakedFiles.systemHeaders(source, Path.of(output.file() + ".include"));
            if (!output.isStandardOutput()) headers.forEach(OutputFile::writeWithDirectories);
            if (!headers.isEmpty()) {
                compilation.note(
                        Location.NONE,
                        "some library classes need a constructor added; "
                                + (output.isStandardOutput()
                                        ? "use -o to get their headers too"
                                        : "compile with -isystem " + output.path() + ".include"));
            }
        }
        return Compilation.status(outcome);
    }
}
