package kiln.jit;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.constantpool.ConstantPoolBuilder;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kiln.machine.Shape;

/** The methods, fields and objects that one generated class refers to. */
final class Members {
    /** An object that the class keeps in a static final field, where HotSpot takes it as a constant. */
    record Constant(Object value, FieldRefEntry field) {}

    /** No method that generated code calls by name alone is overloaded. */
    private static final ClassValue<Map<String, Method>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> owner) {
            Map<String, Method> methods = new HashMap<>();
            for (Method method : owner.getDeclaredMethods()) {
                if (!Modifier.isPrivate(method.getModifiers())) methods.put(method.getName(), method);
            }
            return methods;
        }
    };

    final ClassDesc self;
    final ConstantPoolBuilder pool = ConstantPoolBuilder.of();
    final List<Constant> constants = new ArrayList<>();

    private final Map<Class<?>, IdentityHashMap<Object, Expression>> objectsByType = new HashMap<>();
    private final Map<Method, InvokeInstruction> invocations = new HashMap<>();
    private final Map<String, FieldRefEntry> fields = new HashMap<>();

    Members(String className) {
        self = ClassDesc.of(Members.class.getPackageName(), className);
    }

    static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }

    static Method method(Class<?> owner, String name) {
        return Objects.requireNonNull(METHODS.get(owner).get(name), name);
    }

    static MethodTypeDesc describe(Method method) {
        Class<?>[] types = method.getParameterTypes();
        ClassDesc[] parameters = new ClassDesc[types.length];
        for (int i = 0; i < types.length; i++) parameters[i] = describe(types[i]);
        return MethodTypeDesc.of(describe(method.getReturnType()), parameters);
    }

    Expression object(Object value) {
        return object(value, value.getClass());
    }

    /** The same object may be wanted as different types, each of which needs a field of that type. */
    Expression object(Object value, Class<?> type) {
        IdentityHashMap<Object, Expression> objects = objectsByType.get(type);
        if (objects == null) {
            objects = new IdentityHashMap<>();
            objectsByType.put(type, objects);
        }
        Expression expression = objects.get(value);
        if (expression != null) return expression;
        FieldRefEntry field = pool.fieldRefEntry(self, "constant" + constants.size(), describe(type));
        constants.add(new Constant(value, field));
        expression = new Expression.Apply(TypeKind.REFERENCE, FieldInstruction.of(Opcode.GETSTATIC, field));
        objects.put(value, expression);
        return expression;
    }

    /** A call of a static method, or of any other with its receiver first. */
    Expression call(Class<?> owner, String name, Expression... arguments) {
        Method method = method(owner, name);
        InvokeInstruction invocation = invocations.get(method);
        if (invocation == null) {
            Opcode opcode = Modifier.isStatic(method.getModifiers()) ? Opcode.INVOKESTATIC : Opcode.INVOKEVIRTUAL;
            invocation = owner.isInterface()
                    ? InvokeInstruction.of(
                            Opcode.INVOKEINTERFACE,
                            pool.interfaceMethodRefEntry(describe(owner), name, describe(method)))
                    : InvokeInstruction.of(opcode, pool.methodRefEntry(describe(owner), name, describe(method)));
            invocations.put(method, invocation);
        }
        return new Expression.Apply(TypeKind.from(method.getReturnType()).asLoadable(), invocation, arguments);
    }

    /** A call of a method of an object that is known now. */
    Expression callOn(Object receiver, String name, Expression... arguments) {
        Expression[] all = new Expression[arguments.length + 1];
        all[0] = object(receiver);
        System.arraycopy(arguments, 0, all, 1, arguments.length);
        return call(receiver.getClass(), name, all);
    }

    /** A call of one of the JDK's static methods, which are overloaded, on primitive arguments. */
    Expression library(Class<?> owner, String name, TypeKind result, Expression... arguments) {
        ClassDesc[] parameters = new ClassDesc[arguments.length];
        for (int i = 0; i < parameters.length; i++) parameters[i] = arguments[i].type.upperBound();
        var method = pool.methodRefEntry(describe(owner), name, MethodTypeDesc.of(result.upperBound(), parameters));
        return new Expression.Apply(result, InvokeInstruction.of(Opcode.INVOKESTATIC, method), arguments);
    }

    Expression get(Object owner, String name) {
        FieldRefEntry field = field(owner, name);
        TypeKind type = TypeKind.from(field.typeSymbol()).asLoadable();
        return new Expression.Apply(type, FieldInstruction.of(Opcode.GETFIELD, field), object(owner));
    }

    Expression set(Object owner, String name, Expression value) {
        return new Expression.Apply(
                TypeKind.VOID, FieldInstruction.of(Opcode.PUTFIELD, field(owner, name)), object(owner), value);
    }

    /** The fields that generated code uses all have different names. */
    private FieldRefEntry field(Object owner, String name) {
        FieldRefEntry field = fields.get(name);
        if (field != null) return field;
        try {
            Class<?> holder = owner instanceof Shape ? Shape.class : owner.getClass();
            field = pool.fieldRefEntry(
                    describe(holder),
                    name,
                    describe(holder.getDeclaredField(name).getType()));
        } catch (NoSuchFieldException missing) {
            throw new IllegalArgumentException(name, missing);
        }
        fields.put(name, field);
        return field;
    }
}
