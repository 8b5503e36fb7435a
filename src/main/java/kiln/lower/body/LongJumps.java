package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.Unit;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Shape;
import kiln.machine.program.JumpTargets;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.source.Location;

/**
 * C17 7.13, [csetjmp.syn] Lowers {@code setjmp} and {@code longjmp}. A jump unwinds the stack as an exception does, and each
 * {@code setjmp} adds a cleanup that stops the jumps which are meant for it.
 */
public final class LongJumps extends Part {
    /** What an earlier lowering of the same body found out. */
    static final class Plan {
        boolean callsSetjmp;

        /** Whether the body is being lowered with that knowledge. */
        boolean isComplete;

        /** These live as long as the call, since a jump may come back into their scopes. */
        final Set<Variable> inScopeAtSetjmp = new LinkedHashSet<>();
    }

    private record Range(int variable, int offset, int size) {}

    private static final Set<String> SETTERS = Set.of("setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp");
    private static final Set<String> JUMPERS = Set.of("longjmp", "_longjmp", "siglongjmp");

    private static final Intrinsic.Reading ENTER =
            (machine, _) -> targets(machine).enter();
    private static final Intrinsic.Reading LEAVE =
            (machine, _) -> targets(machine).leave();
    private static final Intrinsic.Reading IS_NOT_JUMPING =
            (machine, _) -> machine.words[0] = targets(machine).isJumping() ? 0 : 1;

    private Plan plan = new Plan();
    private int points;

    LongJumps(Frame frame) {
        super(frame);
    }

    private static JumpTargets targets(Machine machine) {
        return machine.programMemory().jumps;
    }

    static boolean isJumping(Machine machine) {
        return machine.isProgram() && targets(machine).isJumping();
    }

    public static boolean isSetter(Function function) {
        return SETTERS.contains(function.name()) && isLibraryFunction(function);
    }

    public static boolean isJumper(Function function) {
        return JUMPERS.contains(function.name()) && isLibraryFunction(function);
    }

    private static boolean isLibraryFunction(Function function) {
        return !function.isMember()
                && function.definition() == null
                && !function.type().parameters().isEmpty();
    }

    /** Follows the parameters. */
    void begin(Plan known, Location location) {
        plan = known;
        if (!plan.isComplete) return;
        code.invoke(ENTER, null, location);
        scopes.onExit(0, exit -> code.invoke(LEAVE, null, exit));
        for (Variable variable : plan.inScopeAtSetjmp) {
            if (!frame.locals.isLocal(variable)) frame.locals.reserve(variable);
            else frame.locals.moveToMemory(variable);
        }
    }

    /** GCC's builtin form {@code keepsLocals}, whether or not they are volatile. */
    public int set(int buffer, boolean keepsLocals, Location location) {
        int result = code.copy(code.integer(0));
        List<Variable> variables = frame.locals.variablesInScope().stream()
                .filter(variable -> !variable.name().isEmpty())
                .toList();
        if (!plan.isComplete) {
            plan.callsSetjmp = true;
            plan.inScopeAtSetjmp.addAll(variables);
            return result;
        }
        List<Integer> operands = new ArrayList<>(List.of(buffer));
        List<Range> ranges = new ArrayList<>();
        for (Variable variable : variables) {
            Place place = requireNonNull(frame.locals.place(variable));
            if (keepsLocals || place.variable() != null || ArrayType.hasVariableLength(variable.type())) continue;
            watch(variable.type(), operands.size(), 0, ranges);
            operands.add(place.register());
        }
        int[] registers = operands.stream().mapToInt(Integer::intValue).toArray();
        int point = points++;
        Intrinsic set = (machine, site) -> targets(machine)
                .set(
                        machine.programMemory().bytes,
                        Pointer.read(machine.words, 0),
                        point,
                        locate(ranges, machine),
                        site);
        Intrinsic arrive = (machine, _) -> machine.words[0] = targets(machine).arrive(point);
        code.invoke(set, null, location, registers);
        Builder.Label returns = new Builder.Label();
        code.placeLoop(returns);
        int[] locals = registers.clone();
        scopes.whileUnwindingPast(_ -> {
            // The variables are operands so that no tier keeps their values elsewhere.
            locals[0] = code.zero(RegisterKind.POINTER);
            int value = code.invoke(arrive, RegisterKind.INTEGER, location, locals);
            code.when(value, () -> {
                code.move(result, value);
                code.perform(new Operation.Step(), location);
                code.jump(returns);
            });
        });
        return code.copy(result);
    }

