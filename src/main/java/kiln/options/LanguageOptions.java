package kiln.options;

import java.util.EnumSet;
import java.util.Set;

/** Everything on the command line, and about the host compiler, that decides what a translation unit means. */
public record LanguageOptions(
        Standard standard, Set<Feature> features, boolean clangHost, int hostMajorVersion, Limits limits, Tier tier) {

    /** What {@code -std=gnu++NN} alone selects under g++ 12. */
    public static LanguageOptions of(Standard standard) {
        return new LanguageOptions(standard, defaultFeatures(standard, true), false, 12, Limits.DEFAULT, Tier.MIXED);
    }

    /** The features that a {@code -std} flag turns on before any {@code -f} flag adjusts them. */
    static Set<Feature> defaultFeatures(Standard standard, boolean gnu) {
        Set<Feature> features = EnumSet.of(
                Feature.EXCEPTIONS,
                Feature.RTTI,
                Feature.ACCESS_CONTROL,
                Feature.OPERATOR_NAMES,
                Feature.STRICT_ALIASING,
                Feature.OPTIMISE);
        if (gnu) features.addAll(EnumSet.of(Feature.GNU, Feature.GNU_KEYWORDS));
        if (!gnu && !standard.atLeast(Standard.CXX17)) features.add(Feature.TRIGRAPHS);
        if (standard.atLeast(Standard.CXX14)) features.add(Feature.SIZED_DEALLOCATION);
        if (standard.atLeast(Standard.CXX20)) {
            features.addAll(EnumSet.of(Feature.CHAR8, Feature.CONCEPTS, Feature.COROUTINES));
        }
        if (standard.atLeast(Standard.CXX26)) features.add(Feature.REFLECTION);
        return features;
    }

    /** The same options for a unit of a program that is about to run. */
    public LanguageOptions forProgram() {
        Set<Feature> more = EnumSet.of(Feature.PROGRAM);
        more.addAll(features);
        return new LanguageOptions(standard, more, clangHost, hostMajorVersion, limits, tier);
    }

    public LanguageOptions withLimits(Limits changed) {
        return new LanguageOptions(standard, features, clangHost, hostMajorVersion, changed, tier);
    }

    public boolean hostHasEmbed() {
        return hostMajorVersion >= (clangHost ? 19 : 15);
    }

    public boolean atLeast(Standard other) {
        return standard.atLeast(other);
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public boolean has(Proposal proposal) {
        return has(proposal.feature);
    }

    /** {@code -std=gnu++NN} rather than {@code -std=c++NN}. */
    public boolean gnu() {
        return has(Feature.GNU);
    }

    public boolean pedanticErrors() {
        return has(Feature.PEDANTIC_ERRORS);
    }

    public boolean permissive() {
        return has(Feature.PERMISSIVE);
    }

    public boolean unsignedChar() {
        return has(Feature.UNSIGNED_CHAR);
    }

    public boolean wrapv() {
        return has(Feature.WRAPV);
    }

    public boolean char8() {
        return has(Feature.CHAR8);
    }

    public boolean exceptions() {
        return has(Feature.EXCEPTIONS);
    }

    /** Whether evaluated code can catch what it throws. */
    public boolean evaluatesExceptions() {
        return atLeast(Standard.CXX26) || has(Feature.PROGRAM);
    }

    public boolean strictAliasing() {
        return has(Feature.STRICT_ALIASING);
    }

    /** Whether GCC's {@code optimize} attribute or pragma, with this operand, would define what a program is otherwise stopped for. */
    public boolean isChangedByOptimiser(String operand) {
        boolean wraps =
                (operand.contains("wrapv") && !operand.contains("no-wrapv")) || operand.contains("no-strict-overflow");
        return has(Feature.PROGRAM)
                && ((wraps && !wrapv()) || (operand.contains("no-strict-aliasing") && strictAliasing()));
    }

    public boolean accessControl() {
        return has(Feature.ACCESS_CONTROL);
    }

    /** {@code -fkiln-force-bodies}: parse and analyse every function body, in system headers too. */
    public boolean forceBodies() {
        return has(Feature.FORCE_BODIES);
    }

    /** False under {@code -fkiln-optimise=off}. */
    public boolean optimise() {
        return has(Feature.OPTIMISE);
    }
}
