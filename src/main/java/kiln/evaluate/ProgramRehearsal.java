package kiln.evaluate;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.diagnostic.Report;
import kiln.interpret.Interpreter;
import kiln.ir.Block;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.Unit;
import kiln.lower.data.Globals;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Rewindable;
import kiln.machine.program.Exits;
import kiln.machine.program.Leaks;
import kiln.machine.program.ProgramState;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.options.Tier;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [basic.start] A whole program as a single function in a marked unit, for a debugger to run at will. */
public final class ProgramRehearsal implements Rewindable {
    private final ProgramRun run;
    private final Unit unit;
    private final Machine machine;
    private final ProgramState memory;
    private final Script script;

    /** Where {@code exit} goes: the first time, and if it skips the handlers or is called by one. */
    private final Block handlers;

    private final Block end;
    private Exits.@Nullable Exit exit;
    private Pointer handledObject = Pointer.NULL;

    /** The run must not have started. {@code finished} runs last. */
    public ProgramRehearsal(ProgramRun run, List<byte[]> arguments, List<byte[]> environment, Runnable finished) {
        this.run = run;
        unit = run.unit();
        machine = unit.machine;
        unit.isMarked = true;
        memory = new ProgramState(machine);
        script = new Script(unit);
        handlers = script.body.newBlock();
        Block handler = script.body.newBlock();
        Block destructors = script.body.newBlock();
        end = script.body.newBlock();

        // The functions' bodies may be armed anew at any time, so no interpreter can be kept.
        Globals globals = (Globals) unit.statics;
        globals.catchUpWithin(memory::initialise);
        globals.startWith((entry, object) -> {
            globals.catchUp();
            object.write(machine.words, 0);
            new Interpreter(machine, unit.program, Tier.INTERPRETER, null).runOnce(entry.function());
        });
        start(globals, arguments, environment);
        script.jump(handlers);

        script.continueIn(handlers);
        int function = script.invoke((_, _) -> machine.words[0] = takeHandler(), RegisterKind.INTEGER);
        script.branch(function, handler, destructors);
        script.continueIn(handler);
        int object = script.invoke((_, _) -> handledObject.write(machine.words, 0), RegisterKind.POINTER);
        script.add(new Operation.CallIndirect(new Operation.CallProfile()), null, function, object);
        script.jump(handlers);

        script.continueIn(destructors);
        for (Function destructor : run.program.destructors()) script.call(unit.functions.of(destructor));
        script.invoke((_, _) -> finished.run(), null);
        script.invoke((_, _) -> unit.functions.externals.checkAtExit(machine), null);
        script.invoke((_, _) -> checkLeaks(), null);
        script.jump(end);
        script.continueIn(end);
        script.invoke((_, _) -> finished.run(), null);
        script.add(new Operation.Return(), null);
    }

    private void start(Globals globals, List<byte[]> arguments, List<byte[]> environment) {
        for (Entity turn : run.program.startUp()) {
            if (turn instanceof Variable variable) {
                globals.start(
                        variable,
                        (entry, object) -> script.call(entry.function(), script.address(object)),
                        work -> script.invoke((_, _) -> work.run(), null));
            } else {
                script.call(unit.functions.of((Function) turn));
            }
        }
        Function main = run.program.mainFunction();
        int[] parameters = {
            script.add(new Operation.Number(arguments.size(), 0), RegisterKind.INTEGER),
            script.address(run.strings(arguments, "argv")),
            script.address(run.strings(environment, "envp"))
        };
        boolean hasResult = !main.type().result().isVoid();
        int status = script.add(new Operation.Call(unit.functions.of(main)), RegisterKind.INTEGER, parameters);
        script.invoke(
                (_, _) -> exit = new Exits.Exit(hasResult ? (int) machine.words[0] : 0, true, List.of()), null, status);
    }

    private int takeHandler() {
        Exits.Handler handler = machine.programMemory().exits.take();
        handledObject = handler == null ? Pointer.NULL : handler.object();
        return handler == null ? 0 : handler.function();
    }

    private void checkLeaks() {
        if (requireNonNull(exit).roots instanceof List<Pointer> roots) Leaks.check(machine, roots);
    }

    /** The block that the check for leaks has just reported. */
    public long lostBlock() {
        return Leaks.reportedBlock(machine, requireNonNull(requireNonNull(exit).roots));
    }

    public kiln.ir.Function root() {
        return script.function();
    }

    /** Takes a call of {@code exit}, and gives the number of the root's block to carry on from. */
    public int exitWith(Exits.Exit call) {
        Block next = exit == null && call.runsHandlers ? handlers : end;
        exit = call;
        return next.number();
    }

    /** The program must have ended. */
    public int status() {
        return requireNonNull(exit).status & 0xFF;
    }

    /** Throws {@code Unsupported} if the fault is no mistake of the program's. */
    public Report report(Fault fault, Location location) {
        Report report = switch (run.failed(fault)) {
            case ProgramRun.Failed failed -> failed.report();
            case ProgramRun.Aborted aborted -> aborted.report();
            case ProgramRun.Exited _ -> throw new IllegalStateException();
        };
        return new Report(location, report.diagnostic());
    }

    @Override
    public Runnable save() {
        ((Globals) unit.statics).catchUp();
        Runnable restoreMemory = memory.save();
        Exits.Exit savedExit = exit;
        Pointer savedObject = handledObject;
        return () -> {
            restoreMemory.run();
            exit = savedExit;
            handledObject = savedObject;
        };
    }

    @Override
    public long lastSize() {
        return memory.lastSize();
    }
}
