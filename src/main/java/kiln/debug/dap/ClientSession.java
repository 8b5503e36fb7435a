package kiln.debug.dap;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import kiln.debug.Breakpoint;
import kiln.debug.Choice;
import kiln.debug.Debugger;
import kiln.debug.Halt;
import kiln.debug.Motion;
import kiln.debug.Refusal;
import kiln.debug.Sources;
import kiln.debug.StackFrame;
import kiln.diagnostic.DiagnosticPrinter;
import kiln.diagnostic.Report;
import kiln.diagnostic.Severity;
import kiln.present.Value;
import kiln.source.Location;
import kiln.source.Position;
import org.eclipse.lsp4j.debug.DataBreakpointInfoArguments;
import org.eclipse.lsp4j.debug.DataBreakpointInfoResponse;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.ExceptionBreakMode;
import org.eclipse.lsp4j.debug.ExceptionInfoResponse;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourcePresentationHint;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.StoppedEventArgumentsReason;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.jspecify.annotations.Nullable;

/** A debugger in the protocol's terms. A frame's id is its number plus one. */
final class ClientSession {
    /** Sends what the subject prints to the client. */
    private final class Forwarder extends ByteArrayOutputStream {
        @Override
        public void flush() {
            if (size() > 0) output(OutputEventArgumentsCategory.STDOUT, toString(StandardCharsets.UTF_8));
            reset();
        }
    }

    static final int THREAD = 1;

    final ClientBreakpoints breakpoints;

    private final Sources sources;
    private final IDebugProtocolClient client;
    private final Debugger debugger;
    private final boolean stopsOnEntry;
    private final int lineShift;
    private final int columnShift;

    /** The frame of each scope, by its reference. */
    private final Map<Integer, StackFrame> scopeFrames = new HashMap<>();

    private List<StackFrame> frames;
    private VariableTree variables;
    private @Nullable Report fault;
    private volatile boolean isAbandoned;

    ClientSession(
            Choice choice,
            Map<String, Object> configuration,
            InitializeRequestArguments settings,
            IDebugProtocolClient client) {
        sources = choice.sources();
        this.client = client;
        stopsOnEntry = Boolean.TRUE.equals(configuration.get("stopOnEntry"));
        lineShift = Boolean.FALSE.equals(settings.getLinesStartAt1()) ? -1 : 0;
        columnShift = Boolean.FALSE.equals(settings.getColumnsStartAt1()) ? -1 : 0;
        debugger =
                new Debugger(choice.chosen(), sources, new PrintStream(new Forwarder(), true, StandardCharsets.UTF_8));
        debugger.enterLibrary(Boolean.TRUE.equals(configuration.get("stepLibrary")));
        breakpoints = new ClientBreakpoints(debugger.breakpoints(), lineShift);
        frames = debugger.frames();
        variables = new VariableTree(debugger.inspector().presenter());
        if (choice.subjects().size() > 1)
            say("\"instance\" in the launch configuration chooses among:\n" + choice.listing(choice.chosen()));
    }

    String title() {
        return debugger.subject().title();
    }

    VariableTree variables() {
        return variables;
    }

    void interrupt() {
        debugger.interrupt();
    }

    void forgetInterruption() {
        debugger.forgetInterruption();
    }

    /** Ends any move, and those that are waiting. */
    void abandon() {
        isAbandoned = true;
        interrupt();
    }

    void begin() {
        if (stopsOnEntry) stopped(StoppedEventArgumentsReason.ENTRY, null, null);
        else tell(debugger.run());
    }

    void move(Motion motion, boolean isReverse) {
        if (!isAbandoned) tell(debugger.move(motion, isReverse, debugger.focus(frames)));
    }

    private void tell(Halt halt) {
        if (isAbandoned) return;
        frames = debugger.frames();
        variables = new VariableTree(debugger.inspector().presenter());
        scopeFrames.clear();
        fault = null;
        switch (halt) {
            case Halt.Stepped _ -> stopped(StoppedEventArgumentsReason.STEP, null, null);
            case Halt.Returned(Value value) -> {
                if (value != null)
                    say("Value returned is " + debugger.inspector().presenter().text(value));
                stopped(StoppedEventArgumentsReason.STEP, null, null);
            }
            case Halt.AtBreakpoint(Breakpoint breakpoint, String problem) -> {
                if (!problem.isEmpty()) say("The condition cannot be evaluated: " + problem);
                stopped(StoppedEventArgumentsReason.BREAKPOINT, breakpoint, null);
            }
            case Halt.Changed change -> {
                say(change.watchpoint().description() + ": " + change.oldValue() + " -> " + change.newValue());
                stopped(StoppedEventArgumentsReason.DATA_BREAKPOINT, change.watchpoint(), null);
            }
            case Halt.Faulted(Report report, var _) -> {
                fault = report;
                output(
                        OutputEventArgumentsCategory.STDERR,
                        DiagnosticPrinter.format(Severity.ERROR, report, sources.tokens(), false));
                stopped(
                        StoppedEventArgumentsReason.EXCEPTION,
                        null,
                        report.diagnostic().message());
            }
            case Halt.Refused(String reason) -> {
                say("The evaluation cannot go on: " + reason);
                stopped(StoppedEventArgumentsReason.PAUSE, null, reason);
            }
            case Halt.Interrupted _ -> stopped(StoppedEventArgumentsReason.PAUSE, null, null);
            case Halt.AtStart _ -> stopped(StoppedEventArgumentsReason.ENTRY, null, null);
            case Halt.Ended(String sentence) -> fail(sentence);
        }
    }

