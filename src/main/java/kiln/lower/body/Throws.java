package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.ir.Unwinding;
import kiln.lower.data.ClassPart;
import kiln.lower.intrinsic.Refusals;
import kiln.machine.ExceptionState;
import kiln.machine.Failure;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.model.entity.Function;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * [except.throw] Lowers throw-expressions, and the calls that an exception may come out of. Where no try-block of the evaluation
 * is open, or a noexcept function is in the way, a throw ends the evaluation on the spot and a call needs nothing added.
 */
public final class Throws extends Part {
    private static final Failure STOPPED = Problem.UNDEFINED.with("longjmp out of a noexcept function");

    Throws(Frame frame) {
        super(frame);
    }

    /** Emits a body, which returns on every path. If it {@code unwinds}, exceptions may leave it for its caller. */
    void body(boolean unwinds, Runnable statements) {
        body(unwinds, false, statements);
    }

    /** A body that {@code receivesJumps} is unwound to, even if it cannot itself be left that way. */
    void body(boolean unwinds, boolean receivesJumps, Runnable statements) {
        Landing exit = unwinds || receivesJumps ? new Landing() : null;
        scopes.startBody(exit);
        statements.run();
        if (exit == null) return;
        scopes.terminating(() -> exit.arrive(code));
        if (!unwinds) code.fail(STOPPED, Location.NONE);
        RegisterKind kind = code.body.result();
        int unused = kind == null ? Instruction.NONE : code.zero(kind);
        code.invoke(Unwinding.SIGNAL, null, Location.NONE);
        code.leave(unused);
    }

    /** Whether an exception from a call of the function here would have to be passed on. */
    boolean passesOn(Function callee) {
        return scopes.canUnwind() && !unit.definitions.isNoexcept(callee);
    }

    int call(Function callee, @Nullable RegisterKind kind, Location location, int... operands) {
        return call(callee, null, kind, location, operands);
    }

    /** With a placement, the callee constructs or destroys a base. */
    int call(
            Function callee,
            ClassPart.@Nullable Placement placement,
            @Nullable RegisterKind kind,
            Location location,
            int... operands) {
        return callVersion(
                unit.functions.of(callee, placement, frame.restricted.isWatched, false),
                callee,
                kind,
                location,
                operands);
    }

    int callVersion(
            kiln.ir.Function target, Function callee, @Nullable RegisterKind kind, Location location, int... operands) {
        if (scopes.isTerminating() && isProgram() && kind == null) {
            frame.longJumps.unlessJumping(
                    callee, location, () -> code.perform(new Operation.Call(target), location, operands));
            return Instruction.NONE;
        }
        if (!passesOn(callee)) return code.call(new Operation.Call(target), kind, location, operands);
        return tested(code.call(new Operation.Call(unit.program.unwinding(target)), kind, location, operands));
    }

    /** Calls the function whose number is the first operand. */
    int callIndirectly(boolean mayThrow, @Nullable RegisterKind kind, Location location, int... operands) {
        var call = new Operation.CallIndirect(new Operation.CallProfile());
        int[] changed = operands.clone();
        if (frame.restricted.isWatched) {
            Intrinsic.Pure watched =
                    (machine, site) -> machine.words[0] = unit.functions.watched(machine.words[0], site);
            changed[0] = code.invoke(watched, RegisterKind.INTEGER, location, changed[0]);
        }
        if (!mayThrow || !scopes.canUnwind()) return code.call(call, kind, location, changed);
        Intrinsic.Pure twin = (machine, _) -> machine.words[0] = unit.program.unwinding(machine.words[0]);
        changed[0] = code.invoke(twin, RegisterKind.INTEGER, location, changed[0]);
        return tested(code.call(call, kind, location, changed));
    }

    private int tested(int result) {
        int threw = code.invoke(Unwinding.TEST, RegisterKind.INTEGER, Location.NONE);
        Builder.Label returned = new Builder.Label();
        code.branch(threw, scopes.landing(), returned);
        code.place(returned);
        return result;
    }

