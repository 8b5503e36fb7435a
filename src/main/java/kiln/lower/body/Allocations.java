package kiln.lower.body;

import java.util.List;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.VirtualTables.Release;
import kiln.machine.Operator;
import kiln.machine.Origin;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.layout.Sizes;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [expr.new], [expr.delete], [allocator.members] Lowers dynamic storage. */
public sealed class Allocations extends Part permits ProgramAllocations {
    Allocations(Frame frame) {
        super(frame);
    }

    int create(Expression.New expression) {
        Location location = expression.location();
        Type type = expression.allocated();
        require(Standard.CXX20, "a new-expression", location);
        List<Expression> placement = expression.placement();
        boolean inPlace =
                placement.size() == 1 && placement.getFirst().type().unqualified() == BuiltinType.VOID.pointer();
        boolean nothrow = placement.size() == 1
                && placement.getFirst().type().isClass()
                && placement.getFirst().type().asClass().isStd("nothrow_t");
        if (!isGlobal(expression.allocator()) || !(placement.isEmpty() || nothrow || inPlace)) {
            forbid("a new-expression that calls '" + expression.allocator() + "'", location);
            return placeholder(expression);
        }
        Expression length = expression.count();
        int count = length == null
                ? code.integer(1)
                : frame.arithmetic.count(frame.values.of(length), length.type(), location);
        if (nothrow) frame.values.discard(placement.getFirst());
        else if (length != null && scopes.canUnwind()) checkLength(count, type, location);
        Origin.Storage form = length == null ? Origin.Storage.NEW : Origin.Storage.NEW_ARRAY;
        int pointer = inPlace ? reuse(placement.getFirst(), expression, count) : allocate(form, type, count, location);
        Scopes.Entry storage = scopes.onThrow(exit -> {
            if (inPlace) forEach(Operation.Event.DESTROY, pointer, type, count, exit);
            else release(form, type, pointer, exit);
        });
        if (length == null) {
            frame.initialisation.object(Place.trusted(pointer), type, expression.initializer());
        } else {
            frame.initialisation.elements(Place.trusted(pointer), type, count, -1, expression.initializer());
            if (type.isConst()) forEach(Operation.Event.PROTECT, pointer, type, count, location);
        }
        scopes.dismiss(storage);
        return pointer;
    }

    /** [expr.new] A length that is negative, or whose size cannot be represented, throws. */
    final void checkLength(int count, Type element, Location location) {
        int most = code.integer(Long.MAX_VALUE / Math.max(Sizes.sizeOf(element), 1));
        code.when(
                code.compare(Relation.GREATER, Scalar.U64, count, most),
                () -> frame.raising.throwThrough("__throw_bad_array_new_length", location));
    }

    static boolean isGlobal(Function function) {
        return function.owner() instanceof Namespace namespace && namespace.owner() == null;
    }

    private int allocate(Origin.Storage storage, Type type, int count, Location location) {
        Origin origin =
                unit.volatiles.define(unit.machine.blocks.newOrigin(storage, shapes.of(type), "", location), type);
        return code.compute(new Operation.Allocate(origin), RegisterKind.POINTER, location, count);
    }

    /** Placement new, whose pointer must point to storage for the same type. */
    private int reuse(Expression placement, Expression.New expression, int count) {
        Location location = expression.location();
        Type type = expression.allocated();
        if (frame.function == null || !frame.function.isStd("construct_at")) {
            require(Standard.CXX26, "placement new outside std::construct_at", location);
        }
        Expression typed = placement;
        while (typed instanceof Expression.Convert convert
                && convert.type().isPointer()
                && convert.type().pointee().isVoid()
                && convert.kind() != Expression.ConversionKind.REINTERPRET
                && convert.operand().type().isPointer()) {
            typed = convert.operand();
        }
        int pointer = frame.accesses.accessed(Place.of(frame.values.of(typed), Place.Trust.NONE), location);
        if (typed.type().pointee().unqualified() != type.unqualified())
            pointer = frame.conversions.downcast(pointer, 0, type, location);
        if (expression.count() == null) {
            if (!unit.isLibrary(location)) checkEnclosing(pointer, type, location);
            frame.accesses.lifetime(Operation.Event.CREATE, Place.trusted(pointer), type, location);
        } else {
            frame.accesses.element(pointer, count, type, location);
            forEach(Operation.Event.CREATE, pointer, type, count, location);
        }
        return pointer;
    }

    /** [basic.life] What users, but not the library, must heed when they create an object in the place of another. */
    final void checkEnclosing(int pointer, Type type, Location location) {
        Shape shape = shapes.of(type);
        // An object is not const while it is constructed or destroyed.
        boolean mayBeUnfinished = frame.isInConstructorOrDestructor();
        boolean isConstant = !isProgram();
        Intrinsic check = (machine, site) -> {
            long id = machine.words[0];
            int address = (int) machine.words[1];
            machine.lifetimes.checkEnclosingAlive(id, address, shape, site);
            if (isConstant) machine.replacements.prepare(id, address, shape, mayBeUnfinished, site);
        };
        code.invoke(check, null, location, pointer);
    }

