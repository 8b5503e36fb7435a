package kiln.lower;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.Supplier;
import kiln.ir.Body;
import kiln.ir.Intrinsic;
import kiln.lower.body.AllocationFunctions;
import kiln.lower.body.FunctionLowering;
import kiln.lower.body.LongJumps;
import kiln.lower.data.ClassPart;
import kiln.lower.data.Globals;
import kiln.lower.data.Shapes;
import kiln.lower.data.ValueText;
import kiln.lower.intrinsic.CoreFunctions;
import kiln.lower.intrinsic.ExceptionObjects;
import kiln.machine.Machine;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.model.entity.Function;
import kiln.model.tree.FunctionBody;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.optimise.Memoisation;
import org.jspecify.annotations.Nullable;

/** Maps the front end's functions to those of the IR, whose bodies are lowered when they are first called. */
public final class Functions {
    /**
     * One of the ways in which a function is lowered.
     *
     * @param placement for a constructor or destructor, the base with virtual bases that it works on
     * @param isWatched whether it is called from the block of a {@code restrict} pointer
     * @param owesResult whether the caller uses a result that C would otherwise let it omit
     * @param borrowsStorage whether it is an algorithm of the library that a constant evaluation applies to the user's objects
     */
    public record Version(
            ClassPart.@Nullable Placement placement, boolean isWatched, boolean owesResult, boolean borrowsStorage) {
        static final Version PLAIN = new Version(null, false, false, false);
        static final Version BORROWING = new Version(null, false, false, true);
    }

    public final ExceptionObjects exceptions;
    private final Unit unit;
    private final Map<String, Boolean> replaced = new HashMap<>();
    private final Map<Function, kiln.ir.Function> lowered = new HashMap<>();

    private final Map<Function, kiln.ir.Function> borrowing = new HashMap<>();
    private final Map<List<Object>, kiln.ir.Function> versions = new HashMap<>();
    public final Externals externals;
    private boolean hasWeak;

    Functions(Unit unit, Externals externals) {
        this.unit = unit;
        this.externals = externals;
        exceptions = new ExceptionObjects(unit);
    }

    public kiln.ir.Function of(Function function) {
        kiln.ir.Function result = lowered.get(function);
        if (result == null) {
            Function resolved = unit.definitions.resolve(function);
            result = resolved == function
                    ? unit.program.newFunction(new Declared(function, Version.PLAIN))
                    : of(resolved);
            lowered.put(function, result);
        }
        return result;
    }

    public kiln.ir.Function borrowing(Function function) {
        return borrowing.computeIfAbsent(
                function, _ -> unit.program.newFunction(new Declared(function, Version.BORROWING)));
    }

    /** C17 6.9.1 */
    public boolean hasOptionalResult(Function function) {
        return unit.linked != null && unit.linked.linkedDefinition(function).is(Function.Trait.RESULT_IS_OPTIONAL);
    }

    public boolean mayOmitResult(kiln.ir.Function code) {
        return code.source() instanceof Declared declared
                && !declared.version.owesResult()
                && hasOptionalResult(declared.function);
    }

    public kiln.ir.Function of(
            Function function, ClassPart.@Nullable Placement placement, boolean isWatched, boolean owesResult) {
        if (placement == null && !isWatched && !owesResult) return of(function);
        Version version = new Version(placement, isWatched, owesResult, false);
        return versions.computeIfAbsent(
                List.of(function, version), _ -> unit.program.newFunction(new Declared(function, version)));
    }

    /** The number of the version that is called from the block of a {@code restrict} pointer, in place of another. */
    public long watched(long number, int site) {
        return unit.program.function(number, site).source() instanceof Declared declared
                ? of(declared.function, declared.version.placement(), true, declared.version.owesResult())
                        .number()
                : number;
    }

    /** The Java code for a function that a program does not define, if there is any. See {@link CoreFunctions#find}. */
    public @Nullable Intrinsic supplied(Function function, boolean keepsTypes) {
        if (function.definition() != null
                || function.is(Function.Trait.INSTANTIATED)
                || function.is(Function.Trait.DEFAULTED)) return null;
        if (function.name().equals("__kiln_demangled") && unit.statics instanceof Globals globals)
            return globals::demangle;
        boolean isGlobal = !function.isMember()
                && (function.is(Function.Trait.C_LINKAGE)
                        || function.enclosingNamespace().owner() == null);
        Intrinsic core = isGlobal
                ? CoreFunctions.find(
                        function.name(), function.type().parameters(), unit.machine.programMemory(), keepsTypes)
                : null;
        Intrinsic intrinsic = core != null ? core : externals.find(function);
        return intrinsic == null || isDefined(function) ? null : intrinsic;
    }

    private boolean isDefined(Function function) {
        return unit.definitions.definition(function).definition() != null;
    }

    /** [replacement.functions] A program's own definition of a global allocation or deallocation function. */
    public @Nullable Function replacement(String name, Predicate<List<Type>> hasParameters) {
        for (kiln.model.scope.Declared declared : requireNonNull(unit.linked)
                .mainFunction()
                .enclosingNamespace()
                .members()
                .all(name)) {
            if (declared.entity() instanceof Function function
                    && AllocationFunctions.isDefault(function)
                    && hasParameters.test(function.type().parameters())
                    && isDefined(function)) return function;
        }
        return null;
    }

