package kiln.diagnostic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Collects the errors and warnings of one compilation. */
public final class Diagnostics {
    /** Hears of each report as it is made, so that messages appear while a long analysis carries on. */
    public interface Listener {
        void reported(Severity severity, Report report);
    }

    private final List<Report> errors = new ArrayList<>();
    private final Listener listener;

    public Diagnostics() {
        this((_, _) -> {});
    }

    public Diagnostics(Listener listener) {
        this.listener = listener;
    }

    public void error(Report report) {
        errors.add(report);
        listener.reported(Severity.ERROR, report);
    }

    public void warning(Report report) {
        listener.reported(Severity.WARNING, report);
    }

    public int errorCount() {
        return errors.size();
    }

    public List<Report> errors() {
        return Collections.unmodifiableList(errors);
    }
}
