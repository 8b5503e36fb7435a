package kiln.evaluate;

import java.util.List;
import kiln.diagnostic.Report;
import kiln.diagnostic.Unsupported;
import kiln.interpret.Compiler;
import kiln.interpret.Interpreter;
import kiln.lower.EntryPoint;
import kiln.lower.Externals;
import kiln.lower.Unit;
import kiln.lower.data.Globals;
import kiln.machine.Failure;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Site;
import kiln.machine.program.Exits;
import kiln.machine.program.Leaks;
import kiln.machine.program.ProgramMemory;
import kiln.model.LinkedProgram;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.options.LanguageOptions;
import kiln.source.Location;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** [basic.start] Runs a whole program, from its static initialisation to its exit, and stops at its first undefined behaviour. */
public final class ProgramRun {
    /** How a program ended. */
    public sealed interface Outcome {}

    public record Exited(int status) implements Outcome {}

    /** The program did something undefined, lost memory, or met a limit. */
    public record Failed(Report report) implements Outcome {}

    /** The program called {@code abort}. */
    public record Aborted(Report report) implements Outcome {}

    final LinkedProgram program;
    private final Unit unit;
    private final Machine machine;
    private final Interpreter interpreter;
    private final Globals globals;
    private final Reports reports;
    private @Nullable Observer observer;

    public ProgramRun(
            LinkedProgram program,
            Tokens tokens,
            LanguageOptions options,
            Compiler.@Nullable Factory compiler,
            Externals externals) {
        this.program = program;
        unit = Unit.ofProgram(program, tokens, options, externals);
        machine = unit.machine;
        interpreter = new Interpreter(machine, unit.program, options.tier(), compiler);
        globals = (Globals) unit.statics;
        reports = new Reports(machine.sites, tokens);
    }

    /** The machine and the lowered code. */
    public Unit unit() {
        return unit;
    }

    /** The observer hears of the whole run as one evaluation, which starts at {@code main}. */
    public void observe(Observer watcher) {
        observer = watcher;
    }

    /** The first argument is the program's name. */
    public Outcome run(List<byte[]> arguments, List<byte[]> environment) {
        machine.startBudget(null, Long.MAX_VALUE);
        if (observer != null) observer.started(program.mainFunction().location(), null);
        try {
            return new Exited(finish(start(arguments, environment)));
        } catch (Fault fault) {
            return failed(fault);
        } catch (StackOverflowError _) {
            return failed(Problem.STACK_OVERFLOW.at(0, machine.deepestNesting()));
        } finally {
            if (observer != null) observer.finished();
        }
    }

    private Exits.Exit start(List<byte[]> arguments, List<byte[]> environment) {
        try {
            globals.startWith(this::initialise);
            for (Entity turn : program.startUp()) {
                if (turn instanceof Variable variable) globals.start(variable);
                else call(unit.functions.of((Function) turn), Pointer.NULL);
            }
            return new Exits.Exit(callMain(arguments, environment), true, List.of());
        } catch (Exits.Exit exit) {
            return exit.arrived();
        }
    }

    private int callMain(List<byte[]> arguments, List<byte[]> environment) {
        kiln.ir.Function main = unit.functions.of(program.mainFunction());
        boolean hasResult = main.body(0).result() != null;
        Pointer argv = strings(arguments, "argv");
        Pointer envp = strings(environment, "envp");
        machine.words[0] = arguments.size();
        argv.write(machine.words, 1);
        envp.write(machine.words, 1 + Pointers.WORDS);
        interpreter.call(main, 0);
        return hasResult ? (int) machine.words[0] : 0;
    }

    Pointer strings(List<byte[]> texts, String name) {
        ProgramMemory memory = machine.programMemory();
        Pointer array = memory.heap.newStatic((texts.size() + 1) * Long.BYTES, name);
        for (int i = 0; i < texts.size(); i++) {
            memory.bytes.storePointer(
                    array, (long) i * Long.BYTES, memory.heap.newString(texts.get(i), name + "[" + i + "]"), 0);
        }
        return array;
    }

    private void initialise(EntryPoint entry, Pointer object) {
        globals.catchUp();
        object.write(machine.words, 0);
        interpreter.runOnce(entry.function());
    }

    private void call(kiln.ir.Function function, Pointer argument) {
        function.body(0);
        globals.catchUp();
        argument.write(machine.words, 0);
        interpreter.call(function, 0);
    }

    /** [support.start.term] */
    private int finish(Exits.Exit exit) {
        if (!exit.runsHandlers) return exit.status;
        try {
            Exits exits = machine.programMemory().exits;
            for (Exits.Handler handler = exits.take(); handler != null; handler = exits.take()) {
                call(unit.program.function(handler.function(), 0), handler.object());
            }
            for (Function destructor : program.destructors()) call(unit.functions.of(destructor), Pointer.NULL);
        } catch (Exits.Exit again) {
            return again.status;
        }
        unit.functions.externals.checkAtExit(machine);
        if (exit.roots != null) Leaks.check(machine, exit.roots);
        return exit.status;
    }

    Outcome failed(Fault fault) {
        Report report = reports.of(fault, Location.NONE, null);
        Failure failure = new BrokenPreconditions(unit).refine(fault);
        if (failure.problem() == Problem.FORBIDDEN || failure.problem() == Problem.UNDEFINED)
            throw new Unsupported(report.location(), failure.values().getFirst().toString());
        if (failure.problem() == Problem.ABORTED) return new Aborted(report);
        return new Failed(new Report(report.location(), new ProgramFailure(failure, isInC(fault)), report.context()));
    }

    /** Whether the innermost code of the user's own is C. */
    private boolean isInC(Fault fault) {
        for (Site site = machine.sites.get(fault.site()); site != null; site = site.caller()) {
            if (!machine.sites.isLibrary(site)) return program.isC(site.location());
        }
        return program.isC(program.mainFunction().location());
    }
}
