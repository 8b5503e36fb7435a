package kiln.cli;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import kiln.diagnostic.Report;
import kiln.model.Evaluation;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.optimise.Explanation;
import kiln.options.Argument;
import kiln.options.UsageError;
import kiln.present.StaticVariables;
import kiln.source.Location;
import kiln.source.Tokens;

/** {@code kiln explain}: what the optimiser did with a file's evaluations, or how its static variables are initialised. */
record ExplainCommand(PrintStream out, Explanation explanation, Tokens tokens) {
    static ExitStatus run(Session session, List<Argument> arguments) {
        List<Argument> rest = new ArrayList<>(arguments);
        Optional<String> function = Argument.lastValue(rest, "--ir");
        rest.removeIf(argument -> argument.name().equals("--ir"));
        boolean listsVariables = rest.removeIf(argument -> argument.name().equals("--initialisation"));
        // A result from the cache would leave nothing to explain.
        Request request = Request.of(session.with(session.environment().with("KILN_CACHE", "off")), rest);
        if (request.flags().inputs().size() != 1)
            throw new UsageError("explain needs one file; see 'kiln explain --help'");
        Compilation compilation = request.newCompilation();
        Compilation.Outcome outcome =
                compilation.run(List.of(request.read(request.flags().inputs().getFirst())));
        if (outcome instanceof Compilation.Analysed analysed) {
            var command = new ExplainCommand(session.out(), analysed.evaluator().explanation(), compilation.tokens());
            function.ifPresent(command::printListing);
            if (listsVariables) command.printInitialisation(analysed);
            if (function.isEmpty() && !listsVariables) command.printRemarks();
        }
        return Compilation.status(outcome);
    }

    /** With {@code --run}: the program runs first, since the optimiser works from what it has seen. */
    static int runProgram(Session session, List<Argument> arguments) {
        List<Argument> rest = new ArrayList<>(arguments);
        rest.removeIf(argument -> argument.name().equals("--ir"));
        return RunCommand.run(session, rest, (program, run, execution) -> {
            int status = execution.getAsInt();
            var command = new ExplainCommand(
                    session.out(), new Explanation(run.unit().machine, run.unit().program), program.tokens());
            Argument.lastValue(arguments, "--ir").ifPresentOrElse(command::printListing, command::printRemarks);
            return status;
        });
    }

    private void printRemarks() {
        for (Explanation.Line line : explanation.remarks()) {
            String within = line.libraryFunction().isEmpty()
                    ? ""
                    : "in '" + line.libraryFunction() + "' (" + tokens.position(line.libraryLoop()) + "): ";
            print(line.place(), within + line.message(), line.pass());
        }
    }

    private void printListing(String function) {
        String listing = explanation.listing(function);
        if (listing.isEmpty()) throw new UsageError("no evaluation calls a function named '" + function + "'");
        out.print(listing);
    }

    /** [basic.start.static] */
    private void printInitialisation(Compilation.Analysed analysed) {
        for (Variable variable :
                StaticVariables.of(analysed.unit(), analysed.log().definitions(), tokens)) {
            String subject = "'" + variable + "' ";
            if (variable.initializer() instanceof Expression.Uninitialized) {
                print(variable.location(), subject + "is only zero-initialised", "zero");
            } else if (analysed.evaluator().initialize(variable) instanceof Evaluation.Failure(Report cause)) {
                String reason = cause == null
                        ? ""
                        : ": " + cause.diagnostic().message() + " (" + tokens.position(cause.location()) + ")";
                print(variable.location(), subject + "is initialised at run time" + reason, "dynamic");
            } else {
                print(variable.location(), subject + "is initialised at compile time", "constant");
            }
        }
    }

    private void print(Location location, String message, String label) {
        out.println(tokens.position(location) + ": remark: " + message + " [" + label + "]");
    }
}
