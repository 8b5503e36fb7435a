package kiln.lower.body;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.Functions;
import kiln.lower.Unit;
import kiln.lower.data.Shapes;
import kiln.machine.Problem;
import kiln.machine.Site;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Statement;
import kiln.model.type.Type;

/** Lowers a function's definition: its parameters, member initialisers, body and destruction of subobjects. */
public final class FunctionLowering extends Part {
    private final Function function;

    private FunctionLowering(Frame frame, Function function) {
        super(frame);
        this.function = function;
    }

    public static Body lower(
            Unit unit, Function function, kiln.ir.Function routine, FunctionBody body, Functions.Version version) {
        var plan = new LongJumps.Plan();
        while (true) {
            Consumer<Frame> define = frame -> frame.raising.body(
                    // A pointer to the function, or what it overrides, need not say that it is noexcept.
                    routine.unwinds() && !unit.definitions.isNoexcept(function),
                    plan.isComplete,
                    () -> new FunctionLowering(frame, function).define(body, version, plan));
            Body code = Frame.lower(unit, function, routine, () -> emptyBody(unit, function), define).code.body;
            if (plan.callsSetjmp == plan.isComplete) return code;
            plan.isComplete = true;
        }
    }

    /** A body with the function's signature. */
    static Body emptyBody(Unit unit, Function function) {
        Type result = function.type().result();
        List<RegisterKind> parameters = new ArrayList<>();
        if (Shapes.isAggregate(result)) parameters.add(RegisterKind.POINTER);
        if (function.hasThis()) parameters.add(RegisterKind.POINTER);
        for (Type parameter : function.type().parameters()) parameters.add(Shapes.kind(parameter));
        if (unit.machine.isProgram() && function.type().isVariadic()) parameters.add(RegisterKind.POINTER);
        return new Body(parameters, result.isVoid() || Shapes.isAggregate(result) ? null : Shapes.kind(result));
    }

    /** The body of a function that is written in Java, for calls through a pointer. */
    public static Body wrap(Unit unit, Function function, Intrinsic intrinsic) {
        Builder code = new Builder(emptyBody(unit, function), unit.machine.sites, function);
        int[] parameters = new int[code.body.parameterCount()];
        Arrays.setAll(parameters, register -> register);
        code.perform(new Operation.Step(), function.location());
        code.leave(code.invoke(intrinsic, code.body.result(), function.location(), parameters));
        return code.body;
    }

    private void define(FunctionBody body, Functions.Version version, LongJumps.Plan plan) {
        frame.virtualBases.placement = version.placement();
        frame.restricted.isWatched = version.isWatched();
        frame.borrowsStorage = version.borrowsStorage();
        Type result = function.type().result();
        int register = 0;
        if (Shapes.isAggregate(result)) frame.resultObject = register++;
        if (function.hasThis()) frame.self = register++;
        if (function.hasThis() && !function.isConstructor() && !function.isDestructor() && !isProgram())
            code.body.noteSelf(frame.self, shapes.of(function.parent().type()));
        code.perform(new Operation.Step(), function.location());
        scopes.enter();
        frame.virtualBases.widenSelf(function.location());
        for (Variable parameter : body.parameters()) {
            frame.restricted.startMembers(parameter, register);
            frame.locals.bind(parameter, frame.restricted.start(parameter, register++, 0));
            frame.marks.reveal(parameter);
        }
        if (isProgram() && function.type().isVariadic()) frame.variadicArguments = register;
        if (body.mayThrow() != null) frame.tryBlocks.allowOnly(body.mayThrow(), function.location());
        frame.longJumps.begin(plan, function.location());
        frame.outermost = body.statement();
        for (FunctionBody.CapturedConstant captured : body.capturedConstants())
            frame.capturedConstants.put(captured.use(), captured.member());
        frame.namedResult.choose(body.statement(), result);
        if (body.statement() instanceof Statement.Try attempt && (function.isConstructor() || function.isDestructor()))
            frame.tryBlocks.lower(attempt, true, () -> run(body, attempt.body()));
        else run(body, body.statement());
        // [basic.start.main]
        if (!result.isVoid() && unit.linked != null && function == unit.linked.mainFunction())
            frame.statements.lower(new Statement.Return(new Expression.Zero(result, body.end()), body.end()));
        if (frame.mayOmitResult) frame.statements.lower(new Statement.Return(null, body.end()));
        if (!result.isVoid()) code.fail(Problem.MISSING_RETURN.with(function), body.end());
        scopes.leave(body.end());
        frame.statements.leave(Instruction.NONE, body.end());
        if (needsLifetimeCheck()) checkLifetime();
    }

    /** Runs the statement, after a constructor's initialisers or before the destruction of subobjects. */
    private void run(FunctionBody body, Statement statement) {
        if (function.isConstructor()) construct(body.initializers());
        if (function.isDestructor()) {
            frame.dynamicTypes.set(function.location());
            frame.destruction.scheduleSubobjects(
                    Place.of(frame.self, Place.Trust.BOUND), function.parent(), body.end());
        }
        frame.statements.lower(statement);
    }

