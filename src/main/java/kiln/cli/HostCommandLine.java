package kiln.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kiln.bake.BakedSource;
import kiln.host.CompilerCommand;
import kiln.host.HostCompiler;
import kiln.options.Argument;
import kiln.options.CompilerFlags;

/** The words that the launcher gives the compiler: the user's own, without those meant for Kiln alone. */
record HostCommandLine(CompilerCommand compiler, List<Argument> arguments, List<String> typed) {
    private static final List<String> GCC_RAISED_LIMITS = List.of(
            "-fconstexpr-ops-limit=1000000000000", "-fconstexpr-loop-limit=2147483647", "-fconstexpr-depth=100000");
    private static final List<String> CLANG_RAISED_LIMITS =
            List.of("-fconstexpr-steps=2147483647", "-fconstexpr-depth=100000");

    /** If nothing has to change, response files stay unexpanded, since they may exist to keep the line short. */
    List<String> original(boolean raisesLimits) {
        if (!raisesLimits && arguments.stream().noneMatch(this::isForKilnAlone)) return typed;
        return words(Map.of(), raisesLimits);
    }

    List<String> baked(Map<String, BakedSource.Copies> copies, CompilerFlags flags, boolean raisesLimits) {
        List<String> words = words(copies, raisesLimits);
        // Keeps the scratch directory out of __BASE_FILE__ and the debug information.
        copies.forEach((path, copy) -> {
            String directory = flags.preprocessor().mapPrefix(path.substring(0, path.lastIndexOf('/') + 1));
            if (!directory.contains("="))
                words.add("-ffile-prefix-map=" + copy.main().getParent() + "/=" + directory);
        });
        return words;
    }

    /** Raised limits come first, so that the user's own flags override them. */
    private List<String> words(Map<String, BakedSource.Copies> copies, boolean raisesLimits) {
        List<String> words = new ArrayList<>();
        if (raisesLimits) words.addAll(isClang() ? CLANG_RAISED_LIMITS : GCC_RAISED_LIMITS);
        for (Argument argument : arguments) {
            BakedSource.Copies copy = argument.isInput() ? copies.get(argument.value()) : null;
            if (copy != null) words.add(copy.main().toString());
            else if (!isForKilnAlone(argument)) words.addAll(argument.words());
        }
        return words;
    }

    private boolean isForKilnAlone(Argument argument) {
        return argument.name().startsWith("-fkiln-") || (argument.name().equals("-fconstexpr-steps=") && !isClang());
    }

    private boolean isClang() {
        return HostCompiler.ask(compiler, new CompilerFlags(List.of())).isClang();
    }
}
