package kiln.lower.body;

import java.util.List;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.Hierarchy;
import kiln.lower.data.ProgramShapes;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.ConstMembers;
import kiln.machine.Pointers;
import kiln.machine.Scalar;
import kiln.machine.program.Addresses;
import kiln.machine.program.CellType;
import kiln.machine.program.ClassCast;
import kiln.machine.program.Rebound;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Leniency;
import kiln.model.entity.Namespace;
import kiln.model.entity.Variable;
import kiln.model.layout.Sizes;
import kiln.model.scope.Declared;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Lowers the casts that only a program may make: between unrelated pointers, between pointers and integers, and of bytes. */
public final class Casts extends Part {
    private static final Intrinsic.Pure TO_INTEGER =
            (machine, _) -> machine.words[0] = Addresses.toInteger(machine.words[0], (int) machine.words[1]);

    private static final Intrinsic.Pure EXPOSE = (machine, site) -> {
        machine.blocks.expose(machine.words[0]);
        TO_INTEGER.apply(machine, site);
    };
    public static final Intrinsic.Reading FROM_INTEGER = (machine, _) ->
            machine.programMemory().addresses.fromInteger(machine.words[0]).write(machine.words, 0);

    private @Nullable Carriers carriers;

    Casts(Frame frame) {
        super(frame);
    }

    /** [expr.reinterpret.cast] A scalar result. Pointers to functions and members are integers already. */
    int reinterpret(Expression.Convert convert) {
        Expression operand = convert.operand();
        Type from = operand.type();
        Type to = convert.type();
        Location location = convert.location();
        if (Shapes.isAggregate(from)) return frame.accesses.load(copyOfBytes(convert), to, location);
        boolean fromPointer = Shapes.scalar(from) == Scalar.POINTER;
        boolean toPointer = Shapes.scalar(to) == Scalar.POINTER;
        if (fromPointer && toPointer)
            return retarget(
                    guarded(convert, pointerFor(operand, to.pointee())), from.pointee(), to.pointee(), location);
        int value = frame.values.of(operand);
        if (fromPointer) frame.restricted.loseTrack(value, location);
        // The library only orders, hashes and aligns such integers.
        if (fromPointer)
            value = code.invoke(unit.isLibrary(location) ? TO_INTEGER : EXPOSE, RegisterKind.INTEGER, location, value);
        value = frame.arithmetic.convert(
                value,
                from.isIntegralOrEnum() ? from : BuiltinType.SIZE,
                to.isIntegralOrEnum() ? to : BuiltinType.SIZE,
                location);
        return toPointer ? code.invoke(FROM_INTEGER, RegisterKind.POINTER, location, value) : value;
    }

    /** A glvalue result. */
    Place reinterpretPlace(Expression.Convert convert) {
        Expression operand = convert.operand();
        if (operand.type().isFunction()) return frame.places.of(operand);
        int pointer = frame.places.address(operand);
        return exempt(
                Place.of(retarget(pointer, operand.type(), convert.type(), convert.location()), Place.Trust.NONE),
                convert.type(),
                convert);
    }

    /** A place that a pointer leads to, with what the attributes {@code may_alias} and {@code aligned} allow it. */
    Place exempt(Place place, Type type, @Nullable Expression source) {
        if (!isProgram() || frame.function == null) return place;
        Leniency leniency = global(frame.function).leniency();
        if (!leniency.isUsed()) return place;
        boolean isOfClass = type.isClass() && leniency.isAt(type.asClass().location());
        if (source != null && !isOfClass && !leniency.reaches(source)) return place;
        Place result = leniency.aliasingTypes.contains(type.unqualified()) ? place.with(Place.Trait.MAY_ALIAS) : place;
        return leniency.unalignedTypes.contains(type.unqualified()) ? result.with(Place.Trait.PACKED) : result;
    }

    private static Namespace global(Entity entity) {
        return entity.owner() instanceof Entity owner ? global(owner) : (Namespace) entity;
    }

