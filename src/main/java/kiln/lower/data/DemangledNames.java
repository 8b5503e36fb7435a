package kiln.lower.data;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.StringJoiner;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.type.ArrayType;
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

/** A type as the ABI's demangler spells it: with every template argument, and with qualifiers after what they qualify. */
final class DemangledNames {
    private DemangledNames() {}

    static String of(Type type) {
        return of(type, "");
    }

    /** {@code declarator} is what has been built from the types that are derived from this one. */
    private static String of(Type type, String declarator) {
        return switch (type) {
            case ArrayType array ->
                of(
                        array.element(),
                        (declarator.endsWith("]") ? declarator : enclosed(declarator) + " ") + "["
                                + (array.length() < 0 ? "" : array.length()) + "]");
            case QualifiedType _ -> of(type.unqualified(), qualifiers(type.qualifiers()) + declarator);
            case PointerType pointer -> of(pointer.target(), "*" + declarator);
            case ReferenceType reference -> of(reference.referent(), (reference.isRvalue() ? "&&" : "&") + declarator);
            case MemberPointerType pointer -> of(pointer.member(), " " + of(pointer.owner()) + "::*" + declarator);
            case FunctionType function ->
                of(
                        function.result(),
                        (declarator.isEmpty() ? " " : enclosed(declarator))
                                + parameters(function)
                                + (function.isNoexcept() ? " noexcept" : ""));
            case ClassType named -> name(named.entity()) + declarator;
            case EnumType named -> name(named.entity()) + declarator;
            default -> (type.isNullptr() ? "decltype(nullptr)" : type.toString()) + declarator;
        };
    }

    private static String enclosed(String declarator) {
        return declarator.isEmpty() ? "" : " (" + declarator.strip() + ")";
    }

    private static String qualifiers(int qualifiers) {
        return (Qualifiers.includes(qualifiers, Qualifiers.CONST) ? " const" : "")
                + (Qualifiers.includes(qualifiers, Qualifiers.VOLATILE) ? " volatile" : "");
    }

    private static String parameters(FunctionType function) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        for (Type parameter : function.parameters()) text.add(of(parameter));
        if (function.isVariadic()) text.add("...");
        return text + qualifiers(function.objectQualifiers());
    }

    private static String name(Entity entity) {
        Entity owner = requireNonNull(entity.owner());
        String name = (owner.owner() == null ? "" : name(owner) + "::") + unqualifiedName(entity);
        if (entity instanceof Function function)
            return MangledNames.hasSignature(function) ? name + parameters(function.type()) : name;
        if (!(entity.specializes() instanceof Specialized origin)) return name;
        String arguments = arguments(origin.arguments());
        return name + "<" + arguments + (arguments.endsWith(">") ? " >" : ">");
    }

    private static String unqualifiedName(Entity entity) {
        if (MangledNames.closureType(entity) instanceof FunctionType call)
            return "{lambda" + parameters(FunctionType.of(call.result(), call.parameters())) + "#1}";
        return !entity.name().isEmpty()
                ? entity.name()
                : entity instanceof Namespace ? "(anonymous namespace)" : "{unnamed type#1}";
    }

    private static String arguments(List<TemplateArgument> arguments) {
        StringJoiner text = new StringJoiner(", ");
        for (TemplateArgument argument : arguments) {
            switch (argument) {
                case TemplateArgument.OfType(var type) -> text.add(of(type));
                case TemplateArgument.OfValue(Constant.Integer(long bits), var type) -> text.add(integer(bits, type));
                case TemplateArgument.OfTemplate(var template) -> text.add(name(template));
                case TemplateArgument.Pack(var elements) -> {
                    if (!elements.isEmpty()) text.add(arguments(elements));
                }
                default -> text.add(argument.toString());
            }
        }
        return text.toString();
    }

    private static String integer(long bits, Type type) {
        return switch (type.toString()) {
            case "bool" -> Boolean.toString(bits != 0);
            case "int" -> Long.toString(bits);
            case "long" -> bits + "l";
            case "long long" -> bits + "ll";
            case "unsigned int" -> bits + "u";
            case "unsigned long" -> Long.toUnsignedString(bits) + "ul";
            case "unsigned long long" -> Long.toUnsignedString(bits) + "ull";
            default -> "(" + of(type) + ")" + bits;
        };
    }
}
