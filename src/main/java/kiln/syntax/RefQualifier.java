package kiln.syntax;

/** [dcl.fct] The ref-qualifier of a member function. */
public enum RefQualifier {
    NONE,
    LVALUE,
    RVALUE
}
