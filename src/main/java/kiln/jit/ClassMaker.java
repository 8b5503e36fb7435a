package kiln.jit;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Consumer;
import kiln.machine.Machine;
import org.jspecify.annotations.Nullable;

/** Wraps one generated method in a hidden class, and makes its only instance. */
final class ClassMaker {
    /** From about 18,000 bytes, HotSpot's first compiler runs out of registers, and leaves the method to the JVM's interpreter. */
    private static final int LONGEST_CODE = 16_500;

    /**
     * Java 5 classes need no stack maps. With a jump for each check, those would take longer to make than the code, and
     * be larger.
     */
    private static final ClassFile FORMAT = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);

    /** What a class's initialiser is given. It leaves its instance here, which is quicker than reflection. */
    static final class Handover {
        private final List<Members.Constant> constants;
        private final Machine machine;
        private @Nullable Object instance;

        private Handover(List<Members.Constant> constants, Machine machine) {
            this.constants = constants;
            this.machine = machine;
        }

        static Handover of(MethodHandles.Lookup lookup) throws IllegalAccessException {
            return MethodHandles.classData(lookup, ConstantDescs.DEFAULT_NAME, Handover.class);
        }

        Object constant(int index) {
            return constants.get(index).value();
        }

        Machine machine() {
            return machine;
        }

        void accept(Object made) {
            instance = made;
        }
    }

    private ClassMaker() {}

    /** Null if the method is too large to run fast. The superclass has a constructor that takes the machine. */
    static <T> @Nullable T make(
            Class<T> superclass, Method method, Members members, Machine machine, Consumer<CodeBuilder> body) {
        byte[] bytes;
        try {
            bytes = FORMAT.build(members.pool.classEntry(members.self), members.pool, builder -> {
                builder.withVersion(ClassFile.JAVA_5_VERSION, 0).withSuperclass(Members.describe(superclass));
                builder.withMethodBody(method.getName(), Members.describe(method), ClassFile.ACC_PUBLIC, body);
                addInitialisation(builder, Members.describe(superclass), members);
            });
        } catch (IllegalArgumentException tooLarge) {
            if (String.valueOf(tooLarge.getMessage()).startsWith("Code length")) return null;
            throw tooLarge;
        }
        if (codeLength(bytes) > LONGEST_CODE) return null;
        Handover handover = new Handover(members.constants, machine);
        try {
            MethodHandles.lookup().defineHiddenClassWithClassData(bytes, handover, true);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
        return superclass.cast(handover.instance);
    }

    private static int codeLength(byte[] bytes) {
        return bytes.length <= LONGEST_CODE
                ? 0
                : FORMAT.parse(bytes)
                        .methods()
                        .getFirst()
                        .findAttribute(Attributes.code())
                        .orElseThrow()
                        .codeLength();
    }

    private static void addInitialisation(ClassBuilder builder, ClassDesc superclass, Members members) {
        List<Members.Constant> constants = members.constants;
        MethodTypeDesc constructor = MethodTypeDesc.of(ConstantDescs.CD_void, Members.describe(Machine.class));
        builder.withMethodBody(
                ConstantDescs.INIT_NAME,
                constructor,
                0,
                code -> code.aload(0)
                        .aload(1)
                        .invokespecial(superclass, ConstantDescs.INIT_NAME, constructor)
                        .return_());
        for (Members.Constant constant : constants) {
            builder.withField(
                    constant.field().name(), constant.field().type(), ClassFile.ACC_STATIC | ClassFile.ACC_FINAL);
        }
        builder.withMethodBody(ConstantDescs.CLASS_INIT_NAME, ConstantDescs.MTD_void, ClassFile.ACC_STATIC, code -> {
            code.invokestatic(
                    ConstantDescs.CD_MethodHandles, "lookup", MethodTypeDesc.of(ConstantDescs.CD_MethodHandles_Lookup));
            handOver(code, Opcode.INVOKESTATIC, "of").astore(0);
            for (int i = 0; i < constants.size(); i++) {
                var field = constants.get(i).field();
                handOver(code.aload(0).loadConstant(i), Opcode.INVOKEVIRTUAL, "constant")
                        .checkcast(field.typeSymbol())
                        .putstatic(field);
            }
            handOver(code.aload(0).new_(members.self).dup().aload(0), Opcode.INVOKEVIRTUAL, "machine")
                    .invokespecial(members.self, ConstantDescs.INIT_NAME, constructor);
            handOver(code, Opcode.INVOKEVIRTUAL, "accept").return_();
        });
    }

    private static CodeBuilder handOver(CodeBuilder code, Opcode opcode, String name) {
        return code.invoke(
                opcode,
                Members.describe(Handover.class),
                name,
                Members.describe(Members.method(Handover.class, name)),
                false);
    }
}
