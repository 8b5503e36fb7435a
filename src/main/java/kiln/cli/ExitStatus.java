package kiln.cli;

/** How a command ended, from best to worst. */
public enum ExitStatus {
    SUCCESS(0),
    WRONG_PROGRAM(1),
    BAD_USAGE(2),
    /** Kiln does not support the program, or has a bug. */
    UNSUPPORTED(3),
    /** What a shell reports for Ctrl-C. */
    INTERRUPTED(130);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    ExitStatus orWorse(ExitStatus other) {
        return code >= other.code ? this : other;
    }
}
