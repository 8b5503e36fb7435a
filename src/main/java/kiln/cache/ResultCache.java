package kiln.cache;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.ConstantEvaluator;
import kiln.model.Definitions;
import kiln.model.Evaluation;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Specialized;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.TemplateArgument;
import kiln.model.value.Constant;
import kiln.model.value.Referent;
import kiln.options.Environment;
import kiln.options.LanguageOptions;
import kiln.options.Version;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * Spares the evaluator the heavy evaluations that it has done before, in any file. A light evaluation costs at most a glance at its
 * outermost expression and a look for a directory that is not there.
 */
public final class ResultCache implements ConstantEvaluator {
    /** Evaluating anything lighter is about as quick as recognising it. */
    private static final long STEPS_WORTH_KEEPING = 200_000;

    private static final int LONGEST_GLANCE = 200;

    private final Requests requests;
    private final ConstantEvaluator evaluator;
    private final Tokens tokens;
    private final LanguageOptions options;
    private final Store store;
    private final String build;
    private final Map<Variable, Evaluation> outcomes = new HashMap<>();
    private final Set<Variable> started = new HashSet<>();

    private ResultCache(
            Requests requests,
            ConstantEvaluator evaluator,
            Tokens tokens,
            LanguageOptions options,
            Store store,
            String build) {
        this.requests = requests;
        this.evaluator = evaluator;
        this.tokens = tokens;
        this.options = options;
        this.store = store;
        this.build = build;
    }

    /**
     * Makes an evaluator, behind the cache unless that is off. Results are tied to Kiln's jar, so when Kiln runs from class files,
     * whose changes it cannot notice, the cache has to be asked for.
     */
    public static ConstantEvaluator around(
            java.util.function.Function<Definitions, ConstantEvaluator> evaluators,
            Definitions definitions,
            Tokens tokens,
            LanguageOptions options,
            Environment environment) {
        var jar = new File(System.getProperty("java.class.path"));
        boolean isOn = environment.variable("KILN_CACHE").equals("on")
                || (!Store.isSwitchedOff(environment) && jar.getName().equals("kiln.jar"));
        if (!isOn) return evaluators.apply(definitions);
        var requests = new Requests(definitions);
        String build = Version.NUMBER + " " + jar.length() + " " + jar.lastModified();
        return new ResultCache(requests, evaluators.apply(requests), tokens, options, new Store(environment), build);
    }

    @Override
    public Evaluation repeat(Expression expression) {
        return evaluator.repeat(expression);
    }

    @Override
    public Evaluation evaluate(Expression expression) {
        String hint = hint("", expression);
        Evaluation.Success kept = hint == null ? null : find(hint, List.of(expression));
        return kept != null
                ? kept
                : keep(hint, List.of(expression), requests.embeddedFiles().size(), evaluator.evaluate(expression));
    }

    @Override
    public Evaluation initialize(Variable variable) {
        // The evaluator answers for a variable that needs its own value, and remembers all but what the cache knew.
        if (tokens.isInSystemHeader(variable.location()) || !started.add(variable)) {
            return outcomes.get(variable) instanceof Evaluation known ? known : evaluator.initialize(variable);
        }
        Expression initialiser = variable.isAutomatic() ? variable.initializer() : requests.initializer(variable);
        String hint = initialiser == null || variable.type().isReference() ? null : hint(variable.name(), initialiser);
        if (hint == null) return evaluator.initialize(variable);
        Evaluation.Success kept = find(hint, List.of(variable));
        if (kept == null)
            return keep(hint, List.of(variable), requests.embeddedFiles().size(), evaluator.initialize(variable));

        // Other evaluations will read the variable, so the evaluator must initialise it, but from the finished value.
        variable.setInitializer(
                new Expression.Literal(kept.value(), variable.type().unqualified(), variable.location()));
        try {
            if (evaluator.initialize(variable) instanceof Evaluation.Failure failure) return failure;
        } finally {
            variable.setInitializer(initialiser);
        }
        outcomes.put(variable, kept);
        return kept;
    }

    /** A hash of all that a finished evaluation, of an expression or a variable, depended on; null if that cannot be told. */
    public @Nullable String keyOf(Object subject) {
        try {
            return fingerprint(List.of(subject), null).key();
        } catch (Uncacheable _) {
            return null;
        }
    }

