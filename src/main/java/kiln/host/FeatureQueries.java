package kiln.host;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kiln.source.SourceFile;
import org.jspecify.annotations.Nullable;

/** The host's answers to questions such as {@code __has_builtin(__builtin_bit_cast)}, cached between runs. */
public final class FeatureQueries {
    /** Headers wrap the operators in macros with names like {@code LIBRARY_HAS_BUILTIN}. */
    private static final String LIKELY_QUESTION =
            "(?i)(?:builtin|attribute|feature|extension)\\w*\\s*\\(\\s*([a-z_]\\w+)\\s*\\)";

    private static final String ANSWER_MARK = "__kiln_answer";

    private final CompilerCommand command;
    private final List<String> flags;
    private final CacheEntry entry;
    private final Map<String, String> answers = new HashMap<>();

    FeatureQueries(CompilerCommand command, List<String> flags, CacheEntry entry) {
        this.command = command;
        this.flags = flags;
        this.entry = entry;
    }

    /**
     * The number that the host gives for {@code operator(operand)}, or null if it rejects the question. Starting the
     * compiler is slow, so whatever else the asking file seems likely to ask is asked at the same time.
     */
    public @Nullable String answer(String operator, String operand, SourceFile asker) {
        String question = operator + "(" + operand + ")";
        if (!answers.containsKey(question)) load();
        if (!answers.containsKey(question)) {
            Set<String> questions = new LinkedHashSet<>(List.of(question));
            Matcher matcher = Pattern.compile(LIKELY_QUESTION).matcher(asker.text(0, asker.length()));
            while (matcher.find()) questions.add(operator + "(" + matcher.group(1) + ")");
            if (ask(new ArrayList<>(questions)) || ask(List.of(question))) save();
        }
        return answers.get(question);
    }

    private boolean ask(List<String> questions) {
        var text = new StringBuilder();
        for (String question : questions) text.append(ANSWER_MARK + " " + question + "\n");
        CompilerCommand.Result result = command.preprocess(withoutLineMarkers(), text.toString());
        String[] replies = result.output().split(ANSWER_MARK, -1);
        if (!result.succeeded() || replies.length != questions.size() + 1) return false;
        for (int i = 0; i < questions.size(); i++) answers.put(questions.get(i), replies[i + 1].strip());
        return true;
    }

    private List<String> withoutLineMarkers() {
        List<String> arguments = new ArrayList<>(flags);
        arguments.add("-P");
        return arguments;
    }

    private void load() {
        String text = entry.read();
        if (text == null) return;
        for (String line : text.split("\n", -1)) {
            int space = line.indexOf(' ');
            if (space > 0) answers.put(line.substring(space + 1), line.substring(0, space));
        }
    }

    private void save() {
        var text = new StringBuilder();
        answers.forEach((question, answer) -> text.append(answer + " " + question + "\n"));
        entry.write(text.toString());
    }
}
