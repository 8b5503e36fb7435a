package kiln.lower.body;

import kiln.ir.Block;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.ConstantWriter;
import kiln.lower.data.Shapes;
import kiln.machine.Scalar;
import kiln.model.entity.Variable;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Lowers prvalues of scalar type or void, conditions, and discarded expressions. */
public final class Values extends Part {
    /** Lowers an expression to some result. */
    interface Lowerer<T> {
        T lower(Expression expression);
    }

    Values(Frame frame) {
        super(frame);
    }

    /** The register, which no later code changes, that holds the value; {@code NONE} for void. */
    public int of(Expression expression) {
        Location location = expression.location();
        Type type = expression.type();
        return switch (expression) {
            case Expression.Load load -> load(load.operand(), location);
            case Expression.Literal literal -> type.isVoid() ? Instruction.NONE : constant(literal.value(), type);
            case Expression.Convert convert -> frame.conversions.convert(convert);
            case Expression.Call _, Expression.IndirectCall _ -> frame.calls.call(expression, null);
            case Expression.Binary binary -> binary(binary);
            case Expression.This self ->
                frame.accesses.address(frame.initialisation.thisObject(self, null, false), location);
            case Expression.AddressOf address -> frame.places.address(address.operand());
            case Expression.PointerOffset offset -> {
                Sequencing.Operands operands = frame.sequencing.openBeforeCxx17(location);
                int pointer = of(offset.pointer());
                operands.next();
                int moved = offset(pointer, offset);
                operands.close();
                yield moved;
            }
            case Expression.PointerDifference difference -> {
                Type element = difference.left().type().pointee();
                int stride = Math.max(shapes.of(element).size(), 1);
                Sequencing.Operands operands = frame.sequencing.open(location);
                int left = of(difference.left());
                operands.next();
                int steps = code.compute(
                        new Operation.Difference(stride), RegisterKind.INTEGER, location, left, of(difference.right()));
                operands.close();
                yield ArrayType.hasVariableLength(element)
                        ? new VariableLengths(frame).elements(steps, element, location)
                        : steps;
            }
            case Expression.Unary unary ->
                frame.arithmetic.unary(unary.operation(), type, of(unary.operand()), location);
            case Expression.Logical logical -> logical(logical);
            case Expression.Conditional conditional ->
                choose(conditional, type.isVoid() ? null : Shapes.kind(type), this::of);
            case Expression.Update update -> frame.places.update(update).old();
            case Expression.ConvertClass convert -> frame.conversions.convertClass(convert);
            case Expression.BuiltinCall call -> frame.sequencing.apart(() -> frame.builtins.call(call));
            case Expression.Zero _ -> type.isVoid() ? Instruction.NONE : code.zero(Shapes.kind(type));
            case Expression.Comma _, Expression.Let _, Expression.DefaultMember _, Expression.Statements _ ->
                within(expression, this::of);
            case Expression.New allocation -> frame.allocations.create(allocation);
            case Expression.DynamicCast cast -> frame.conversions.dynamicCast(cast);
            case Expression.Component component -> {
                Place whole = frame.locals.temporary(component.operand().type(), component.operand());
                yield frame.accesses.load(frame.places.component(whole, component), type, location);
            }
            case Expression.Uninitialized _ ->
                frame.accesses.load(frame.locals.scratch(scopes.innermost(), type, location), type, location);
            default -> effect(expression);
        };
    }

    private int effect(Expression expression) {
        switch (expression) {
            case Expression.Delete delete -> frame.allocations.delete(delete);
            case Expression.Destroy destroy -> frame.destruction.explicit(destroy);
            case Expression.Throw thrown -> frame.raising.lower(thrown);
            case Expression.RunTimeOnly only -> forbid(only.what(), only.location());
            default ->
                throw new IllegalStateException(
                        "not a scalar prvalue: " + expression.getClass().getSimpleName());
        }
        return placeholder(expression);
    }

