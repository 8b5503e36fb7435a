package kiln.cli.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kiln.backport.HostLibrary;
import kiln.bake.BakedFiles;
import kiln.host.CompilerCommand;
import kiln.host.HostCompiler;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.Standard;

/** The words that the launcher gives the compiler: the user's own, without those meant for Kiln alone. */
record HostCommandLine(CompilerCommand compiler, List<Argument> arguments, List<String> typed, CompilerFlags flags) {
    private static final List<String> GCC_RAISED_LIMITS = List.of(
            "-fconstexpr-ops-limit=1000000000000", "-fconstexpr-loop-limit=2147483647", "-fconstexpr-depth=100000");
    private static final List<String> CLANG_RAISED_LIMITS =
            List.of("-fconstexpr-steps=2147483647", "-fconstexpr-depth=100000");

    private static final Set<String> DEPENDENCY_FLAGS = Set.of("-MD", "-MMD", "-MF", "-MT", "-MQ", "-MP");
    private static final Set<String> OUTPUT_FLAGS =
            Set.of("-c", "-S", "-o", "-x", "-fsyntax-only", "-MJ", "-save-temps", "-save-temps=");

    /** If nothing has to change, response files stay unexpanded, since they may exist to keep the line short. */
    List<String> original(boolean raisesLimits) {
        if (!raisesLimits && !isCxx26() && arguments.stream().noneMatch(this::isForKilnAlone)) return typed;
        List<String> words = leadingFlags(raisesLimits);
        for (Argument argument : arguments) {
            if (!isForKilnAlone(argument)) words.addAll(argument.words());
        }
        if (isCxx26() && has("-E") && !hostHasReflection()) words.addAll(HostLibrary.searchFlags());
        return words;
    }

    /** Writes no dependency file, since that would name the copies; see {@link #listingDependencies}. */
    List<String> baked(BakedFiles files, boolean raisesLimits) {
        List<String> words = leadingFlags(raisesLimits);
        words.addAll(files.searchFlags());
        if (isCxx26()) words.addAll(HostLibrary.searchFlags());
        for (Argument argument : arguments) {
            Path copy = argument.isInput() ? files.mains().get(argument.value()) : null;
            if (copy != null) words.add(copy.toString());
            else if (!isForKilnAlone(argument)
                    && !isReflectionFlag(argument)
                    && !DEPENDENCY_FLAGS.contains(argument.name())) words.addAll(argument.words());
        }
        words.addAll(hidingCopies(files));
        return words;
    }

    /** Keeps the copies' directories out of {@code __BASE_FILE__} and the debug information. */
    List<String> hidingCopies(BakedFiles files) {
        List<String> words = new ArrayList<>();
        // Before version 13, GCC's preprocessor ignores the pragma that says this.
        if (files.redefinesMacros()) words.add("-Wno-builtin-macro-redefined");
        words.add("-ffile-prefix-map=" + files.root() + "=kiln");
        files.originals().forEach((copy, path) -> {
            String directory = flags.preprocessor().mapPrefix(path.substring(0, path.lastIndexOf('/') + 1));
            if (!directory.contains("=") && (files.mains().containsValue(copy) || has("-g3") || has("-ggdb3"))) {
                words.add("-ffile-prefix-map=" + copy.getParent() + "/=" + directory);
            }
        });
        return words;
    }

    boolean wantsDependencies() {
        return has("-MD") || has("-MMD");
    }

    /** Writes, from the original of one input, the dependency file that the user's command would have. */
    List<String> listingDependencies(CompilerFlags.Input input) {
        List<String> words = alone(input.language(), input.path(), false);
        words.add(has("-MMD") ? "-MM" : "-M");
        for (Argument argument : arguments) {
            if (DEPENDENCY_FLAGS.contains(argument.name()) && !argument.name().endsWith("MD"))
                words.addAll(argument.words());
        }
        Optional<String> output = Argument.lastValue(arguments, "-o");
        if (!has("-MF")) words.addAll(List.of("-MF", dependencyPath(input)));
        if (!has("-MT") && !has("-MQ") && output.isPresent()) words.addAll(List.of("-MQ", output.get()));
        return words;
    }

    boolean onlyListsDependencies() {
        return has("-M") || has("-MM");
    }

    /** Where the dependencies of an input go; {@code -} is standard output. */
    String dependencyPath(CompilerFlags.Input input) {
        Optional<String> output = Argument.lastValue(arguments, "-o");
        String otherwise = onlyListsDependencies()
                ? output.orElse("-")
                : stem(output.orElse(new File(input.path()).getName())) + ".d";
        return Argument.lastValue(arguments, "-MF").orElse(otherwise);
    }

    /** The target of an input's rule, unless a flag names one. */
    String dependencyTarget(CompilerFlags.Input input) {
        return Argument.lastValue(arguments, "-o")
                .filter(_ -> !onlyListsDependencies())
                .orElse(stem(new File(input.path()).getName()) + ".o");
    }

    /** Reads one file as the user's command would, quietly and without saying what to make of it. */
    List<String> alone(String language, String path, boolean raisesLimits) {
        List<String> words = leadingFlags(raisesLimits);
        for (Argument argument : arguments) {
            String name = argument.name();
            if (!argument.isInput()
                    && !isForKilnAlone(argument)
                    && !DEPENDENCY_FLAGS.contains(name)
                    && !OUTPUT_FLAGS.contains(name)) words.addAll(argument.words());
        }
        words.addAll(List.of("-w", "-x", language, path));
        return words;
    }

    private static String stem(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(0, dot) : path;
    }

    boolean has(String flag) {
        return Argument.lastValue(arguments, flag).isPresent();
    }

    /** Raised limits come first, so that the user's own flags override them. */
    private List<String> leadingFlags(boolean raisesLimits) {
        List<String> words =
                new ArrayList<>(!raisesLimits ? List.of() : isClang() ? CLANG_RAISED_LIMITS : GCC_RAISED_LIMITS);
        if (isCxx26() && HostCompiler.ask(compiler.unwrapped(), flags).standardFlag() instanceof String standard)
            words.add(standard);
        return words;
    }

    boolean isCxx26() {
        return flags.standard() == Standard.CXX26;
    }

    private static boolean isReflectionFlag(Argument argument) {
        return argument.name().equals("-freflection") || argument.name().equals("-fno-reflection");
    }

    private boolean hostHasReflection() {
        return !isClang() && host().languageOptions().hostMajorVersion() >= 16;
    }

    private boolean isForKilnAlone(Argument argument) {
        if (isReflectionFlag(argument)) return !hostHasReflection();
        if (argument.name().endsWith("-std="))
            return isCxx26() && argument.value().contains("++");
        if (argument.name().startsWith("--embed-dir"))
            return !host().languageOptions().hostHasEmbed();
        return argument.name().startsWith("-fkiln-") || (argument.name().equals("-fconstexpr-steps=") && !isClang());
    }

    private boolean isClang() {
        return host().isClang();
    }

    private HostCompiler host() {
        return HostCompiler.ask(compiler.unwrapped(), new CompilerFlags(List.of()));
    }
}
