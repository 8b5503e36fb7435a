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
}
