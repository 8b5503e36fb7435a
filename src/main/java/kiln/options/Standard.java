package kiln.options;

/** An edition of the C++ standard, oldest first. */
public enum Standard {
    CXX98,
    CXX11,
    CXX14,
    CXX17,
    CXX20,
    CXX23,
    CXX26;

    public boolean atLeast(Standard other) {
        return compareTo(other) >= 0;
    }
}