    /** Evaluates an expression of any type and category for its effects. */
    public void discard(Expression expression) {
        if (isProgram()) frame.calls.noteDiscarded(expression);
        if (expression instanceof Expression.Conditional conditional && !conditional.isPrvalue()) {
            choose(conditional, null, branch -> {
                discard(branch);
                return Instruction.NONE;
            });
        } else if (expression instanceof Expression.Comma && expression.isPrvalue() && isProgram()) {
            within(expression, second -> {
                discard(second);
                return Instruction.NONE;
            });
        } else if (expression instanceof Expression.Load(Expression.Assign assign, var _, var _) && isProgram()) {
            // In C an assignment has a value, but one that is not used is not read back.
            discard(assign);
        } else if (expression instanceof Expression.Member member) {
            discard(member.object());
        } else if (!expression.isPrvalue()) {
            if (!(expression instanceof Expression.VariableUse)) frame.places.unused(expression);
        } else if (Shapes.isAggregate(expression.type())) {
            frame.locals.temporary(expression.type(), expression);
        } else {
            of(expression);
        }
    }

    public int constant(Constant value, Type type) {
        RegisterKind kind = Shapes.kind(type);
        if (kind == RegisterKind.POINTER) return code.address(unit.writer.pointer(value));
        return code.pure(new Operation.Number(unit.writer.lowWord(value), ConstantWriter.highWord(value)), kind);
    }

    /** [conv.lval] Reading through a conditional keeps the variables in its branches out of memory. */
    private int load(Expression operand, Location location) {
        Type type = operand.type();
        if (operand instanceof Expression.Conditional conditional) {
            return choose(conditional, Shapes.kind(type), branch -> load(branch, location));
        }
        if (operand instanceof Expression.VariableUse(var variable, var _, var _)
                && !variable.type().isReference()
                && (variable.is(Variable.Trait.CONSTEXPR) || !frame.locals.isLocal(variable))) {
            Constant value = unit.statics.valueOf(variable);
            if (value != null) return constant(value, type);
        }
        return frame.accesses.load(frame.places.of(operand), type, location);
    }

    private int binary(Expression.Binary binary) {
        Type type = binary.left().type();
        if (Shapes.isAggregate(type)) return frame.componentwise.equality(binary);
        if (Shapes.scalar(type) == Scalar.POINTER
                && Arithmetic.isEquality(binary.operation())
                && isNull(binary.right())) {
            int isNotNull = frame.arithmetic.toBool(of(binary.left()), type, binary.location());
            return binary.operation() == Computation.NOT_EQUAL ? isNotNull : frame.arithmetic.not(isNotNull);
        }
        Sequencing.Operands operands = frame.sequencing.open(binary.location());
        boolean shifts = binary.operation() == Computation.SHIFT_LEFT || binary.operation() == Computation.SHIFT_RIGHT;
        int left = of(binary.left());
        if (!shifts || unit.isC(binary.location())) operands.next();
        int right = of(binary.right());
        operands.close();
        return frame.arithmetic.binary(
                binary.operation(), type, left, right, binary.right().type(), binary.location());
    }

    private static boolean isNull(Expression expression) {
        if (expression instanceof Expression.Convert convert
                && convert.kind() == Expression.ConversionKind.NULL_POINTER) {
            return convert.operand() instanceof Expression.Literal;
        }
        return expression instanceof Expression.Literal literal && literal.value() instanceof Constant.Null;
    }

    /** Applies the offset of an expression whose pointer has been evaluated. */
    int offset(int pointer, Expression.PointerOffset expression) {
        Expression offset = expression.offset();
        return frame.arithmetic.advance(
                pointer,
                expression.type().pointee(),
                of(offset),
                offset.type(),
                expression.subtract(),
                expression.location());
    }

    private int logical(Expression.Logical logical) {
        int result = code.body.newRegister(RegisterKind.INTEGER);
        either(logical, () -> code.move(result, code.integer(1)), () -> code.move(result, code.integer(0)));
        return result;
    }

