package kiln.bake;

import java.math.BigInteger;
import java.util.StringJoiner;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ClassType;
import kiln.model.type.EnumType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.syntax.Access;
import org.jspecify.annotations.Nullable;

/** Spells a type so that the spelling means that type in any scope. */
final class TypeNames {
    private TypeNames() {}

    /** The name without top-level qualifiers; null for local, private and unnamed types, and the rarer compound ones. */
    static @Nullable String of(Type type) {
        try {
            return spell(type.unqualified());
        } catch (Unbakeable _) {
            return null;
        }
    }

    private static String spell(Type type) {
        if (type instanceof ArrayType array && array.length() > 0) {
            return Prelude.ARRAY + "<" + spell(array.element()) + ", " + array.length() + ">";
        }
        String qualifiers = (type.isConst() ? " const" : "") + (type.isVolatile() ? " volatile" : "");
        if (type.isPointer()) return spell(type.pointee()) + "*" + qualifiers;
        return switch (type.unqualified()) {
                    case BuiltinType builtin ->
                        type.isNullptr() ? "decltype(nullptr)" : builtin.kind().spelling();
                    case ClassType named -> spell(named.entity());
                    case EnumType named -> spell(named.entity());
                    default -> throw nameless();
                }
                + qualifiers;
    }

    private static String spell(Entity entity) {
        if (entity.name().isEmpty() || entity.access() != Access.PUBLIC) throw nameless();
        String name = scope(entity.owner(), entity.name()) + "::" + entity.name();
        Specialized origin = entity.specializes();
        if (origin == null) return name;
        var arguments = new StringJoiner(", ", "< ", ">");
        for (TemplateArgument argument : TemplateArgument.flatten(origin.arguments())) arguments.add(spell(argument));
        return name + arguments;
    }

    private static String scope(@Nullable Entity owner, String member) {
        if (owner instanceof ClassEntity) return spell(owner);
        if (!(owner instanceof Namespace namespace)) throw nameless();
        if (!(namespace.owner() instanceof Namespace outer)) return "";
        if (!namespace.name().isEmpty()) return spell(namespace);
        // A member of an unnamed namespace is reached through the one around it, unless that has the name too.
        if (!outer.members().all(member).isEmpty()) throw nameless();
        return scope(outer, member);
    }

    private static String spell(TemplateArgument argument) {
        if (argument instanceof TemplateArgument.OfType(Type type)) return spell(type);
        if (!(argument instanceof TemplateArgument.OfValue(var value, Type type)) || !type.isIntegralOrEnum())
            throw nameless();
        BigInteger number = value.toInteger(type);
        // The cast matters where the parameter is declared auto.
        return Prelude.CAST + "<" + spell(type.unqualified()) + ">(" + Numbers.integer(number) + ")";
    }

    private static Unbakeable nameless() {
        return new Unbakeable("its type has no name that is valid everywhere");
    }
}
