package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.ExceptionObjects;
import kiln.lower.intrinsic.ExceptionType;
import kiln.machine.ExceptionState;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.Type;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [except.pre], [except.handle] Lowers try-blocks and their handlers. */
final class TryBlocks extends Part {
    private static final Intrinsic.Reading LEAVE = (machine, _) -> machine.exceptions.leave();
    private static final Intrinsic.Reading BEGIN_HANDLER = (machine, _) -> machine.exceptions.beginHandler();
    private static final Intrinsic.Reading END_HANDLER =
            (machine, _) -> machine.exceptions.endHandler().object.write(machine.words, 0);

    TryBlocks(Frame frame) {
        super(frame);
    }

    /** {@code guarded} emits the protected code. The handlers of a constructor or destructor rethrow at their ends. */
    void lower(Statement.Try attempt, boolean rethrows, Runnable guarded) {
        if (!unit.options.evaluatesExceptions() || (!scopes.canUnwind() && onlyTidiesUp(attempt))) {
            guarded.run();
            return;
        }
        Location location = attempt.location();
        List<@Nullable Type> types = new ArrayList<>();
        for (Statement.Handler handler : attempt.handlers())
            types.add(handler.parameter() == null ? null : handler.parameter().type());
        ExceptionObjects.Handlers handlers = unit.functions.exceptions.new Handlers(types, !scopes.canUnwind());
        Landing landing = new Landing();
        scopes.enter(landing);
        enter(handlers, location);
        guarded.run();
        scopes.leave(location);
        Builder.Label after = new Builder.Label();
        code.jump(after);
        scopes.terminating(() -> landing.arrive(code));
        if (code.isReachable()) dispatch(attempt, handlers, rethrows, after);
        code.place(after);
    }

    /** Until the innermost scope ends, only exceptions of some types may leave it. */
    void allowOnly(List<Type> types, Location location) {
        if (scopes.canUnwind())
            enter(
                    new ExceptionObjects.Specification(
                            unit.functions.exceptions.new Handlers(new ArrayList<>(types), false), location),
                    location);
    }

    private void enter(ExceptionState.Attempt attempt, Location location) {
        Intrinsic.Reading enter = (machine, _) -> machine.exceptions.enter(attempt);
        code.invoke(enter, null, location);
        scopes.onExit(scopes.innermost(), exit -> code.invoke(LEAVE, null, exit));
    }

    /** The library's {@code catch (...) { ...; throw; }} stops no exception, so it is no reason to prepare for one. */
    private boolean onlyTidiesUp(Statement.Try attempt) {
        if (!unit.isLibrary(attempt.location())) return false;
        for (Statement.Handler handler : attempt.handlers()) {
            if (!(handler.body() instanceof Statement.Block block)
                    || block.statements().isEmpty()
                    || !(block.statements().getLast() instanceof Statement.Evaluate last)
                    || !(last.expression() instanceof Expression.Throw)
                    || mayJump(block)) return false;
        }
        return true;
    }

    private static boolean mayJump(@Nullable Statement statement) {
        if (statement instanceof Statement.If choice) return mayJump(choice.then()) || mayJump(choice.otherwise());
        if (statement instanceof Statement.Block block)
            return block.statements().stream().anyMatch(TryBlocks::mayJump);
        return !(statement == null
                || statement instanceof Statement.Evaluate
                || statement instanceof Statement.Declare);
    }

    private void dispatch(
            Statement.Try attempt, ExceptionObjects.Handlers handlers, boolean rethrows, Builder.Label after) {
        Intrinsic.Reading choose = (machine, _) ->
                machine.words[0] = LongJumps.isJumping(machine) ? -1 : handlers.choose(machine.exceptions.inFlight());
        List<Long> indexes = new ArrayList<>();
        List<Builder.Label> labels = new ArrayList<>();
        for (long index = 0; index < attempt.handlers().size(); index++) {
            indexes.add(index);
            labels.add(new Builder.Label());
        }
        labels.add(new Builder.Label());
        code.select(code.invoke(choose, RegisterKind.INTEGER, attempt.location()), indexes, labels);
        for (int index = 0; index < indexes.size(); index++) {
            code.place(labels.get(index));
            handle(attempt.handlers().get(index), rethrows);
            code.jump(after);
        }
        code.place(labels.getLast());
        frame.raising.passOn(attempt.location());
    }

    private void handle(Statement.Handler handler, boolean rethrows) {
        Location start = handler.body().location();
        Location end = handler.body() instanceof Statement.Block block ? block.end() : start;
        scopes.enter();
        scopes.onExit(scopes.innermost(), exit -> {
            int object = code.invoke(END_HANDLER, RegisterKind.POINTER, exit);
            frame.raising.count(object, code.integer(-1), exit);
        });
        Variable parameter = handler.parameter();
        if (parameter != null) scopes.terminating(() -> initialise(parameter, requireNonNull(handler.exception())));
        code.invoke(BEGIN_HANDLER, null, start);
        frame.marks.inHandler(handler);
        if (rethrows) frame.raising.rethrow(end);
        scopes.leave(end);
    }

    private void initialise(Variable parameter, Variable exception) {
        Location location = parameter.location();
        Type type = parameter.type();
        Type wanted = type.nonReference();
        if (ExceptionType.converts(type)) {
            Place copy = frame.locals.scratch(scopes.innermost(), wanted, location);
            int value = code.invoke(unit.functions.exceptions.caught(type), Shapes.kind(wanted), location);
            frame.accesses.initialise(copy, wanted, value, location);
            frame.locals.bind(exception, copy.register());
        } else {
            frame.locals.bind(
                    exception, code.invoke(unit.functions.exceptions.caught(type), RegisterKind.POINTER, location));
        }
        frame.locals.declare(parameter, false, location);
    }
}
