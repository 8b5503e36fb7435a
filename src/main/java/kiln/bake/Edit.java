package kiln.bake;

import kiln.source.Inclusion;

/** Replaces the bytes from {@code start} to {@code end} in one reading of a file; it inserts if the two are equal. */
record Edit(Inclusion inclusion, int start, int end, String text) {
    boolean strictlyContains(Edit other) {
        return inclusion == other.inclusion && start < other.start && other.end < end;
    }
}
