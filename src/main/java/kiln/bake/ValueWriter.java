package kiln.bake;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.layout.Sizes;
import kiln.model.type.ArrayType;
import kiln.model.type.ComplexType;
import kiln.model.type.Type;
import kiln.model.type.VectorType;
import kiln.model.value.Constant;
import kiln.model.value.Elements;
import kiln.model.value.Reflection;
import kiln.options.Standard;
import kiln.present.Subobject;
import org.jspecify.annotations.Nullable;

/** [dcl.init.list] Writes a value as an initialiser clause that names no type unless it must. */
public final class ValueWriter {
    /** Beyond this the compiler would run out of memory reading the text. */
    private static final int LONGEST_TEXT = 1 << 28;

    /** The numbers in a larger array are written into a constructor instead of being passed to it. */
    private static final int LARGEST_PASSED_ARRAY = 128;

    private static final int LINE_WIDTH = 110;
    private static final int SHORTEST_STRING = 32;

    private final Site site;
    private final StringBuilder text = new StringBuilder();
    private final Map<Type, String> enumerationCasts = new HashMap<>();

    /** In a constructor, what it must be passed. Objects that differ only in these share the constructor. */
    private final @Nullable List<Constructors.Argument> arguments;

    private boolean passesNumbers;
    private int lineStart;

    private ValueWriter(Site site, @Nullable List<Constructors.Argument> arguments) {
        this.site = site;
        this.arguments = arguments;
        this.passesNumbers = arguments != null;
    }

    /** The value as a braced list, which for a scalar has one element. */
    public static String braced(Constant value, Type type, Site site) {
        var writer = new ValueWriter(site, null);
        writer.write(value, type);
        return writer.text.charAt(0) == '{' ? writer.text.toString() : "{" + writer.text + "}";
    }

    private void write(Constant value, Type type) {
        switch (value) {
            case Constant.Integer _, Constant.WideInteger _ -> writeInteger(value, type);
            case Constant.Floating(var number) ->
                writeNumber(Numbers.floating(number, type.fundamental(), site.options.atLeast(Standard.CXX17)), type);
            case Constant.Null _ -> text.append("nullptr");
            case Constant.Array _, Constant.PackedArray _ ->
                writeArray(new Elements(value, (ArrayType) type), (ArrayType) type);
            case Constant.Aggregate(List<Constant> parts)
            when !type.isClass() ->
                writeList(
                        parts,
                        type.unqualified() instanceof VectorType vector
                                ? vector.element()
                                : ((ComplexType) type.unqualified()).element());
            case Constant.Aggregate _, Constant.Union _ -> writeObject(value, type.asClass());
            case Constant.Pointer _, Constant.FunctionPointer _, Constant.MemberPointer _ ->
                text.append(type.isReference() ? "*" : "")
                        .append(pass(new Constructors.Argument(site.addresses.of(value, type), null)));
            case Reflection reflection -> text.append(pass(new Constructors.Argument(site.names.of(reflection), null)));
            case Constant.Indeterminate _ when site.openings != null -> write(Pools.zero(type), type);
            case Constant.Indeterminate _ -> throw uninitialised();
        }
    }

    private static Unbakeable uninitialised() {
        return new Unbakeable("part of it is uninitialised");
    }

    /** How the text being written can refer to the argument. */
    private String pass(Constructors.Argument argument) {
        if (arguments == null || (argument.type() != null && !passesNumbers)) return argument.expression();
        arguments.add(argument);
        return Constructors.parameter(arguments.size() - 1);
    }

    private void writeNumber(String number, Type type) {
        String name = type.fundamental().spelling();
        if (passesNumbers)
            text.append("static_cast<" + name + ">(" + pass(new Constructors.Argument(number, name)) + ")");
        else text.append(number);
    }

    private void writeInteger(Constant value, Type type) {
        String number = Numbers.integer(value.toInteger(type));
        if (type.isEnum()) {
            text.append(enumerationCasts.computeIfAbsent(type, this::castTo)).append('(');
            writeNumber(number, type);
            text.append(')');
        } else {
            writeNumber(!type.isBool() ? number : number.equals("0") ? "false" : "true", type);
        }
    }

