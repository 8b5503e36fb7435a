package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.CoreFunctions;
import kiln.machine.Operator;
import kiln.machine.Origin;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.program.ProgramHeap;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.layout.Sizes;
import kiln.model.scope.Declared;
import kiln.model.scope.NameTable;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.EnumType;
import kiln.model.type.Type;
import kiln.options.Feature;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [expr.new], [expr.delete] Lowers a program's dynamic storage, which may come from any allocation function. */
public final class ProgramAllocations extends Allocations {
    private static final Type VOID_POINTER = BuiltinType.VOID.pointer();
    private static final int COOKIE = Long.BYTES;

    ProgramAllocations(Frame frame) {
        super(frame);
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
        if (isGlobal(allocator) && parameters.size() == 2 && parameters.getLast() == VOID_POINTER) {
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
        if (isDefault(allocator) && expression.placement().isEmpty() && usesDefaults(type, length != null))
            return createByDefault(expression, count);
        return createThrough(expression, count, mayGiveNull || unit.options.has(Feature.CHECK_NEW));
    }

    /** Whether neither the program nor a class has its own function to allocate or deallocate these objects. */
    private boolean usesDefaults(Type type, boolean isArray) {
        String form = isArray ? "[]" : "";
        for (String name : List.of("operator new" + form, "operator delete" + form)) {
            if (hasMember(type, name) || unit.functions.isReplaced(name)) return false;
        }
        return !isArray || usesDefaults(BuiltinType.INT, false);
    }

    private static boolean hasMember(Type type, String name) {
        if (!type.innermostElement().isClass()) return false;
        ClassEntity entity = type.innermostElement().asClass();
        return !entity.members().all(name).isEmpty()
                || entity.bases().stream()
                        .anyMatch(base -> hasMember(base.entity().type(), name));
    }

    /** Whether an allocation or deallocation function is one that the library supplies, unless the program replaces it. */
    public static boolean isDefault(Function function) {
        if (!isGlobal(function)
                || !(function.name().startsWith("operator new")
                        || function.name().startsWith("operator delete"))) return false;
        List<Type> parameters = function.type().parameters();
        for (Type parameter : parameters.subList(1, parameters.size())) {
            boolean isSize = parameter == BuiltinType.SIZE && function.name().startsWith("operator delete");
            boolean isNothrow = parameter.nonReference().isClass()
                    && parameter.nonReference().asClass().isStd("nothrow_t");
            if (!isSize && !isNothrow && !isAlignment(parameter)) return false;
        }
        return function.specializes() == null;
    }

    private static boolean isAlignment(Type type) {
        return type.unqualified() instanceof EnumType named && named.entity().isStd("align_val_t");
    }

    /** The block has the object's shape from the start, so its cells need no retyping. */
    private int createByDefault(Expression.New expression, int count) {
        Location location = expression.location();
        Type type = expression.allocated();
        int most = code.integer(unit.options.limits().memoryBytes() / Math.max(Sizes.sizeOf(type), 1));
        if (expression.count() != null) {
            code.when(code.compare(Relation.GREATER, Scalar.U64, count, most), () -> runOutOfMemory(location));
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
        int cookie =
                expression.count() == null || (isDefault(allocator) && usesDefaults(type, true)) ? 0 : cookieSize(type);
        int[] arguments = new int[parameters.size()];
        arguments[0] = size(count, type, cookie, location);
        int first = arguments.length - expression.placement().size();
        if (first == 2) arguments[1] = code.integer(Sizes.alignmentOf(type));
        for (int i = first; i < arguments.length; i++)
            arguments[i] = frame.calls.argument(
                    parameters.get(i), expression.placement().get(i - first));
        int storage = call(allocator, location, arguments);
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
        Function member = memberDeallocator(element, "operator delete[]");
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
        if (expression.placement().isEmpty() || isDefault(allocator)) {
            Function member = allocator.isMember() ? memberDeallocator(expression.allocated(), name) : null;
            boolean isSized = member != null || expression.placement().isEmpty();
            deallocate(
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
            call(candidate, location, operands);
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
        Function destructor = type.isVoid() ? null : unit.destructorOf(type);
        boolean isVirtual = !expression.array() && destructor != null && destructor.is(Function.Trait.VIRTUAL);
        if (!type.isVoid() && expression.deallocator() == null && usesDefaults(type, expression.array())) {
            super.delete(expression);
            return;
        }
        int pointer = frame.values.of(expression.pointer());
        code.when(code.pure(new Operation.IsNotNull(), RegisterKind.INTEGER, pointer), () -> {
            scopes.enter();
            if (isVirtual) frame.destruction.virtually(pointer, requireNonNull(destructor), true, false, location);
            else if (expression.array()) deleteArray(expression.deallocator(), pointer, type, location);
            else deleteThrough(expression.deallocator(), pointer, type, location);
            scopes.leave(location);
        });
    }

    /** A virtual destructor comes here for its own class, whose deallocation function it must use. */
    @Override
    void deleteObject(int pointer, Type type, Location location) {
        Function member = location.isKnown() ? null : memberDeallocator(type, "operator delete");
        if (usesDefaults(type, false)) super.deleteObject(pointer, type, location);
        else {
            scopes.enter();
            deleteThrough(member, pointer, type, location);
            scopes.leave(location);
        }
    }

    private void deleteThrough(@Nullable Function deallocator, int pointer, Type type, Location location) {
        boolean destroys =
                deallocator != null && deallocator.type().parameters().getFirst() != VOID_POINTER;
        if (!type.isVoid() && !destroys)
            frame.destruction.destroy(
                    frame.accesses.check(Place.of(pointer, Place.Trust.NONE), location), type.unqualified(), location);
        deallocate(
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
        deallocate(
                deallocator,
                "operator delete[]",
                frame.casts.widen(pointer, -cookie, location),
                cookie == 0 ? Instruction.NONE : size(count, type, cookie, location),
                type,
                location);
    }

    /** Calls a usual deallocation function, or else the global one. */
    private void deallocate(
            @Nullable Function deallocator, String name, int pointer, int size, Type type, Location location) {
        if (deallocator == null) {
            Function aligned = !type.isVoid() && Sizes.alignmentOf(type) > ProgramHeap.ALIGNMENT
                    ? unit.functions.replacement(
                            name,
                            parameters -> isAlignment(parameters.getLast())
                                    && (size != Instruction.NONE || parameters.size() == 2))
                    : null;
            boolean isSized = size != Instruction.NONE
                    && unit.options.has(Feature.SIZED_DEALLOCATION)
                    && replacement(name, List.of(VOID_POINTER, BuiltinType.SIZE)) != null;
            if (aligned != null) deallocate(aligned, name, pointer, size, type, location);
            else
                callGlobal(
                        name,
                        isSized ? List.of(VOID_POINTER, BuiltinType.SIZE) : List.of(VOID_POINTER),
                        location,
                        pointer,
                        size);
            return;
        }
        List<Type> parameters = deallocator.type().parameters();
        int[] operands = new int[parameters.size()];
        operands[0] = pointer;
        for (int i = 1; i < operands.length; i++) {
            Type parameter = parameters.get(i);
            // A class can only be std::destroying_delete_t.
            if (parameter.isClass())
                operands[i] = frame.locals
                        .scratch(scopes.innermost(), parameter, location)
                        .register();
            else operands[i] = isAlignment(parameter) ? code.integer(Sizes.alignmentOf(type)) : size;
        }
        call(deallocator, location, operands);
    }

    /** [class.free] The usual deallocation function that a class has or inherits. */
    private static @Nullable Function memberDeallocator(Type type, String name) {
        if (!type.innermostElement().isClass()) return null;
        ClassEntity entity = type.innermostElement().asClass();
        Function found = null;
        for (Declared declared : entity.members().all(name)) {
            if (!(declared.entity() instanceof Function candidate)) continue;
            List<Type> parameters = candidate.type().parameters();
            if (parameters.size() == 1 || parameters.getFirst() != VOID_POINTER) return candidate;
            if (parameters.get(1) == BuiltinType.SIZE || isAlignment(parameters.get(1))) found = candidate;
        }
        for (ClassEntity.Base base : entity.bases()) {
            if (found == null) found = memberDeallocator(base.entity().type(), name);
        }
        return found;
    }

    /** Calls any allocation or deallocation function. */
    public int call(Function function, Location location, int... operands) {
        if (isDefault(function))
            return callGlobal(function.name(), function.type().parameters(), location, operands);
        return frame.raising.call(
                function, function.type().result().isVoid() ? null : RegisterKind.POINTER, location, operands);
    }

    /** Calls the program's replacement of a global function, or else the machine's own. */
    public int callGlobal(String name, List<Type> parameters, Location location, int... operands) {
        RegisterKind kind = name.startsWith("operator new") ? RegisterKind.POINTER : null;
        Function replacement = replacement(name, parameters);
        if (replacement != null) {
            return frame.raising.call(
                    replacement,
                    kind,
                    location,
                    Arrays.copyOf(operands, replacement.type().parameters().size()));
        }
        Intrinsic intrinsic = requireNonNull(CoreFunctions.find(name, parameters, unit.machine.programMemory(), false));
        int result = code.invoke(intrinsic, kind, location, Arrays.copyOf(operands, parameters.size()));
        if (kind != null && !parameters.getLast().nonReference().isClass()) {
            int isNull = frame.arithmetic.not(code.pure(new Operation.IsNotNull(), RegisterKind.INTEGER, result));
            code.when(isNull, () -> runOutOfMemory(location));
        }
        return result;
    }

    /** [new.delete] The program's definition of a global function, or of the simpler one that it calls by default. */
    private @Nullable Function replacement(String name, List<Type> parameters) {
        Function exact = unit.functions.replacement(name, parameters::equals);
        if (exact != null) return exact;
        boolean isAligned =
                parameters.size() > 1 && (isAlignment(parameters.get(1)) || isAlignment(parameters.getLast()));
        if (parameters.size() > 1 && !isAligned) return replacement(name, parameters.subList(0, 1));
        return name.endsWith("[]") ? replacement(name.substring(0, name.length() - 2), parameters) : null;
    }

    private void runOutOfMemory(Location location) {
        if (requireNonNull(unit.linked).usesCFunction("set_new_handler"))
            frame.raising.callLibrary("__kiln_call_new_handler", location);
        frame.raising.throwThrough("__throw_bad_alloc", location);
    }
}
