package kiln.debug;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kiln.cache.ResultCache;
import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Note;
import kiln.diagnostic.Report;
import kiln.evaluate.Evaluator;
import kiln.evaluate.Interrupted;
import kiln.evaluate.Progress;
import kiln.host.HostCompiler;
import kiln.jit.Jit;
import kiln.model.ConstantEvaluator;
import kiln.model.Definitions;
import kiln.model.Evaluation;
import kiln.model.entity.Entity;
import kiln.model.entity.Variable;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.options.Environment;
import kiln.options.LanguageOptions;
import kiln.preprocess.NamedSource;
import kiln.preprocess.Preprocessor;
import kiln.semantics.Analysis;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** Analyses a file to find the constant evaluations that can be debugged. */
public final class Survey {
    /** What the user asked to debug; a line of 0 stands for the first evaluation that fails. */
    public record Target(String file, int line) {}

    private static final int LISTED_LINES = 12;

    final Scopes scopes;
    final LanguageOptions options;

    private final Tokens tokens = new Tokens();
    private final Diagnostics diagnostics = new Diagnostics();
    private final Sources sources;
    private final Target target;
    private final Recorder recorder = new Recorder();
    private final List<ConstantSubject> found = new ArrayList<>();
    private final List<Sources.Range> ranges;
    private final ExpressionReader reader;
    private final List<Report> errors;

    /** By token index, the scope in which the user's expression there was last read. */
    private final NavigableMap<Integer, Scope> latestScopes = new TreeMap<>();

    private @Nullable Definitions definitions;
    private @Nullable ConstantEvaluator evaluator;

    public Survey(HostCompiler host, NamedSource source, Target target, Environment environment) {
        this.target = target;
        options = host.languageOptions();
        scopes = new Scopes(tokens);
        var preprocessor = new Preprocessor(host, tokens, diagnostics);
        boolean isWhole = preprocessor.run(List.of(source));
        sources = new Sources(tokens, environment);
        ranges = target.line() == 0 || !isWhole
                ? List.of()
                : sources.tokensOn(sources.find(target.file()), target.line());
        var analysis = new Analysis(tokens, options, diagnostics, null, given -> {
            definitions = given;
            evaluator = ResultCache.around(this::newEvaluator, given, tokens, options, environment);
            return recorder;
        });
        reader = new ExpressionReader(preprocessor, analysis, tokens, diagnostics);
        analysis.observeScopes(this::noteScope);
        if (isWhole) analysis.run();
        recorder.isRecording = false;
        errors = List.copyOf(diagnostics.errors());
    }

    private Evaluator newEvaluator(Definitions given) {
        var inner = new Evaluator(given, tokens, options, new Jit.Factory(options));
        inner.watch(recorder);
        return inner;
    }

    private void noteScope(Location location, Scope scope) {
        scopes.note(location, scope, reader);
        if (!scope.isDependent() && !tokens.isInSystemHeader(location)) latestScopes.put(location.index(), scope);
    }

    Definitions definitions() {
        return requireNonNull(definitions);
    }

    ConstantEvaluator evaluator() {
        return requireNonNull(evaluator);
    }

    public Tokens tokens() {
        return tokens;
    }

    public List<Report> errors() {
        return errors;
    }

    /** Throws a {@link Refusal} that says why, if there is nothing to step through. */
    public Choice choose() {
        List<ConstantSubject> real = found.stream().filter(this::isReal).toList();
        List<ConstantSubject> busy =
                real.stream().filter(subject -> subject.steps() > 0).toList();
        List<ConstantSubject> matches = target.line() == 0
                ? busy
                : firstMatching(
                        busy,
                        real,
                        subject -> isOnLine(subject, false),
                        subject -> isOnLine(subject, true),
                        this::failsOnLine);
        if (matches.isEmpty()) throw new Refusal(whyNothing(busy));
        if (target.line() == 0 && matches.stream().anyMatch(this::fails))
            matches = matches.stream().filter(this::fails).toList();
        ConstantSubject preferred = matches.stream()
                .filter(this::fails)
                .findFirst()
                .orElse(Collections.max(matches, Comparator.comparingLong(ConstantSubject::steps)));
        return new Choice(List.copyOf(matches), preferred, sources);
    }

