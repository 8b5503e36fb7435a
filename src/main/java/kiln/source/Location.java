package kiln.source;

/**
 * The index of a token in the preprocessed stream, so it also orders declarations. Indexes below -1 name places that
 * yield no token, such as directives.
 */
public record Location(int index) {
    public static final Location NONE = new Location(-1);

    public boolean isKnown() {
        return index != -1;
    }

    // Written out because the generated methods are slow to link in a cold JVM.
    @Override
    public boolean equals(Object other) {
        return other instanceof Location location && location.index == index;
    }

    @Override
    public int hashCode() {
        return index;
    }
}
