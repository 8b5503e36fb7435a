package kiln.cli.launch;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import kiln.cli.OutputFile;
import kiln.cli.Session;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.source.Inclusion;
import kiln.source.SourceText;
import kiln.source.Tokens;

/** The Make rule for a file that embeds others, which a compiler without {@code #embed} cannot write. */
record DependencyFile(Tokens tokens, CompilerFlags.Input input, HostCommandLine commandLine) {
    void write(Session session) {
        new OutputFile(commandLine.dependencyPath(input), session).write(text());
    }

    private byte[] text() {
        List<String> targets = new ArrayList<>();
        for (Argument argument : commandLine.arguments()) {
            if (argument.name().equals("-MT")) targets.add(argument.value());
            if (argument.name().equals("-MQ")) targets.add(escaped(argument.value()));
        }
        if (targets.isEmpty()) targets.add(escaped(commandLine.dependencyTarget(input)));
        Set<String> prerequisites = prerequisites();
        var text = new StringBuilder(String.join(" ", targets) + ": " + escaped(input.path()));
        for (String path : prerequisites) text.append(" \\\n ").append(escaped(path));
        text.append('\n');
        if (commandLine.has("-MP")) {
            for (String path : prerequisites) text.append(escaped(path)).append(":\n");
        }
        return SourceText.encode(text.toString());
    }

    private Set<String> prerequisites() {
        boolean listsSystemHeaders = commandLine.has("-MD") || commandLine.has("-M");
        Set<String> paths = new LinkedHashSet<>();
        for (Inclusion inclusion : tokens.sources().inclusions()) {
            if (inclusion.site() != null && (listsSystemHeaders || !inclusion.isSystem(0))) paths.add(inclusion.path());
        }
        paths.addAll(tokens.embeds().paths());
        paths.remove(input.path());
        return paths;
    }

    /** Make reads a blank after an odd number of backslashes as part of a name. */
    private static String escaped(String path) {
        return path.replaceAll("(\\\\*)([ \\t])", "$1$1\\\\$2")
                .replace("#", "\\#")
                .replace("$", "$$");
    }
}
