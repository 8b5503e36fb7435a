package kiln.cache;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.Definitions;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Variable;
import kiln.model.layout.ClassLayout;
import kiln.model.scope.Declared;
import kiln.model.tree.Expression;
import kiln.model.tree.Temporary;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ClassType;
import kiln.model.type.ComplexType;
import kiln.model.type.DependentType;
import kiln.model.type.EnumType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.PointerType;
import kiln.model.type.QualifiedType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.model.type.VectorType;
import kiln.model.value.Constant;
import kiln.model.value.Referent;
import kiln.model.value.Reflection;
import kiln.source.Digest;
import kiln.source.Location;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * Describes all that one evaluation depends on: its typed tree, and the functions, variables and classes that the tree reaches.
 * Places in the source are left out, and entities are numbered as they are met, so an edit elsewhere changes nothing.
 *
 * <p>Asking for a definition may instantiate a template, which must not happen unless the evaluation would have done it. So the
 * walk that follows an evaluation enters only definitions that were asked for, and leaves a trail: the hash of all that it had seen
 * when it entered each. A walk before an evaluation enters a definition only while it is on such a trail.
 */
final class Fingerprint {
    private static final int LONGEST_COPIED = 1 << 16;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final Requests requests;
    private final Tokens tokens;

    /** Null when a trail is being laid. */
    private final @Nullable Set<Long> followed;

    private final List<Long> trail = new ArrayList<>();
    private final ByteArrayOutputStream description = new ByteArrayOutputStream();
    private long hash;

    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final List<Object> numbered = new ArrayList<>();
    private final Map<Class<?>, RecordComponent[]> components = new HashMap<>();

    // Classes wait, because the definitions may complete them.
    private final Deque<Entity> waitingDefinitions = new ArrayDeque<>();
    private final Deque<ClassEntity> waitingClasses = new ArrayDeque<>();

    Fingerprint(Requests requests, Tokens tokens, @Nullable Set<Long> followed, List<Object> roots) {
        this.requests = requests;
        this.tokens = tokens;
        this.followed = followed;
        add(roots);
        while (!waitingDefinitions.isEmpty() || !waitingClasses.isEmpty()) {
            if (waitingDefinitions.isEmpty()) addLayout(waitingClasses.remove());
            else addDefinition(waitingDefinitions.remove());
        }
    }

    String key() {
        return Digest.of(description.toByteArray());
    }

    List<Long> trail() {
        return trail;
    }

    int numberOf(Object met) {
        Integer number = numbers.get(met);
        if (number == null) throw new Uncacheable();
        return number;
    }

    Object withNumber(int number) {
        return numbered.get(number);
    }

    private void add(@Nullable Object part) {
        switch (part) {
            case null -> addNumber(-1);
            case Location location -> addNumber(tokens.isInSystemHeader(location) ? 1 : 0);
            case String text -> addBytes(text.getBytes(StandardCharsets.UTF_8));
            case Boolean truth -> addNumber(truth ? 1 : 0);
            case Integer number -> addNumber(number);
            case Long number -> addNumber(number);
            case BigInteger number -> addBytes(number.toByteArray());
            case Enum<?> constant -> add(constant.name());
            case List<?> list -> {
                addNumber(list.size());
                for (Object element : list) add(element);
            }
            case Constant.PackedArray array -> {
                add("packed");
                addBytes(array.bytes());
            }
            // A kept result would print nothing.
            case Expression.BuiltinCall call when call.name().equals("constexpr_trace") -> throw new Uncacheable();
            // What reflection finds depends on every declaration, reached or not.
            case Reflection _ -> throw new Uncacheable();
            case Expression.BuiltinCall call
            when call.name().startsWith(Definitions.METAFUNCTION) -> throw new Uncacheable();
            case Record node -> addRecord(node);
            default -> addIdentity(part);
        }
    }

    private void addAll(@Nullable Object... parts) {
        for (Object part : parts) add(part);
    }

    /** Reflection keeps this complete when a node gains a component. */
    private void addRecord(Record node) {
        add(node.getClass().getName());
        try {
            for (RecordComponent component : components.computeIfAbsent(node.getClass(), Class::getRecordComponents)) {
                add(component.getAccessor().invoke(node));
            }
        } catch (ReflectiveOperationException _) {
            throw new Uncacheable();
        }
    }

    private void addIdentity(Object part) {
        Integer known = numbers.putIfAbsent(part, numbered.size());
        addNumber(known == null ? -2 : known);
        if (known != null) return;
        numbered.add(part);
        add(part.getClass().getName());
        switch (part) {
            case Type type -> addType(type);
            case Entity entity -> addDeclaration(entity);
            case Temporary temporary -> addAll(temporary.type(), temporary.extendedBy());
            case Referent.StringObject string -> {
                // The baker must see it being read.
                if (string.isFunctionName() && string.wasRead()) throw new Uncacheable();
                add(string.type());
                for (int index = 0; index < string.type().length(); index++) addNumber(string.unit(index));
            }
            default -> throw new Uncacheable();
        }
    }