    /** [basic.life] A member function that starts by using its object needs no other check of it. */
    private boolean needsLifetimeCheck() {
        if (isProgram() || !function.hasThis() || function.isConstructor()) return false;
        // These are small and hot, so they are checked only if nothing else would be. For an empty object of the
        // library's, the caller does that.
        boolean isLibrary = unit.isLibrary(function.location());
        if (isLibrary || function.isLambda())
            return !(isLibrary && frame.empties.tracks(function.parent().type()))
                    && !function.isDestructor()
                    && !usesSelf();
        for (Instruction instruction : code.body.blocks().getFirst().instructions()) {
            Operation operation = instruction.operation();
            boolean uses = operation instanceof Operation.Load
                    || (!function.isDestructor()
                            && (operation instanceof Operation.Check || operation instanceof Operation.Call));
            if (uses && instruction.operands().length > 0 && instruction.operands()[0] == frame.self) return false;
        }
        return true;
    }

    private boolean usesSelf() {
        for (Block block : code.body.blocks()) {
            for (Instruction instruction : block.instructions()) {
                for (int operand : instruction.operands()) {
                    if (operand == frame.self) return true;
                }
            }
        }
        return false;
    }

    /** Inserts the check just after the function's step. */
    private void checkLifetime() {
        Site site = code.site(function.location());
        var require = new Operation.Lifetime(
                Operation.Event.REQUIRE, shapes.of(function.parent().type()));
        List<Instruction> entry = code.body.blocks().getFirst().instructions();
        entry.add(1, new Instruction(new Operation.Check(false), Instruction.NONE, site, frame.self));
        entry.add(2, new Instruction(require, Instruction.NONE, site, frame.self));
    }

    /** [class.base.init] */
    private void construct(List<FunctionBody.Initializer> initialisers) {
        ClassEntity entity = function.parent();
        if (entity.hasVirtualBases() && !isProgram()) {
            forbid("constructing a class with a virtual base", function.location());
            return;
        }
        Place self = Place.trusted(frame.self);
        Set<Field> active = new HashSet<>();
        MemberOrder order = new MemberOrder(frame, self);
        for (FunctionBody.Initializer initialiser : initialisers) {
            if (initialiser instanceof FunctionBody.OfMember(var path, var value) && path.size() == 1)
                order.expect(path.getFirst(), value);
            else if (!isProgram()
                    && initialiser.value() instanceof Expression.Construct construct
                    && !(initialiser instanceof FunctionBody.OfMember))
                order.expect(partFor(initialiser, self), construct);
        }
        frame.initialisation.constructorOrder = order;
        // A base's constructor can reach the whole object by a cast.
        if (!entity.bases().isEmpty()) frame.stamps.finish(self, entity.type(), function.location());
        boolean hasDynamicType = false;
        for (FunctionBody.Initializer initialiser : initialisers) {
            if (initialiser instanceof FunctionBody.OfBase(var base, var _)
                    && !frame.virtualBases.isResponsibleFor(base)) continue;
            frame.marks.at(initialiser.value().location());
            scopes.enter();
            if (initialiser instanceof FunctionBody.OfMember(var path, var value)) {
                if (!hasDynamicType) frame.dynamicTypes.set(function.location());
                hasDynamicType = true;
                order.start(path.getFirst(), value.location());
                member(self, path, value, active);
            } else {
                Place target = partFor(initialiser, self);
                if (initialiser instanceof FunctionBody.OfBase) order.beforeBase(initialiser.value());
                frame.initialisation.awaitingBases = entity;
                frame.initialisation.baseInitialiser = initialiser.value();
                frame.virtualBases.initialise(target, entity, initialiser.value());
                frame.initialisation.awaitingBases = null;

                scopes.onThrow(
                        scopes.innermost() - 1,
                        exit -> frame.virtualBases.destroy(
                                target, entity, initialiser.value().type(), exit));
            }
            scopes.leave(initialiser.value().location());
        }
        frame.initialisation.constructorOrder = null;
        frame.stamps.finish(self, entity.type(), function.location());
        if (!hasDynamicType) frame.dynamicTypes.set(function.location());
    }

    /** The base that an initialiser is for, or the whole object if it delegates. */
    private Place partFor(FunctionBody.Initializer initialiser, Place self) {
        return initialiser instanceof FunctionBody.OfBase(var base, var _)
                ? frame.virtualBases.place(self, function.parent(), base)
                : self;
    }

    private void member(Place self, List<Field> path, Expression value, Set<Field> active) {
        Place place = self;
        for (Field field : path) {
            if (field.parent().isUnion() && active.add(field))
                frame.accesses.activate(place, field, true, value.location());
            place = frame.accesses.field(place, field);
        }
        frame.initialisation.object(place, path.getLast().type(), value);
        if (!path.getLast().parent().isUnion()) noteBuilt(place, path.getLast().type());
    }

    /** [except.ctor] A subobject is destroyed if the rest of the constructor throws. This ends its full-expression. */
    private void noteBuilt(Place subobject, Type type) {
        Scopes.Cleanup cleanup = frame.destruction.abandoning(subobject, type);
        if (cleanup != null) scopes.onThrow(scopes.innermost() - 1, cleanup);
    }
}
