package kiln.options;

import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The working directory and the variables under which a command runs. */
public record Environment(File directory, Map<String, String> variables) {
    public static Environment ofProcess() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        // The kiln script changes the locale for the JVM's sake alone.
        String outerLocale = variables.remove("KILN_OUTER_LC_ALL");
        if (outerLocale != null) variables.put("LC_ALL", outerLocale);
        return new Environment(new File("").getAbsoluteFile(), variables);
    }

    public Environment in(File otherDirectory) {
        return new Environment(otherDirectory, variables);
    }

    public Environment with(String variable, String value) {
        Map<String, String> changed = new HashMap<>(variables);
        changed.put(variable, value);
        return new Environment(directory, changed);
    }

    /** The value of a variable, or the empty string. */
    public String variable(String name) {
        return variables.getOrDefault(name, "");
    }

    public File resolve(String path) {
        var file = new File(path);
        return file.isAbsolute() ? file : new File(directory, path);
    }

    /** A path without symbolic links or dots, as far as it can be followed. */
    public static String realPath(File file) {
        try {
            return file.getCanonicalPath();
        } catch (IOException _) {
            return file.getPath();
        }
    }

    public ProcessBuilder process(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory);
        builder.environment().clear();
        builder.environment().putAll(variables);
        return builder;
    }

    public Tier tier() {
        return switch (variable("KILN_TIER")) {
            case "", "mixed" -> Tier.MIXED;
            case "interpreter" -> Tier.INTERPRETER;
            case "jit" -> Tier.JIT;
            default -> throw new UsageError("KILN_TIER must be interpreter, jit or mixed");
        };
    }
}
