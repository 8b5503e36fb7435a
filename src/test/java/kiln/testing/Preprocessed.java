package kiln.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import kiln.diagnostic.DiagnosticPrinter;
import kiln.diagnostic.Diagnostics;
import kiln.host.CompilerCommand;
import kiln.host.HostCompiler;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.Environment;
import kiln.preprocess.NamedSource;
import kiln.preprocess.Preprocessor;
import kiln.source.Location;
import kiln.source.SourceFile;
import kiln.source.Tokens;

/** The tokens of a file under g++, and the messages that preprocessing it gave. */
public record Preprocessed(Tokens tokens, String messages) {
    public static Preprocessed of(Workspace workspace, String path, String... flags) {
        Environment environment = workspace.environment();
        var parsed = new CompilerFlags(Argument.split(List.of(flags), environment));
        var tokens = new Tokens();
        var messages = new StringBuilder();
        var diagnostics = new Diagnostics(
                (severity, report) -> messages.append(DiagnosticPrinter.format(severity, report, tokens, false)));
        try {
            new Preprocessor(HostCompiler.ask(CompilerCommand.choose("g++", environment), parsed), tokens, diagnostics)
                    .run(List.of(new NamedSource(path, SourceFile.read(environment.resolve(path)))));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return new Preprocessed(tokens, messages.toString());
    }

    public List<String> spellings() {
        return IntStream.range(0, tokens.size() - 1).mapToObj(tokens::text).toList();
    }

    public String text() {
        return String.join(" ", spellings());
    }

    /** The first token with a given spelling. */
    public Location find(String spelling) {
        return new Location(spellings().indexOf(spelling));
    }
}
