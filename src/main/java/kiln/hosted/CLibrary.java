package kiln.hosted;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kiln.ir.Intrinsic;
import kiln.lower.Externals;
import kiln.lower.data.Shapes;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Scalar;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import org.jspecify.annotations.Nullable;

/** The library of one run: finds each function by its name, and holds what they share. */
public final class CLibrary implements Externals {
    /** What glibc's headers add to the names of the functions that they substitute. */
    private static final List<String> PREFIXES = List.of("__isoc99_", "__isoc23_", "_IO_");

    private static final List<String> SUFFIXES = List.of("_unlocked", "64");

    final Streams streams;
    final EnvironmentVariables environment;
    final LocaleFunctions locale = new LocaleFunctions();
    final Map<String, Pointer> statics = new HashMap<>();
    private final World world;
    private final String programName;

    public CLibrary(World world, Map<String, String> variables, String programName) {
        this.world = world;
        this.programName = Call.narrow(programName);
        streams = new Streams(world);
        environment = new EnvironmentVariables(variables);
    }

    /** Each {@code NAME=value} that the program starts with. */
    public List<String> initialEnvironment() {
        return environment.initial;
    }

    /** However a run ends, what it has printed is shown, since that leads up to any report. */
    public <T> T flushingAfter(Supplier<T> run) {
        try {
            return run.get();
        } finally {
            flush();
        }
    }

    public void flush() {
        streams.flushAll();
    }

    /** Notes the state that is not in the program's memory, and gives the action that restores it, any number of times. */
    public Runnable checkpoint() {
        Map<String, Pointer> savedStatics = Map.copyOf(statics);
        Runnable restoreStreams = streams.checkpoint();
        Runnable restoreLocale = locale.checkpoint();
        return () -> {
            statics.clear();
            statics.putAll(savedStatics);
            restoreStreams.run();
            restoreLocale.run();
        };
    }

    @Override
    public @Nullable Intrinsic find(Function function) {
        if (function.isMember() || Shapes.isAggregate(function.type().result())) return null;
        String name = plainName(function.name());
        // In C++ glibc declares a pair of overloads for each function that searches a string.
        boolean mayBeSearch = function.enclosingNamespace().owner() == null
                && function.type().result().isPointer();
        Routine routine =
                function.is(Function.Trait.C_LINKAGE) ? routine(name) : mayBeSearch ? stringFunction(name) : null;
        if (routine == null) return null;
        return new Entry(routine, new Signature(function.name(), function.type()));
    }

    @Override
    public @Nullable Pointer find(Variable variable, Machine machine) {
        if (variable.enclosingNamespace().owner() != null) return null;
        return variable(variable.name(), machine);
    }

    /** Makes the library's variables now. Code holds their addresses, so no {@link #checkpoint} may precede them. */
    public void createVariables(Machine machine) {
        for (String name : List.of(
                "environ",
                "__libc_single_threaded",
                "stdin",
                "stdout",
                "stderr",
                "program_invocation_name",
                "program_invocation_short_name")) variable(name, machine);
    }

    @Override
    public void checkAtExit(Machine machine) {
        streams.checkBuffers(callOf("exit", machine));
    }

    private Call callOf(String name, Machine machine) {
        return new Call(this, new Signature(name, FunctionType.of(BuiltinType.VOID, List.of())), machine, 0);
    }

    private @Nullable Pointer variable(String name, Machine machine) {
        Call call = callOf(name, machine);
        return switch (name) {
            case "environ", "__environ" -> environment.variable(call);
            case "__libc_single_threaded" -> call.staticObject(name, 1, flag -> call.store(flag, 0, Scalar.U8, 1));
            case "program_invocation_name" -> pointerTo(call, programName);
            case "program_invocation_short_name" ->
                pointerTo(call, programName.substring(programName.lastIndexOf('/') + 1));
            case "stdin" -> streams.variable(call, 0);
            case "stdout" -> streams.variable(call, 1);
            case "stderr" -> streams.variable(call, 2);
            default -> null;
        };
    }

    private static Pointer pointerTo(Call call, String text) {
        return call.staticObject(
                call.name(), Long.BYTES, variable -> call.storePointer(variable, 0, call.staticText(text)));
    }

    private static String plainName(String name) {
        for (String prefix : PREFIXES) {
            if (name.startsWith(prefix)) return name.substring(prefix.length());
        }
        for (String suffix : SUFFIXES) {
            if (name.endsWith(suffix) && !name.startsWith("ia32_"))
                return name.substring(0, name.length() - suffix.length());
        }
        return name;
    }

    /** The commonest families come first, so that a small program loads few classes. */
    private @Nullable Routine routine(String name) {
        Routine routine = FormatFunctions.find(name, world);
        if (routine == null) routine = new StreamFunctions(streams, world).find(name);
        if (routine == null) routine = stringFunction(name);
        if (routine == null) routine = GeneralFunctions.find(name);
        if (routine == null) routine = new TimeFunctions(world).find(name);
        if (routine == null) routine = new FileFunctions(world).find(name);
        if (routine == null) routine = MathFunctions.find(name);
        if (routine == null) routine = environment.find(name);
        if (routine == null) routine = locale.find(name);
        if (routine == null) routine = CharacterConversions.find(name);
        return routine;
    }

    private static @Nullable Routine stringFunction(String name) {
        if (name.startsWith("wcs")) return new StringFunctions(true).find("str" + name.substring("wcs".length()));
        return name.startsWith("wmem")
                ? new StringFunctions(true).find(name.substring("w".length()))
                : new StringFunctions(false).find(name);
    }

    private final class Entry implements Intrinsic {
        private final Routine routine;
        private final Signature signature;

        Entry(Routine routine, Signature signature) {
            this.routine = routine;
            this.signature = signature;
        }

        @Override
        public void apply(Machine machine, int site) {
            var call = new Call(CLibrary.this, signature, machine, site);
            Object result;
            try {
                result = routine.apply(call);
            } catch (SystemError error) {
                call.setErrno(error.errno());
                result = signature.failure();
            }
            if (!signature.deliver(result, machine.words)) throw call.misdeclared();
        }

        @Override
        public boolean isPure() {
            return routine instanceof Routine.Pure;
        }

        @Override
        public boolean onlyReads() {
            return routine instanceof Routine.Reading;
        }
    }
}
