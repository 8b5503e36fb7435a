package kiln.profile;

/** Time, steps and allocated memory, as they add up. */
final class Cost {
    long nanos;
    long steps;
    long bytes;

    void add(Cost other) {
        nanos += other.nanos;
        steps += other.steps;
        bytes += other.bytes;
    }

    /** Whether any of the three is at least the given fraction of the same in another cost. */
    boolean isShareOf(Cost whole, double fraction) {
        return nanos > whole.nanos * fraction || steps > whole.steps * fraction || bytes > whole.bytes * fraction;
    }
}
