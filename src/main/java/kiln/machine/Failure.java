package kiln.machine;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Diagnostic;
import kiln.diagnostic.Kind;
import kiln.diagnostic.Note;
import kiln.source.Location;

/** One occurrence of a {@link Problem}, with its values and notes. */
public record Failure(Problem problem, List<Object> values, List<Note> notes) implements Diagnostic {
    @Override
    public Kind kind() {
        return problem.kind;
    }

    @Override
    public String rule() {
        return problem.rule;
    }

    @Override
    public String message() {
        StringBuilder text = new StringBuilder();
        int from = 0;
        for (Object value : values) {
            int hole = problem.template.indexOf("{}", from);
            text.append(problem.template, from, hole).append(value);
            from = hole + 2;
        }
        return text.append(problem.template.substring(from)).toString();
    }

    /** This failure with one more note, unless the place is unknown. */
    public Failure note(Location location, String message) {
        if (location.equals(Location.NONE)) return this;
        List<Note> more = new ArrayList<>(notes);
        more.add(new Note(location, message));
        return new Failure(problem, values, more);
    }

    public Fault at(int site) {
        return new Fault(this, site);
    }
}