    /** Lowers each branch of a conditional, and gives the register, of the given kind if any, that joins them. */
    int choose(Expression.Conditional conditional, @Nullable RegisterKind kind, Lowerer<Integer> branch) {
        int result = kind == null ? Instruction.NONE : code.body.newRegister(kind);
        either(
                conditional.condition(),
                () -> arm(conditional.whenTrue(), result, branch),
                () -> arm(conditional.whenFalse(), result, branch));
        return result;
    }

    private void arm(Expression expression, int result, Lowerer<Integer> branch) {
        if (expression instanceof Expression.Throw) {
            effect(expression);
            return;
        }
        int value = branch.lower(expression);
        if (result != Instruction.NONE && code.isReachable()) code.move(result, value);
    }

    private void either(Expression condition, Runnable whenTrue, Runnable whenFalse) {
        Builder.Label yes = new Builder.Label();
        Builder.Label no = new Builder.Label();
        Builder.Label after = new Builder.Label();
        int mark = frame.sequencing.mark();
        Block fork = code.currentBlock();
        scopes.fork();
        branch(condition, yes, no);
        frame.sequencing.settle(mark);
        code.place(yes);
        if (code.isReachable()) whenTrue.run();
        code.jump(after);
        code.place(no);
        if (code.isReachable()) whenFalse.run();
        code.place(after);
        frame.sequencing.makeConditional(mark, fork);
        scopes.join();
    }

    /** Jumps on a condition, within a {@linkplain Scopes#fork fork}. */
    private void branch(Expression condition, Builder.Label whenTrue, Builder.Label whenFalse) {
        if (condition instanceof Expression.Literal(Constant.Integer(long bits), var _, var _)) {
            code.jump(bits != 0 ? whenTrue : whenFalse);
        } else if (Calls.isConstantEvaluatedTest(condition)) {
            code.jump(frame.calls.isConstantEvaluated() ? whenTrue : whenFalse);
        } else if (condition instanceof Expression.Unary unary && unary.operation() == Computation.NOT) {
            branch(unary.operand(), whenFalse, whenTrue);
        } else if (condition instanceof Expression.Logical logical) {
            Builder.Label second = new Builder.Label();
            branch(logical.left(), logical.isAnd() ? second : whenTrue, logical.isAnd() ? whenFalse : second);
            code.place(second);
            if (code.isReachable()) branch(logical.right(), whenTrue, whenFalse);
        } else {
            code.branch(of(condition), whenTrue, whenFalse);
        }
    }

    /** Jumps on a condition that is a full-expression, ending its temporaries on both ways out. */
    void branchOnFull(Expression condition, Builder.Label whenTrue, Builder.Label whenFalse) {
        Builder.Label yes = new Builder.Label();
        Builder.Label no = new Builder.Label();
        scopes.enter();
        scopes.fork();
        branch(condition, yes, no);
        scopes.join();
        if (scopes.hasCleanups()) {
            code.place(yes);
            scopes.unwind(scopes.innermost(), condition.location());
            code.jump(whenTrue);
            code.place(no);
            scopes.leave(condition.location());
            code.jump(whenFalse);
        } else {
            scopes.leave(condition.location());
            code.redirect(yes, whenTrue);
            code.redirect(no, whenFalse);
        }
    }

    /** Lowers a comma, let, default member or statement expression, whose result is that of the one inside it. */
    <T> T within(Expression expression, Lowerer<T> inner) {
        if (expression instanceof Expression.Comma comma) {
            int mark = frame.sequencing.mark();
            discard(comma.first());
            frame.sequencing.settle(mark);
            return inner.lower(comma.second());
        }
        if (expression instanceof Expression.Let let) {
            frame.locals.declare(let.variable(), true, let.location());
            return inner.lower(let.body());
        }
        if (expression instanceof Expression.DefaultMember member)
            return frame.initialisation.defaultMember(member, inner);
        return frame.sequencing.apart(() -> statements((Expression.Statements) expression, inner));
    }

    private <T> T statements(Expression.Statements block, Lowerer<T> inner) {
        scopes.enter();
        for (Statement statement : block.statements()) frame.statements.lower(statement);
        T result = inner.lower(block.result());
        scopes.leave(block.location());
        return result;
    }
}
