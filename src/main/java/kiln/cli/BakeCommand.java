package kiln.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import kiln.bake.Baker;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.Environment;
import kiln.options.UsageError;

/** {@code kiln bake}: writes a file with its heavy constants replaced by their values. */
final class BakeCommand {
    private BakeCommand() {}

    static ExitStatus run(Session session, List<Argument> arguments) {
        Request request = Request.of(session, arguments);
        if (request.flags().inputs().size() != 1) throw new UsageError("bake needs one file; see 'kiln --help'");
        CompilerFlags.Input input = request.flags().inputs().getFirst();
        String output = Argument.lastValue(arguments, "-o").orElse("-");
        File target = session.environment().resolve(output);
        if (!output.equals("-")
                && Environment.realPath(target)
                        .equals(Environment.realPath(session.environment().resolve(input.path())))) {
            throw new UsageError("the output would overwrite '" + input.path() + "'");
        }
        Compilation compilation = request.newCompilation();
        Compilation.Outcome outcome = compilation.run(List.of(request.read(input)));
        if (outcome instanceof Compilation.Analysed analysed) {
            Baker.Result result = compilation.bake(analysed);
            if (output.equals("-")) session.out().writeBytes(result.source().asOneFile());
            else write(target, result.source().asOneFile());
        }
        return Compilation.status(outcome);
    }

    private static void write(File target, byte[] text) {
        try {
            Files.write(target.toPath(), text);
        } catch (IOException failure) {
            throw new UsageError("cannot write '" + target + "'", failure);
        }
    }
}
