package kiln.lower.body;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.builtin.LibraryCalls;
import kiln.lower.data.ClassPart;
import kiln.lower.data.Shapes;
import kiln.lower.data.VirtualTables.Release;
import kiln.lower.intrinsic.CallChecks;
import kiln.lower.intrinsic.Refusals;
import kiln.machine.Failure;
import kiln.machine.Problem;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.Standard;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [expr.call] Lowers calls. */
public final class Calls extends Part {
    /** The standard functions that only convert their argument, so that they need no instantiation and no call. */
    private static final Set<String> CASTS =
            Set.of("move", "forward", "move_if_noexcept", "as_const", "addressof", "__addressof");

    private final Set<Expression> discarded = Collections.newSetFromMap(new IdentityHashMap<>(0));
    private boolean endsLifetimes;

    Calls(Frame frame) {
        super(frame);
    }

    /** [meta.const.eval] The test that holds in everything that constant evaluation lowers, and in nothing of a program. */
    static boolean isConstantEvaluatedTest(Expression expression) {
        if (expression instanceof Expression.BuiltinCall builtin)
            return builtin.name().equals("is_constant_evaluated");
        return expression instanceof Expression.Call call
                && (call.function().isStd("is_constant_evaluated")
                        || call.function().isStd("__is_constant_evaluated"));
    }

    public boolean isConstantEvaluated() {
        return !isProgram() || (frame.function != null && frame.function.is(Function.Trait.CONSTEVAL));
    }

    /** The argument of a call such as {@code std::move(x)}, whose result is that same object or its address. */
    static @Nullable Expression castOperand(Expression expression) {
        if (!(expression instanceof Expression.Call call) || call.arguments().size() != 1) return null;
        Function function = call.function();
        boolean isCast = CASTS.contains(function.name())
                && function.isInStd()
                && function.is(Function.Trait.CONSTEXPR)
                && function.type().parameters().getFirst().isReference();
        return isCast ? call.arguments().getFirst() : null;
    }

    /** Lowers a {@code Call} or {@code IndirectCall}. A result of aggregate type goes into {@code target}. */
    public int call(Expression expression, @Nullable Place target) {
        if (target == null && isProgram() && unit.definitions.immediateValue(expression) instanceof Constant value) {
            Type type = expression.isPrvalue()
                    ? expression.type()
                    : expression.type().pointer();
            return type.isVoid() ? Instruction.NONE : frame.values.constant(value, type);
        }
        return expression instanceof Expression.Call call
                ? direct(call, target)
                : indirect((Expression.IndirectCall) expression, target);
    }

    private int direct(Expression.Call call, @Nullable Place target) {
        Function function = call.function();
        Location location = call.location();
        if (isConstantEvaluatedTest(call)) return code.integer(isConstantEvaluated() ? 1 : 0);
        Expression converted = castOperand(call);
        if (converted != null) return frame.places.reference(converted);
        Failure refusal = isProgram() ? null : Refusals.ofCall(call);
        if (refusal != null) {
            code.fail(refusal, location);
            return placeholder(call);
        }
        Type element = function.isMember() ? null : frame.allocations.allocatorElement();
        if (element != null
                && (function.name().equals("operator new") || function.name().equals("operator delete"))) {
            return frame.allocations.allocatorCall(!call.type().isVoid(), element, call.arguments(), location);
        }
        Expression object = call.object();
        if (object != null && lacksBases(object)) code.fail(Problem.BEFORE_BASES.with(function), location);
        int self = object == null || call.rightToLeft() ? Instruction.NONE : object(object, location);
        int[] arguments = arguments(function.type(), call.arguments(), call.rightToLeft());
        if (object != null && call.rightToLeft()) self = object(object, location);
        if (isProgram()) new Promises(frame).checkArguments(function, arguments, location);
        if (isProgram()) frame.casts.checkCopy(function.name(), call.arguments(), location);
        if (function.isStd("destroy_at")) expectEndedObjects();
        if (isStandard("destroy_at", call) && !unit.isLibrary(location))
            frame.destruction.noteConstness(arguments[0], location);
        if (isStandard("construct_at", call) && !unit.isLibrary(location) && !isProgram())
            frame.allocations.checkEnclosing(arguments[0], call.type().pointee(), location);
        if (!call.isVirtual()
                || function.is(Function.Trait.FINAL)
                || function.parent().is(ClassEntity.Trait.FINAL)) {
            int[] operands = operands(call, target, self, arguments);
            if (isProgram()
                    && frame.programBuiltins.supplied(function, kind(call, target), location, operands)
                            instanceof Integer result) return result;
            boolean owesResult = unit.functions.hasOptionalResult(function) && !discarded.contains(call);
            kiln.ir.Function version = lendsStorage(function, location)
                    ? unit.functions.borrowing(function)
                    : unit.functions.of(function, null, frame.restricted.isWatched, owesResult);
            return frame.raising.callVersion(version, function, kind(call, target), location, operands);
        }
        require(Standard.CXX20, "a virtual call", location);
        int callee = virtualTarget(self, function, Release.NONE, location);
        return frame.raising.callIndirectly(
                frame.raising.passesOn(function),
                kind(call, target),
                location,
                prepend(callee, operands(call, target, self, arguments)));
    }

