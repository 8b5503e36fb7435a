package kiln.evaluate;

import kiln.diagnostic.Report;

/** Ends the compilation because {@link Progress} said so. Its report has the evaluation's call stack. */
@SuppressWarnings("serial") // Never serialised.
public final class Interrupted extends RuntimeException {
    private final Report report;

    Interrupted(Report report) {
        super(null, null, false, false);
        this.report = report;
    }

    public Report report() {
        return report;
    }
}