    /** Away from the expression that is replaced, the enumeration may not have been declared yet. */
    private String castTo(Type enumeration) {
        String name = arguments == null && site.scope != null ? site.names.ifAny(enumeration) : null;
        return name == null ? Prelude.ENUMERATOR : "static_cast< " + name + ">";
    }

    private void writeArray(Elements elements, ArrayType type) {
        if (passesNumbers && Sizes.sizeOf(type) <= LARGEST_PASSED_ARRAY) {
            writeList(elements, type.element());
            return;
        }
        int count = elements.size();
        int stored = elements.storedCount();
        if (stored < count && isImplied(elements.get(stored), type.element())) count = stored;
        while (count > 0 && isImplied(elements.get(count - 1), type.element())) count--;
        boolean passedNumbers = passesNumbers;
        passesNumbers = false;
        if (count >= SHORTEST_STRING && count < elements.size() && isByte(type.element()))
            writeString(elements.subList(0, count));
        else writeList(elements.subList(0, count), type.element());
        passesNumbers = passedNumbers;
    }

    private void writeList(List<Constant> elements, Type type) {
        text.append('{');
        for (int index = 0; index < elements.size(); index++) {
            if (index > 0) separate(",");
            write(elements.get(index), type);
        }
        text.append('}');
    }

    static boolean isByte(Type type) {
        return type.isIntegral()
                && switch (type.fundamental()) {
                    case CHAR, CHAR_WITHOUT_SIGN, SIGNED_CHAR, UNSIGNED_CHAR -> true;
                    default -> false;
                };
    }

    /** Compilers read a string many times faster than a list, but it needs room for its terminator. */
    private void writeString(List<Constant> bytes) {
        text.append('"');
        for (Constant element : bytes) {
            if (element instanceof Constant.Indeterminate && site.openings == null) throw uninitialised();
            Numbers.appendUnit(text, element instanceof Constant.Integer(long bits) ? bits & 0xFF : 0);
            if (isLineFull()) separate("\"").append('"');
        }
        text.append('"');
    }

    private void writeObject(Constant value, ClassEntity entity) {
        List<Subobject> parts = Subobject.of(value, entity);
        text.append('{');
        if (isView(entity)) writeView(parts, entity);
        else if (site.constructors.isAggregate(entity) || site.names.isAggregateToHost(entity))
            writeAggregate(parts, entity);
        else if (isSimplePair(entity))
            writeAggregate(parts.subList(entity.bases().size(), parts.size()), entity);
        else if (!entity.is(ClassEntity.Trait.CLOSURE)) writeConstruction(parts, entity);
        else if (!parts.isEmpty() || !site.options.atLeast(Standard.CXX20)) throw new Unbakeable("it holds a lambda");
        text.append('}');
    }

    private static boolean isView(ClassEntity entity) {
        return entity.isStd("basic_string_view") || entity.isStd("span");
    }

    /** [pairs.pair] Its constructor copies its two arguments, which keeps such values as they are. */
    private static boolean isSimplePair(ClassEntity entity) {
        return entity.isStd("pair")
                && entity.fields().stream()
                        .map(Field::type)
                        .allMatch(type -> type.isScalar() || (type.isClass() && isView(type.asClass())));
    }

    /** [string.view.cons], [span.cons] A view has a constructor for any value. Inside braces it may not be explicit. */
    private void writeView(List<Subobject> parts, ClassEntity entity) {
        List<Subobject> scalars = new ArrayList<>(parts);
        scalars.replaceAll(part -> part.type().isClass()
                ? Subobject.of(part.value(), part.type().asClass()).stream()
                        .findFirst()
                        .orElse(part)
                : part);
        Subobject first = scalars.stream()
                .filter(part -> part.type().isPointer())
                .findFirst()
                .orElse(null);
        Subobject length = scalars.stream()
                .filter(part -> part.type().isIntegral())
                .findFirst()
                .orElse(null);
        if (first == null || length == null) {
            writeConstruction(parts, entity);
        } else if (!(first.value() instanceof Constant.Null)) {
            write(first.value(), first.type());
            text.append(", static_cast<unsigned long>(");
            write(length.value(), length.type());
            text.append(')');
        }
    }

