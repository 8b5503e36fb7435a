package kiln.lower.body;

import java.util.function.IntUnaryOperator;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.Hierarchy;
import kiln.lower.data.Shapes;
import kiln.lower.data.Volatiles;
import kiln.lower.intrinsic.BitCast;
import kiln.machine.Scalar;
import kiln.model.entity.ClassEntity;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.source.Location;

/** Lowers conversions whose results are scalars. */
public final class Conversions extends Part {
    Conversions(Frame frame) {
        super(frame);
    }

    int convert(Expression.Convert convert) {
        Expression operand = convert.operand();
        Type type = convert.type();
        Location location = convert.location();
        return switch (convert.kind()) {
            case NO_OPERATION, TO_VOID_POINTER -> {
                if (isProgram() && convert.kind() == Expression.ConversionKind.TO_VOID_POINTER)
                    yield frame.casts.toVoid(convert);
                if (!type.isVoid() && Shapes.kind(type) != Shapes.kind(operand.type())) yield reinterpret(convert);
                int value = frame.values.of(operand);
                if (type.isPointer()
                        && operand.type().isPointer()
                        && Volatiles.isCastAway(operand.type().pointee(), type.pointee()))
                    guardVolatile(value, operand.type().pointee(), location);
                yield frame.casts.guarded(convert, value);
            }
            case ARITHMETIC ->
                Shapes.isAggregate(operand.type())
                        ? frame.componentwise
                                .convert(frame.componentwise.parts(operand), operand.type(), type, location)[0]
                        : frame.arithmetic.convert(frame.values.of(operand), operand.type(), type, location);
            case ARRAY_TO_POINTER -> frame.accesses.decay(frame.places.of(operand), operand.type(), location);
            case NULL_POINTER -> {
                frame.values.discard(operand);
                yield code.zero(Shapes.kind(type));
            }
            case FROM_VOID_POINTER -> fromVoid(convert);
            case REINTERPRET -> reinterpret(convert);
            case BIT_CAST -> bitCast(convert);
            case TO_VOID -> {
                frame.values.discard(operand);
                yield Instruction.NONE;
            }
        };
    }

    /** Guards what a pointer points to from non-volatile access. */
    void guardVolatile(int pointer, Type type, Location location) {
        if (type.isVoid() || (isProgram() && unit.isLibrary(location))) return;
        code.invoke(unit.volatiles.guard(shapes.of(type)), null, location, pointer);
    }

    private int reinterpret(Expression.Convert convert) {
        if (isProgram()) return frame.casts.reinterpret(convert);
        forbid("a reinterpret_cast", convert.location());
        return placeholder(convert);
    }

    /** [expr.const] The pointer must point to an object of the type. */
    private int fromVoid(Expression.Convert convert) {
        Type target = convert.type().pointee();
        if (target.isFunction() || isProgram()) return reinterpret(convert);
        int pointer = frame.values.of(convert.operand());
        if (target.isVoid() || frame.allocations.allocatorElement() != null) return pointer;
        require(Standard.CXX26, "a cast from 'void*'", convert.location());
        return unlessNull(pointer, object -> downcast(object, 0, target, convert.location()));
    }

    private int bitCast(Expression.Convert convert) {
        Type from = convert.operand().type();
        Type to = convert.type();
        Location location = convert.location();
        if (!isPlainNumber(from) || !isPlainNumber(to)) {
            Place result = frame.locals.scratch(scopes.innermost(), to, location);
            bitCastInto(result, convert);
            return frame.accesses.load(result, to, location);
        }
        int value = frame.accesses.load(frame.places.of(convert.operand()), from, location);
        Scalar source = Shapes.scalar(from);
        Scalar target = Shapes.scalar(to);
        if (source.isFloating() == target.isFloating()) return frame.arithmetic.resize(value, source, target);
        Scalar bits = source.size() == 4 ? Scalar.U32 : Scalar.U64;
        if (target.isFloating()) {
            return code.pure(
                    new Operation.Reinterpret(bits, target),
                    RegisterKind.of(target),
                    frame.arithmetic.resize(value, source, bits));
        }
        return frame.arithmetic.resize(
                code.pure(new Operation.Reinterpret(source, bits), RegisterKind.INTEGER, value), bits, target);
    }

    private static boolean isPlainNumber(Type type) {
        return type.isArithmetic()
                && !type.isVolatile()
                && type.fundamental().size() >= 2
                && type.fundamental().size() <= 8;
    }

    void bitCastInto(Place target, Expression.Convert convert) {
        if (isProgram()) {
            frame.casts.copyBytes(target, convert);
            return;
        }
        Location location = convert.location();
        Expression operand = convert.operand();
        Place source = operand.isPrvalue() ? frame.locals.temporary(operand.type(), operand) : frame.places.of(operand);
        int from = frame.accesses.accessed(source, location);
        // The library orders long doubles by reading them as two whole words.
        boolean zeroesPadding = operand.type().isFloating()
                && unit.isLibrary(location)
                && frame.function != null
                && !frame.function.isStd("bit_cast");
        Intrinsic cast = new BitCast(shapes, operand.type(), convert.type(), zeroesPadding);
        code.invoke(cast, null, location, frame.accesses.address(target, location), from);
    }

