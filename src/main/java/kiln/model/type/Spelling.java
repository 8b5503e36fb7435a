package kiln.model.type;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.entity.Template;
import kiln.model.entity.Variable;
import kiln.model.scope.Declared;
import kiln.syntax.Fundamental;
import kiln.syntax.Qualifiers;

/** Writes types, entities and template arguments as source text, in Kiln's own style or as a host compiler would. */
public enum Spelling {
    PLAIN,
    GCC,
    CLANG;

    static final String ANONYMOUS = "{anonymous}";

    public String of(Type type) {
        return declare(type, "");
    }

    /** The declaration of {@code declarator} with the given type. */
    public String declare(Type type, String declarator) {
        int qualifiers = type.isArray() ? Qualifiers.NONE : type.qualifiers();
        return switch (type.isArray() ? type : type.unqualified()) {
            case PointerType pointer -> indirect(pointer.target(), "*", qualifiers, declarator);
            case ReferenceType reference ->
                indirect(reference.referent(), reference.isRvalue() ? "&&" : "&", qualifiers, declarator);
            case MemberPointerType pointer ->
                indirect(pointer.member(), of(pointer.owner()) + "::*", qualifiers, declarator);
            case ArrayType array ->
                declare(array.element(), declarator + "[" + (array.length() < 0 ? "" : array.length()) + "]");
            case FunctionType function ->
                declare(
                        function.result(),
                        declarator + parameters(function) + (function.isNoexcept() ? " noexcept" : ""));
            case BuiltinType builtin -> join(qualifiers, fundamental(builtin.kind()), declarator);
            case ClassType named -> join(qualifiers, of(named.entity()), declarator);
            case EnumType named -> join(qualifiers, of(named.entity()), declarator);
            case ComplexType complex -> join(qualifiers, "__complex__ " + of(complex.element()), declarator);
            case VectorType vector ->
                join(qualifiers, "__vector(" + vector.length() + ") " + of(vector.element()), declarator);
            case PlaceholderType placeholder ->
                join(qualifiers, placeholder == PlaceholderType.DECLTYPE_AUTO ? "decltype(auto)" : "auto", declarator);
            case DependentType.Parameter parameter -> join(qualifiers, of(parameter.position()), declarator);
            case DependentType.Specialization named ->
                join(qualifiers, of(named.template()) + arguments(named.arguments()), declarator);
            case DependentType.Array array ->
                declare(array.element().with(qualifiers), declarator + "[" + of(array.bound()) + "]");
            case DependentType.Expansion expansion -> declare(expansion.pattern(), declarator) + "...";
            case DependentType.Opaque _ -> join(qualifiers, "<dependent type>", declarator);
            case QualifiedType _ -> throw new IllegalStateException("the qualifiers were removed above");
        };
    }

    /** The parameter list of a function type, with the qualifiers that follow it. */
    public String parameters(FunctionType function) {
        return parameters(function, function.parameters());
    }

    public String parameters(FunctionType function, List<Type> parameters) {
        StringJoiner list = new StringJoiner(", ", "(", ")");
        for (Type parameter : parameters) list.add(of(parameter));
        if (function.isVariadic()) list.add("...");
        return list
                + (function.objectQualifiers() == 0 ? "" : " " + qualifiers(function.objectQualifiers()))
                + function.refQualifier().suffix();
    }

    /** The qualified name of an entity, with the template arguments of classes and variables. */
    public String of(Entity entity) {
        Entity owner = entity.owner();
        if (entity instanceof Enumerator && owner instanceof EnumEntity enumeration && !enumeration.isScoped())
            owner = enumeration.owner();
        String own = unqualified(entity);
        if (owner == null
                || owner.owner() == null
                || (owner instanceof Function && (this == CLANG || entity instanceof Variable))) return own;
        if (owner instanceof Namespace namespace && namespace.isInline() && this != GCC) {
            String outer = of(namespace);
            return outer.substring(0, outer.length() - unqualified(namespace).length()) + own;
        }
        return of(owner) + (owner instanceof Function function ? parameters(function.type()) : "") + "::" + own;
    }