    /** Whether the call is of a function in {@code std}, or of the object of that name in {@code std::ranges}. */
    private boolean isStandard(String name, Expression.Call call) {
        return call.function().isStd(name)
                || (call.object() instanceof Expression.VariableUse use
                        && use.variable().name().equals(name)
                        && unit.isLibrary(use.variable().location()));
    }

    /** Whether the callee is an algorithm that the user calls. A container also uses algorithms, to fill its raw storage. */
    private boolean lendsStorage(Function callee, Location location) {
        return !isProgram()
                && callee.type().parameters().size() > 1
                && (!callee.isMember() || callee.name().equals("operator()"))
                && unit.isLibrary(callee.location())
                && (frame.borrowsStorage || !unit.isLibrary(location))
                && !(callee.isMember() ? callee.parent().name() : callee.name()).contains("uninitialized");
    }

    /** [class.base.init] Whether this is {@code *this}, in the initialiser of one of its bases. */
    private boolean lacksBases(Expression object) {
        return frame.initialisation.awaitingBases != null
                && !isProgram()
                && !unit.isLibrary(object.location())
                && object instanceof Expression.Dereference(Expression.This _, var type, var _, var _)
                && type.asClass() == frame.initialisation.awaitingBases;
    }

    private int indirect(Expression.IndirectCall call, @Nullable Place target) {
        Location location = call.location();
        Expression object = call.object();
        boolean lacksPrototype = object == null
                && isProgram()
                && unit.isC(location)
                && ((FunctionType) call.pointer().type().pointee()).isUnprototyped();
        if (lacksPrototype && new LibraryCalls(frame).withoutPrototype(call) instanceof Expression.Call known)
            return direct(known, target);
        int self = object == null ? Instruction.NONE : object(object, location);
        int callee = frame.values.of(call.pointer());
        Type signature;
        if (object == null) {
            signature = lacksPrototype
                    ? LibraryCalls.typeOf(call, call.arguments())
                    : call.pointer().type().pointee();
        } else {
            signature = ((MemberPointerType) call.pointer().type().unqualified()).member();
            self = code.invoke(
                    unit.memberPointers.apply(shapes.of(object.type())), RegisterKind.POINTER, location, self, callee);
            callee = code.invoke(unit.memberPointers.target(), RegisterKind.INTEGER, location, self, callee);
        }
        int[] arguments = arguments((FunctionType) signature, call.arguments(), false);
        if (isProgram() && object == null) {
            var checks = new CallChecks(
                    unit, (FunctionType) signature, unit.isC(location), lacksPrototype, !discarded.contains(call));
            callee = code.invoke(checks, RegisterKind.INTEGER, location, callee);
        }
        return frame.raising.callIndirectly(
                !((FunctionType) signature).isNoexcept(),
                kind(call, target),
                location,
                prepend(callee, operands(call, target, self, arguments)));
    }

    void construct(Place target, Expression.Construct construct) {
        construct(target, construct, null);
    }

    void construct(Place target, Expression.Construct construct, ClassPart.@Nullable Placement placement) {
        Function constructor = construct.constructor();
        // The arguments may have been written in braces, which puts them in order.
        int[] arguments =
                evaluate(constructor.type(), construct.arguments(), false, frame.sequencing.open(Location.NONE));
        frame.ownInitialisers.start(construct);
        if (frame.initialisation.constructorOrder instanceof MemberOrder order)
            order.start(construct, construct.location());
        if (construct == frame.initialisation.baseInitialiser)
            frame.dynamicTypes.sealBefore(constructor.parent(), constructor);
        int self = frame.accesses.address(target, construct.location());
        frame.raising.call(constructor, placement, null, construct.location(), prepend(self, arguments));
    }

    int virtualTarget(int object, Function function, Release release, Location location) {
        int table = frame.accesses.load(Place.of(object, Place.Trust.BOUND), BuiltinType.SIZE, location);
        return code.pure(
                new Operation.VirtualTarget(unit.virtualTables.selector(function, release)),
                RegisterKind.INTEGER,
                table);
    }

