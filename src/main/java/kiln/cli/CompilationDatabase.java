package kiln.cli;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import kiln.host.CompilerCommand;
import kiln.options.Argument;
import kiln.options.CompilerFlags;
import kiln.options.Environment;
import kiln.options.ResponseFiles;
import kiln.options.UsageError;
import org.jspecify.annotations.Nullable;

/** The commands in a compile_commands.json file. */
final class CompilationDatabase {
    /** One source file, with the compiler and flags that build it and the directory in which they run. */
    record Command(File directory, CompilerFlags.Input input, String compiler, List<Argument> flags) {}

    record Entry(
            @Nullable String directory,
            @Nullable String command,
            @Nullable List<String> arguments) {}

    private CompilationDatabase() {}

    /** The C++ commands of a database, which is named itself or by its directory. */
    static List<Command> read(String path, Environment environment) {
        File named = environment.resolve(path);
        File file = named.isDirectory() ? new File(named, "compile_commands.json") : named;
        Entry[] entries;
        try {
            entries = new Gson().fromJson(Files.readString(file.toPath()), Entry[].class);
        } catch (IOException failure) {
            throw new UsageError(
                    "cannot read '" + file + "'; CMake writes it if given -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", failure);
        } catch (JsonParseException failure) {
            throw new UsageError("'" + file + "' is not a list of compile commands in JSON", failure);
        }
        if (entries == null) throw new UsageError("'" + file + "' is empty");
        List<Command> commands = new ArrayList<>();
        for (Entry entry : entries) commands.addAll(commands(entry, file, environment));
        return commands;
    }

    private static List<Command> commands(@Nullable Entry entry, File database, Environment environment) {
        if (entry == null || entry.directory == null)
            throw new UsageError("an entry in '" + database + "' has no directory");
        List<String> words =
                entry.arguments != null ? entry.arguments : ResponseFiles.words(Objects.toString(entry.command, ""));
        if (words.isEmpty() || words.stream().anyMatch(Objects::isNull))
            throw new UsageError("an entry in '" + database + "' has no command");
        int compiler = CompilerCommand.wrapperCount(words);
        File directory = database.toPath().resolveSibling(entry.directory).toFile();
        List<Argument> arguments = Argument.split(words.subList(compiler + 1, words.size()), environment.in(directory));
        List<Argument> flags =
                arguments.stream().filter(argument -> !argument.isInput()).toList();
        return new CompilerFlags(arguments)
                .inputs().stream()
                        .filter(CompilerFlags.Input::isCxxSource)
                        .map(input -> new Command(directory, input, words.get(compiler), flags))
                        .toList();
    }
}
