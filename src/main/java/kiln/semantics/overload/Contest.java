package kiln.semantics.overload;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import kiln.diagnostic.Report;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Specialized;
import kiln.model.problem.IllFormed;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.SpecialMembers;
import kiln.semantics.expression.Operand;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.Tournament;
import org.jspecify.annotations.Nullable;

/** [over.match.best] The viable functions of one overload resolution, and the choice among them. */
public final class Contest {
    final Site site;
    private final Rules rules;
    private final List<Candidate> viable = new ArrayList<>(2);
    private final List<Entity> considered = new ArrayList<>();
    private boolean hasPerfect;
    private boolean wholeList;

    public Contest(Rules rules, Site site) {
        this.rules = rules;
        this.site = site;
    }

    /** Notes a function for the error message; false if it has been noted already. */
    boolean consider(Entity function) {
        return !considered.contains(function) && considered.add(function);
    }

    void add(Candidate candidate) {
        Function function = candidate.function();
        // [over.match.funcs] A defaulted move that is deleted is ignored, so that the copy is used.
        if (function.is(Function.Trait.DEFAULTED)
                && SpecialMembers.kindOf(function).moves()
                && rules.defaulted.isDeleted(function)) return;
        viable.add(candidate);
        if (function.specializes() != null || candidate.role() != Candidate.Role.ORDINARY || candidate.after() != null)
            return;
        boolean perfect = true;
        for (ConversionSequence conversion : candidate.conversions()) perfect &= conversion.isPerfect();
        hasPerfect |= perfect;
    }

    /** Whether a non-template matches so well that no template need be tried. */
    boolean hasPerfect() {
        return hasPerfect;
    }

    void markWholeList() {
        wholeList = true;
    }

    /** [over.match.list] Whether the candidates take a braced list as their one argument, rather than its elements. */
    public boolean takesWholeList() {
        return wholeList;
    }

    /** [over.match.oper] A non-member operator for enumerations displaces the built-in one with the same parameters. */
    boolean hasFunctionTaking(List<Type> parameters) {
        for (Candidate candidate : viable) {
            Function function = candidate.function();
            if (candidate.role() == Candidate.Role.ORDINARY
                    && !function.isMember()
                    && function.specializes() == null
                    && function.type().parameters().equals(parameters)) return true;
        }
        return false;
    }

    public boolean isEmpty() {
        return viable.isEmpty();
    }

    /** The best function; null if there is none, or no single one. */
    public @Nullable Candidate best() {
        return viable.size() <= 1
                ? (viable.isEmpty() ? null : viable.getFirst())
                : Tournament.winner(viable, this::isBetter);
    }

    /** The best function; otherwise the error that names {@code what} was called. */
    public Candidate require(Object what, List<Operand> arguments) {
        Candidate best = best();
        if (best != null) return best;
        // As the compilers do, code that was valid before reversed operators made it ambiguous keeps its meaning.
        List<Candidate> unreversed = viable.stream()
                .filter(each -> each.role() != Candidate.Role.REVERSED)
                .toList();
        if (!unreversed.isEmpty()
                && unreversed.size() < viable.size()
                && Tournament.winner(unreversed, this::isBetter) instanceof Candidate earlier) return earlier;
        List<Entity> shown = considered;
        if (!viable.isEmpty())
            shown = viable.stream()
                    .filter(each -> viable.stream().noneMatch(other -> other != each && isBetter(other, each)))
                    .<Entity>map(Candidate::function)
                    .toList();
        throw new IllFormed(new Report(site.location(), new FailedOverload(what, arguments, shown, !viable.isEmpty())));
    }

    private boolean isBetter(Candidate first, Candidate second) {
        Preference preference = Ranking.compare(first.conversions(), second.conversions());
        if (preference == Preference.NEITHER && first.after() != null && second.after() != null)
            preference = Ranking.compareStandard(first.after(), second.after());
        if (preference != Preference.NEITHER) return preference == Preference.FIRST;
        Function one = first.function();
        Function other = second.function();
        Function conversion = elidedFor(first);
        Function rivalConversion = elidedFor(second);
        if ((conversion == null) != (rivalConversion == null)) {
            // Core issue 2327: the conversion function competes in place of the constructor. GCC still prefers a
            // non-template.
            boolean yields = !rules.options.clangHost()
                    && Objects.requireNonNullElse(conversion, rivalConversion).specializes() != null
                    && (conversion == null ? one : other).specializes() == null;
            return (conversion != null) != yields;
        }
        if ((one.specializes() == null) != (other.specializes() == null)) return one.specializes() == null;
        if (isMoreSpecialized(first, second)) return true;
        if (isMoreSpecialized(second, first)) return false;
        // A class's own member hides, or beats, one with the same parameters that it takes from a base.
        if (one.isMember()
                && other.isMember()
                && one.parent() != other.parent()
                && haveSameLeadingParameters(first, second)
                && !one.isConversion()) {
            return one.parent().derivesFrom(other.parent());
        }
        return first.role() != second.role()
                && second.role().compareTo(Candidate.Role.REWRITTEN) >= 0
                && first.role().compareTo(second.role()) < 0;
    }

    /** The conversion function whose result a copy or move constructor would take, if that is what the candidate is. */
    private @Nullable Function elidedFor(Candidate candidate) {
        return candidate.function().isConstructor()
                        && candidate.conversions().size() == 1
                        && candidate.conversions().getFirst().user instanceof Candidate user
                        && user.function().isConversion()
                        && rules.options.standard().compareTo(Standard.CXX17) >= 0
                        && SpecialMembers.kindOf(candidate.function()).copiesOrMoves()
                ? user.function()
                : null;
    }

    private static boolean haveSameLeadingParameters(Candidate first, Candidate second) {
        List<Type> these = first.function().type().parameters();
        List<Type> those = second.function().type().parameters();
        int count = first.function().isConstructor()
                ? Math.min(first.conversions().size(), Math.min(these.size(), those.size()))
                : -1;
        return count < 0 ? these.equals(those) : these.subList(0, count).equals(those.subList(0, count));
    }

    private boolean isMoreSpecialized(Candidate first, Candidate second) {
        Function one = first.function();
        Function other = second.function();
        if (one.specializes() instanceof Specialized left && other.specializes() instanceof Specialized right) {
            return left.template() != right.template()
                    && rules.ordering.isMoreSpecialized(
                            (FunctionTemplate) left.template(),
                            first.role() == Candidate.Role.REVERSED,
                            (FunctionTemplate) right.template(),
                            second.role() == Candidate.Role.REVERSED,
                            first.conversions().size());
        }
        return one != other
                && one.type().hasSameParameters(other.type())
                && rules.subsumption.isMoreConstrained(one, other);
    }
}
