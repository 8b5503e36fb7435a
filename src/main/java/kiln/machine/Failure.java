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
        return Diagnostic.fill(problem.template, values);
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