    /** Moves a pointer or a pointer to member through a hierarchy. */
    int convertClass(Expression.ConvertClass convert) {
        Location location = convert.location();
        Expression operand = convert.operand();
        int value = frame.values.of(operand);
        if (Hierarchy.hasVirtualStep(convert.path())) {
            return unlessNull(value, object -> {
                if (isProgram()) return frame.accesses.address(frame.virtualBases.convert(object, convert), location);
                forbid("a conversion to a virtual base", location);
                return object;
            });
        }
        int offset = shapes.offset(convert.derived(), convert.path());
        if (convert.type().isMemberPointer()) {
            if (offset == 0) return value;
            return code.invoke(
                    unit.memberPointers.adjust(convert.toBase() ? -offset : offset),
                    RegisterKind.INTEGER,
                    location,
                    value);
        }
        Type target = convert.type().pointee();
        if (operand instanceof Expression.This) {
            if (convert.toBase()) return base(value, offset, target, location);
            if (!isProgram()) code.perform(new Operation.Check(false), location, value);
            return checkedDowncast(value, offset, operand.type().pointee(), target, location);
        }
        // The library converts pointers to its sentinels and to raw storage, and nothing is gained by narrowing them.
        if (isProgram() && convert.toBase() && offset == 0 && unit.isLibrary(location)) return value;
        if (isProgram() && !convert.toBase() && offset == 0 && unit.isLibrary(location))
            return frame.casts.widen(value, 0, location);
        if (convert.toBase()) return upcast(value, offset, target, location);
        return unlessNull(
                value,
                object -> checkedDowncast(
                        frame.accesses.object(
                                Place.of(object, Place.Trust.NONE),
                                operand.type().pointee(),
                                location),
                        offset,
                        operand.type().pointee(),
                        target,
                        location));
    }

    /** A pointer, which may be null, to a base. */
    public int upcast(int pointer, int offset, Type base, Location location) {
        return unlessNull(pointer, object -> base(object, offset, base, location));
    }

    /** Likewise where the way to the base has a virtual step. */
    int toVirtualBase(int pointer, ClassEntity derived, ClassEntity base) {
        Intrinsic cast = unit.virtualTables.dynamicCast(derived, base, true);
        return unlessNull(pointer, object -> code.invoke(cast, RegisterKind.POINTER, Location.NONE, object));
    }

    private int base(int object, int offset, Type base, Location location) {
        return frame.accesses.address(
                Place.of(object, Place.Trust.NONE).step(offset, shapes.of(base).size()), location);
    }

    /** What {@code typeid} gives is a plain {@code std::type_info}, with none of the ABI's further description. */
    private void refuseAbiClass(Type target, Location location) {
        if (isProgram()
                && target.isClass()
                && target.asClass().enclosingNamespace().name().equals("__cxxabiv1"))
            forbid("a cast to '" + target.unqualified() + "'", location);
    }

    /** A downcast that the source asks for, rather than one that a virtual table vouches for. */
    int checkedDowncast(int object, int offset, Type base, Type derived, Location location) {
        refuseAbiClass(derived, location);
        return isProgram()
                ? frame.casts.downcast(object, offset, base, derived, location)
                : downcast(object, offset, derived, location);
    }

    int downcast(int object, int offset, Type derived, Location location) {
        if (isProgram()) return frame.casts.widen(object, -offset, location);
        return code.compute(new Operation.Downcast(offset, shapes.of(derived)), RegisterKind.POINTER, location, object);
    }

    /** The pointer that a dynamic_cast gives, or the address of its glvalue. */
    int dynamicCast(Expression.DynamicCast cast) {
        Location location = cast.location();
        Expression operand = cast.operand();
        require(Standard.CXX20, "dynamic_cast", location);
        refuseAbiClass(cast.isPrvalue() ? cast.type().pointee() : cast.type(), location);
        if (!cast.isPrvalue()) {
            Intrinsic intrinsic = unit.virtualTables.dynamicCast(
                    operand.type().asClass(), cast.type().asClass(), !scopes.canUnwind());
            int result = code.invoke(intrinsic, RegisterKind.POINTER, location, frame.places.address(operand));
            throwIfNull(result, "__throw_bad_cast", location);
            return result;
        }
        Type target = cast.type().pointee();
        Intrinsic intrinsic = unit.virtualTables.dynamicCast(
                operand.type().pointee().asClass(), target.isVoid() ? null : target.asClass(), false);
        return unlessNull(
                frame.values.of(operand), object -> code.invoke(intrinsic, RegisterKind.POINTER, location, object));
    }

    /** Where nothing could catch the exception, the operation reports the fault itself. */
    void throwIfNull(int pointer, String thrower, Location location) {
        if (!scopes.canUnwind()) return;
        int isNull = frame.arithmetic.not(code.pure(new Operation.IsNotNull(), RegisterKind.INTEGER, pointer));
        code.when(isNull, () -> frame.raising.throwThrough(thrower, location));
    }

    private int unlessNull(int pointer, IntUnaryOperator conversion) {
        int result = code.copy(pointer);
        int isNotNull = code.pure(new Operation.IsNotNull(), RegisterKind.INTEGER, pointer);
        code.when(isNotNull, () -> code.move(result, conversion.applyAsInt(pointer)));
        return result;
    }
}
