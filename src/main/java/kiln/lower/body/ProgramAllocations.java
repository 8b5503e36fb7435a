package kiln.lower.body;

import java.util.List;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.Shapes;
import kiln.machine.Operator;
import kiln.machine.Origin;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.entity.Function;
import kiln.model.layout.Sizes;
import kiln.model.scope.Declared;
import kiln.model.scope.NameTable;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.options.Feature;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [expr.new], [expr.delete] Lowers a program's dynamic storage, which may come from any allocation function. */
final class ProgramAllocations extends Allocations {
    private static final int COOKIE = Long.BYTES;

    private final AllocationFunctions functions;

    ProgramAllocations(Frame frame) {
        super(frame);
        functions = new AllocationFunctions(frame);
    }

    @Override
    public @Nullable Type allocatorElement() {
        return null;
    }

    @Override
    int create(Expression.New expression) {
        Location location = expression.location();
        Type type = expression.allocated();
        Function allocator = expression.allocator();
        Expression length = expression.count();
        int count = length == null
                ? code.integer(1)
                : frame.arithmetic.count(frame.values.of(length), length.type(), location);
        List<Type> parameters = allocator.type().parameters();
        if (isGlobal(allocator) && parameters.size() == 2 && parameters.getLast() == AllocationFunctions.VOID_POINTER) {
            int pointer = frame.values.of(expression.placement().getFirst());
            construct(expression, pointer, count);
            return pointer;
        }
        boolean mayGiveNull = unit.definitions.isNoexcept(allocator);
        if (length != null && !mayGiveNull) checkLength(count, type, location);
        if (length != null && !mayGiveNull && expression.initializer() instanceof Expression.InitializeArray list) {
            code.when(
                    code.compare(
                            Relation.LESS,
                            Scalar.I64,
                            count,
                            code.integer(list.elements().size())),
                    () -> frame.raising.throwThrough("__throw_bad_array_new_length", location));
        }
        if (AllocationFunctions.isDefault(allocator)
                && expression.placement().isEmpty()
                && functions.usesDefaults(type, length != null)) return createByDefault(expression, count);
        return createThrough(expression, count, mayGiveNull || unit.options.has(Feature.CHECK_NEW));
    }

    /** The block has the object's shape from the start, so its cells need no retyping. */
    private int createByDefault(Expression.New expression, int count) {
        Location location = expression.location();
        Type type = expression.allocated();
        int most = code.integer(unit.options.limits().memoryBytes() / Math.max(Sizes.sizeOf(type), 1));
        if (expression.count() != null) {
            code.when(
                    code.compare(Relation.GREATER, Scalar.U64, count, most), () -> functions.runOutOfMemory(location));
        }
        Origin.Storage form = expression.count() == null ? Origin.Storage.NEW : Origin.Storage.NEW_ARRAY;
        Origin origin = unit.machine
                .blocks
                .newOrigin(form, shapes.of(type), "", location)
                .alignTo(Sizes.alignmentOf(type));
        unit.volatiles.define(origin, type);
        int pointer = code.compute(new Operation.Allocate(origin), RegisterKind.POINTER, location, count);
        Scopes.Entry storage = scopes.onThrow(exit -> release(form, type, pointer, exit));
        initialise(expression, pointer, count);
        scopes.dismiss(storage);
        if (type.isConst()) {
            origin.allowReplacingConst();
            forEach(Operation.Event.PROTECT, pointer, type, count, location);
        }
        return pointer;
    }

    private int createThrough(Expression.New expression, int count, boolean mayGiveNull) {
        Location location = expression.location();
        Type type = expression.allocated();
        Function allocator = expression.allocator();
        List<Type> parameters = allocator.type().parameters();
        int cookie = expression.count() == null
                        || (AllocationFunctions.isDefault(allocator) && functions.usesDefaults(type, true))
                ? 0
                : cookieSize(type);
        int[] arguments = new int[parameters.size()];
        arguments[0] = size(count, type, cookie, location);
        int first = arguments.length - expression.placement().size();
        if (first == 2) arguments[1] = code.integer(Sizes.alignmentOf(type));
        for (int i = first; i < arguments.length; i++)
            arguments[i] = frame.calls.argument(
                    parameters.get(i), expression.placement().get(i - first));
        int storage = functions.call(allocator, location, arguments);
        int result = code.copy(storage);
        Runnable construction = () -> {
            int pointer = cookie == 0
                    ? storage
                    : frame.accesses
                            .element(storage, code.integer(cookie), BuiltinType.VOID, location)
                            .register();
            if (cookie != 0) frame.accesses.assign(cookieOf(pointer, location), BuiltinType.SIZE, count, location);
            Scopes.Entry undo = scopes.onThrow(exit -> abandon(expression, storage, arguments, exit));
            construct(expression, pointer, count);
            scopes.dismiss(undo);
            code.move(result, pointer);
        };
        if (mayGiveNull) code.when(code.pure(new Operation.IsNotNull(), RegisterKind.INTEGER, storage), construction);
        else construction.run();
        return result;
    }

    private int size(int count, Type element, int cookie, Location location) {
        int bytes = code.binary(Operator.MULTIPLY, Scalar.U64, count, code.integer(Sizes.sizeOf(element)), location);
        return code.binary(Operator.ADD, Scalar.U64, bytes, code.integer(cookie), location);
    }

    /** The ABI keeps the length before an array whose elements have destructors, or whose class wants to be told the size. */
    private int cookieSize(Type element) {
        Function member = AllocationFunctions.memberDeallocator(element, "operator delete[]");
        boolean isSized = member != null && member.type().parameters().contains(BuiltinType.SIZE);
        return unit.destructorOf(element) == null && !isSized ? 0 : Math.max(COOKIE, Sizes.alignmentOf(element));
    }

