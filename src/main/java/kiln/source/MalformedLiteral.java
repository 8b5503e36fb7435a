package kiln.source;

/** A token that looks like a literal but breaks the rules of [lex.literal]. */
public final class MalformedLiteral extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String message;

    MalformedLiteral(String message) {
        super(message, null, false, false);
        this.message = message;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
