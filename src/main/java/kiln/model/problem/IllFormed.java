package kiln.model.problem;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Note;
import kiln.diagnostic.Report;
import org.jspecify.annotations.Nullable;

/**
 * A broken rule. Template argument substitution catches it as a failure [temp.deduct]; a declaration, statement or instantiation
 * catches it and reports it, so that an error outside the immediate context never passes for one inside.
 */
public final class IllFormed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Report report;

    public IllFormed(@Nullable Report report) {
        super(null, null, false, false);
        this.report = report;
    }

    /** Abandons a construct that uses an invalid entity, without a second message. */
    public static IllFormed alreadyReported() {
        return new IllFormed(null);
    }

    /** This error with one more note, if there is one. */
    public IllFormed withNote(@Nullable Note note) {
        if (note == null || report == null) return this;
        List<Note> context = new ArrayList<>(report.context());
        context.add(note);
        return new IllFormed(new Report(report.location(), report.diagnostic(), context));
    }

    public @Nullable Report report() {
        return report;
    }

    @Override
    public String getMessage() {
        return report == null ? "an earlier error" : report.diagnostic().message();
    }
}
