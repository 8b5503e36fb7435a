package kiln.lower.data;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import kiln.model.entity.Entity;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.type.ArrayType;
import kiln.model.type.ClassType;
import kiln.model.type.EnumType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PointerType;
import kiln.model.type.ReferenceType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.value.Constant;

/** The text of {@code std::type_info::name}: the Itanium ABI's mangling of a type, without its back references. */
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

    private static final Map<String, String> STREAMS = Map.of(
            "St13basic_istreamIcSt11char_traitsIcEE",
            "Si",
            "St13basic_ostreamIcSt11char_traitsIcEE",
            "So",
            "St14basic_iostreamIcSt11char_traitsIcEE",
            "Sd");

    private MangledNames() {}

    static String of(Type type) {
        if (type instanceof ArrayType array)
            return "A" + (array.length() < 0 ? "" : array.length()) + "_" + of(array.element());
        String qualifiers = (type.isVolatile() ? "V" : "") + (type.isConst() ? "K" : "");
        return qualifiers
                + switch (type.unqualified()) {
                    case PointerType pointer -> "P" + of(pointer.target());
                    case ReferenceType reference -> (reference.isRvalue() ? "O" : "R") + of(reference.referent());
                    case MemberPointerType pointer -> "M" + of(pointer.owner()) + of(pointer.member());
                    case FunctionType function -> function(function);
                    case ClassType named -> name(named.entity());
                    case EnumType named -> name(named.entity());
                    case Type other -> BUILTINS.getOrDefault(other.toString(), "u" + identifier(other.toString()));
                };
    }

    private static String function(FunctionType type) {
        StringBuilder text = new StringBuilder("F").append(of(type.result()));
        for (Type parameter : type.parameters()) text.append(of(parameter));
        return text.append(type.isVariadic() ? "zE" : type.parameters().isEmpty() ? "vE" : "E")
                .toString();
    }

    private static String name(Entity entity) {
        String stream = isStd(requireNonNull(entity.owner())) ? STREAMS.get(prefix(entity)) : null;
        if (stream != null) return stream;
        Entity owner = requireNonNull(entity.owner());
        return owner.owner() == null || isStd(owner) ? prefix(entity) : "N" + prefix(entity) + "E";
    }

    private static boolean isStd(Entity entity) {
        return entity instanceof Namespace
                && entity.name().equals("std")
                && entity.owner() instanceof Entity owner
                && owner.owner() == null;
    }

    private static String prefix(Entity entity) {
        Entity owner = entity.owner();
        if (owner == null) return "";
        if (isStd(entity)) return "St";
        String unnamed = entity instanceof Namespace ? identifier("_GLOBAL__N_1") : "Ut_";
        String own = entity.name().isEmpty() ? unnamed : identifier(entity.name());
        String qualified = isStd(owner) && entity.name().equals("allocator") ? "Sa" : prefix(owner) + own;
        return qualified
                + (entity.specializes() instanceof Specialized origin ? "I" + arguments(origin.arguments()) + "E" : "");
    }

    private static String arguments(List<TemplateArgument> arguments) {
        StringBuilder text = new StringBuilder();
        for (TemplateArgument argument : arguments) {
            text.append(
                    switch (argument) {
                        case TemplateArgument.OfType(var type) -> of(type);
                        case TemplateArgument.OfValue(Constant.Integer(long bits), var type) ->
                            "L" + of(type) + Long.toString(bits).replace('-', 'n') + "E";
                        case TemplateArgument.OfTemplate(var template) -> name(template);
                        case TemplateArgument.Pack(var elements) -> "J" + arguments(elements) + "E";
                        default -> "XE";
                    });
        }
        return text.toString();
    }

    private static String identifier(String name) {
        return name.length() + name;
    }
}
