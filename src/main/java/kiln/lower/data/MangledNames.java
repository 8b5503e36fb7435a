package kiln.lower.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.scope.Declared;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ClassType;
import kiln.model.type.EnumType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PointerType;
import kiln.model.type.QualifiedType;
import kiln.model.type.ReferenceType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** The text of {@code std::type_info::name}: the Itanium ABI's mangling of a type. Local names have no discriminators. */
final class MangledNames {
    private static final Map<String, String> BUILTINS = Map.ofEntries(
            Map.entry("void", "v"),
            Map.entry("bool", "b"),
            Map.entry("char", "c"),
            Map.entry("signed char", "a"),
            Map.entry("unsigned char", "h"),
            Map.entry("short", "s"),
            Map.entry("unsigned short", "t"),
            Map.entry("int", "i"),
            Map.entry("unsigned int", "j"),
            Map.entry("long", "l"),
            Map.entry("unsigned long", "m"),
            Map.entry("long long", "x"),
            Map.entry("unsigned long long", "y"),
            Map.entry("__int128", "n"),
            Map.entry("unsigned __int128", "o"),
            Map.entry("float", "f"),
            Map.entry("double", "d"),
            Map.entry("long double", "e"),
            Map.entry("__float128", "g"),
            Map.entry("wchar_t", "w"),
            Map.entry("char8_t", "Du"),
            Map.entry("char16_t", "Ds"),
            Map.entry("char32_t", "Di"),
            Map.entry("std::nullptr_t", "Dn"));

    private static final Map<String, String> STREAMS =
            Map.of("basic_istream", "Si", "basic_ostream", "So", "basic_iostream", "Sd");

    private final StringBuilder text = new StringBuilder();

    /** The types and entities that have been written, which later mentions refer to by position. */
    private final List<Object> written = new ArrayList<>();

    private MangledNames() {}

    static String of(Type type) {
        MangledNames names = new MangledNames();
        names.type(type);
        return names.text.toString();
    }

    private boolean refersBack(Object part) {
        int index = written.indexOf(part);
        if (index < 0) return false;
        text.append('S')
                .append(
                        index == 0
                                ? ""
                                : Integer.toString(index - 1, Character.MAX_RADIX)
                                        .toUpperCase(Locale.ROOT))
                .append('_');
        return true;
    }

    private void type(Type type) {
        switch (type) {
            case ClassType named -> name(named.entity());
            case EnumType named -> name(named.entity());
            case BuiltinType _ ->
                text.append(BUILTINS.getOrDefault(type.toString(), "u" + identifier(type.toString())));
            default -> {
                if (refersBack(type)) return;
                compound(type);
                written.add(type);
            }
        }
    }

    private void compound(Type type) {
        switch (type) {
            case ArrayType array -> prefixed("A" + (array.length() < 0 ? "" : array.length()) + "_", array.element());
            case QualifiedType _ -> prefixed(qualifiers(type.qualifiers()), type.unqualified());
            case PointerType pointer -> prefixed("P", pointer.target());
            case ReferenceType reference -> prefixed(reference.isRvalue() ? "O" : "R", reference.referent());
            case MemberPointerType pointer -> {
                prefixed("M", pointer.owner());
                type(pointer.member());
            }
            case FunctionType function -> {
                prefixed(
                        qualifiers(function.objectQualifiers()) + (function.isNoexcept() ? "DoF" : "F"),
                        function.result());
                parameters(function);
                text.append('E');
            }
            default -> text.append('u').append(identifier(type.toString()));
        }
    }

    private void prefixed(String prefix, Type type) {
        text.append(prefix);
        type(type);
    }

    private static String qualifiers(int qualifiers) {
        return (Qualifiers.includes(qualifiers, Qualifiers.VOLATILE) ? "V" : "")
                + (Qualifiers.includes(qualifiers, Qualifiers.CONST) ? "K" : "");
    }

    private void parameters(FunctionType type) {
        for (Type parameter : type.parameters()) type(parameter);
        text.append(type.isVariadic() ? "z" : type.parameters().isEmpty() ? "v" : "");
    }

    private void name(Entity entity) {
        if (refersBack(entity)) return;
        Entity owner = requireNonNull(entity.owner());
        for (Entity outer = owner; outer != null; outer = outer.owner()) {
            if (!(outer instanceof Function function)) continue;
            text.append('Z');
            name(function);
            if (hasSignature(function)) parameters(function.type());
            text.append('E');
            break;
        }
        boolean isNested = owner.owner() != null && !isStd(owner) && !(owner instanceof Function);
        if (isNested) text.append('N');
        prefix(entity);
        if (isNested) text.append('E');
    }

    static boolean hasSignature(Function function) {
        return !function.is(Function.Trait.C_LINKAGE) && !function.name().equals("main");
    }

    /** The type of a closure's call operator; null for any other entity. */
    static @Nullable FunctionType closureType(Entity entity) {
        if (!(entity instanceof ClassEntity closure) || !closure.is(ClassEntity.Trait.CLOSURE)) return null;
        for (Declared call : closure.members().all("operator()")) {
            if (call.entity() instanceof Function function) return function.type();
        }
        return FunctionType.of(BuiltinType.VOID, List.of());
    }

    private static boolean isStd(Entity entity) {
        return entity instanceof Namespace
                && entity.name().equals("std")
                && entity.owner() instanceof Entity owner
                && owner.owner() == null;
    }

    private void prefix(Entity entity) {
        if (entity.owner() == null || refersBack(entity)) return;
        String abbreviation = abbreviation(entity);
        if (abbreviation != null) {
            text.append(abbreviation);
            return;
        }
        if (entity instanceof ClassEntity && entity.specializes() instanceof Specialized origin) {
            prefix(origin.template());
            arguments('I', origin.arguments());
        } else {
            if (entity.owner() instanceof Entity owner && !(owner instanceof Function)) prefix(owner);
            unqualifiedName(entity);
        }
        if (!(entity instanceof Function)) written.add(entity);
    }

    private static @Nullable String abbreviation(Entity entity) {
        if (isStd(entity)) return "St";
        if (!isStd(requireNonNull(entity.owner()))) return null;
        if (!(entity.specializes() instanceof Specialized origin))
            return entity.name().equals("allocator") ? "Sa" : null;
        boolean isNarrow = !origin.arguments().isEmpty()
                && origin.arguments().getFirst() instanceof TemplateArgument.OfType(var type)
                && type.toString().equals("char");
        return isNarrow ? STREAMS.get(entity.name()) : null;
    }

    private void unqualifiedName(Entity entity) {
        if (closureType(entity) instanceof FunctionType call) {
            text.append("Ul");
            parameters(call);
            text.append("E_");
        } else if (entity.name().isEmpty()) {
            text.append(entity instanceof Namespace ? identifier("_GLOBAL__N_1") : "Ut_");
        } else {
            text.append(identifier(entity.name()));
        }
    }

    private void arguments(char opening, List<TemplateArgument> arguments) {
        text.append(opening);
        for (TemplateArgument argument : arguments) {
            switch (argument) {
                case TemplateArgument.OfType(var type) -> type(type);
                case TemplateArgument.OfValue(Constant.Integer(long bits), var type) -> {
                    prefixed("L", type);
                    text.append(Long.toString(bits).replace('-', 'n')).append('E');
                }
                case TemplateArgument.OfTemplate(var template) -> name(template);
                case TemplateArgument.Pack(var elements) -> arguments('J', elements);
                default -> text.append("XE");
            }
        }
        text.append('E');
    }

    private static String identifier(String name) {
        return name.length() + name;
    }
}
