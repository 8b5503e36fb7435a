package kiln.bake;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import kiln.cache.ResultCache;
import kiln.model.ConstantEvaluator;
import kiln.model.Definitions;
import kiln.model.Evaluation;
import kiln.model.TranslationUnit;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Passes evaluations on and remembers the heavy ones, including those in template arguments and immediate calls. */
public final class EvaluationLog implements ConstantEvaluator {
    /** A successful evaluation of an {@link Expression} or of a {@link Variable}'s initialiser. */
    record Entry(Evaluation.Success result, Object subject, Location location) {
        /** Whether it is one of these evaluations, or part of one's text. */
        boolean isAmong(List<TranslationUnit.Evaluated> evaluations) {
            return evaluations.stream()
                    .anyMatch(evaluated -> evaluated.result() == result || evaluated.holds(location.index()));
        }
    }

    private final ConstantEvaluator evaluator;
    private final Definitions definitions;
    private final boolean isForBaking;
    private final IdentityHashMap<Evaluation.Success, Location> heavy = new IdentityHashMap<>();
    private final IdentityHashMap<Evaluation.Success, Object> heavySubjects = new IdentityHashMap<>();

    /** The function whose name had last been read when an evaluation first ended. */
    private final IdentityHashMap<Evaluation.Success, @Nullable Function> afterName = new IdentityHashMap<>();

    private final EmbedReaders embedReaders;
    private final List<Entry> entries = new ArrayList<>();

    public EvaluationLog(ConstantEvaluator evaluator, Definitions definitions, boolean isForBaking) {
        this.isForBaking = isForBaking;
        this.evaluator = evaluator;
        this.definitions = definitions;
        embedReaders = new EmbedReaders(definitions);
    }

    public Definitions definitions() {
        return definitions;
    }

    @Override
    public Evaluation repeat(Expression expression) {
        return evaluator.repeat(expression);
    }

    @Override
    public Evaluation evaluate(Expression expression) {
        return remember(evaluator.evaluate(expression), expression, expression.location());
    }

    @Override
    public Evaluation initialize(Variable variable) {
        return remember(evaluator.initialize(variable), variable, variable.location());
    }

    private Evaluation remember(Evaluation evaluation, Object subject, Location location) {
        if (evaluation instanceof Evaluation.Success success) {
            if (success.isHeavy()) {
                countAsHeavy(success, location);
                heavySubjects.put(success, subject);
            }
            if (isForBaking) {
                if (!afterName.containsKey(success)) afterName.put(success, definitions.lastNameRead());
                entries.add(new Entry(success, subject, location));
                embedReaders.note(entries.getLast());
            }
        }
        return evaluation;
    }

    /** Compilers differ in {@code __PRETTY_FUNCTION__}, and any later value may depend on it, if only through a template argument. */
    void requireNoNameRead(Evaluation.Success result) {
        if (afterName.get(result) instanceof Function function)
            throw new Unbakeable(
                    "it may depend on how the compiler spells the __PRETTY_FUNCTION__ of '" + function + "'");
    }

    void countAsHeavy(Evaluation.Success result, Location location) {
        heavy.put(result, location);
    }

    boolean isHeavy(Evaluation.Success result) {
        return result.isHeavy() || heavy.containsKey(result);
    }

    /**
     * Identifies the unit's heavy evaluations, whatever else is in it. Null if there are none, or if a compiler that gave up on
     * one might carry on without its value.
     */
    public @Nullable String keyOfHeavyWork(TranslationUnit unit) {
        if (!(evaluator instanceof ResultCache cache)) return null;
        var keys = new StringBuilder();
        for (TranslationUnit.Evaluated evaluated : unit.evaluated()) {
            Object subject = heavySubjects.get(evaluated.result());
            if (subject == null) continue;
            if (!mustBeConstant(evaluated) || !(cache.keyOf(subject) instanceof String key)) return null;
            keys.append(key);
        }
        return keys.isEmpty() ? null : keys.toString();
    }

    private static boolean mustBeConstant(TranslationUnit.Evaluated evaluated) {
        return switch (evaluated) {
            case TranslationUnit.Initialized initialized ->
                initialized.variable().is(Variable.Trait.CONSTEXPR)
                        || initialized.variable().is(Variable.Trait.CONSTINIT);
            case TranslationUnit.Asserted _, TranslationUnit.Invoked _ -> true;
            // In a template it might only fail a substitution.
            case TranslationUnit.Required _ -> !evaluated.instantiated();
        };
    }

    /** A copy, since looking into a function may evaluate more. */
    List<Entry> entries() {
        return List.copyOf(entries);
    }

    EmbedReaders embedReaders() {
        return embedReaders;
    }

    /** The places, in source order, of the heavy evaluations that the unit does not list. */
    List<Location> heavyPlacesOutside(TranslationUnit unit) {
        IdentityHashMap<Evaluation.Success, Location> unlisted = new IdentityHashMap<>(heavy);
        for (TranslationUnit.Evaluated evaluated : unit.evaluated()) unlisted.remove(evaluated.result());
        return unlisted.values().stream()
                .distinct()
                .sorted(Comparator.comparingInt(Location::index))
                .toList();
    }
}
