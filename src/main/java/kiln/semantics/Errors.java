package kiln.semantics;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Note;
import kiln.diagnostic.Report;
import kiln.model.EntityObserver;
import kiln.model.entity.Entity;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Reports errors with the instantiations that led to them, and bounds the depth of those instantiations. */
public final class Errors extends RuleSet {
    /** Ends the analysis after an error that every enclosing instantiation would repeat. */
    public static final class Fatal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Fatal() {
            super(null, null, false, false);
        }
    }

    private record Frame(Entity entity, Location location, boolean isSubstitution) {}

    private final Diagnostics diagnostics;
    private final List<Frame> frames = new ArrayList<>();
    private final Set<String> reported = new HashSet<>();
    private int failures;
    private int period;

    /** [temp.inst] The instantiations that led to the current one, but ended before it began. */
    int postponedDepth;

    private @Nullable EntityObserver observer;

    Errors(Rules rules, Diagnostics diagnostics) {
        super(rules);
        this.diagnostics = diagnostics;
    }

    void observe(@Nullable EntityObserver newObserver) {
        observer = newObserver;
    }

    public void report(IllFormed error) {
        failures++;
        Report report = error.report();
        if (report == null
                || !reported.add(report.location().index()
                        + report.diagnostic().message()
                        + (report.context().isEmpty()
                                ? ""
                                : report.context().getLast().location()))) return;
        List<Note> context = new ArrayList<>(report.context());
        if (rules.injections.originalCauseOf(report.location()) instanceof Location cause)
            context.add(new Note(cause, "in the code injected here"));
        for (Frame frame : frames.reversed()) {
            if (frame.location().isKnown())
                context.add(new Note(
                        frame.location(),
                        () -> "in the instantiation of '" + ShortNames.of(frame.entity()) + "', needed here"));
        }
        diagnostics.error(new Report(report.location(), report.diagnostic(), context));
    }

    /** Reports what the compilers accept as an extension, if {@code -pedantic-errors} forbids it. */
    public void pedantic(Location location, Problem problem, Object... arguments) {
        if (rules.options.pedanticErrors() && !rules.tokens.isSpeltInSystemHeader(location))
            report(problem.at(location, arguments));
    }

    @Nullable
    Entity innermostDefinition() {
        for (Frame frame : frames.reversed()) {
            if (!frame.isSubstitution()) return frame.entity();
        }
        return null;
    }

    /** A number that stays the same only within one outermost substitution, and while nothing is instantiated. */
    public int period() {
        return period;
    }

    /** The number of errors so far, those that were not shown included. */
    public int count() {
        return failures;
    }

    /** Runs a construct whose errors are hard; returns false, after reporting, if it fails. */
    public boolean reporting(Runnable construct) {
        try {
            construct.run();
            return true;
        } catch (IllFormed error) {
            report(error);
            return false;
        }
    }

    /** Does work on behalf of an entity in a fresh context. {@code location} is what needs it; NONE adds no note to errors. */
    public <T extends @Nullable Object> T within(Entity entity, Location location, Context context, Supplier<T> work) {
        int depth = postponedDepth + frames.size();
        if (depth >= rules.options.limits().templateDepth()) {
            report(Problem.INSTANTIATED_TOO_DEEPLY.at(location.isKnown() ? location : entity.location(), depth));
            throw new Fatal();
        }
        Context outer = rules.context;
        frames.add(new Frame(entity, location, context.isSubstitution()));
        rules.context = context;
        if (!context.isSubstitution()) period++;
        if (observer != null) observer.entered(entity, location, context.isSubstitution());
        try {
            return work.get();
        } finally {
            if (observer != null) observer.left();
            frames.removeLast();
            if (!context.isSubstitution()
                    || frames.isEmpty()
                    || !frames.getLast().isSubstitution()) period++;
            rules.context = outer;
        }
    }

    /** Substitutes into a declaration: an error is thrown for the caller to judge. */
    public <T extends @Nullable Object> T substituting(Entity entity, Location location, Supplier<T> work) {
        Context context = new Context(Context.Mode.UNEVALUATED, null);
        context.markSubstitution();
        return within(entity, location, context, work);
    }

    /** Works out part of a declaration later than it was read. An error is hard, and makes the entity invalid. */
    public <T> T belatedly(Entity entity, Supplier<T> work) {
        if (entity.isInvalid()) throw IllFormed.alreadyReported();
        return within(entity, Location.NONE, new Context(Context.Mode.UNEVALUATED, null), () -> {
            try {
                return work.get();
            } catch (IllFormed error) {
                report(error);
                entity.invalidate();
                throw IllFormed.alreadyReported();
            }
        });
    }
}
