package kiln.syntax;

/** [dcl.fct] The ref-qualifier of a member function. */
public enum RefQualifier {
    NONE,
    LVALUE,
    RVALUE;

    /** As it is written after the parameters. */
    public String suffix() {
        return switch (this) {
            case NONE -> "";
            case LVALUE -> " &";
            case RVALUE -> " &&";
        };
    }
}