    /** The value of a pointer conversion's operand, once any const member that the conversion exposes is read-only. */
    int guarded(Expression.Convert convert, int pointer) {
        Type from = convert.operand().type();
        if (from.isPointer()
                && convert.type().isPointer()
                && exposesConstMember(
                        convert.operand(), from.pointee(), convert.type().pointee(), convert.location()))
            guardConstMember(convert.operand(), pointer, from.pointee(), convert.location());
        return pointer;
    }

    /** Whether converting a pointer or glvalue, from and to objects of these types, may let a program write to a const member. */
    boolean exposesConstMember(Expression operand, Type from, Type to, Location location) {
        if (!isProgram() || !from.isConst() || to.isConst() || frame.function == null || unit.isLibrary(location))
            return false;
        // The object's own constructor or destructor may be running.
        if (operand instanceof Expression.Dereference(Expression.This _, var _, var _, var _)
                || operand instanceof Expression.This) {
            if (unit.destructorOf(from) != null
                    || !from.asClass().members().all(Function.CONSTRUCTOR).stream()
                            .allMatch(Casts::isDefaulted)) return false;
        }
        return namesConstMember(operand)
                || global(frame.function).constMemberTypes().contains(from.unqualified());
    }

    private static boolean isDefaulted(Declared constructor) {
        return constructor.entity() instanceof Function function && function.is(Function.Trait.DEFAULTED);
    }

    /** In C, allocated memory has no declared type, and so no const members. */
    private boolean namesConstMember(Expression operand) {
        Expression named = operand instanceof Expression.AddressOf address ? address.operand() : operand;
        if (!(named instanceof Expression.Member member)
                || !member.field().type().isConst()) return false;
        for (Expression outer = member; outer instanceof Expression.Member step; outer = step.object()) {
            if (step.field().parent().isUnion()) return false;
        }
        return !unit.isC(member.location());
    }

    void guardConstMember(Expression operand, int pointer, Type type, Location location) {
        code.invoke(
                new ConstMembers(type.unqualified(), shapes.of(type), namesConstMember(operand)),
                null,
                location,
                pointer);
    }

    /** {@code (T *)((char *)member - offset)} steps out to the enclosing object, even from an array of characters. */
    private int pointerFor(Expression operand, Type target) {
        if (!(operand instanceof Expression.PointerOffset step
                && step.subtract()
                && (target.isClass() || target.isVoid()))) return frame.values.of(operand);
        return frame.values.offset(widen(frame.values.of(step.pointer()), 0, step.location()), step);
    }

    /**
     * A pointer to characters may visit every byte of its block, and one to a class may have come from its first member. Any other
     * keeps its bounds if they are large enough.
     */
    int retarget(int pointer, Type from, Type to, Location location) {
        if (to.isVoid() && from.isClass()) return rebound(new Rebound(Rebound.Kind.FIT, 0, 1), pointer, location);
        if (to.isVoid() || from.unqualified() == to.unqualified() || (isByte(from) && isByte(to))) return pointer;
        if (to.isClass()) return checkClass(widen(pointer, 0, location), to, location);
        if (isByte(to) || to.isArray() || from.isArray()) return widen(pointer, 0, location);
        return rebound(new Rebound(Rebound.Kind.FIT, 0, shapes.of(to).size()), pointer, location);
    }

    private int checkClass(int pointer, Type type, Location location) {
        ClassEntity entity = type.asClass();
        if (unit.isLibrary(location) || !entity.isComplete() || entity.layout().isEmpty()) return pointer;
        Place place = exempt(Place.trusted(pointer), type, null);
        boolean checksType = unit.options.strictAliasing() && !entity.isUnion() && !place.has(Place.Trait.MAY_ALIAS);
        // Programs cast to a union of all their types only to reach one member, as Lua does.
        int alignment = entity.isUnion() || place.has(Place.Trait.PACKED) ? 1 : Sizes.alignmentOf(type);
        if (!checksType && alignment == 1) return pointer;
        ClassCast cast = new ClassCast(shapes.of(type), alignment, checksType);
        Intrinsic.Reading check = (machine, site) -> {
            int address = (int) machine.words[1];
            if (!cast.admits(machine, machine.words[0], address, site))
                machine.words[2] = Pointers.bounds(address, address);
        };
        return code.invoke(check, RegisterKind.POINTER, location, pointer);
    }

