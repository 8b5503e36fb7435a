package kiln.lower.body;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.TreeMap;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.lower.Mark;
import kiln.lower.data.Shapes;
import kiln.machine.Operator;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [stmt] Lowers statements. */
final class Statements extends Part {
    /** Where a break or continue goes, and how many scopes are open there. */
    private record Target(Builder.Label label, int depth) {}

    private static final Operation STEP = new Operation.Step();

    private final List<Target> breaks = new ArrayList<>();
    private final List<Target> continues = new ArrayList<>();
    private final IdentityHashMap<Statement.Case, Builder.Label> cases = new IdentityHashMap<>();
    private @Nullable Gotos gotos;

    Statements(Frame frame) {
        super(frame);
    }

    void lower(@Nullable Statement statement) {
        if (statement == null || (!code.isReachable() && !mayBeJumpedInto(statement, !cases.isEmpty()))) return;
        Location location = statement.location();
        Mark.Binding outer = frame.marks.before(statement);
        switch (statement) {
            case Statement.Block block -> {
                scopes.enter();
                for (Statement inner : block.statements()) {
                    lower(inner);
                    code.endLongBlock();
                }
                frame.marks.leaving(block);
                scopes.leave(block.end());
            }
            case Statement.Return exit -> leave(exit.value(), location);
            case Statement.Evaluate evaluate -> discard(evaluate.expression());
            case Statement.Declare declare -> declare(declare.variable(), location);
            case Statement.If choice -> branch(choice);
            case Statement.IfConsteval choice ->
                scoped(frame.calls.isConstantEvaluated() ? choice.whenConstant() : choice.otherwise());
            case Statement.Loop loop -> loop(loop);
            case Statement.DoLoop loop -> doLoop(loop);
            case Statement.Switch choice -> select(choice);
            case Statement.Case label -> {
                Builder.Label target = cases.get(label);
                if (target != null) code.place(target);
            }
            case Statement.Label label -> {
                if (isProgram()) gotos().place(label);
            }
            case Statement.Goto jump -> {
                if (isProgram()) gotos().jump(jump);
                else forbid("goto", location);
            }
            case Statement.Reserve reserve -> frame.locals.reserve(reserve.variable());
            case Statement.OnExit cleanup -> scopes.onExit(scopes.innermost(), _ -> discard(cleanup.expression()));
            case Statement.Break _ -> jump(breaks, location);
            case Statement.Continue _ -> jump(continues, location);
            case Statement.Try attempt -> frame.tryBlocks.lower(attempt, false, () -> lower(attempt.body()));
            case Statement.RunTimeOnly only -> forbid(only.what(), location);
        }
        frame.marks.after(statement, outer);
    }

    /** [stmt.pre] A substatement is a scope even without braces. */
    private void scoped(@Nullable Statement statement) {
        if (statement == null) return;
        scopes.enter();
        lower(statement);
        scopes.leave(statement.location());
    }

    private void discard(Expression expression) {
        scopes.enter();
        frame.values.discard(expression);
        scopes.leave(expression.location());
    }

    private void declare(Variable variable, Location location) {
        if (variable.isAutomatic()) {
            frame.locals.declare(variable, false, location);
            frame.restricted.declared(variable);
        } else if (isProgram()) {
            new StaticLocals(frame).declare(variable, location);
        } else if (variable.is(Variable.Trait.DEFINED)
                && !variable.name().startsWith("__")
                && !isUsableStatic(variable)) {
            forbid("passing the definition of the static or thread_local variable '" + variable + "'", location);
        }
    }

    private boolean isUsableStatic(Variable variable) {
        return variable.is(Variable.Trait.CONSTEXPR) || unit.statics.valueOf(variable) != null;
    }

    private void leave(@Nullable Expression value, Location location) {
        if (frame.function == null) {
            forbid("a return from a statement expression", location);
            return;
        }
        Type type = frame.function.type().result();
        int result = Instruction.NONE;
        scopes.enter();
        if (value != null && frame.namedResult.isReturnedBy(value, location)) {
            scopes.unwind(0, location);
            leave(Instruction.NONE, location);
            scopes.leave(location);
            return;
        }
        if (value != null && type.isVoid()) frame.values.discard(value);
        else if (value != null && Shapes.isAggregate(type))
            frame.initialisation.aggregate(Place.trusted(frame.resultObject), value);
        else if (value != null) result = frame.restricted.result(frame.initialisation.scalar(type, value), location);
        else if (!type.isVoid() && !frame.mayOmitResult)
            code.fail(Problem.MISSING_RETURN.with(frame.function), location);
        else if (!type.isVoid() && !Shapes.isAggregate(type)) result = code.zero(Shapes.kind(type));
        if (isProgram() && result != Instruction.NONE)
            new Promises(frame).checkResult(frame.function, result, location);
        Scopes.Cleanup abandonResult =
                Shapes.isAggregate(type) ? frame.destruction.abandoning(Place.trusted(frame.resultObject), type) : null;
        scopes.unwind(0, location, abandonResult);
        leave(result, location);
        scopes.leave(location);
    }

    private void jump(List<Target> targets, Location location) {
        if (targets.isEmpty()) {
            forbid("a jump out of a statement expression", location);
            return;
        }
        scopes.unwind(targets.getLast().depth(), location);
        code.jump(targets.getLast().label());
    }

