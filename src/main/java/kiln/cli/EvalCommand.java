package kiln.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.model.Evaluation;
import kiln.model.entity.Variable;
import kiln.model.value.Constant;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.UsageError;
import kiln.preprocess.NamedSource;
import kiln.present.Presenter;
import kiln.source.SourceFile;
import org.jspecify.annotations.Nullable;

/** {@code kiln eval}: prints the value of an expression, as if it initialised a constexpr variable at the end of a file. */
final class EvalCommand {
    private static final String RESULT = "__kiln_value";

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
        // The expression is a source of its own so that messages quote it as it was typed.
        sources.add(new NamedSource("<eval>", SourceFile.of("constexpr auto " + RESULT + " = (")));
        sources.add(new NamedSource(
                "<expression>", SourceFile.of(expressions.getFirst().value())));
        sources.add(new NamedSource("<eval>", SourceFile.of(");")));
        Compilation.Outcome outcome = request.newCompilation().run(sources);
        if (outcome instanceof Compilation.Analysed analysed) session.out().println(show(analysed, asJson));
        return Compilation.status(outcome);
    }

    private static String show(Compilation.Analysed analysed, boolean asJson) {
        var result = (Variable)
                analysed.unit().global().members().all(RESULT).getFirst().entity();
        Constant value = requireNonNull(constantValue(result, analysed));
        return new Presenter(variable -> constantValue(variable, analysed))
                .showUndecayed(value, result.type())
                .toText(asJson);
    }

    private static @Nullable Constant constantValue(Variable variable, Compilation.Analysed analysed) {
        return variable.is(Variable.Trait.CONSTEXPR)
                        && analysed.log().initialize(variable) instanceof Evaluation.Success success
                ? success.value()
                : null;
    }
}
