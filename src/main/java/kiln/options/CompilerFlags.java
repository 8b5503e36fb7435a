package kiln.options;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a GCC or Clang command line asks for. A flag that changes a program's meaning is honoured or refused. */
public final class CompilerFlags {
    /** A file to compile, and the language that a preceding {@code -x} gave it, or {@code none}. */
    public record Input(String path, String language) {
        public boolean isCxxSource() {
            String extension = path.substring(path.lastIndexOf('.') + 1);
            return language.equals("none") ? CXX_EXTENSIONS.contains(extension) : language.equals("c++");
        }

        public boolean isC() {
            return language.equals("none") ? path.endsWith(".c") : language.equals("c") || language.equals("c-header");
        }
    }

    public enum Colour {
        AUTOMATIC,
        ALWAYS,
        NEVER
    }

    private static final Set<String> CXX_EXTENSIONS = Set.of("cpp", "cc", "cxx", "c++", "cp", "C", "CPP");
    private static final int DEFAULT_ERROR_LIMIT = 100;

    private final List<Argument> arguments;
    private final @Nullable CDialect dialect;
    private final List<Input> inputs = new ArrayList<>();
    private final PreprocessorFlags preprocessor = new PreprocessorFlags();
    private final List<String> hostFlags = new ArrayList<>();
    private final List<String> refused = new ArrayList<>();
    private final List<String> unknown = new ArrayList<>();
    private final Map<Feature, Boolean> switches = new EnumMap<>(Feature.class);
    private @Nullable Standard standard;
    private boolean gnu = true;
    private String language = "none";
    private @Nullable String host;
    private long steps = Limits.DEFAULT.steps();
    private int callDepth = Limits.DEFAULT.callDepth();
    private int templateDepth = Limits.DEFAULT.templateDepth();
    private long memoryBytes = Limits.DEFAULT.memoryBytes();
    private int errorLimit = DEFAULT_ERROR_LIMIT;
    private boolean warnings = true;
    private Colour colour = Colour.AUTOMATIC;

    /** The flags as they apply to C++. */
    public CompilerFlags(List<Argument> arguments) {
        this(arguments, null);
    }

    private CompilerFlags(List<Argument> arguments, @Nullable CDialect dialect) {
        this.arguments = arguments;
        this.dialect = dialect;
        for (Argument argument : arguments) accept(argument);
        if (switches.containsKey(Feature.PROGRAM)) {
            for (Argument argument : arguments) {
                if (!argument.isInput() && FlagTable.isRefusedInPrograms(argument)) refused.add(argument.typed());
            }
        }
        if (dialect != null) {
            standard = null;
            hostFlags.addAll(List.of("-x", "c", dialect.flag()));
            if (!dialect.isSupported()) refused.add(dialect.flag());
            return;
        }
        if (switches.getOrDefault(Feature.REFLECTION, false)) requireCxx26("-freflection");
        if (switches.containsKey(Feature.INJECTION)) requireCxx26(Proposal.INJECTION.flag());
    }

    /** The flags as they apply to one of the files, since C and C++ each have their own {@code -std}. */
    public CompilerFlags forInput(Input input) {
        return input.isC() ? new CompilerFlags(arguments, CDialect.chosenBy(arguments)) : this;
    }

    private void requireCxx26(String flag) {
        if (standard == null) standard = Standard.CXX26;
        if (standard != Standard.CXX26) throw new UsageError("'" + flag + "' needs -std=c++26");
    }

    private void accept(Argument argument) {
        if (argument.isInput()) {
            inputs.add(new Input(argument.value(), language));
        } else if (!preprocessor.accept(argument)
                && !acceptLanguage(argument)
                && !acceptLimit(argument)
                && !acceptPresentation(argument)) {
            acceptByTable(argument);
        }
    }

    private boolean acceptLanguage(Argument flag) {
        switch (flag.name()) {
            case "-std=", "--std=" -> selectStandard(flag.value());
            case "-ansi" -> selectStandard("c++98");
            case "-x" -> language = flag.value();
            case "--host", "--host=" -> host = flag.value();
            case "-pedantic-errors" -> switches.put(Feature.PEDANTIC_ERRORS, true);
            case "-trigraphs" -> switches.put(Feature.TRIGRAPHS, true);
            case "-fsigned-char" -> switchThroughHost(flag, Feature.UNSIGNED_CHAR, false);
            case "-fno-signed-char" -> switchThroughHost(flag, Feature.UNSIGNED_CHAR, true);
            case "-fno-strict-overflow" -> switchThroughHost(flag, Feature.WRAPV, true);
            case "-ftrapv", "-fstrict-overflow" -> switchThroughHost(flag, Feature.WRAPV, false);
            case "-freflection" -> switches.put(Feature.REFLECTION, true);
            case "-fno-reflection" -> switches.put(Feature.REFLECTION, false);
            case "-fkiln-proposal=" -> {
                for (String name : flag.value().split(",", -1)) switches.put(Proposal.named(name).feature, true);
            }
            case "-fkiln-program" -> switches.put(Feature.PROGRAM, true);
            case "-fkiln-force-bodies" -> switches.put(Feature.FORCE_BODIES, true);
            case "-fkiln-optimise=" -> switches.put(Feature.OPTIMISE, isOn(flag));
            default -> {
                return acceptFeature(flag) || acceptForwarded(flag);
            }
        }
        return true;
    }