    private void branch(Statement.If choice) {
        Builder.Label then = new Builder.Label();
        Builder.Label otherwise = new Builder.Label();
        Builder.Label after = choice.otherwise() == null ? otherwise : new Builder.Label();
        frame.values.branchOnFull(choice.condition(), then, otherwise);
        code.place(then);
        scoped(choice.then());
        if (choice.otherwise() != null) {
            code.jump(after);
            code.place(otherwise);
            scoped(choice.otherwise());
        }
        code.place(after);
    }

    private void loop(Statement.Loop loop) {
        Location location = loop.location();
        Builder.Label header = new Builder.Label();
        Builder.Label after = new Builder.Label();
        int outside = scopes.depth();
        code.placeLoop(header);
        scopes.enter();
        if (loop.step() == null) frame.marks.at(location);
        for (Statement statement : loop.prepare()) lower(statement);
        if (loop.condition() != null) test(loop.condition(), after, outside);
        round(loop.body(), new Target(after, outside), location);
        if (loop.step() != null && code.isReachable()) {
            frame.marks.at(location);
            discard(loop.step());
        }
        scopes.leave(location);
        code.jump(header);
        code.place(after);
    }

    private void doLoop(Statement.DoLoop loop) {
        Builder.Label header = new Builder.Label();
        Builder.Label after = new Builder.Label();
        code.placeLoop(header);
        round(loop.body(), new Target(after, scopes.depth()), loop.location());
        frame.marks.at(loop.condition().location());
        test(loop.condition(), after, scopes.depth());
        code.jump(header);
        code.place(after);
    }

    /**
     * Carries on if a loop's condition holds, and otherwise leaves the scopes above {@code depth} for {@code after}.
     */
    private void test(Expression condition, Builder.Label after, int depth) {
        Builder.Label holds = new Builder.Label();
        if (scopes.depth() == depth || !scopes.hasCleanups()) {
            frame.values.branchOnFull(condition, holds, after);
        } else {
            Builder.Label fails = new Builder.Label();
            frame.values.branchOnFull(condition, holds, fails);
            code.place(fails);
            scopes.unwind(depth, condition.location());
            code.jump(after);
        }
        code.place(holds);
    }

    private void round(Statement body, Target after, Location location) {
        Builder.Label next = new Builder.Label();
        Location outer = code.loop;
        code.loop = location;
        code.perform(STEP, location);
        frame.marks.startRound();
        breaks.add(after);
        continues.add(new Target(next, scopes.depth()));
        scoped(body);
        continues.removeLast();
        code.loop = outer;
        breaks.removeLast();
        code.place(next);
    }

    private void select(Statement.Switch choice) {
        Builder.Label after = new Builder.Label();
        scopes.enter();
        int value = frame.values.of(choice.condition());
        scopes.leave(choice.location());
        dispatch(choice, value, after);
        breaks.add(new Target(after, scopes.depth()));
        scoped(choice.body());
        breaks.removeLast();
        code.place(after);
    }

    private void dispatch(Statement.Switch choice, int value, Builder.Label after) {
        Type type = choice.condition().type();
        TreeMap<Long, Builder.Label> table = new TreeMap<>();
        Builder.Label otherwise = after;
        for (Statement.Case label : choice.labels()) {
            Builder.Label target = new Builder.Label();
            cases.put(label, target);
            Constant first = label.first();
            Constant last = label.last() == null ? first : label.last();
            if (first == null || last == null) otherwise = target;
            else if (first instanceof Constant.Integer(long bits) && first.equals(last)) table.put(bits, target);
            else jumpIfBetween(value, type, first, last, target);
        }
        List<Builder.Label> targets = new ArrayList<>(table.values());
        targets.add(otherwise);
        if (table.isEmpty()) code.jump(otherwise);
        else code.select(value, List.copyOf(table.keySet()), targets);
    }

    private void jumpIfBetween(int value, Type type, Constant first, Constant last, Builder.Label target) {
        int above = frame.arithmetic.compare(
                Relation.GREATER_EQUAL, type, value, frame.values.constant(first, type), Location.NONE);
        int below = frame.arithmetic.compare(
                Relation.LESS_EQUAL, type, value, frame.values.constant(last, type), Location.NONE);
        Builder.Label next = new Builder.Label();
        code.branch(code.binary(Operator.AND, Scalar.I32, above, below, Location.NONE), target, next);
        code.place(next);
    }

    private Gotos gotos() {
        if (gotos == null) gotos = new Gotos(frame);
        return gotos;
    }

    private boolean mayBeJumpedInto(Statement statement, boolean byCase) {
        if (statement instanceof Statement.Case) return byCase;
        if (statement instanceof Statement.Label) return isProgram();
        if (statement instanceof Statement.Switch choice) return mayBeJumpedInto(choice.body(), false);
        for (Statement child : children(statement)) {
            if (mayBeJumpedInto(child, byCase)) return true;
        }
        return false;
    }

    private static List<Statement> children(Statement statement) {
        if (statement instanceof Statement.Block block) return block.statements();
        if (statement instanceof Statement.Loop loop) return List.of(loop.body());
        if (statement instanceof Statement.DoLoop loop) return List.of(loop.body());
        if (!(statement instanceof Statement.If choice)) return List.of();
        return choice.otherwise() == null ? List.of(choice.then()) : List.of(choice.then(), choice.otherwise());
    }

    /** Returns from the function, once its scopes have been left. */
    void leave(int result, Location location) {
        if (frame.function != null && frame.function.is(Function.Trait.NORETURN))
            code.fail(Problem.NORETURN_RETURNS.with(frame.function), location);
        else code.leave(result);
    }
}
