package kiln.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.BiConsumer;
import kiln.backport.Backport;
import kiln.backport.Recording;
import kiln.bake.BakedSource;
import kiln.bake.Baker;
import kiln.bake.EvaluationLog;
import kiln.cache.ResultCache;
import kiln.debug.ExpressionReader;
import kiln.debug.Scopes;
import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Note;
import kiln.diagnostic.Report;
import kiln.diagnostic.Severity;
import kiln.diagnostic.Unsupported;
import kiln.evaluate.Evaluator;
import kiln.evaluate.Interrupted;
import kiln.host.CompilerCommand;
import kiln.host.HostCompiler;
import kiln.jit.Jit;
import kiln.model.ConstantEvaluator;
import kiln.model.Definitions;
import kiln.model.TranslationUnit;
import kiln.options.CompilerFlags;
import kiln.options.LanguageOptions;
import kiln.options.UsageError;
import kiln.preprocess.NamedSource;
import kiln.preprocess.Preprocessor;
import kiln.profile.Profiler;
import kiln.semantics.Analysis;
import kiln.source.Location;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** The pipeline for one translation unit: preprocess, analyse and evaluate. */
public final class Compilation {
    /** How a compilation ended. */
    public sealed interface Outcome {}

    public record Analysed(TranslationUnit unit, Evaluator evaluator, EvaluationLog log, LanguageOptions options)
            implements Outcome {}

    public record Rejected(Report firstError) implements Outcome {}

    /** The user pressed Ctrl-C. */
    public record Stopped() implements Outcome {}

    /** Kiln met a gap or a bug of its own. */
    public record Abandoned(Location location, String reason) implements Outcome {}

    private final Session session;
    private final CompilerFlags flags;
    private final CompilerCommand compiler;
    private Tokens tokens = new Tokens();
    private Reporter reporter;

    // The analysis asks for these once it can give them its definitions.
    private @Nullable Evaluator evaluator;
    private @Nullable EvaluationLog log;

    private boolean isForHost;
    private @Nullable Recording recording;
    private @Nullable Profiler profiler;
    private @Nullable Scopes scopes;
    private @Nullable BiConsumer<ExpressionReader, Evaluator> sequel;

    public Compilation(Session session, CompilerFlags flags, CompilerCommand compiler) {
        this.session = session;
        this.flags = flags;
        this.compiler = compiler;
        this.reporter = new Reporter(session, flags, tokens);
    }

    /** Keeps what a debugger needs to read expressions in the unit. */
    void noteScopesIn(@Nullable Scopes record) {
        scopes = record;
    }

    /** Sets work that reads and evaluates more once the sources prove valid. Its errors count as theirs. */
    void followWith(BiConsumer<ExpressionReader, Evaluator> work) {
        sequel = work;
    }

    /** Makes this a unit of a program that is about to run, whose other units share the tokens. */
    void joinProgram(Tokens shared) {
        tokens = shared;
        reporter = new Reporter(session, flags, shared);
    }

    /** Says that the source will be written out for the host, which in C++26 takes a record of the analysis. */
    public Compilation forHost() {
        isForHost = true;
        return this;
    }

    public Tokens tokens() {
        return tokens;
    }

    void profileWith(Profiler recording) {
        profiler = recording;
    }

    /** Shows an error that is not to stop the build. */
    public void warn(Report error) {
        reporter.print(Severity.WARNING, error);
    }

    public void error(Report error) {
        reporter.print(Severity.ERROR, error);
    }

    public void error(Abandoned gap) {
        reporter.print(Severity.ERROR, gap.location(), gap.reason());
    }

    public void note(Location location, String message) {
        reporter.print(Severity.NOTE, location, message);
    }

    /** Bakes what can be baked, and prints one note if heavy work remains for the compiler. */
    public Baker.Result bake(Analysed analysed, Backport.Purpose purpose) {
        var source = new BakedSource(tokens.sources());
        if (recording != null)
            Backport.rewrite(
                    new Backport.Analysed(
                            tokens,
                            analysed.options,
                            analysed.unit,
                            recording,
                            analysed.log.definitions(),
                            analysed.evaluator),
                    source,
                    purpose);
        Baker.Result result =
                Baker.bake(source, analysed.unit, analysed.log, tokens, analysed.options, session.isVerifying());
        List<Note> left = result.leftToCompiler();
        if (session.isTracing()) {
            for (Note note : left) note(note.location(), note.message());
        } else if (!left.isEmpty()) {
            String others =
                    left.size() == 1 ? "" : "; it leaves " + (left.size() - 1) + " more too, which KILN_TRACE=1 lists";
            note(left.getFirst().location(), left.getFirst().message() + others);
        }
        return result;
    }

