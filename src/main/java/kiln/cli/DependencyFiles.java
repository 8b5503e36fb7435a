package kiln.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import kiln.bake.BakedSource;
import kiln.options.Argument;
import kiln.options.Environment;
import kiln.options.UsageError;
import kiln.source.SourceFile;
import kiln.source.SourceText;

/** Makes the make rules that {@code -MD} writes name the user's files instead of Kiln's copies of them. */
final class DependencyFiles {
    private DependencyFiles() {}

    static void restoreOriginals(
            List<Argument> arguments, Collection<BakedSource.Copies> allCopies, Environment environment) {
        if (arguments.stream()
                .noneMatch(flag -> flag.name().equals("-MD") || flag.name().equals("-MMD"))) return;
        for (BakedSource.Copies copies : allCopies) {
            for (String candidate :
                    candidates(arguments, copies.main().getFileName().toString())) {
                File file = environment.resolve(candidate);
                if (file.isFile()) restore(file, copies.originals());
            }
        }
    }

    /** Without {@code -MF}, the name depends on the compiler, its version and whether it also links. */
    private static Set<String> candidates(List<Argument> arguments, String source) {
        Optional<String> named = Argument.lastValue(arguments, "-MF");
        if (named.isPresent()) return Set.of(named.get());
        String output = Argument.lastValue(arguments, "-o").orElse("a");
        return new LinkedHashSet<>(
                List.of(stem(output) + ".d", stem(source) + ".d", output + "-" + stem(source) + ".d"));
    }

    private static String stem(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(0, dot) : path;
    }

    private static void restore(File file, Map<Path, String> originals) {
        try {
            SourceFile content = SourceFile.read(file);
            String written = content.text(0, content.length());
            String restored = written;
            for (Map.Entry<Path, String> copy : originals.entrySet()) {
                restored = restored.replace(escaped(copy.getKey().toString()), escaped(copy.getValue()));
            }
            if (!restored.equals(written)) Files.write(file.toPath(), SourceText.encode(restored));
        } catch (IOException failure) {
            throw new UsageError("cannot update the dependency file '" + file + "'", failure);
        }
    }

    private static String escaped(String path) {
        return path.replaceFirst("^(\\./)+", "")
                .replace(" ", "\\ ")
                .replace("#", "\\#")
                .replace("$", "$$");
    }
}
