package kiln.lower.body;

import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.Hierarchy;
import kiln.lower.data.Shapes;
import kiln.lower.data.Volatiles;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.scope.Declared;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.source.Location;

/** Lowers glvalues. */
public final class Places extends Part {
    Places(Frame frame) {
        super(frame);
    }

    public Place of(Expression expression) {
        return of(expression, false);
    }

    /** What a reference that is initialised by the expression is bound to. */
    int reference(Expression expression) {
        Place place = of(expression);
        return expression.type().isFunction()
                ? place.register()
                : frame.accesses.reference(place, expression.type(), expression.location());
    }

    public int address(Expression expression) {
        if (isProgram() && frame.casts.offsetFromConstant(expression) instanceof Integer pointer) return pointer;
        return frame.accesses.address(unused(expression), expression.location());
    }

    /** [expr.unary.op] A glvalue that is not accessed. {@code *p} may then be past the end, but not null. */
    Place unused(Expression expression) {
        Place place = of(expression);
        Location location = expression.location();
        // The library binds its references unchecked, so what it returns may be null.
        boolean mayBeNull = expression instanceof Expression.Dereference dereference
                ? !(dereference.pointer() instanceof Expression.PointerOffset) && place.trust() == Place.Trust.NONE
                : expression instanceof Expression.Call call
                        && unit.isLibrary(call.function().location())
                        && Calls.castOperand(call) == null;
        if (mayBeNull && !expression.type().isFunction() && !unit.isLibrary(location) && !isProgram()) {
            int isNotNull = code.pure(new Operation.IsNotNull(), RegisterKind.INTEGER, place.register());
            code.when(
                    code.compare(Relation.EQUAL, Scalar.U64, isNotNull, code.integer(0)),
                    () -> code.fail(Problem.NULL_DEREFERENCE.with(), location));
        }
        return place;
    }

    /** [class.union] If {@code activates}, this is the target of an assignment, which begins the members it names. */
    private Place of(Expression expression, boolean activates) {
        Location location = expression.location();
        return switch (expression) {
            case Expression.VariableUse use ->
                frame.capturedConstants.get(use) instanceof Expression member
                        ? of(member)
                        : frame.locals.use(use.variable(), location);
            case Expression.Member member -> member(member, activates);
            case Expression.Dereference dereference ->
                frame.casts.exempt(
                        dereference(
                                dereference.pointer(),
                                activates && (dereference.isSubscript() || isProgram() || unit.isLibrary(location))),
                        dereference.type(),
                        dereference);
            case Expression.Call _, Expression.IndirectCall _ -> {
                Expression same = Calls.castOperand(expression);
                yield same != null ? of(same) : Place.of(frame.calls.call(expression, null), Place.Trust.BOUND);
            }
            case Expression.Materialize materialize -> frame.locals.materialise(materialize);
            case Expression.ConvertClass convert -> convertClass(convert, activates);
            case Expression.Convert convert -> {
                if (convert.kind() != Expression.ConversionKind.NO_OPERATION)
                    yield isProgram()
                            ? frame.casts.reinterpretPlace(convert)
                            : forbidden("a reinterpret_cast", expression);
                Place place = of(convert.operand());
                Type from = convert.operand().type();
                if (Volatiles.isCastAway(from, convert.type()))
                    frame.conversions.guardVolatile(frame.accesses.address(place, location), from, location);
                if (frame.casts.exposesConstMember(convert.operand(), from, convert.type(), location))
                    frame.casts.guardConstMember(
                            convert.operand(), frame.accesses.address(place, location), from, location);
                yield place;
            }
            case Expression.Assign assign -> assign(assign);
            case Expression.Update update -> update(update).target();
            case Expression.StaticObject object ->
                Place.of(code.address(unit.statics.pointer(object.object())), Place.Trust.BOUND);
            case Expression.FunctionUse use -> Place.trusted(code.integer(unit.functions.address(use.function())));
            case Expression.Conditional conditional ->
                Place.of(frame.values.choose(conditional, resultKind(conditional), this::reference), Place.Trust.BOUND);
            case Expression.MemberPointerAccess access -> {
                int object = frame.accesses.object(
                        of(access.object()), access.object().type(), location);
                int pointer = frame.values.of(access.pointer());
                Intrinsic apply =
                        unit.memberPointers.apply(shapes.of(access.object().type()));
                yield Place.of(code.invoke(apply, RegisterKind.POINTER, location, object, pointer), Place.Trust.BOUND);
            }
            case Expression.Component component -> component(of(component.operand(), activates), component);
            case Expression.DynamicCast cast -> Place.of(frame.conversions.dynamicCast(cast), Place.Trust.BOUND);
            case Expression.DynamicTypeid typeid -> {
                require(Standard.CXX20, "typeid of a polymorphic object", location);
                Intrinsic lookup = unit.virtualTables.typeid(typeid.type());
                Expression operand = typeid.operand();
                int object = operand instanceof Expression.Dereference through
                        ? frame.values.of(through.pointer())
                        : address(operand);
                if (operand instanceof Expression.Dereference)
                    frame.conversions.throwIfNull(object, "__throw_bad_typeid", location);
                yield Place.of(code.invoke(lookup, RegisterKind.POINTER, location, object), Place.Trust.BOUND);
            }
            case Expression.Comma _, Expression.Let _, Expression.DefaultMember _ ->
                frame.values.within(expression, inner -> of(inner, false));
            case Expression.RunTimeOnly only -> forbidden(only.what(), expression);
            default ->
                throw new IllegalStateException(
                        "not a glvalue: " + expression.getClass().getSimpleName());
        };
    }

