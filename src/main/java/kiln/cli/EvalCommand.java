package kiln.cli;

import java.util.ArrayList;
import java.util.List;
import kiln.evaluate.Evaluator;
import kiln.machine.Pointer;
import kiln.model.problem.IllFormed;
import kiln.model.tree.Expression;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.UsageError;
import kiln.preprocess.NamedSource;
import kiln.present.Presenter;
import kiln.present.Value;
import kiln.semantics.Constants;
import kiln.semantics.Errors;
import kiln.source.Location;
import kiln.source.SourceFile;

/** {@code kiln eval}: prints the value of a constant expression, read at the end of a file. */
final class EvalCommand {
    private EvalCommand() {}

    static ExitStatus run(Session session, List<Argument> arguments) {
        List<Argument> rest = new ArrayList<>(arguments);
        boolean asJson = rest.removeIf(argument -> argument.name().equals("--json"));
        List<Argument> expressions =
                rest.stream().filter(argument -> argument.name().equals("-e")).toList();
        Request request = Request.of(session, rest);
        if (expressions.size() != 1 || request.flags().inputs().size() > 1) {
            throw new UsageError("eval needs one -e EXPRESSION and at most one file; see 'kiln --help'");
        }
        List<NamedSource> sources = new ArrayList<>();
        for (CompilerFlags.Input input : request.flags().inputs()) sources.add(request.read(input));
        if (sources.isEmpty()) sources.add(new NamedSource("<eval>", SourceFile.of("")));

        String text = expressions.getFirst().value();
        var shown = new StringBuilder();
        Compilation compilation = request.newCompilation();
        compilation.followWith((reader, evaluator) -> {
            try {
                shown.append(show(
                        reader.read(text, reader.analysis().globalScope(), Location.NONE, false), evaluator, asJson));
            } catch (IllFormed error) {
                reader.report(error);
            } catch (Errors.Fatal _) {
                // It has been reported.
            }
        });
        Compilation.Outcome outcome = compilation.run(sources);
        if (outcome instanceof Compilation.Analysed) session.out().println(shown);
        return Compilation.status(outcome);
    }

    private static String show(Expression expression, Evaluator evaluator, boolean asJson) {
        var presenter = new Presenter(evaluator.unit());
        String[] shown = new String[1];
        Constants.require(evaluator.show(expression, (machine, site) -> {
            Value value = Value.of(expression, machine.words);
            // Naming an object that cannot be read is as much an error as reading it.
            if (value instanceof Value.Stored(var _, Pointer object)
                    && (object.isNull() || object.low() != object.high()))
                machine.checkAccess(object.id(), object.address(), object.high(), site);
            shown[0] = asJson ? presenter.json(value) : presenter.text(value);
        }));
        return shown[0];
    }
}
