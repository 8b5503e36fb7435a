package kiln.parse;

/** What lookup found for a name, as far as the grammar cares. {@code declaredAt} is a token index. */
public record Meaning(Kind kind, boolean isPack, int declaredAt) {
    public static final Meaning DEPENDENT = new Meaning(Kind.DEPENDENT, false, -1);
    public static final Meaning UNDECLARED = new Meaning(Kind.UNDECLARED, false, -1);

    public enum Kind {
        TYPE,
        TYPE_TEMPLATE,
        VALUE,
        FUNCTION,
        VALUE_TEMPLATE,
        CONCEPT,
        NAMESPACE,
        DEPENDENT,
        UNDECLARED
    }

    boolean isType() {
        return kind == Kind.TYPE || kind == Kind.TYPE_TEMPLATE;
    }
}