    /** Notes the calls whose results go unused because an expression's value does. */
    void noteDiscarded(Expression expression) {
        switch (expression) {
            case Expression.Call _, Expression.IndirectCall _ -> discarded.add(expression);
            case Expression.Comma comma -> noteDiscarded(comma.second());
            case Expression.Materialize temporary -> noteDiscarded(temporary.value());
            case Expression.Statements block -> noteDiscarded(block.result());
            case Expression.Conditional choice -> {
                noteDiscarded(choice.whenTrue());
                noteDiscarded(choice.whenFalse());
            }
            default -> {}
        }
    }

    boolean endsLifetimes() {
        return endsLifetimes;
    }

    /** Notes that the function ends lifetimes explicitly, so that its later member calls deserve a check. */
    void expectEndedObjects() {
        endsLifetimes = true;
    }

    /**
     * [basic.life] The object of a member call. The library's functions check only the members that they touch, so
     * its lifetime is checked here where it is in doubt.
     */
    private int object(Expression object, Location location) {
        Place place = frame.places.of(object);
        int pointer = frame.accesses.object(place, object.type(), location);
        if (unit.isLibrary(location)) return pointer;
        if (place.view() != 0 || endsLifetimes) requireAlive(pointer, object.type(), location);
        else if (mayBeEndedEmpty(object))
            code.perform(new Operation.Lifetime(Operation.Event.REQUIRE, shapes.of(object.type())), location, pointer);
        return pointer;
    }

    /** Whether it is an empty object of the library's, other than a new temporary or a constant. */
    private boolean mayBeEndedEmpty(Expression object) {
        if (object instanceof Expression.Convert convert) return mayBeEndedEmpty(convert.operand());
        return frame.empties.tracks(object.type())
                && unit.isLibrary(object.type().asClass().location())
                && !(object instanceof Expression.Materialize)
                && !(object instanceof Expression.VariableUse use
                        && use.variable().is(Variable.Trait.CONSTEXPR));
    }

    /** [ptr.launder] Checks that a pointer leads to an object within its lifetime. */
    public void requireObject(int pointer, Type type, Location location) {
        frame.accesses.object(Place.of(pointer, Place.Trust.NONE), type, location);
        requireAlive(pointer, type, location);
    }

    void requireAlive(int pointer, Type type, Location location) {
        Shape shape = shapes.of(type);
        Intrinsic check =
                (machine, site) -> machine.lifetimes.require(machine.words[0], (int) machine.words[1], shape, site);
        code.invoke(check, null, location, pointer);
    }

    /**
     * The registers for the parameters, and in a program one for the ellipsis. Nothing constant can read its arguments, so
     * otherwise they are only evaluated.
     */
    private int[] arguments(FunctionType signature, List<Expression> arguments, boolean rightToLeft) {
        int mark = frame.sequencing.mark();
        Sequencing.Operands operands = frame.sequencing.openBeforeCxx17(
                arguments.isEmpty() ? Location.NONE : arguments.getFirst().location());
        int[] registers = evaluate(signature, arguments, rightToLeft, operands);
        frame.sequencing.settle(mark);
        operands.close();
        return registers;
    }

    private int[] evaluate(
            FunctionType signature, List<Expression> arguments, boolean rightToLeft, Sequencing.Operands operands) {
        List<Type> parameters = signature.parameters();
        if (isProgram() && signature.isVariadic()) {
            int[] registers = new int[parameters.size() + 1];
            for (int i = 0; i < parameters.size(); i++) {
                registers[i] = argument(parameters.get(i), arguments.get(i));
                operands.next();
            }
            registers[parameters.size()] =
                    new Variadics(frame).pack(arguments.subList(parameters.size(), arguments.size()), operands);
            return registers;
        }
        int[] registers = new int[parameters.size()];
        for (int step = 0; step < arguments.size(); step++) {
            operands.next();
            int index = rightToLeft ? arguments.size() - 1 - step : step;
            Expression argument = arguments.get(index);
            if (index >= registers.length) {
                frame.values.discard(argument);
            } else {
                registers[index] = argument(parameters.get(index), argument);
            }
        }
        return registers;
    }

    int argument(Type parameter, Expression argument) {
        if (!Shapes.isAggregate(parameter)) return frame.initialisation.scalar(parameter, argument);
        return argument.isPrvalue()
                ? frame.locals.temporary(parameter, argument).register()
                : frame.places.address(argument);
    }

    private int[] operands(Expression call, @Nullable Place target, int self, int[] arguments) {
        int resultObject = target == null ? Instruction.NONE : frame.accesses.address(target, call.location());
        return prepend(resultObject, prepend(self, arguments));
    }

    private static @Nullable RegisterKind kind(Expression call, @Nullable Place target) {
        return target != null || call.type().isVoid() ? null : resultKind(call);
    }

    private static int[] prepend(int register, int[] rest) {
        if (register == Instruction.NONE) return rest;
        int[] all = new int[rest.length + 1];
        all[0] = register;
        System.arraycopy(rest, 0, all, 1, rest.length);
        return all;
    }
}