    static boolean isByte(Type type) {
        return type.isIntegralOrEnum() && ProgramShapes.cellType(type) == CellType.BYTE;
    }

    /** The pointer some bytes further on, free to move throughout its block. */
    int widen(int pointer, int offset, Location location) {
        return rebound(new Rebound(Rebound.Kind.BLOCK, offset, 0), pointer, location);
    }

    private int rebound(Rebound step, int pointer, Location location) {
        return code.compute(new Operation.Rebound(step), RegisterKind.POINTER, location, pointer);
    }

    /** {@code memset(&s.first, ...)} and {@code memcpy(grid[0], ...)} mean the bytes from there on. A member array keeps its bounds. */
    int toVoid(Expression.Convert convert) {
        Expression operand = convert.operand();
        if (Shapes.scalar(operand.type()) != Scalar.POINTER) return reinterpret(convert);
        int pointer = guarded(convert, pointerFor(operand, convert.type().pointee()));
        if (startsLargerObject(operand)) return widen(pointer, 0, convert.location());
        boolean mayBeMiscast = operand.type().pointee().isClass() && !unit.isLibrary(convert.location());
        return mayBeMiscast ? rebound(new Rebound(Rebound.Kind.FIT, 0, 1), pointer, convert.location()) : pointer;
    }

    private static boolean startsLargerObject(Expression pointer) {
        return switch (pointer) {
            case Expression.AddressOf(Expression.Member member, var _, var _) ->
                !member.type().isArray();
            case Expression.AddressOf(Expression.Dereference element, var _, var _) ->
                startsLargerObject(element.pointer());
            case Expression.PointerOffset step -> startsLargerObject(step.pointer());
            case Expression.Convert convert
            when convert.kind() == Expression.ConversionKind.ARRAY_TO_POINTER ->
                convert.operand() instanceof Expression.Dereference;
            case Expression.Convert convert ->
                convert.kind() == Expression.ConversionKind.NO_OPERATION && startsLargerObject(convert.operand());
            default -> false;
        };
    }

    /** [basic.indet] The byte that a value is merely read from, if it is. A program may copy one that is not initialised. */
    @Nullable
    Expression copiedByte(Expression value) {
        if (!isProgram() || !isByte(value.type())) return null;
        if (value instanceof Expression.Convert convert && convert.kind() == Expression.ConversionKind.ARITHMETIC)
            return copiedByte(convert.operand());
        // C++ allows it only for unsigned bytes.
        boolean isAllowed = !value.type().fundamental().isSigned()
                || unit.isC(value.location())
                || unit.isLibrary(value.location());
        return isAllowed && value instanceof Expression.Load load && !needsValue(load.operand())
                ? load.operand()
                : null;
    }

    /**
     * What an assignment merely copies, if that need not be initialised. By C17 6.3.2.1p2 it is undefined to read only a variable
     * that has no value, and code that copies a structure member by member relies on that.
     */
    @Nullable
    Expression copiedBy(Expression.Assign assign) {
        return assign.value() instanceof Expression.Load load
                        && holdsCopies(assign.target())
                        && holdsCopies(load.operand())
                ? load.operand()
                : copiedByte(assign.value());
    }

    /** Likewise for the initialiser of a variable. */
    @Nullable
    Expression copiedInto(Variable variable, Expression initialiser) {
        return initialiser instanceof Expression.Load load && holdsCopies(load.operand()) && isCarrier(variable)
                ? load.operand()
                : null;
    }

    private boolean holdsCopies(Expression place) {
        if (!isProgram() || !unit.isC(place.location())) return false;
        // A copy of memory would not tell Restrictions that it keeps a pointer.
        if (frame.restricted.isWatched && place.type().isPointer()) return false;
        return place instanceof Expression.VariableUse use ? isCarrier(use.variable()) : Carriers.isPlainMember(place);
    }

    private boolean isCarrier(Variable variable) {
        if (frame.outermost == null) return false;
        if (carriers == null) carriers = new Carriers(frame.outermost);
        return carriers.contains(variable);
    }