    private boolean acceptFeature(Argument flag) {
        boolean off = flag.name().startsWith("-fno-");
        Feature feature = FlagTable.FEATURES.get(off ? "-f" + flag.name().substring("-fno-".length()) : flag.name());
        if (feature != null) switchThroughHost(flag, feature, !off);
        return feature != null;
    }

    /** Distributions spell their hardening macros {@code -Wp,-D_FORTIFY_SOURCE=2}. */
    private boolean acceptForwarded(Argument flag) {
        String word = flag.words().getFirst();
        if (!word.startsWith("-Wp,")) return false;
        for (String part : word.substring("-Wp,".length()).split(",", -1)) {
            boolean isMacro = part.startsWith("-D") || part.startsWith("-U");
            if (isMacro) accept(new Argument(part.substring(0, 2), part.substring(2), List.of(part)));
            else return false;
        }
        return true;
    }

    private void switchThroughHost(Argument flag, Feature feature, boolean on) {
        switches.put(feature, on);
        hostFlags.addAll(flag.words());
    }

    private void selectStandard(String name) {
        int plus = name.indexOf("++");
        String dialect = plus < 0 ? "" : name.substring(0, plus);
        Standard named = plus < 0 ? null : Standard.ofYear(name.substring(plus + 2));
        if (named != null && (dialect.equals("c") || dialect.equals("gnu"))) {
            standard = named;
            gnu = dialect.equals("gnu");
        } else if (!CDialect.isName(name)) {
            unknown.add("-std=" + name);
        }
    }

    private boolean acceptLimit(Argument flag) {
        switch (flag.name()) {
            case "-fconstexpr-steps=", "-fconstexpr-ops-limit=" -> steps = limit(flag);
            case "-fconstexpr-depth=" -> callDepth = smallLimit(flag);
            case "-ftemplate-depth=" -> templateDepth = smallLimit(flag);
            case "-fkiln-memory=" -> memoryBytes = Math.min(limit(flag), Long.MAX_VALUE >> 20) << 20;
            case "-fmax-errors=", "-ferror-limit=" -> errorLimit = smallLimit(flag);
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean acceptPresentation(Argument flag) {
        switch (flag.words().getFirst()) {
            case "-w" -> warnings = false;
            case "-fdiagnostics-color", "-fdiagnostics-color=always", "-fcolor-diagnostics" -> colour = Colour.ALWAYS;
            case "-fno-diagnostics-color", "-fdiagnostics-color=never", "-fno-color-diagnostics" ->
                colour = Colour.NEVER;
            default -> {
                return false;
            }
        }
        return true;
    }

    private void acceptByTable(Argument flag) {
        switch (flag.name().startsWith("-fkiln-") ? FlagTable.Effect.UNKNOWN : FlagTable.effect(flag)) {
            case NONE -> {}
            case THROUGH_HOST -> hostFlags.addAll(flag.words());
            case REFUSED -> refused.add(flag.typed());
            case UNKNOWN -> unknown.add(flag.typed());
        }
    }

    private static boolean isOn(Argument flag) {
        if (flag.value().equals("on") || flag.value().equals("off"))
            return flag.value().equals("on");
        throw new UsageError("'" + flag.name() + "' takes on or off");
    }

    /** 0 and -1 both switch a limit off. */
    private static long limit(Argument flag) {
        try {
            long value = Long.parseLong(flag.value());
            if (value >= -1) return value <= 0 ? Long.MAX_VALUE : value;
            throw new UsageError("'" + flag.typed() + "' is negative");
        } catch (NumberFormatException failure) {
            throw new UsageError("'" + flag.name() + "' takes a whole number, not '" + flag.value() + "'", failure);
        }
    }

    private static int smallLimit(Argument flag) {
        return Math.clamp(limit(flag), 0, Integer.MAX_VALUE);
    }

    /** Combines the flags with what the host does when no flag says otherwise. */
    public LanguageOptions languageOptions(Standard hostDefault, boolean clangHost, int hostMajorVersion, Tier tier) {
        Standard chosen = dialect != null ? Standard.CXX98 : standard == null ? hostDefault : standard;
        Set<Feature> features = LanguageOptions.defaultFeatures(chosen, gnu);
        for (Map.Entry<Feature, Boolean> change : switches.entrySet()) {
            if (change.getValue()) features.add(change.getKey());
            else features.remove(change.getKey());
        }
        if (dialect != null) dialect.adjust(features);
        var limits = new Limits(steps, callDepth, templateDepth, memoryBytes);
        return new LanguageOptions(chosen, features, clangHost, hostMajorVersion, limits, tier);
    }

    public List<Input> inputs() {
        return inputs;
    }

    public PreprocessorFlags preprocessor() {
        return preprocessor;
    }

    /** The flags, other than {@code -std}, that the host must see to predefine the right macros. */
    public List<String> hostFlags() {
        return hostFlags;
    }

    /** The flags that change meaning in ways that Kiln does not support. */
    public List<String> refused() {
        return refused;
    }

    public List<String> unknown() {
        return unknown;
    }

    public @Nullable Standard standard() {
        return standard;
    }

    public boolean gnu() {
        return gnu;
    }

    /** The compiler named by {@code --host}. */
    public @Nullable String host() {
        return host;
    }

    public int errorLimit() {
        return errorLimit;
    }

    public boolean warnings() {
        return warnings;
    }

    public Colour colour() {
        return colour;
    }
}