    /** C17 7.13.2.1p3: the parts of a variable that are neither volatile nor a buffer for jumps. */
    private void watch(Type type, int variable, int offset, List<Range> into) {
        if (isExempt(type) || type.isConst() || type.isReference()) return;
        if (!hasExemptPart(type)) {
            into.add(new Range(variable, offset, shapes.of(type).size()));
        } else if (type instanceof ArrayType array) {
            int stride = shapes.of(array.element()).size();
            for (int i = 0; i < array.length(); i++) watch(array.element(), variable, offset + i * stride, into);
        } else if (!type.asClass().isUnion()) {
            for (Field field : type.asClass().fields()) {
                Shape.Member member = field.isPadding() ? null : shapes.member(field);
                if (member == null || isExempt(field.type())) continue;
                if (field.isBitField())
                    into.add(new Range(
                            variable, offset + member.offset(), member.shape().size()));
                else watch(field.type(), variable, offset + member.offset(), into);
            }
        }
    }

    private static boolean isExempt(Type type) {
        Type element = type.innermostElement();
        return element.isVolatile()
                || (element.isClass() && element.asClass().name().equals("__jmp_buf_tag"));
    }

    private static boolean hasExemptPart(Type type) {
        if (!type.innermostElement().isClass()) return false;
        ClassEntity entity = type.innermostElement().asClass();
        return entity.fields().stream().anyMatch(field -> isExempt(field.type()) || hasExemptPart(field.type()))
                || entity.bases().stream()
                        .anyMatch(base -> hasExemptPart(base.entity().type()));
    }

    private static List<Pointer> locate(List<Range> ranges, Machine machine) {
        List<Pointer> located = new ArrayList<>(ranges.size());
        for (Range range : ranges)
            located.add(Pointer.read(machine.words, range.variable() * Pointers.WORDS)
                    .subobject(range.offset(), 0, range.size()));
        return located;
    }

    /** The body of {@code longjmp}, for calls through a pointer. */
    public static Body jumper(Unit unit, Function function, boolean unwinds) {
        Frame frame = new Frame(unit, null, "", FunctionLowering.emptyBody(unit, function), Frame.noVariables());
        frame.raising.body(unwinds, () -> frame.longJumps.jump(0, 1, Location.NONE));
        return frame.code.body;
    }

    public int jump(int buffer, int value, Location location) {
        Intrinsic start = (machine, site) -> targets(machine)
                .start(
                        machine.programMemory().bytes,
                        Pointer.read(machine.words, 0),
                        machine.words[Pointers.WORDS],
                        site);
        code.invoke(start, null, location, buffer, value);
        frame.raising.passOn(location);
        return Instruction.NONE;
    }

    /** Emits a call that unwinding makes. A jump may not pass a destructor, and runs no GNU cleanup function. */
    void unlessJumping(Function callee, Location location, Runnable call) {
        if (callee.isDestructor()) {
            Intrinsic.Reading check = (machine, site) -> {
                if (!isJumping(machine)) return;
                throw Problem.JUMP_OVER_DESTRUCTOR
                        .with(callee.parent())
                        .note(machine.sites.get(targets(machine).site()).location(), "the jump starts here")
                        .at(site);
            };
            code.invoke(check, null, location);
            call.run();
        } else {
            code.when(code.invoke(IS_NOT_JUMPING, RegisterKind.INTEGER, location), call);
        }
    }
}
