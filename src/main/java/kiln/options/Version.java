package kiln.options;

/** Kiln's own version. */
public final class Version {
    public static final String NUMBER = "0.1.0";

    private Version() {}
}