    /** Whether a byte cannot be copied as memory is. A plain variable stays in its register unless it starts as such a copy. */
    boolean needsValue(Expression place) {
        return switch (place) {
            case Expression.VariableUse use ->
                place.type().isVolatile()
                        || (frame.locals.place(use.variable()) instanceof Place local
                                && local.variable() != null
                                && !use.variable().type().isReference());
            case Expression.Member member ->
                place.type().isVolatile() || member.field().isBitField();
            case Expression.Dereference _, Expression.Call _ -> place.type().isVolatile();
            default -> true;
        };
    }

    /** The address of a member of what a constant points to, as in the old definition of {@code offsetof}; otherwise null. */
    @Nullable
    Integer offsetFromConstant(Expression place) {
        long offset = 0;
        Expression object = place;
        while (true) {
            if (object instanceof Expression.Member member
                    && !member.field().type().isReference()) {
                offset += member.field().parent().layout().offsetOf(member.field());
                object = member.object();
            } else if (object != place
                    && object instanceof Expression.ConvertClass base
                    && base.toBase()
                    && !Hierarchy.hasVirtualStep(base.path())) {
                offset += shapes.offset(base.derived(), base.path());
                object = base.operand();
            } else {
                break;
            }
        }
        if (object == place || !(object instanceof Expression.Dereference dereference)) return null;
        Expression pointer = dereference.pointer();
        while (pointer instanceof Expression.Convert convert && convert.type().isPointer()) pointer = convert.operand();
        if (!(pointer instanceof Expression.Literal literal) || literal.value() instanceof Constant.Pointer)
            return null;
        return code.invoke(
                FROM_INTEGER,
                RegisterKind.POINTER,
                place.location(),
                code.integer(unit.writer.lowWord(literal.value()) + offset));
    }

    private Place copyOfBytes(Expression.Convert convert) {
        Place result = frame.locals.scratch(scopes.innermost(), convert.type(), convert.location());
        copyBytes(result, convert);
        return result;
    }

    /** A copy of bytes by a function such as {@code memcpy}, whose pointers may still say what they point to. */
    public void checkCopy(String function, List<Expression> arguments, Location location) {
        if ((function.equals("memcpy") || function.equals("memmove"))
                && arguments.size() > 1
                && arguments.get(0) instanceof Expression.Convert to
                && to.operand().type().isPointer()
                && arguments.get(1) instanceof Expression.Convert from
                && from.operand().type().isPointer())
            refuseMemberOffset(
                    from.operand().type().pointee(), to.operand().type().pointee(), location);
    }

    /** The ABI makes a pointer to a data member its offset, which Kiln does not. */
    private void refuseMemberOffset(Type from, Type to, Location location) {
        Type other = from.isMemberPointer() ? to : from;
        if ((from.isMemberPointer() ? from : to).unqualified() instanceof MemberPointerType pointer
                && !pointer.member().isFunction()
                && other.isIntegral()
                && !isByte(other)) forbid("the bits of a pointer to a data member as a number", location);
    }

    /** [bit.cast] Also a cast from or to a vector. */
    void copyBytes(Place target, Expression.Convert convert) {
        Expression operand = convert.operand();
        refuseMemberOffset(operand.type(), convert.type(), convert.location());
        Place source = operand.isPrvalue() ? frame.locals.temporary(operand.type(), operand) : frame.places.of(operand);
        new ByteAccesses(frame).copy(target, source, shapes.of(convert.type()).size(), convert.location());
    }

    /**
     * [expr.static.cast] From a base to the class {@code offset} bytes earlier, which must be there. The library casts its sentinels
     * to nodes, and is not checked.
     */
    int downcast(int pointer, int offset, Type base, Type derived, Location location) {
        // A base may name the object that it is part of while that is built.
        boolean isUnderConstruction =
                frame.function != null && (frame.function.isConstructor() || frame.function.isDestructor());
        if (location.isKnown() && !unit.isLibrary(location) && !isUnderConstruction) {
            code.invoke(
                    unit.virtualTables.checkDowncast(base.asClass(), derived.asClass(), offset),
                    null,
                    location,
                    pointer);
        }
        return widen(pointer, -offset, location);
    }
}