    private Place forbidden(String what, Expression expression) {
        forbid(what, expression.location());
        return Place.trusted(placeholder(expression));
    }

    private Place member(Expression.Member member, boolean activates) {
        Field field = member.field();
        boolean isReference = field.type().isReference();
        Place object = member.object() instanceof Expression.Dereference dereference
                        && dereference.pointer() instanceof Expression.This self
                ? frame.initialisation.thisObject(self, field, activates && !isReference)
                : of(member.object(), activates && !isReference);
        if (activates && field.parent().isUnion() && startsVacuously(field.type())) {
            frame.accesses.activate(object, field, false, member.location());
        }
        Place place = frame.accesses.field(object, field);
        if (!isReference) return place;
        return Place.of(frame.accesses.load(place, field.type(), member.location()), Place.Trust.BOUND);
    }

    /** [class.union] Assignment can begin only a member whose default constructor would do nothing. */
    private static boolean startsVacuously(Type type) {
        if (!type.innermostElement().isClass()) return true;
        ClassEntity entity = type.innermostElement().asClass();
        for (Declared declared : entity.members().all(Function.CONSTRUCTOR)) {
            if (declared.entity() instanceof Function constructor
                    && !constructor.is(Function.Trait.DEFAULTED)
                    && constructor.type().parameters().isEmpty()) {
                return false;
            }
        }
        for (ClassEntity.Base base : entity.bases()) {
            if (!startsVacuously(base.entity().type())) return false;
        }
        for (Field field : entity.fields()) {
            if (field.initializer() != null || !startsVacuously(field.type())) return false;
        }
        return !entity.isDynamic();
    }

    private Place dereference(Expression pointer, boolean activates) {
        if (pointer instanceof Expression.This self) return frame.initialisation.thisObject(self, null, false);
        if ((activates || isProgram())
                && pointer instanceof Expression.PointerOffset offset
                && offset.pointer() instanceof Expression.Convert decay
                && decay.kind() == Expression.ConversionKind.ARRAY_TO_POINTER) {
            Place array = of(decay.operand(), activates);
            int first = frame.accesses.decay(array, decay.operand().type(), decay.location());
            return Place.of(frame.values.offset(first, offset), Place.Trust.NONE)
                    .within(array);
        }
        if (isProgram()
                && pointer instanceof Expression.Convert decay
                && decay.kind() == Expression.ConversionKind.ARRAY_TO_POINTER) {
            Place array = of(decay.operand(), false);
            return Place.of(frame.accesses.decay(array, decay.operand().type(), decay.location()), Place.Trust.NONE)
                    .within(array);
        }
        return Place.of(frame.values.of(pointer), Place.Trust.NONE);
    }

    private Place convertClass(Expression.ConvertClass convert, boolean activates) {
        Place operand = of(convert.operand(), activates && convert.toBase());
        if (Hierarchy.hasVirtualStep(convert.path())) {
            return isProgram()
                    ? frame.virtualBases.convert(frame.accesses.address(operand, convert.location()), convert)
                    : forbidden("a conversion to a virtual base", convert);
        }
        int offset = shapes.offset(convert.derived(), convert.path());
        if (convert.toBase())
            return operand.step(offset, shapes.asBase(convert.type().asClass()).size());
        int base = frame.accesses.object(operand, convert.operand().type(), convert.location());
        return Place.of(
                frame.conversions.checkedDowncast(
                        base, offset, convert.operand().type(), convert.type(), convert.location()),
                Place.Trust.BOUND);
    }

