package kiln.bake;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.scope.Declared;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.LanguageOptions;
import kiln.options.Standard;
import kiln.present.Elements;
import kiln.present.Subobject;
import kiln.syntax.Access;

/** [dcl.init.aggr] Writes a scalar, array or aggregate as an initialiser clause that names no type unless it must. */
final class ValueWriter {
    /** Beyond this the compiler would run out of memory reading the text. */
    private static final int LONGEST_TEXT = 1 << 28;

    private static final int LINE_WIDTH = 110;
    private static final int SHORTEST_STRING = 32;

    private final LanguageOptions options;
    private final StringBuilder text = new StringBuilder();
    private final Map<Type, String> enumerationCasts = new HashMap<>();
    private int lineStart;

    private ValueWriter(LanguageOptions options) {
        this.options = options;
    }

    /** The value as a braced list, which for a scalar has one element. */
    static String braced(Constant value, Type type, LanguageOptions options) {
        var writer = new ValueWriter(options);
        writer.write(value, type);
        return writer.text.charAt(0) == '{' ? writer.text.toString() : "{" + writer.text + "}";
    }

    private void write(Constant value, Type type) {
        if (type.isComplex() || type.isVector()) throw new Unbakeable("it holds a value of type " + type);
        switch (value) {
            case Constant.Integer _, Constant.WideInteger _ -> writeInteger(value, type);
            case Constant.Floating(var number) ->
                text.append(Numbers.floating(number, type.fundamental(), options.atLeast(Standard.CXX17)));
            case Constant.Null _ -> text.append("nullptr");
            case Constant.Array _, Constant.PackedArray _ ->
                writeArray(new Elements(value, (ArrayType) type), (ArrayType) type);
            case Constant.Aggregate _, Constant.Union _ -> writeObject(value, type.asClass());
            case Constant.Pointer _, Constant.FunctionPointer _, Constant.MemberPointer _ ->
                throw new Unbakeable("it holds a pointer or a reference");
            case Constant.Indeterminate _ -> throw new Unbakeable("part of it is uninitialised");
        }
    }

    private void writeInteger(Constant value, Type type) {
        String number = Numbers.integer(value.toInteger(type));
        if (type.isBool()) text.append(number.equals("0") ? "false" : "true");
        else if (!type.isEnum()) text.append(number);
        else
            text.append(enumerationCasts.computeIfAbsent(type, ValueWriter::castTo))
                    .append('(')
                    .append(number)
                    .append(')');
    }

    private static String castTo(Type enumeration) {
        String name = TypeNames.of(enumeration);
        return name == null ? Prelude.ENUMERATOR : "static_cast< " + name + ">";
    }

    private void writeArray(Elements elements, ArrayType type) {
        int count = elements.size();
        int stored = elements.storedCount();
        if (stored < count && isImplied(elements.get(stored), type.element())) count = stored;
        while (count > 0 && isImplied(elements.get(count - 1), type.element())) count--;
        if (count >= SHORTEST_STRING && count < elements.size() && isByte(type.element())) {
            writeString(elements.subList(0, count));
            return;
        }
        text.append('{');
        for (int index = 0; index < count; index++) {
            if (index > 0) separate(",");
            write(elements.get(index), type.element());
        }
        text.append('}');
    }

    private static boolean isByte(Type type) {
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
            if (!(element instanceof Constant.Integer(long bits))) throw new Unbakeable("part of it is uninitialised");
            int unit = (int) bits & 0xFF;
            if (unit >= ' ' && unit < 0x7F && unit != '"' && unit != '\\' && unit != '?') text.append((char) unit);
            else text.append('\\').append(unit >> 6).append((unit >> 3) & 7).append(unit & 7);
            if (isLineFull()) separate("\"").append('"');
        }
        text.append('"');
    }

    private void writeObject(Constant value, ClassEntity entity) {
        if (!isAggregate(entity)) throw new Unbakeable("'" + entity + "' is not an aggregate");
        List<Subobject> parts = Subobject.of(value, entity);
        text.append('{');
        if (entity.isUnion()) text.append(designator(parts, entity));
        for (int index = 0; index < parts.size(); index++) {
            if (index > 0) separate(",");
            write(parts.get(index).value(), parts.get(index).type());
        }
        text.append('}');
    }

    private static String designator(List<Subobject> active, ClassEntity union) {
        if (union.fields().isEmpty()) return "";
        if (active.isEmpty()) throw new Unbakeable("it holds a union with no active member");
        Subobject member = active.getFirst();
        if (member.field() == union.fields().getFirst()) return "";
        if (member.name().isEmpty()) throw new Unbakeable("the active member of a union in it has no name");
        return "." + member.name() + " = ";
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
                    && isAggregate(entity)
                    && entity.fields().stream().allMatch(field -> field.initializer() == null)
                    && Subobject.of(value, entity).stream().allMatch(part -> isImplied(part.value(), part.type()));
        }
        return value instanceof Constant.Null
                || (value instanceof Constant.Integer(long bits) && bits == 0)
                || (value instanceof Constant.Floating(var number) && number.isZero() && !number.isNegative());
    }

    /** Whether the class is an aggregate by the strictest reading, so that braces can never select a constructor. */
    private boolean isAggregate(ClassEntity entity) {
        if (entity.is(ClassEntity.Trait.CLOSURE) || entity.isDynamic()) return false;
        for (ClassEntity.Base base : entity.bases()) {
            if (base.access() != Access.PUBLIC || !options.atLeast(Standard.CXX17)) return false;
        }
        for (Field field : entity.fields()) {
            if (field.access() != Access.PUBLIC && !field.isPadding()) return false;
            if (field.initializer() != null && !options.atLeast(Standard.CXX14)) return false;
        }
        for (Declared constructor : entity.members().all(Function.CONSTRUCTOR)) {
            boolean isImplicit = constructor.entity() instanceof Function function
                    && function.is(Function.Trait.IMPLICIT)
                    && function.owner() == entity
                    && function.delegate() == null;
            if (!isImplicit) return false;
        }
        return true;
    }

    private boolean isLineFull() {
        return text.length() - lineStart > LINE_WIDTH;
    }

    private StringBuilder separate(String separator) {
        if (text.length() > LONGEST_TEXT) throw new Unbakeable("it is too large to write out");
        text.append(separator);
        if (!isLineFull()) return text.append(' ');
        lineStart = text.length();
        return text.append('\n');
    }
}
