package kiln.options;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Replaces each {@code @file} argument with the words in that file, quoted as GCC quotes them. */
public final class ResponseFiles {
    private static final int MAXIMUM_DEPTH = 32;

    private ResponseFiles() {}

    static List<String> expand(List<String> arguments, Environment environment) {
        return expand(arguments, environment, 0);
    }

    private static List<String> expand(List<String> arguments, Environment environment, int depth) {
        List<String> expanded = new ArrayList<>();
        for (String argument : arguments) {
            if (!argument.startsWith("@")) {
                expanded.add(argument);
            } else if (depth == MAXIMUM_DEPTH) {
                throw new UsageError("response file '" + argument + "' includes itself");
            } else {
                expanded.addAll(
                        expand(words(read(environment.resolve(argument.substring(1)))), environment, depth + 1));
            }
        }
        return expanded;
    }

    private static String read(File file) {
        try {
            return Files.readString(file.toPath());
        } catch (IOException failure) {
            throw new UsageError("cannot read response file '" + file + "'", failure);
        }
    }

    public static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        var word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        int index = 0;
        while (index < text.length()) {
            char character = text.charAt(index++);
            if (quote == 0 && Character.isWhitespace(character)) {
                if (inWord) words.add(word.toString());
                word.setLength(0);
                inWord = false;
                continue;
            }
            inWord = true;
            if (character == '\\' && index < text.length()) word.append(text.charAt(index++));
            else if (character == quote) quote = 0;
            else if (quote == 0 && (character == '"' || character == '\'')) quote = character;
            else word.append(character);
        }
        if (inWord) words.add(word.toString());
        return words;
    }
}
