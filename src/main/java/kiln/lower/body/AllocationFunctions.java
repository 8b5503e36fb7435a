package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.intrinsic.CoreFunctions;
import kiln.machine.program.ProgramHeap;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.layout.Sizes;
import kiln.model.scope.Declared;
import kiln.model.type.BuiltinType;
import kiln.model.type.EnumType;
import kiln.model.type.Type;
import kiln.options.Feature;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [basic.stc.dynamic] Chooses and calls a program's allocation and deallocation functions: a class's, the program's or the machine's. */
public final class AllocationFunctions extends Part {
    static final Type VOID_POINTER = BuiltinType.VOID.pointer();

    public AllocationFunctions(Frame frame) {
        super(frame);
    }

    /** Whether neither the program nor a class has its own function to allocate or deallocate these objects. */
    boolean usesDefaults(Type type, boolean isArray) {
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
        if (!Allocations.isGlobal(function)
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

    /** Calls a usual deallocation function, or else the global one. */
    void deallocate(@Nullable Function deallocator, String name, int pointer, int size, Type type, Location location) {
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
    static @Nullable Function memberDeallocator(Type type, String name) {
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

    void runOutOfMemory(Location location) {
        if (requireNonNull(unit.linked).usesCFunction("set_new_handler"))
            frame.raising.callLibrary("__kiln_call_new_handler", location);
        frame.raising.throwThrough("__throw_bad_alloc", location);
    }
}
