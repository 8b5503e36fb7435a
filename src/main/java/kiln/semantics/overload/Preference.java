package kiln.semantics.overload;

/** Which of two things a rule prefers. */
public enum Preference {
    FIRST,
    SECOND,
    NEITHER;

    /** Prefers the one that has a property which the other lacks. */
    static Preference having(boolean first, boolean second) {
        return first == second ? NEITHER : first ? FIRST : SECOND;
    }
}