    public boolean isReplaced(String name) {
        return replaced.computeIfAbsent(name, _ -> replacement(name, _ -> true) != null);
    }

    /** The type that a program's function is defined with. */
    public FunctionType definedType(Function function) {
        return unit.definitions.definition(function).type();
    }

    /** The value of a pointer to the function. In a program, one that is weak and that nothing defines has none. */
    public int address(Function function) {
        hasWeak |= mayBeAbsent(function);
        boolean isAbsent = unit.linked != null
                && function.is(Function.Trait.WEAK)
                && supplied(function, false) == null
                && !isDefined(unit.linked.resolve(function));
        return isAbsent ? 0 : of(function).number();
    }

    private static boolean mayBeAbsent(Function function) {
        return function.is(Function.Trait.WEAK) && function.definition() == null;
    }

    /** Whether any code has taken the address of a weak function that may have no definition. */
    public boolean hasWeak() {
        return hasWeak;
    }

    /** {@code (function)}: checks that it is no such function. */
    public void checkNotWeak(Machine running, int site) {
        if (running.words[0] != 0 && mayBeAbsent(entity(running.words[0])))
            throw Problem.FORBIDDEN.at(
                    site, "comparing the address of the weak symbol '" + entity(running.words[0]) + "'");
    }

    /** The function that a function pointer other than null designates. */
    public Function entity(long number) {
        return ((Declared) unit.program.function(number, 0).source()).function;
    }

    /** The function that some code was lowered from, unless it was generated. */
    public @Nullable Function declaration(kiln.ir.Function code) {
        return code.source() instanceof Declared declared ? declared.function : null;
    }

    /** Whether a call of the function is allowed. */
    public boolean isCallable(Function function) {
        return function.is(Function.Trait.CONSTEXPR) || unit.machine.isProgram();
    }

    /** Wraps code that has no function in the source. */
    public kiln.ir.Function generated(Supplier<Body> body) {
        return generatedTwice(_ -> body.get());
    }

    /** Likewise, for code that differs in the version that {@linkplain kiln.ir.Function#unwinds unwinds}. */
    public kiln.ir.Function generatedTwice(java.util.function.Function<Boolean, Body> body) {
        return unit.program.newFunction(new kiln.ir.Function.Source() {
            @Override
            public Body lower(kiln.ir.Function function, int callSite) {
                return body.apply(function.unwinds());
            }

            @Override
            public String toString() {
                return "";
            }
        });
    }

    private final class Declared implements kiln.ir.Function.Source {
        private final Function function;

        private final Version version;

        Declared(Function function, Version version) {
            this.function = function;
            this.version = version;
        }

        @Override
        public void prepare() {
            if (unit.statics instanceof Globals globals) globals.catchUp();
        }

        private Body lowerInProgram(kiln.ir.Function target, int callSite) {
            Function definition = unit.definitions.definition(function);
            FunctionBody body = unit.definitions.body(definition);
            if (definition.isInvalid()) throw Problem.INVALID.at(callSite);
            if (body != null) return FunctionLowering.lower(unit, definition, target, body, version);
            if (LongJumps.isJumper(function)) return LongJumps.jumper(unit, function, target.unwinds());
            Intrinsic intrinsic = supplied(function, false);
            if (intrinsic == null)
                throw Problem.UNDEFINED.at(callSite, "the function '" + function + "', which has no definition");
            return FunctionLowering.wrap(unit, function, intrinsic);
        }

        @Override
        public Body lower(kiln.ir.Function target, int callSite) {
            if (unit.machine.isProgram()) return lowerInProgram(target, callSite);
            // Whether an implicit or closure function is constexpr may be settled only with its body.
            boolean mayBeConstexpr = isConstexpr() || function.is(Function.Trait.DEFAULTED) || function.isLambda();
            FunctionBody body = mayBeConstexpr ? unit.definitions.body(function) : null;
            if (function.isInvalid()) throw Problem.INVALID.at(callSite);
            if (body != null && isConstexpr()) {
                Body code = FunctionLowering.lower(unit, function, target, body, version);
                // A debugger must be able to stop in every call.
                return unit.isMarked ? code : Memoisation.apply(target, code);
            }
            Problem problem = isConstexpr() ? Problem.NOT_DEFINED : Problem.NOT_CONSTEXPR;
            throw problem.with(function)
                    .note(function.location(), "it is declared here")
                    .at(callSite);
        }

        private boolean isConstexpr() {
            return function.is(Function.Trait.CONSTEXPR) || function.is(Function.Trait.CONSTEVAL);
        }

        @Override
        public String describeArguments(long[] words) {
            int at = Shapes.isAggregate(function.type().result()) ? Pointers.WORDS : 0;
            if (function.hasThis()) at += Pointers.WORDS;
            ValueText text = new ValueText(unit);
            StringJoiner arguments = new StringJoiner(", ");
            for (Type parameter : function.type().parameters()) {
                arguments.add(text.argument(parameter, words, at));
                at += Shapes.kind(parameter).words();
            }
            return arguments.toString();
        }

        @Override
        public String toString() {
            return function.toString();
        }
    }
}