    private String unqualified(Entity entity) {
        String name = entity.name();
        if (entity instanceof Function function && function.owner() instanceof ClassEntity owner) {
            if (function.isConstructor()) return owner.name();
            if (function.isDestructor()) return "~" + owner.name();
            if (function.isConversion()) return "operator " + of(function.type().result());
        }
        if (name.isEmpty()) {
            if (entity instanceof Namespace) return this == GCC ? ANONYMOUS : "(anonymous namespace)";
            if (!(entity instanceof ClassEntity type)) return this == GCC ? "<unnamed enum>" : "<unnamed>";
            if (type.is(ClassEntity.Trait.CLOSURE)) return "<lambda" + (this == GCC ? callParameters(type) : "") + ">";
            return this == GCC ? "<unnamed " + type.key().name().toLowerCase(Locale.ROOT) + ">" : "<unnamed>";
        }
        Specialized origin = entity instanceof Function ? null : entity.specializes();
        return origin == null ? name : name + arguments(origin.template().withoutDefaults(origin.arguments()));
    }

    private String callParameters(ClassEntity closure) {
        StringJoiner list = new StringJoiner(", ", "(", ")");
        for (Declared declared : closure.members().all("operator()")) {
            Entity call = declared.entity();
            Function function =
                    call instanceof Template template ? requireNonNull(template.prototype()) : (Function) call;
            for (Type parameter : function.type().parameters())
                list.add(parameter.isDependent() ? "auto" : of(parameter));
        }
        return list.toString();
    }

    public String arguments(List<TemplateArgument> arguments) {
        StringJoiner list = new StringJoiner(", ");
        for (TemplateArgument argument : TemplateArgument.flatten(arguments)) list.add(of(argument));
        String text = list.toString();
        return "<" + text + (this == GCC && text.endsWith(">") ? " >" : ">");
    }

    public String of(TemplateArgument argument) {
        return switch (argument) {
            case TemplateArgument.OfType(var type) -> of(type);
            case TemplateArgument.OfValue(var value, var type) -> new ValueSpelling(this).of(value, type);
            case TemplateArgument.OfTemplate(var template) -> of(template);
            case TemplateArgument.Parameter(var position) -> of(position);
            case TemplateArgument.Opaque _ -> "<dependent>";
            case TemplateArgument.Expansion(var pattern) -> of(pattern) + "...";
            case TemplateArgument.Pack(var elements) -> {
                StringJoiner list = this == GCC ? new StringJoiner(", ", "{", "}") : new StringJoiner(", ", "<", ">");
                for (TemplateArgument element : elements) list.add(of(element));
                yield list.toString();
            }
        };
    }

    private static String of(ParameterPosition position) {
        return "T" + position.depth() + "_" + position.index();
    }

    private String fundamental(Fundamental kind) {
        if (this != GCC) return kind.spelling();
        return switch (kind) {
            case SHORT, LONG, LONG_LONG -> kind.spelling() + " int";
            case UNSIGNED_SHORT -> "short unsigned int";
            case UNSIGNED_LONG -> "long unsigned int";
            case UNSIGNED_LONG_LONG -> "long long unsigned int";
            case UNSIGNED_INT128 -> "__int128 unsigned";
            default -> kind.spelling();
        };
    }

    private String indirect(Type target, String symbol, int qualifiers, String declarator) {
        String own = symbol + (qualifiers == 0 ? "" : (this == CLANG ? "" : " ") + qualifiers(qualifiers));
        boolean spaced = this == CLANG ? qualifiers != 0 && !declarator.isEmpty() : startsWord(declarator);
        String inner = own + (spaced ? " " : "") + declarator;
        return declare(target, target.isArray() || target.isFunction() ? "(" + inner + ")" : inner);
    }

    private String join(int qualifiers, String name, String declarator) {
        boolean tight = declarator.isEmpty()
                || declarator.charAt(0) == (this == GCC ? '\0' : '[')
                || (this != CLANG
                        && !startsWord(declarator)
                        && !declarator.startsWith("(*")
                        && !declarator.startsWith("(&")
                        && !declarator.contains("::*)(")
                        && declarator.charAt(0) != '[');
        return (qualifiers == 0 ? "" : qualifiers(qualifiers) + " ") + name + (tight ? "" : " ") + declarator;
    }

    private static boolean startsWord(String text) {
        return !text.isEmpty() && "*&([".indexOf(text.charAt(0)) < 0;
    }

    private static String qualifiers(int qualifiers) {
        return qualifiers == Qualifiers.CONST
                ? "const"
                : qualifiers == Qualifiers.VOLATILE ? "volatile" : "const volatile";
    }
}