    private static List<ConstantSubject> firstMatching(
            List<ConstantSubject> busy,
            List<ConstantSubject> all,
            Predicate<ConstantSubject> onLine,
            Predicate<ConstantSubject> inDeclaration,
            Predicate<ConstantSubject> failing) {
        return Stream.of(
                        busy.stream().filter(onLine),
                        busy.stream().filter(failing),
                        all.stream().filter(onLine),
                        busy.stream().filter(inDeclaration))
                .map(Stream::toList)
                .filter(matches -> !matches.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The front end also tries expressions that need not be constant. Their failures are of no interest. */
    private boolean isReal(ConstantSubject subject) {
        return !(subject.outcome instanceof Evaluation.Failure(Report cause))
                || fails(subject)
                || (cause != null && subject.isStatic() && isOnLine(subject, false));
    }

    private boolean fails(ConstantSubject subject) {
        if (subject.outcome instanceof Evaluation.Failure(Report cause))
            return cause != null
                    && errors.stream().anyMatch(error -> error.location().equals(cause.location()));
        return subject.isFalse() && errorBeside(subject) != null;
    }

    /** An error in the declaration that asks for an evaluation. Those in templates are told by their false conditions. */
    @Nullable
    Report errorBeside(ConstantSubject subject) {
        if (subject.outermost().scope().isInstantiated() && !subject.isFalse()) return null;
        return errors.stream()
                .filter(error -> isInOneDeclaration(error.location(), subject.start()))
                .findFirst()
                .orElse(null);
    }

    /** Whether the line is one that the error of a failing evaluation names. */
    private boolean failsOnLine(ConstantSubject subject) {
        return subject.outcome instanceof Evaluation.Failure(Report cause)
                && cause != null
                && Stream.concat(
                                Stream.of(cause.location()),
                                Stream.concat(cause.context().stream(), cause.diagnostic().notes().stream())
                                        .map(Note::location))
                        .anyMatch(this::isOnLine);
    }

    private boolean isOnLine(Location location) {
        for (Sources.Range range : ranges) {
            if (location.index() >= range.start() && location.index() < range.end()) return true;
        }
        return false;
    }

    private boolean isOnLine(ConstantSubject subject, boolean orContinued) {
        return isOnLine(subject.location())
                || isOnLine(subject.start())
                || (orContinued && ranges.stream().anyMatch(range -> isPartOf(subject, range.start())));
    }

    /** A lambda that is called at once has its statements between the variable and the call. */
    private boolean isPartOf(ConstantSubject subject, int token) {
        return (token > subject.location().index() && token < subject.start().index())
                || isInOneDeclaration(new Location(token), subject.start());
    }

    private boolean isInOneDeclaration(Location first, Location second) {
        if (first.index() < 0 || second.index() < 0) return false;
        int end = Math.max(first.index(), second.index());
        for (int index = Math.min(first.index(), second.index()); index < end; index++) {
            if (tokens.kind(index) == TokenKind.SEMICOLON) return false;
        }
        return true;
    }

    private boolean isAsserted(Location location) {
        for (int index = location.index(); index >= 0 && tokens.kind(index) != TokenKind.SEMICOLON; index--) {
            if (tokens.kind(index) == TokenKind.STATIC_ASSERT) return true;
        }
        return false;
    }

    private String whyNothing(List<ConstantSubject> busy) {
        String where = target.line() == 0 ? "in " + target.file() : "on " + target.file() + ":" + target.line();
        String reason = "there is nothing to step through: no constant expression is evaluated " + where;
        String others = busy.stream()
                .map(subject -> tokens.position(subject.location()))
                .map(position -> position.file() + ":" + position.line())
                .distinct()
                .limit(LISTED_LINES)
                .collect(Collectors.joining(", "));
        return others.isEmpty() ? reason : reason + "; try " + others;
    }

    /**
     * Notes the user's evaluations as the front end asks for them. Outside templates, it cuts short a long one on the
     * line, since the debugger is about to run that itself, and the long ones that it cannot depend on.
     */
    private final class Recorder implements ConstantEvaluator, Progress {
        boolean isRecording = true;

        private final Set<Variable> seen = new HashSet<>();
        private int nesting;
        private boolean isPastLine;
        private Location dispensable = Location.NONE;

        @Override
        public Evaluation repeat(Expression expression) {
            return evaluator().repeat(expression);
        }

        @Override
        public Evaluation evaluate(Expression expression) {
            return note(null, expression, () -> evaluator().evaluate(expression));
        }

        @Override
        public Evaluation initialize(Variable variable) {
            Expression initialiser = variable.initializer();
            if (initialiser == null || initialiser instanceof Expression.Uninitialized || !seen.add(variable))
                return evaluator().initialize(variable);
            return note(variable, initialiser, () -> evaluator().initialize(variable));
        }

        private Evaluation note(@Nullable Variable variable, Expression expression, Supplier<Evaluation> work) {
            Location start = expression.location();
            Map.Entry<Integer, Scope> latest = latestScopes.floorEntry(start.index());
            if (!isRecording
                    || latest == null
                    || tokens.isInSystemHeader(variable != null ? variable.location() : start)) return work.get();
            Scope scope = latest.getValue();
            var subject = new ConstantSubject(
                    Survey.this,
                    variable,
                    expression,
                    new Scopes.Place(reader, scope),
                    scope.isInstantiated() && definitions().currentInstantiation() instanceof Entity owner
                            ? owner.fullName()
                            : "");
            found.add(subject);
            boolean isPlain = nesting == 0 && !scope.isInstantiated();
            boolean isWanted = isPlain && isOnLine(subject, false);
            if (isPlain)
                dispensable =
                        isWanted || isPastLine || (target.line() != 0 && isAsserted(start)) ? start : Location.NONE;
            nesting++;
            try {
                Evaluation outcome = work.get();
                subject.outcome = outcome;
                return outcome;
            } catch (Interrupted _) {
                return new Evaluation.Failure(null);
            } finally {
                nesting--;
                isPastLine |= isWanted && subject.steps() > 0 && !(subject.outcome instanceof Evaluation.Failure);
            }
        }

        @Override
        public boolean carryOn(Snapshot snapshot) {
            return nesting != 1 || !snapshot.start().equals(dispensable);
        }

        @Override
        public void finished() {}
    }
}