    /** The directory for an evaluation's entries; null if it calls nothing and so cannot be heavy, or is a library's own. */
    private @Nullable String hint(String name, Expression expression) {
        if (expression instanceof Expression.Literal || tokens.isInSystemHeader(expression.location())) return null;
        long hash = name.hashCode();
        boolean calls = false;
        Deque<Expression> waiting = new ArrayDeque<>(List.of(expression));
        for (int seen = 0; seen < LONGEST_GLANCE && !waiting.isEmpty(); seen++) {
            Expression next = waiting.remove();
            if (Operands.callee(next) instanceof Function callee) hash = hash * 31 + glance(callee);
            if (next instanceof Expression.Literal literal) hash = hash * 31 + glance(literal.value());
            if (next instanceof Expression.StaticObject object
                    && object.object() instanceof Referent.StringObject string) {
                for (int index = 0; index < Math.min(string.type().length(), LONGEST_GLANCE); index++)
                    hash = hash * 31 + string.unit(index);
            }
            calls |= Operands.callee(next) != null || next instanceof Expression.IndirectCall;
            waiting.addAll(Operands.of(next));
        }
        return calls || !waiting.isEmpty() ? Long.toHexString(hash) : null;
    }

    /** Tells most instantiations apart, by what is cheap to hash and the same in every run. */
    private static long glance(Entity entity) {
        long hash = entity.name().hashCode();
        Specialized origin = entity.specializes();
        for (TemplateArgument argument : origin == null ? List.<TemplateArgument>of() : origin.arguments()) {
            if (argument instanceof TemplateArgument.OfValue value) hash = hash * 31 + glance(value.value());
            if (argument instanceof TemplateArgument.OfType type && type.type().isClass())
                hash = hash * 31 + type.type().asClass().name().hashCode();
        }
        return entity.owner() instanceof Entity owner ? hash * 31 + glance(owner) : hash;
    }

    private static long glance(Constant value) {
        return value instanceof Constant.Integer number ? number.bits() : 0;
    }

    private Fingerprint fingerprint(List<Object> subject, @Nullable Set<Long> trail) {
        List<Object> settings = List.of(
                build,
                options.standard(),
                List.copyOf(options.features()),
                options.clangHost(),
                options.hostMajorVersion(),
                options.limits().memoryBytes(),
                options.tier());
        return new Fingerprint(requests, tokens, trail, List.of(settings, subject));
    }

    /** An entry is named by its key, and holds the trail, the steps, the depth, the embedded files and the value. */
    private Evaluation.@Nullable Success find(String hint, List<Object> subject) {
        for (File entry : store.candidates(hint)) {
            byte[] content = store.read(entry);
            if (content == null) continue;
            try (var in = new DataInputStream(new ByteArrayInputStream(content))) {
                if (!in.readUTF().equals(entry.getName())) continue;
                Set<Long> trail = new HashSet<>();
                for (int left = in.readInt(); left > 0; left--) trail.add(in.readLong());
                Fingerprint fingerprint = fingerprint(subject, trail);
                long steps = in.readLong();
                int depth = in.readInt();
                if (!fingerprint.key().equals(entry.getName())) continue;
                if (steps >= options.limits().steps()
                        || depth >= options.limits().callDepth()) return null;
                if (!new EmbeddedInputs(requests, fingerprint).areUnchanged(in)) continue;
                Constant value = new Values(fingerprint).read(in);
                store.markReused(entry);
                return new Evaluation.Success(Lazy.of(value), steps, depth);
            } catch (IOException | Uncacheable _) {
                // This entry is for something else.
            }
        }
        return null;
    }

    private Evaluation keep(@Nullable String hint, List<Object> subject, int earlierFiles, Evaluation evaluation) {
        if (hint == null
                || !(evaluation instanceof Evaluation.Success success)
                || success.steps() < STEPS_WORTH_KEEPING) return evaluation;
        var content = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(content)) {
            Fingerprint fingerprint = fingerprint(subject, null);
            String key = fingerprint.key();
            out.writeUTF(key);
            out.writeInt(fingerprint.trail().size());
            for (long mark : fingerprint.trail()) out.writeLong(mark);
            out.writeLong(success.steps());
            out.writeInt(success.depth());
            new EmbeddedInputs(requests, fingerprint).write(earlierFiles, out);
            new Values(fingerprint).write(success.value(), out);
            store.write(hint, key, content.toByteArray());
        } catch (IOException | Uncacheable _) {
            // It will be evaluated again.
        }
        return evaluation;
    }
}