    /** Ends the session with some last words. */
    void fail(String sentence) {
        say(sentence);
        client.terminated(new TerminatedEventArguments());
    }

    private void stopped(String reason, @Nullable Breakpoint breakpoint, @Nullable String text) {
        var event = new StoppedEventArguments();
        event.setReason(reason);
        event.setThreadId(THREAD);
        event.setAllThreadsStopped(true);
        event.setText(text);
        if (breakpoint != null) event.setHitBreakpointIds(new Integer[] {breakpoint.number()});
        client.stopped(event);
    }

    private void say(String sentence) {
        output(OutputEventArgumentsCategory.CONSOLE, sentence + "\n");
    }

    private void output(String category, String text) {
        var event = new OutputEventArguments();
        event.setCategory(category);
        event.setOutput(text);
        client.output(event);
    }

    StackTraceResponse stack(StackTraceArguments request) {
        int levels = Objects.requireNonNullElse(request.getLevels(), 0);
        var response = new StackTraceResponse();
        response.setTotalFrames(Math.max(frames.size(), 1));
        // A client can show a stop only in a frame, and a bad result is found after every call has returned.
        Stream<org.eclipse.lsp4j.debug.StackFrame> all = frames.isEmpty()
                ? Stream.of(describe(
                        0,
                        title(),
                        fault != null ? fault.location() : debugger.subject().location(),
                        false))
                : frames.stream()
                        .map(frame -> describe(frame.number() + 1, frame.name(), frame.location(), frame.isLibrary()));
        response.setStackFrames(all.skip(Math.max(Objects.requireNonNullElse(request.getStartFrame(), 0), 0))
                .limit(levels > 0 ? levels : Long.MAX_VALUE)
                .toArray(org.eclipse.lsp4j.debug.StackFrame[]::new));
        return response;
    }

    private org.eclipse.lsp4j.debug.StackFrame describe(int id, String name, Location location, boolean isLibrary) {
        Position position = sources.tokens().position(location);
        Path path = sources.path(position.file());
        var source = new Source();
        source.setName(String.valueOf(path.getFileName()));
        source.setPath(path.toString());
        if (isLibrary && !debugger.entersLibrary()) source.setPresentationHint(SourcePresentationHint.DEEMPHASIZE);
        var frame = new org.eclipse.lsp4j.debug.StackFrame();
        frame.setId(id);
        frame.setName(name);
        frame.setSource(source);
        frame.setLine(position.line() + lineShift);
        frame.setColumn(position.column() + columnShift);
        return frame;
    }

    private @Nullable StackFrame frame(@Nullable Integer id) {
        if (id == null || id == 0) return debugger.focus(frames);
        if (id < 0 || id > frames.size()) throw new Refusal("that frame is gone");
        return frames.get(id - 1);
    }

    ScopesResponse scopes(int frameId) {
        var response = new ScopesResponse();
        response.setScopes(new Scope[0]);
        if (!(frame(frameId) instanceof StackFrame frame)) return response;
        var scope = new Scope();
        scope.setName("Locals");
        scope.setPresentationHint("locals");
        scope.setVariablesReference(variables.add(debugger.inspector().variables(frame)));
        scopeFrames.put(scope.getVariablesReference(), frame);
        response.setScopes(new Scope[] {scope});
        return response;
    }

    EvaluateResponse evaluate(EvaluateArguments request) {
        Value value = debugger.inspector().evaluate(request.getExpression(), frame(request.getFrameId()));
        Variable described = variables.describe("", value);
        var response = new EvaluateResponse();
        response.setResult(debugger.inspector().presenter().text(value));
        response.setType(described.getType());
        response.setVariablesReference(described.getVariablesReference());
        response.setIndexedVariables(described.getIndexedVariables());
        return response;
    }

    DataBreakpointInfoResponse watchable(DataBreakpointInfoArguments request) {
        Integer parent = request.getVariablesReference();
        String name = request.getName();
        return breakpoints.offer(() -> {
            if (parent == null || parent == 0) return debugger.breakpoints().watch(name, frame(request.getFrameId()));
            if (scopeFrames.get(parent) instanceof StackFrame frame)
                return debugger.breakpoints().watch(name, frame);
            if (variables.child(parent, name) instanceof Value.Stored object)
                return debugger.breakpoints().watchObject(name, object);
            throw new Refusal("'" + name + "' is not an object");
        });
    }

    ExceptionInfoResponse fault() {
        if (fault == null) throw new Refusal("the evaluation has not met a fault");
        var response = new ExceptionInfoResponse();
        response.setExceptionId(fault.diagnostic().kind().label());
        response.setDescription(fault.diagnostic().message());
        response.setBreakMode(ExceptionBreakMode.ALWAYS);
        return response;
    }
}
