package kiln.link;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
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
import kiln.model.value.Reflection;
import kiln.source.Position;
import kiln.source.Tokens;
import kiln.syntax.Qualifiers;
import kiln.syntax.Specifier;
import org.jspecify.annotations.Nullable;

/**
 * [basic.link] Gives entities and types names that are equal exactly if they are the same throughout the program. A class or an
 * enumeration is abbreviated to a number, so that a name's length does not grow with the nesting of template arguments.
 */
final class LinkageNames {
    /** A name as one unit uses it. */
    private record Claim(Namespace global, String name) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Claim that && global == that.global && name.equals(that.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    private final Tokens tokens;
    private final Set<Namespace> cUnits = new HashSet<>();
    private final Map<Entity, String> names = new HashMap<>();
    private final Map<String, String> abbreviations = new HashMap<>();
    private final Set<Claim> claims = new HashSet<>();

    LinkageNames(Tokens tokens) {
        this.tokens = tokens;
    }

    void add(ObjectFile file) {
        if (file.isC()) cUnits.add(file.unit().global());
    }

    /** The global namespace of the unit that declares an entity. */
    static Namespace globalOf(Entity entity) {
        Entity outermost = entity;
        while (outermost.owner() != null) outermost = outermost.owner();
        return (Namespace) outermost;
    }

    boolean isInC(Entity entity) {
        return cUnits.contains(globalOf(entity));
    }

    /** Whether the entity is known by its bare name, whatever its scope and type. */
    boolean hasCName(Entity entity) {
        if (entity.owner() instanceof ClassEntity || isInternal(entity)) return false;
        if (entity instanceof Function function) {
            return function.is(Function.Trait.C_LINKAGE) || isInC(function) || isMain(function);
        }
        return entity instanceof Variable variable
                && !variable.name().isEmpty()
                && variable.specializes() == null
                && !variable.is(Variable.Trait.TEMPLATE_PARAMETER_OBJECT)
                && !variable.belongsToFunction()
                && (variable.is(Variable.Trait.C_LINKAGE)
                        || variable.enclosingNamespace().owner() == null);
    }

    private static boolean isMain(Function function) {
        return function.name().equals("main") && function.enclosingNamespace().owner() == null;
    }

    /** Whether the declaration itself keeps the entity to its unit. Members of such entities inherit that through their names. */
    boolean isInternal(Entity entity) {
        if (!(entity.owner() instanceof Namespace)) return false;
        return switch (entity) {
            case Namespace namespace -> namespace.name().isEmpty();
            case Function function -> isDeclaredStatic(function);
            case Variable variable -> variable.is(Variable.Trait.STATIC) || isPrivateConstant(variable);
            default -> entity.name().isEmpty() && !isInC(entity);
        };
    }

    private static boolean isDeclaredStatic(Function function) {
        return !function.declarations().isEmpty()
                && function.declarations().getFirst().syntax().has(Specifier.STATIC);
    }

    private boolean isPrivateConstant(Variable variable) {
        return !variable.is(Variable.Trait.EXTERN)
                && !variable.is(Variable.Trait.INLINE)
                && !variable.is(Variable.Trait.TEMPLATE_PARAMETER_OBJECT)
                && variable.specializes() == null
                && !isInC(variable)
                && variable.type().isConst()
                && !variable.type().isVolatile();
    }

    String of(Entity entity) {
        String name = names.get(entity);
        if (name == null) {
            name = hasCName(entity) ? entity.name() : entity.owner() == null ? "" : qualified(entity);
            names.put(entity, name);
        }
        return name;
    }

    private String qualified(Entity entity) {
        if (isInternal(entity)) return unique();
        // [temp.param] A template parameter object is known by its type and value.
        if (entity instanceof Variable object
                && object.is(Variable.Trait.TEMPLATE_PARAMETER_OBJECT)
                && object.initializer() instanceof Expression.Literal literal) {
            var name = new StringBuilder("=");
            append(List.of(new TemplateArgument.OfValue(literal.value(), literal.type())), name);
            return abbreviate(name.toString());
        }
        boolean isBlockExtern = entity instanceof Variable variable
                && variable.is(Variable.Trait.EXTERN)
                && variable.owner() instanceof Function;
        // A structure's tag is all that identifies it in C.
        boolean isTag = entity instanceof ClassEntity && isInC(entity);
        Entity owner = isBlockExtern || isTag ? entity.enclosingNamespace() : requireNonNull(entity.owner());
        var name = new StringBuilder(of(owner)).append("::").append(isTag ? tagOf(entity) : entity.name());
        if (entity.specializes() instanceof Specialized origin) append(origin.arguments(), name);
        if (entity instanceof Function function) appendSignature(function, name);
        if (!isTag && (owner instanceof Function || entity.name().isEmpty())) {
            Position position = tokens.position(entity.location());
            name.append('@').append(position.line()).append(':').append(position.column());
        }
        // Whatever the name leaves out, such as constraints, two entities of one unit are never the same.
        if (!isBlockExtern
                && !isTag
                && !claims.add(new Claim(globalOf(entity), name.toString()))
                && !mayBeRedeclared(entity)) return unique();
        return entity instanceof Function || entity instanceof Variable ? name.toString() : abbreviate(name.toString());
    }

    /** In C the name of a structure includes its keyword. */
    static String tagOf(Entity entity) {
        return entity.name().substring(entity.name().indexOf(' ') + 1);
    }

    private static boolean mayBeRedeclared(Entity entity) {
        return entity instanceof Variable
                && entity.owner() instanceof Namespace
                && entity.specializes() == null
                && !entity.name().isEmpty();
    }

    private void appendSignature(Function function, StringBuilder name) {
        FunctionType type = function.type();
        appendParameters(type, name);
        boolean resultCounts = function.isConversion()
                || (function.specializes() != null && !function.is(Function.Trait.DEDUCED_RETURN));
        if (resultCounts) append(type.result(), name);
    }

    private String unique() {
        return abbreviate("!" + abbreviations.size());
    }

    private String abbreviate(String name) {
        String known = abbreviations.get(name);
        if (known == null) {
            known = "#" + abbreviations.size();
            abbreviations.put(name, known);
        }
        return known;
    }

    String of(Type type) {
        return append(type, new StringBuilder()).toString();
    }

    private StringBuilder append(Type type, StringBuilder name) {
        if (type.qualifiers() != Qualifiers.NONE && !type.isArray())
            name.append('%').append(type.qualifiers());
        return switch (type.isArray() ? type : type.unqualified()) {
            case ClassType named -> name.append(of(named.entity()));
            case EnumType named -> name.append(of(named.entity()));
            case PointerType pointer -> append(pointer.target(), name.append('*'));
            case ReferenceType reference ->
                append(reference.referent(), name.append(reference.isRvalue() ? "&&" : "&"));
            case ArrayType array ->
                append(array.element(), name.append('[').append(array.length()).append(']'));
            case MemberPointerType pointer ->
                append(
                        pointer.member(),
                        append(pointer.owner(), name.append('.')).append('.'));
            case FunctionType function ->
                append(function.result(), appendParameters(function, name).append(function.isNoexcept() ? "!" : ""));
            default -> name.append(type.unqualified());
        };
    }

    private StringBuilder appendParameters(FunctionType function, StringBuilder name) {
        name.append('(');
        for (Type parameter : function.parameters()) append(parameter, name).append(',');
        return name.append(function.isVariadic() ? "...)" : ")")
                .append(function.objectQualifiers())
                .append(function.refQualifier().ordinal());
    }

    private void append(List<TemplateArgument> arguments, StringBuilder name) {
        name.append('<');
        for (TemplateArgument argument : arguments) {
            switch (argument) {
                case TemplateArgument.OfType(var type) -> append(type, name);
                case TemplateArgument.OfValue(var value, var type) ->
                    append(value, append(type, name).append('='));
                case TemplateArgument.OfTemplate(var template) -> name.append(of(template));
                case TemplateArgument.Pack(var elements) -> append(elements, name);
                default -> name.append(unique());
            }
            name.append(',');
        }
        name.append('>');
    }

    private void append(Constant value, StringBuilder name) {
        switch (value) {
            case Constant.Integer(long bits) -> name.append(bits);
            case Constant.FunctionPointer(var function) -> name.append(of(function));
            case Constant.MemberPointer pointer -> name.append(of(pointer.member()));
            case Constant.Pointer pointer ->
                name.append(pointer.object() instanceof Variable variable ? of(variable) : unique())
                        .append('+')
                        .append(pointer.offset());
            case Constant.Aggregate(var parts) -> appendAll(parts, name);
            case Constant.Array(var elements, var filler) -> append(filler, appendAll(elements, name));
            case Constant.Union(var active, var member) ->
                append(member, name.append(active == null ? -1 : active.index()).append(':'));
            case Constant.PackedArray packed -> name.append(Arrays.toString(packed.bytes()));
            case Reflection.OfType(var type) -> append(type, name.append("^^"));
            case Reflection.OfEntity(var entity) -> name.append("^^").append(of(entity));
            default -> name.append(value);
        }
    }

    private StringBuilder appendAll(List<Constant> values, StringBuilder name) {
        name.append('{');
        for (Constant value : values) append(value, name.append(' '));
        return name.append('}');
    }
}
