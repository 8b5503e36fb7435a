package kiln.diagnostic;

/** How much a message matters. */
public enum Severity {
    ERROR,
    WARNING,
    NOTE
}