    /** Compiles the sources as one unit and prints every message. */
    Outcome run(List<NamedSource> sources) {
        Outcome outcome = run(sources, new Diagnostics(reporter));
        if (outcome instanceof Abandoned gap) error(gap);
        return outcome;
    }

    public Outcome run(List<NamedSource> sources, Diagnostics diagnostics) {
        try {
            if (profiler != null) profiler.beginPhase("preprocessing");
            HostCompiler host = askHost();
            LanguageOptions options = host.languageOptions();
            var preprocessor = new Preprocessor(host, tokens, diagnostics);
            Analysed analysed = preprocessor.run(sources) ? analyse(preprocessor, options, diagnostics) : null;
            if (analysed != null && diagnostics.errorCount() == 0) return analysed;
            return new Rejected(diagnostics.errors().getFirst());
        } catch (Interrupted stop) {
            reporter.print(Severity.NOTE, stop.report());
            return new Stopped();
        } catch (UsageError error) {
            throw error;
        } catch (RuntimeException | Error failure) {
            session.trace(failure);
            return abandon(failure);
        }
    }

    HostCompiler askHost() {
        if (!flags.refused().isEmpty())
            throw new Unsupported(Location.NONE, flags.refused().getFirst());
        HostCompiler host = HostCompiler.ask(compiler, flags);
        if (!host.hasSupportedTarget()) throw new Unsupported(Location.NONE, "targets other than x86-64 System V");
        return host;
    }

    private Analysed analyse(Preprocessor preprocessor, LanguageOptions options, Diagnostics diagnostics) {
        if (profiler != null) profiler.beginPhase("analysis");
        var analysis = new Analysis(tokens, options, diagnostics, profiler, definitions -> {
            ConstantEvaluator cached = ResultCache.around(
                    asked -> newEvaluator(asked, options), definitions, tokens, options, session.environment());
            log = new EvaluationLog(cached, definitions, isForHost);
            return log;
        });
        if (isForHost && Backport.isNeeded(options)) {
            recording = new Recording(tokens);
            analysis.transcribe(recording);
        }
        if (scopes != null) scopes.follow(new ExpressionReader(preprocessor, analysis, tokens, diagnostics));
        TranslationUnit unit = analysis.run();
        if (sequel != null && diagnostics.errorCount() == 0)
            sequel.accept(new ExpressionReader(preprocessor, analysis, tokens, diagnostics), requireNonNull(evaluator));
        return new Analysed(unit, requireNonNull(evaluator), requireNonNull(log), options);
    }

    private Evaluator newEvaluator(Definitions definitions, LanguageOptions options) {
        evaluator = new Evaluator(definitions, tokens, options, new Jit.Factory(options));
        if (session.isOnTerminal()) evaluator.watch(new ProgressLine(session, tokens));
        if (profiler != null) evaluator.observe(profiler.attach(evaluator.unit().machine, evaluator.unit().program));
        var traces = new Traces(evaluator.unit(), definitions, reporter);
        evaluator.observe(traces);
        evaluator.unit().tracer = traces;
        return evaluator;
    }

    public static Abandoned abandon(Throwable failure) {
        return switch (failure) {
            case Unsupported gap -> new Abandoned(gap.location(), "Kiln does not support " + gap.what());
            case StackOverflowError _ -> new Abandoned(Location.NONE, "the program is nested too deeply for Kiln");
            case OutOfMemoryError _ ->
                new Abandoned(Location.NONE, "Kiln ran out of memory; KILN_JAVA_OPTIONS=-Xmx8g, say, allows it more");
            default -> new Abandoned(Location.NONE, "Kiln has a bug (" + failure + "); KILN_TRACE=1 shows where");
        };
    }

    static ExitStatus status(Outcome outcome) {
        return switch (outcome) {
            case Analysed _ -> ExitStatus.SUCCESS;
            case Rejected _ -> ExitStatus.WRONG_PROGRAM;
            case Abandoned _ -> ExitStatus.UNSUPPORTED;
            case Stopped _ -> ExitStatus.INTERRUPTED;
        };
    }
}
