package kiln.lower.builtin;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.body.AllocationFunctions;
import kiln.lower.body.Casts;
import kiln.lower.body.Frame;
import kiln.lower.body.LongJumps;
import kiln.lower.body.Part;
import kiln.lower.body.Place;
import kiln.lower.body.Promises;
import kiln.lower.body.VariableLengths;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.CoreFunctions;
import kiln.machine.Faults;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.program.Exits;
import kiln.model.entity.Function;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Lowers the builtins that mean something else, or only mean something, in a running program. */
public final class ProgramBuiltins extends Part {
    public static final Intrinsic ALLOCA = (machine, site) ->
            machine.programMemory().heap.push(machine.words[0], site).write(machine.words, 0);
    public static final Intrinsic MARK =
            (machine, _) -> machine.words[0] = machine.programMemory().heap.stackDepth();
    public static final Intrinsic POP =
            (machine, site) -> machine.programMemory().heap.pop((int) machine.words[0], site);

    private boolean releasesStack;

    public ProgramBuiltins(Frame frame) {
        super(frame);
    }

    /** The result, or null if the builtin is not one of these. */
    @Nullable
    Integer lower(Expression.BuiltinCall call) {
        List<Expression> arguments = call.arguments();
        Location location = call.location();
        return switch (call.name()) {
            case "is_constant_evaluated" -> code.integer(frame.calls.isConstantEvaluated() ? 1 : 0);
            case "constant_p" -> code.integer(arguments.size() == 1 && isLiteral(arguments.getFirst()) ? 1 : 0);
            case "object_size", "dynamic_object_size" -> {
                boolean wantsMinimum =
                        arguments.getLast() instanceof Expression.Literal(Constant.Integer(long kind), var _, var _)
                                && kind >= 2;
                yield code.integer(wantsMinimum ? 0 : -1);
            }
            case "prefetch", "__clear_cache" -> {
                for (Expression argument : arguments) frame.values.discard(argument);
                yield Instruction.NONE;
            }
            case "at_least_elements" -> {
                new Promises(frame).checkElements(arguments.getFirst(), arguments.getLast());
                yield Instruction.NONE;
            }
            case "deleted_while_incomplete" -> requireNoDestructor(frame.values.of(arguments.getFirst()), location);
            case "array_bound" -> new VariableLengths(frame).bound(arguments.getFirst(), location);
            case "alloca", "alloca_with_align" -> alloca(frame.values.of(arguments.getFirst()), location);
            case "setjmp" -> frame.longJumps.set(frame.values.of(arguments.getFirst()), true, location);
            case "longjmp" -> frame.longJumps.jump(frame.values.of(arguments.getFirst()), code.integer(1), location);
            default -> core(call);
        };
    }

    /** [expr.delete] Gives the pointer, if what it points to can be deleted without a look at its class. */
    private int requireNoDestructor(int pointer, Location location) {
        Intrinsic.Reading check = (machine, site) -> {
            Origin origin = machine.blocks.isLive(machine.words[0]) ? machine.blocks.origin(machine.words[0]) : null;
            if (origin != null && origin.shape().type() instanceof Type type && unit.destructorOf(type) != null)
                throw Faults.created(Problem.DELETE_OF_INCOMPLETE.with(origin), origin)
                        .at(site);
        };
        code.invoke(check, null, location, pointer);
        return pointer;
    }

    private static boolean isLiteral(Expression operand) {
        return switch (operand) {
            case Expression.Literal _, Expression.StaticObject _ -> true;
            case Expression.Convert convert -> isLiteral(convert.operand());
            case Expression.Unary unary -> isLiteral(unary.operand());
            case Expression.Binary binary -> isLiteral(binary.left()) && isLiteral(binary.right());
            default -> false;
        };
    }

    private @Nullable Integer core(Expression.BuiltinCall call) {
        List<Type> types = new ArrayList<>();
        for (Expression argument : call.arguments()) types.add(argument.type());
        Location location = call.location();
        if (call.name().startsWith("operator_"))
            return new AllocationFunctions(frame)
                    .callGlobal(call.name().replace('_', ' '), types, location, frame.builtins.registers(call));
        Intrinsic intrinsic =
                CoreFunctions.find(call.name(), types, unit.machine.programMemory(), keepsTypes(location));
        if (intrinsic == null) return null;
        frame.casts.checkCopy(call.name(), call.arguments(), location);
        return invoke(
                call.name(),
                intrinsic,
                call.type().isVoid() ? null : Shapes.kind(call.type()),
                location,
                frame.builtins.registers(call));
    }

    /** C++ creates objects of whatever type is needed where bytes are copied [cstring.syn], but the library copies like to like. */
    private boolean keepsTypes(Location location) {
        return unit.isC(location) || unit.isLibrary(location);
    }

    /** Lowers a direct call of a function that is written in Java, at the call's own site; null for any other function. */
    public @Nullable Integer supplied(
            Function function, @Nullable RegisterKind kind, Location location, int... operands) {
        if (AllocationFunctions.isDefault(function))
            return new AllocationFunctions(frame).call(function, location, operands);
        if (LongJumps.isSetter(function)) return frame.longJumps.set(operands[0], false, location);
        if (LongJumps.isJumper(function)) return frame.longJumps.jump(operands[0], operands[1], location);
        if (function.name().equals("alloca") && function.definition() == null) return alloca(operands[0], location);
        Intrinsic intrinsic = unit.functions.supplied(function, keepsTypes(location));
        return intrinsic == null ? null : invoke(function.name(), intrinsic, kind, location, operands);
    }

    private int invoke(
            String name, Intrinsic intrinsic, @Nullable RegisterKind kind, Location location, int... operands) {
        Function main = requireNonNull(unit.linked).mainFunction();
        boolean endsMain = name.equals("exit") && frame.function == main && !main.is(Function.Trait.USED);
        if (endsMain) return exitFromMain(operands[0], location);
        int result = code.invoke(intrinsic, kind, location, operands);
        boolean copies = name.equals("memcpy") || name.equals("memmove");
        if (copies) frame.restricted.accessRange(operands[1], operands[2], false, location);
        if (copies || name.equals("memset")) frame.restricted.accessRange(operands[0], operands[2], true, location);
        return result;
    }

    /** Only in {@code main} are all the variables that are still live known, so that leaks can be told from what they hold. */
    private int exitFromMain(int status, Location location) {
        List<Integer> operands = new ArrayList<>(List.of(status));
        for (Place local : frame.locals.inScope()) {
            RegisterKind kind = code.body.kind(local.register());
            if (kind == RegisterKind.POINTER) operands.add(local.register());
            if (kind == RegisterKind.INTEGER)
                operands.add(code.invoke(Casts.FROM_INTEGER, RegisterKind.POINTER, location, local.register()));
        }
        int count = operands.size() - 1;
        Intrinsic exit = (machine, _) -> {
            List<Pointer> roots = new ArrayList<>();
            for (int i = 0; i < count; i++) roots.add(Pointer.read(machine.words, 1 + i * Pointers.WORDS));
            throw new Exits.Exit((int) machine.words[0], true, roots);
        };
        return code.invoke(
                exit,
                null,
                location,
                operands.stream().mapToInt(Integer::intValue).toArray());
    }

    /** Storage that lasts until the function returns. */
    int alloca(int size, Location location) {
        if (!releasesStack) {
            int mark = code.computeOnEntry(new Operation.Invoke(MARK), RegisterKind.INTEGER);
            scopes.onExit(0, exit -> code.invoke(POP, null, exit, mark));
            releasesStack = true;
        }
        return code.invoke(ALLOCA, RegisterKind.POINTER, location, size);
    }
}
