package kiln.diagnostic;

import java.util.List;

/** One fault, held as data; its text is built only when it is shown. */
public interface Diagnostic {
    Kind kind();

    /** The tag of the standard's paragraph that is broken, such as {@code basic.life}. */
    String rule();

    String message();

    default List<Note> notes() {
        return List.of();
    }

    /** The text of a message whose pattern has {@code {}} for each value in turn. */
    static String fill(String pattern, List<?> values) {
        StringBuilder text = new StringBuilder();
        int from = 0;
        for (Object value : values) {
            int hole = pattern.indexOf("{}", from);
            if (hole < 0) break;
            text.append(pattern, from, hole).append(value);
            from = hole + 2;
        }
        return text.append(pattern, from, pattern.length()).toString();
    }
}