    private Place cookieOf(int array, Location location) {
        return Place.of(frame.casts.widen(array, -COOKIE, location), Place.Trust.NONE)
                .with(Place.Trait.MAY_ALIAS);
    }

    /** [expr.new] If the initialiser throws, the deallocation function with the same placement parameters is called. */
    private void abandon(Expression.New expression, int storage, int[] arguments, Location location) {
        Function allocator = expression.allocator();
        List<Type> parameters = allocator.type().parameters();
        String name = expression.count() == null ? "operator delete" : "operator delete[]";
        if (expression.placement().isEmpty() || AllocationFunctions.isDefault(allocator)) {
            Function member =
                    allocator.isMember() ? AllocationFunctions.memberDeallocator(expression.allocated(), name) : null;
            boolean isSized = member != null || expression.placement().isEmpty();
            functions.deallocate(
                    member, name, storage, isSized ? arguments[0] : Instruction.NONE, expression.allocated(), location);
            return;
        }
        NameTable scope = allocator.isMember()
                ? allocator.parent().members()
                : allocator.enclosingNamespace().members();
        for (Declared declared : scope.all(name)) {
            if (!(declared.entity() instanceof Function candidate)) continue;
            List<Type> own = candidate.type().parameters();
            if (!own.subList(1, own.size()).equals(parameters.subList(1, parameters.size()))) continue;
            int[] operands = arguments.clone();
            operands[0] = storage;
            functions.call(candidate, location, operands);
            return;
        }
    }

    /** Creates the objects in storage that may hold anything. */
    private void construct(Expression.New expression, int pointer, int count) {
        Location location = expression.location();
        Type type = expression.allocated().unqualified();
        checkExtendedAlignment(pointer, type, location);
        Place object = Place.of(pointer, Place.Trust.NONE);
        if (expression.count() != null) {
            code.repeat(code.integer(0), count, location, index -> {
                Place element = Place.of(
                        frame.accesses.element(pointer, index, type, location).register(), Place.Trust.NONE);
                frame.accesses.lifetime(Operation.Event.CREATE, element, type, location);
            });
        } else if (Shapes.isAggregate(type) || expression.initializer() instanceof Expression.Uninitialized) {
            frame.accesses.lifetime(Operation.Event.CREATE, object, type, location);
        } else {
            int value = frame.initialisation.scalar(type, expression.initializer());
            frame.accesses.initialise(frame.accesses.check(object, location), type, value, location);
            return;
        }
        initialise(expression, pointer, count);
    }

    /** The machine's own checks stop at the size of its words. */
    private void checkExtendedAlignment(int pointer, Type type, Location location) {
        int alignment = Sizes.alignmentOf(type);
        if (alignment <= Long.BYTES) return;
        Intrinsic.Reading check = (machine, site) -> {
            long id = machine.words[0];
            int address = (int) machine.words[1];
            if (machine.blocks.isLive(id) && (address & (alignment - 1)) != 0)
                throw machine.programMemory().faults.misaligned(id, address, "'" + type + "'", alignment, site);
        };
        code.invoke(check, null, location, pointer);
    }

    private void initialise(Expression.New expression, int pointer, int count) {
        Type type = expression.allocated().unqualified();
        if (expression.count() == null)
            frame.initialisation.object(Place.trusted(pointer), type, expression.initializer());
        else frame.initialisation.elements(Place.trusted(pointer), type, count, -1, expression.initializer());
    }

    @Override
    void delete(Expression.Delete expression) {
        Location location = expression.location();
        Type type = expression.pointer().type().pointee();
        if (!type.isVoid()
                && (!expression.array() || (expression.deallocator() == null && functions.usesDefaults(type, true)))) {
            super.delete(expression);
            return;
        }
        int pointer = frame.values.of(expression.pointer());
        code.when(code.pure(new Operation.IsNotNull(), RegisterKind.INTEGER, pointer), () -> {
            scopes.enter();
            if (expression.array()) deleteArray(expression.deallocator(), pointer, type, location);
            else deleteThrough(expression.deallocator(), pointer, type, location);
            scopes.leave(location);
        });
    }

    @Override
    void deleteObject(@Nullable Function deallocator, int pointer, Type type, Location location) {
        if (functions.usesDefaults(type, false)) super.deleteObject(deallocator, pointer, type, location);
        else {
            scopes.enter();
            deleteThrough(deallocator, pointer, type, location);
            scopes.leave(location);
        }
    }

    private void deleteThrough(@Nullable Function deallocator, int pointer, Type type, Location location) {
        boolean destroys =
                deallocator != null && deallocator.type().parameters().getFirst() != AllocationFunctions.VOID_POINTER;
        if (!type.isVoid() && !destroys)
            frame.destruction.destroy(
                    frame.accesses.check(Place.of(pointer, Place.Trust.NONE), location), type.unqualified(), location);
        functions.deallocate(
                deallocator,
                "operator delete",
                pointer,
                code.integer(shapes.of(type).size()),
                type,
                location);
    }

    private void deleteArray(@Nullable Function deallocator, int pointer, Type type, Location location) {
        int cookie = type.isVoid() ? 0 : cookieSize(type);
        int count = cookie == 0
                ? code.integer(0)
                : frame.accesses.load(cookieOf(pointer, location), BuiltinType.SIZE, location);
        if (cookie != 0) frame.destruction.elements(pointer, type.unqualified(), count, location);
        functions.deallocate(
                deallocator,
                "operator delete[]",
                frame.casts.widen(pointer, -cookie, location),
                cookie == 0 ? Instruction.NONE : size(count, type, cookie, location),
                type,
                location);
    }
}