    private void writeAggregate(List<Subobject> parts, ClassEntity entity) {
        if (entity.isUnion()) text.append(designator(parts, entity));
        for (int index = 0; index < parts.size(); index++) {
            if (index > 0) separate(",");
            write(parts.get(index).value(), parts.get(index).type());
        }
    }

    private static String designator(List<Subobject> active, ClassEntity union) {
        if (union.fields().isEmpty()) return "";
        Subobject member = activeMember(active);
        if (member.field() == union.fields().getFirst()) return "";
        if (member.name().isEmpty()) throw new Unbakeable("the active member of a union in it has no name");
        return "." + member.name() + " = ";
    }

    private static Subobject activeMember(List<Subobject> parts) {
        if (parts.isEmpty()) throw new Unbakeable("it holds a union with no active member");
        return parts.getFirst();
    }

    private void writeConstruction(List<Subobject> parts, ClassEntity entity) {
        List<Constructors.Argument> passed = new ArrayList<>();
        var constructor = new ValueWriter(site, passed);
        constructor.writeInitialisers(parts, entity);
        // With a second argument, the tag alone converts to nothing, and so selects no initializer_list constructor.
        if (passed.isEmpty()) passed.add(new Constructors.Argument("0", "int"));
        text.append(site.constructors.add(entity, constructor.text.toString(), passed));
        for (Constructors.Argument argument : passed) separate(",").append(pass(argument));
    }

    /** [class.base.init] The members of an anonymous union or struct are initialised by their own names. */
    private void writeInitialisers(List<Subobject> parts, ClassEntity entity) {
        boolean hasDefault = entity.fields().stream().anyMatch(field -> field.initializer() != null);
        if (entity.isUnion() && hasDefault) activeMember(parts);
        for (int index = 0; index < parts.size(); index++) {
            Subobject part = parts.get(index);
            Type type = part.type();
            if (part.field() != null && part.field().isAnonymousAggregate()) {
                writeInitialisers(Subobject.of(part.value(), type.asClass()), type.asClass());
                continue;
            }
            if (!text.isEmpty()) separate(",");
            text.append(
                    part.field() == null ? site.constructors.baseNames(entity).get(index) : part.name());
            int opening = text.length();
            write(part.value(), type);
            if (text.charAt(opening) == '"') text.insert(opening, '{').append('}');
            else if (text.charAt(opening) != '{') text.insert(opening, '(').append(')');
        }
    }

    /** Whether an element left out of an initialiser list would get this value. */
    private boolean isImplied(Constant value, Type type) {
        if (type instanceof ArrayType array) {
            var elements = new Elements(value, array);
            return elements.stream()
                    .limit(elements.storedCount() + 1L)
                    .allMatch(element -> isImplied(element, array.element()));
        }
        if (type.isClass()) {
            ClassEntity entity = type.asClass();
            return value instanceof Constant.Aggregate
                    && site.constructors.isAggregate(entity)
                    && entity.fields().stream().allMatch(field -> field.initializer() == null)
                    && Subobject.of(value, entity).stream().allMatch(part -> isImplied(part.value(), part.type()));
        }
        return value instanceof Constant.Null
                || (value instanceof Constant.Integer(long bits) && bits == 0)
                || (value instanceof Constant.Floating(var number) && number.isZero() && !number.isNegative());
    }

    private boolean isLineFull() {
        return text.length() - lineStart > LINE_WIDTH;
    }

    /** A constructor stays on one line unless it holds a large array, so that its text depends on its shape alone. */
    private StringBuilder separate(String separator) {
        if (text.length() > LONGEST_TEXT) throw new Unbakeable("it is too large to write out");
        text.append(separator);
        if (!isLineFull() || passesNumbers) return text.append(' ');
        lineStart = text.length();
        return text.append('\n');
    }
}
