package kiln.cli;

import java.util.List;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.UsageError;

/** {@code kiln check}: analyses files and evaluates every constant expression in them. */
final class CheckCommand {
    private CheckCommand() {}

    static ExitStatus run(Session session, List<Argument> arguments) {
        Request request = Request.of(session, arguments);
        if (request.flags().inputs().isEmpty()) throw new UsageError("check needs a file; see 'kiln --help'");
        ExitStatus status = ExitStatus.SUCCESS;
        for (CompilerFlags.Input input : request.flags().inputs()) {
            Compilation.Outcome outcome = request.newCompilation().run(List.of(request.read(input)));
            status = status.orWorse(Compilation.status(outcome));
        }
        return status;
    }
}