    private void addType(Type type) {
        switch (type) {
            case BuiltinType builtin -> add(builtin.kind());
            case QualifiedType qualified -> addAll(qualified.qualifiers(), qualified.unqualified());
            case PointerType pointer -> add(pointer.target());
            case ReferenceType reference -> addAll(reference.isRvalue(), reference.referent());
            case ArrayType array -> addAll(array.length(), array.element());
            case FunctionType function ->
                addAll(
                        function.result(),
                        function.parameters(),
                        function.isVariadic(),
                        function.objectQualifiers(),
                        function.refQualifier(),
                        function.isNoexcept());
            case MemberPointerType pointer -> addAll(pointer.owner(), pointer.member());
            case ClassType named -> add(named.entity());
            case EnumType named -> add(named.entity());
            case ComplexType complex -> add(complex.element());
            case VectorType vector -> addAll(vector.length(), vector.element());
            case DependentType _, PlaceholderType _ -> throw new Uncacheable();
        }
    }

    /** Names count because some parts of the standard library have rules of their own. */
    private void addDeclaration(Entity entity) {
        addAll(
                entity.name(),
                entity.isInStd(),
                entity.owner() instanceof Namespace outer
                        ? outer.name()
                        : entity.owner() instanceof ClassEntity owner ? owner : null);
        switch (entity) {
            case Function function -> {
                addAll(
                        function.is(Function.Trait.WEAK),
                        function.is(Function.Trait.VIRTUAL),
                        function.is(Function.Trait.FINAL));
                waitingDefinitions.add(function);
            }
            case Variable variable -> {
                addAll(
                        variable.type(),
                        variable.storage(),
                        variable.requestedAlignment(),
                        variable.owner() instanceof Function && variable.is(Variable.Trait.DEFINED),
                        variable.is(Variable.Trait.PARAMETER),
                        variable.is(Variable.Trait.CONSTEXPR),
                        variable.is(Variable.Trait.WEAK),
                        variable.is(Variable.Trait.TEMPLATE_PARAMETER_OBJECT));
                waitingDefinitions.add(variable);
            }
            case Field field ->
                addAll(
                        field.index(),
                        field.type(),
                        field.bitWidth(),
                        field.initializer() != null,
                        field.is(Field.Trait.MUTABLE),
                        field.is(Field.Trait.NO_UNIQUE_ADDRESS),
                        field.is(Field.Trait.PACKED));
            case ClassEntity named -> waitingClasses.add(named);
            case EnumEntity named ->
                addAll(named.underlying(), named.isScoped(), named.hasFixedType(), named.minimum(), named.maximum());
            default -> throw new Uncacheable();
        }
    }

    private void addDefinition(Entity entity) {
        if (entity instanceof Variable variable && variable.isAutomatic()) {
            add(variable.initializer());
        } else if (enters(requests.includes(entity))) {
            switch (entity) {
                case Variable variable -> add(requests.initializer(variable));
                case ClassEntity named -> add(requests.destructor(named));
                case Function function -> {
                    add(requests.body(function));
                    addAll(
                            function.type(),
                            function.hasThis(),
                            function.is(Function.Trait.CONSTEXPR),
                            function.is(Function.Trait.CONSTEVAL));
                }
                default -> throw new Uncacheable();
            }
            add(entity.isInvalid());
        }
    }

    private void addLayout(ClassEntity entity) {
        if (!enters(entity.isComplete())) return;
        if (!entity.isComplete()) throw new Uncacheable();
        ClassLayout layout = entity.layout();
        addAll(
                entity.isUnion(),
                entity.is(ClassEntity.Trait.CLOSURE),
                entity.is(ClassEntity.Trait.FINAL),
                entity.isDynamic());
        addAll(
                layout.size(),
                layout.dataSize(),
                layout.alignment(),
                entity.bases(),
                entity.fields(),
                entity.virtualFunctions());
        for (ClassEntity.Base base : entity.bases()) addNumber(layout.offsetOf(base));
        for (Field field : entity.fields()) addNumber(layout.bitOffsetOf(field));
        for (Function function : entity.virtualFunctions())
            addAll(function.overridden(), function.is(Function.Trait.PURE));
        // [class.union] Whether assignment can begin a member's lifetime depends on constructors that are never called.
        for (Declared declared : entity.members().all(Function.CONSTRUCTOR)) {
            if (declared.entity() instanceof Function constructor && !constructor.is(Function.Trait.DEFAULTED))
                add(true);
        }
        waitingDefinitions.add(entity);
    }

    private boolean enters(boolean mayMatter) {
        boolean enters = followed == null ? mayMatter : followed.contains(hash);
        if (enters) trail.add(hash);
        add(enters);
        return enters;
    }

    private void addBytes(byte[] bytes) {
        addNumber(bytes.length);
        // An embedded file may be large, and the description is copied as it grows.
        description.writeBytes(
                bytes.length > LONGEST_COPIED ? Digest.of(bytes).getBytes(StandardCharsets.UTF_8) : bytes);
        hash = (hash ^ Arrays.hashCode(bytes)) * FNV_PRIME;
    }

    private void addNumber(long number) {
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) description.write((int) (number >>> shift));
        hash = Long.rotateLeft(hash ^ number, 23) * FNV_PRIME + 1;
    }
}