    final void forEach(Operation.Event event, int first, Type type, int count, Location location) {
        code.repeat(
                code.integer(0),
                count,
                location,
                index -> frame.accesses.lifetime(
                        event, frame.accesses.element(first, index, type, location), type, location));
    }

    void delete(Expression.Delete expression) {
        Location location = expression.location();
        require(Standard.CXX20, "a delete-expression", location);
        int pointer = frame.values.of(expression.pointer());
        Type type = expression.pointer().type().pointee();
        code.when(code.pure(new Operation.IsNotNull(), RegisterKind.INTEGER, pointer), () -> {
            Function destructor = type.isVoid() ? null : unit.destructorOf(type);
            if (type.isVoid()) {
                forbid("deleting a 'void*'", location);
            } else if (expression.array() && expression.deallocator() instanceof Function own) {
                forbidDeallocator(own, location);
            } else if (expression.array()) {
                int count = checkRelease(Origin.Storage.NEW_ARRAY, type, pointer, location);
                Scopes.Entry storage = scopes.onThrow(exit -> release(Origin.Storage.NEW_ARRAY, type, pointer, exit));
                frame.destruction.elements(pointer, type, count, location);
                scopes.dismiss(storage);
                release(Origin.Storage.NEW_ARRAY, type, pointer, location);
            } else if (destructor != null && destructor.is(Function.Trait.VIRTUAL)) {
                frame.destruction.revealVolatile(Place.of(pointer, Place.Trust.NONE), type, location);
                frame.destruction.virtually(
                        pointer,
                        destructor,
                        expression.global() ? Release.GLOBAL : Release.USUAL,
                        type.isConst(),
                        location);
            } else {
                deleteObject(expression.deallocator(), pointer, type, location);
            }
        });
    }

    private void forbidDeallocator(Function deallocator, Location location) {
        forbid("a delete-expression that calls '" + deallocator + "'", location);
    }

    /** Deletes an object whose dynamic type is known. The pointer is checked again, as its destructor may delete it. */
    void deleteObject(@Nullable Function deallocator, int pointer, Type type, Location location) {
        if (deallocator != null) forbidDeallocator(deallocator, location);
        if (unit.destructorOf(type) != null) {
            checkRelease(Origin.Storage.NEW, type, pointer, location);
            frame.accesses.lifetime(Operation.Event.REQUIRE, Place.trusted(pointer), type, location);
            Scopes.Entry storage = scopes.onThrow(exit -> release(Origin.Storage.NEW, type, pointer, exit));
            frame.destruction.destroy(Place.trusted(pointer), type, location);
            scopes.dismiss(storage);
        }
        release(Origin.Storage.NEW, type, pointer, location);
    }

    private int checkRelease(Origin.Storage storage, Type type, int pointer, Location location) {
        return code.compute(
                new Operation.CheckRelease(storage, shapes.of(type)), RegisterKind.INTEGER, location, pointer);
    }

    final void release(Origin.Storage storage, Type type, int pointer, Location location) {
        checkRelease(storage, type, pointer, location);
        code.perform(new Operation.Free(), location, pointer);
    }

    /** {@code T}, if this is a member of {@code std::allocator<T>} or of the base that implements it. */
    public @Nullable Type allocatorElement() {
        if (frame.function == null || !frame.function.isMember()) return null;
        ClassEntity owner = frame.function.parent();
        Specialized origin = owner.specializes();
        if (origin == null || !(owner.isStd("allocator") || owner.isStd("__new_allocator"))) return null;
        return origin.arguments().getFirst() instanceof TemplateArgument.OfType(var type) ? type : null;
    }

    /** Lowers the call that {@code std::allocator} makes to an allocation or deallocation function. */
    public int allocatorCall(boolean allocates, Type element, List<Expression> arguments, Location location) {
        int first = frame.values.of(arguments.getFirst());
        if (!allocates) {
            checkCount(checkRelease(Origin.Storage.ALLOCATOR, element, first, location), location);
            code.perform(new Operation.Free(), location, first);
            return Instruction.NONE;
        }
        int count = code.binary(
                Operator.DIVIDE, Scalar.U64, first, code.integer(Math.max(Sizes.sizeOf(element), 1)), location);
        int pointer = allocate(Origin.Storage.ALLOCATOR, element, count, location);
        frame.empties.allocated(pointer, element, location);
        return pointer;
    }

    /** [allocator.members] The last parameter of {@code deallocate} must be the count that was allocated. */
    private void checkCount(int allocated, Location location) {
        int given = code.body.parameterCount() - 1;
        Intrinsic fail = (machine, site) -> {
            throw Problem.WRONG_COUNT_RELEASED.at(site, Long.toUnsignedString(machine.words[0]), machine.words[1]);
        };
        code.when(code.compare(Relation.NOT_EQUAL, Scalar.U64, given, allocated), () -> {
            code.invoke(fail, null, location, given, allocated);
            code.fail(Problem.UNREACHABLE.with(), location);
        });
    }
}
