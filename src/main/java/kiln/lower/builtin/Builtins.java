package kiln.lower.builtin;

import java.util.List;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.lower.body.Arithmetic;
import kiln.lower.body.Frame;
import kiln.lower.body.Part;
import kiln.lower.body.Place;
import kiln.lower.body.Promises;
import kiln.lower.body.Variadics;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.model.Definitions;
import kiln.model.EmbeddedFile;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;

/** Lowers the compilers' builtins, handing each family to its own class. */
public final class Builtins extends Part {
    public Builtins(Frame frame) {
        super(frame);
    }

    public int call(Expression.BuiltinCall call) {
        if (isProgram() && frame.programBuiltins.lower(call) instanceof Integer result) return result;
        List<Expression> arguments = call.arguments();
        Location location = call.location();
        Type allocated = frame.allocations.allocatorElement();
        switch (call.name()) {
            case "is_constant_evaluated" -> {
                return code.integer(1);
            }
            case "constant_p" -> {
                return arguments.size() == 1 ? isConstant(arguments.getFirst()) : code.integer(0);
            }
            case "assume_aligned" -> {
                return isProgram() ? new Promises(frame).assumeAligned(registers(call), location) : registers(call)[0];
            }
            case "array_bound" -> {
                forbid("a variable-length array", location);
                return placeholder(call);
            }
            case "launder" -> {
                int pointer = registers(call)[0];
                if (!isProgram()) frame.calls.requireObject(pointer, call.type().pointee(), location);
                return pointer;
            }
            case "expect", "expect_with_probability", "unpredictable" -> {
                return registers(call)[0];
            }
            case "addressof" -> {
                return frame.places.address(arguments.getFirst());
            }
            case "assume" -> {
                new Assumptions(frame).check(arguments.getFirst(), location);
                return Instruction.NONE;
            }
            case EmbeddedFile.BUILTIN -> {
                return new EmbedBuiltins(frame).bytes(call);
            }
            case "embed_size" -> {
                return new EmbedBuiltins(frame).size(call);
            }
            case "constexpr_trace" -> {
                return new TraceBuiltins(frame).trace(call);
            }
            case "constexpr_assert_failed" -> {
                return new TraceBuiltins(frame).failAssertion(call);
            }
            case "precondition_failed" -> code.fail(Preconditions.broken(call), location);
            case "unreachable" -> code.fail(Problem.UNREACHABLE.with(), location);
            case "operator_new", "operator_delete" -> {
                if (allocated != null)
                    return frame.allocations.allocatorCall(!call.type().isVoid(), allocated, arguments, location);
                forbid("allocation outside std::allocator", location);
            }
            default -> {
                if (call.name().startsWith(Definitions.METAFUNCTION)) return new Metafunctions(frame).lower(call);
                Integer result = new IntegerBuiltins(frame).lower(call);
                if (result == null) result = new FloatingBuiltins(frame).lower(call);
                if (result == null) result = frame.raising.builtin(call);
                if (result == null && isProgram()) result = inProgram(call);
                if (result == null) result = new StringBuiltins(frame).lower(call);
                if (result != null) return result;
                refuse(call);
            }
        }
        return placeholder(call);
    }

    /** A builtin whose result is complex. */
    public void aggregate(Place target, Expression.BuiltinCall call) {
        Type type = call.type();
        if (call.name().equals("complex")) {
            frame.initialisation.aggregate(
                    target, new Expression.InitializeAggregate(call.arguments(), type, call.location()));
        } else if (call.name().startsWith("conj")) {
            frame.componentwise.initialise(
                    target,
                    new Expression.Unary(
                            Computation.COMPLEMENT, call.arguments().getFirst(), type, call.location()));
        } else if (!isProgram()) {
            refuse(call);
        } else if (call.name().equals("va_arg")) {
            new Variadics(frame).readInto(target, call);
        } else {
            new LibraryCalls(frame).builtin(call, target);
        }
    }

    private int inProgram(Expression.BuiltinCall call) {
        if (AtomicBuiltins.includes(call.name())) return new AtomicBuiltins(frame, call).lower();
        return new Variadics(frame).lower(call) instanceof Integer result
                ? result
                : new LibraryCalls(frame).builtin(call, null);
    }

    private void refuse(Expression.BuiltinCall call) {
        code.fail(Problem.NOT_CONSTEXPR.with(call.name()), call.location());
    }

    /** Evaluates arguments that are all scalars. */
    public int[] registers(Expression.BuiltinCall call) {
        int[] registers = new int[call.arguments().size()];
        for (int i = 0; i < registers.length; i++)
            registers[i] = frame.values.of(call.arguments().get(i));
        return registers;
    }

    /** {@code __builtin_constant_p}. The library uses it on an ordering of pointers to ask whether they are related. */
    private int isConstant(Expression operand) {
        if (!isKnown(operand) || (operand.type().isPointer() && !isLiteralString(operand))) return code.integer(0);
        if (operand instanceof Expression.Convert convert) return isConstant(convert.operand());
        if (!(operand instanceof Expression.Binary binary)
                || !binary.left().type().isPointer()
                || binary.left().type().pointee().isFunction()
                || Arithmetic.isEquality(binary.operation())) {
            return code.integer(1);
        }
        Intrinsic.Pure related = (machine, _) ->
                machine.words[0] = Pointers.sameBlock(machine.words[0], machine.words[Pointers.WORDS]) ? 1 : 0;
        int left = frame.values.of(binary.left());
        return code.invoke(related, RegisterKind.INTEGER, operand.location(), left, frame.values.of(binary.right()));
    }

    private static boolean isLiteralString(Expression pointer) {
        return pointer instanceof Expression.Convert convert
                ? isLiteralString(convert.operand())
                : pointer instanceof Expression.StaticObject || pointer instanceof Expression.Literal;
    }

    /** Whether an expression plainly has a value in this evaluation, and no side effect. */
    private boolean isKnown(Expression expression) {
        return switch (expression) {
            case Expression.Literal _, Expression.StaticObject _ -> true;
            case Expression.VariableUse(var variable, var _, var _) ->
                frame.locals.isLocal(variable) || unit.statics.valueOf(variable) != null;
            case Expression.Load load -> isKnown(load.operand());
            case Expression.Convert convert ->
                convert.kind() != Expression.ConversionKind.REINTERPRET && isKnown(convert.operand());
            case Expression.Unary unary -> isKnown(unary.operand());
            case Expression.Binary binary -> isKnown(binary.left()) && isKnown(binary.right());
            case Expression.Logical logical -> isKnown(logical.left()) && isKnown(logical.right());
            default -> false;
        };
    }
}