    /** A part of the complex number or vector at {@code whole}. */
    Place component(Place whole, Expression.Component component) {
        Type type = component.operand().type();
        if (!Shapes.isAggregate(type)) return whole;
        int first = frame.accesses.decay(whole, type, component.location());
        Expression index = component.index();
        int pointer = frame.arithmetic.advance(
                first, component.type(), frame.values.of(index), index.type(), false, component.location());
        return Place.of(pointer, Place.Trust.NONE).within(whole);
    }

    private Place assign(Expression.Assign assign) {
        Location location = assign.location();
        Type type = assign.type();

        boolean activates = unit.options.atLeast(Standard.CXX20) || unit.isLibrary(location);
        if (Shapes.isAggregate(type)) {
            Expression value = assign.value();
            require(Standard.CXX14, "assignment", location);
            Sequencing.Operands operands = frame.sequencing.openBeforeCxx17(location);
            Place source = value.isPrvalue() ? frame.locals.temporary(type.unqualified(), value) : of(value);
            operands.next();
            Place target = of(assign.target(), activates);
            operands.close();
            if (isLibraryFill(assign, target)) frame.accesses.createIfAbsent(target, type, location);
            frame.accesses.copy(target, source, type, true, location);
            return target;
        }
        if (frame.casts.copiedBy(assign) instanceof Expression copied
                && (type.unqualified() == copied.type().unqualified() || Casts.isByte(type))
                && !frame.casts.needsValue(assign.target())) {
            Sequencing.Operands operands = frame.sequencing.openBeforeCxx17(location);
            Place source = of(copied);
            operands.next();
            Place target = of(assign.target(), activates);
            operands.close();
            frame.accesses.copy(target, source, type, true, location);
            return target;
        }
        Sequencing.Operands operands = frame.sequencing.openBeforeCxx17(location);
        int value = frame.restricted.assigned(assign, frame.values.of(assign.value()));
        operands.next();
        Place target = of(assign.target(), activates);
        operands.store();
        frame.accesses.assign(target, type, value, isLibraryFill(assign, target), location);
        operands.close();
        return target;
    }

    /**
     * The library fills raw storage and inactive union members by assigning a constant or a variable through a pointer.
     */
    private boolean isLibraryFill(Expression.Assign assign, Place target) {
        if (target.size() != Place.WHOLE || target.trust() == Place.Trust.LIVE || !unit.isLibrary(assign.location()))
            return false;
        return !frame.borrowsStorage && isConstantOrVariable(assign.value());
    }

    private static boolean isConstantOrVariable(Expression value) {
        if (value instanceof Expression.Load load) return isConstantOrVariable(load.operand());
        if (value instanceof Expression.Convert convert) return isConstantOrVariable(convert.operand());
        return value.type().isNullptr()
                || value instanceof Expression.VariableUse
                || value instanceof Expression.Literal
                || value instanceof Expression.Zero;
    }

    /** What a compound assignment, increment or decrement changed, and the register of its old scalar value. */
    record Updated(Place target, int old) {}

    Updated update(Expression.Update update) {
        Location location = update.location();
        Type type = update.target().type();

        if (Shapes.isAggregate(update.computationType()))
            return new Updated(frame.componentwise.update(update), Instruction.NONE);
        Sequencing.Operands operands = frame.sequencing.openBeforeCxx17(location);
        int operand = frame.values.of(update.operand());
        operands.next();
        Type operandType = update.operand().type();
        Place target = of(update.target());
        // vector<bool> sets single bits in words that it has not initialised.
        boolean mergesBits = (update.operation() == Computation.AND || update.operation() == Computation.OR)
                && isProgram()
                && unit.isLibrary(location);
        int old = frame.accesses.load(mergesBits ? target.with(Place.Trait.MERGES_BITS) : target, type, location);
        int result;
        if (type.isPointer()) {
            result = frame.arithmetic.advance(
                    old, type.pointee(), operand, operandType, update.operation() == Computation.SUBTRACT, location);
        } else {
            Type common = update.computationType();
            int widened = frame.arithmetic.convert(old, type, common, location);
            int computed = frame.arithmetic.binary(update.operation(), common, widened, operand, operandType, location);
            result = frame.arithmetic.convert(computed, common, type, location);
        }
        operands.store();
        frame.accesses.assign(target.checked(), type, result, location);
        if (update.postfix()) frame.sequencing.postponeChange();
        operands.close();
        return new Updated(target, old);
    }
}