    void lower(Expression.Throw expression) {
        Location location = expression.location();
        Expression exception = expression.exception();
        if (!unit.options.evaluatesExceptions()) code.fail(Refusals.thrown(expression), location);
        else if (exception == null) rethrow(location);
        else raise(create(exception, location), location);
    }

    private int create(Expression value, Location location) {
        Type type = value.type().unqualified();
        Origin origin = unit.machine.blocks.newOrigin(Origin.Storage.EXCEPTION, shapes.of(type), "", location);
        int object = code.compute(new Operation.Allocate(origin), RegisterKind.POINTER, location, code.integer(1));
        Scopes.Entry storage = scopes.onThrow(exit -> code.perform(new Operation.Free(), exit, object));
        frame.initialisation.object(Place.trusted(object), type, value);
        scopes.dismiss(storage);
        code.invoke(unit.functions.exceptions.adopt(), null, location, object);
        return object;
    }

    void rethrow(Location location) {
        raise(current(location), location);
    }

    private int current(Location location) {
        Intrinsic.Contextual current = (machine, site) -> {
            ExceptionState.Thrown handled = machine.exceptions.current(site);
            (handled == null ? Pointer.NULL : handled.object).write(machine.words, 0);
        };
        return code.invoke(current, RegisterKind.POINTER, location);
    }

    private void raise(int object, Location location) {
        int reporter = code.invoke(
                unit.functions.exceptions.raise(scopes.canUnwind()), RegisterKind.INTEGER, location, object);
        callIfAny(reporter, object, location);
        passOn(location);
    }

    /** Goes on unwinding. Only a longjmp finds that impossible, since an exception has made sure of a handler. */
    void passOn(Location location) {
        if (scopes.canUnwind()) code.jump(scopes.landing());
        else code.fail(STOPPED, location);
    }

    /** Adds to the references to an exception object, and destroys it when none is left. */
    void count(int object, int change, Location location) {
        callIfAny(
                code.invoke(unit.functions.exceptions.count(), RegisterKind.INTEGER, location, object, change),
                object,
                location);
    }

    private void callIfAny(int function, int object, Location location) {
        code.when(function, () -> callIndirectly(false, null, location, function, object));
    }

    /** Calls a function of the hosted library that has C linkage, no parameters and no result. */
    public void callLibrary(String name, Location location) {
        call(requireNonNull(unit.linked).cFunction(name, FunctionType.of(BuiltinType.VOID, List.of())), null, location);
    }

    /**
     * Throws as the library's function of that name does. A program that includes none of the library can catch that only
     * with an ellipsis, so any object will do.
     */
    void throwThrough(String libraryFunction, Location location) {
        Function thrower = unit.definitions.libraryFunction(libraryFunction);
        if (thrower != null && unit.functions.isCallable(thrower)) {
            call(thrower, null, location);
            code.fail(Problem.UNREACHABLE.with(), location);
        } else {
            raise(
                    create(
                            new Expression.Zero(unit.functions.exceptions.unnamedType(libraryFunction), location),
                            location),
                    location);
        }
    }

    /** Lowers one of the builtins that {@code <exception>} is written with; null for any other. */
    public @Nullable Integer builtin(Expression.BuiltinCall call) {
        Location location = call.location();
        switch (call.name()) {
            case "uncaught_exceptions" -> {
                Intrinsic.Contextual count =
                        (machine, site) -> machine.words[0] = machine.exceptions.uncaughtCount(site);
                return code.invoke(count, RegisterKind.INTEGER, location);
            }
            case "eh_current" -> {
                return current(location);
            }
            case "eh_ptr_adjust_ref" -> {
                int[] arguments = frame.builtins.registers(call);
                count(arguments[0], arguments[1], location);
            }
            case "eh_rethrow" -> raise(frame.builtins.registers(call)[0], location);
            default -> {
                return null;
            }
        }
        return Instruction.NONE;
    }
}
