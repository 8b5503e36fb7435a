package kiln.syntax;

/** The keyword that introduces a class or an enumeration. */
public enum ClassKey {
    STRUCT,
    CLASS,
    UNION,
    ENUM
}
