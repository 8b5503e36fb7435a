package kiln.bake;

import java.util.List;
import java.util.StringJoiner;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.entity.Template;
import kiln.model.entity.Variable;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ClassType;
import kiln.model.type.EnumType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PointerType;
import kiln.model.type.ReferenceType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.model.value.Reflection;
import kiln.syntax.Access;
import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** Spells a type, an entity or a template argument so that the spelling means the same in any scope. */
public class Names {
    protected final Site site;

    public Names(Site site) {
        this.site = site;
    }

    /** The name without top-level qualifiers; null for local, private and unnamed types. */
    @Nullable
    String ifAny(Type type) {
        try {
            return of(type.unqualified());
        } catch (Unbakeable _) {
            return null;
        }
    }

    public String of(Type type) {
        if (type instanceof ArrayType array && array.length() > 0) {
            return Prelude.ARRAY + "< " + of(array.element()) + ", " + array.length() + ">";
        }
        String unqualified = switch (type.unqualified()) {
            case BuiltinType builtin ->
                type.isNullptr() ? "decltype(nullptr)" : builtin.kind().spelling();
            case ClassType named -> of(named.entity());
            case EnumType named -> of(named.entity());
            case PointerType pointer -> of(pointer.target()) + "*";
            case ReferenceType reference -> of(reference.referent()) + (reference.isRvalue() ? "&&" : "&");
            case MemberPointerType pointer ->
                Prelude.MEMBER + "< " + of(pointer.owner()) + ", " + of(pointer.member()) + ">";
            case FunctionType function -> ofFunction(function);
            default -> throw nameless();
        };
        return unqualified + qualifiers(type.qualifiers());
    }

    private String ofFunction(FunctionType type) {
        var parameters = new StringJoiner(", ", "(", ")");
        for (Type parameter : type.parameters()) parameters.add(of(parameter));
        if (type.isVariadic()) parameters.add("...");
        return Prelude.SAME + "< " + of(type.result()) + parameters + qualifiers(type.objectQualifiers())
                + type.refQualifier().suffix() + (type.isNoexcept() ? " noexcept" : "") + ">";
    }

    protected static String qualifiers(int bits) {
        return (Qualifiers.includes(bits, Qualifiers.CONST) ? " const" : "")
                + (Qualifiers.includes(bits, Qualifiers.VOLATILE) ? " volatile" : "");
    }

    public String of(Entity entity) {
        boolean isSpecial = entity instanceof Function function
                && (function.isConversion() || function.is(Function.Trait.LAMBDA_INVOKER));
        if (site.openings != null && isPrivateType(entity) && entity.owner() instanceof ClassEntity owner)
            return of(owner) + "::" + site.openings.alias(entity, owner);
        if (entity.name().isEmpty() || entity.access() != Access.PUBLIC || isSpecial) throw nameless();
        String name = scope(entity.owner(), entity.name()) + "::" + entity.name();
        Specialized origin = entity.specializes();
        if (!(entity instanceof Namespace)) site.mention(origin == null ? entity : origin.template());
        if (origin == null) return name;
        if (origin.template().access() != Access.PUBLIC) throw nameless();
        var arguments = new StringJoiner(", ", " < ", ">");
        for (TemplateArgument argument : TemplateArgument.flatten(origin.arguments())) arguments.add(of(argument));
        return name + arguments;
    }

    private static boolean isPrivateType(Entity entity) {
        return (entity instanceof ClassEntity || entity instanceof EnumEntity)
                && entity.access() != Access.PUBLIC
                && !entity.name().isEmpty()
                && entity.specializes() == null;
    }

    String scope(@Nullable Entity owner, String member) {
        if (owner instanceof ClassEntity) return of(owner);
        if (!(owner instanceof Namespace namespace)) throw nameless();
        if (!(namespace.owner() instanceof Namespace outer)) return "";
        if (!namespace.name().isEmpty()) return of(namespace);
        // A member of an unnamed namespace is reached through the one around it, unless that has the name too.
        if (!outer.members().all(member).isEmpty()) throw nameless();
        return scope(outer, member);
    }

    public String of(TemplateArgument argument) {
        return switch (argument) {
            case TemplateArgument.OfType(Type type) -> of(type);
            case TemplateArgument.OfTemplate(Template template) -> of(template);
            // The type matters where the parameter is declared auto.
            case TemplateArgument.OfValue(Constant value, Type type)
            when !type.isReference() -> Prelude.PLAIN + "< " + of(type) + ">" + ValueWriter.braced(value, type, site);
            default -> throw nameless();
        };
    }

    /** The address of a function or a member. The cast picks one of several overloads, and converts a member pointer to its class. */
    public String address(Entity entity, Type type) {
        String name = of(entity);
        if (entity.specializes() != null && declaredBeside(entity).size() != 1) {
            throw new Unbakeable("it points to one of several overloaded function templates");
        }
        return "static_cast< " + of(type) + ">(&" + name + ")";
    }

    /** Whether the host has an aggregate where Kiln has another class with the same members. */
    public boolean isAggregateToHost(ClassEntity entity) {
        return false;
    }

    public String of(Reflection reflection) {
        throw new Unbakeable("it holds a reflection");
    }

    /** A local variable has a name only where no inner declaration hides it. */
    public String ofVariable(Variable variable) {
        if (!(variable.owner() instanceof Function)) {
            // Some objects, such as those of template parameters, are variables to Kiln alone.
            if (declaredBeside(variable).isEmpty() || variable.is(Variable.Trait.TEMPLATE_PARAMETER_OBJECT))
                throw nameless();
            return of(variable);
        }
        for (Scope scope = site.scope; scope != null; scope = scope.parent()) {
            List<Declared> found = scope.names().all(variable.name());
            if (found.size() == 1 && found.getFirst().entity() == variable) return variable.name();
            if (!found.isEmpty() || scope.kind() == Scope.Kind.CLASS) break;
        }
        throw nameless();
    }

    /** All that has the entity's name in its namespace or class. */
    public static List<Declared> declaredBeside(Entity entity) {
        if (entity.owner() instanceof Namespace namespace)
            return namespace.members().all(entity.name());
        return entity.owner() instanceof ClassEntity owner ? owner.members().all(entity.name()) : List.of();
    }

    protected static Unbakeable nameless() {
        return new Unbakeable("it involves something local, private or unnamed that Kiln would have to name");
    }
}
