package kiln.semantics.expression;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import kiln.model.entity.Alias;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Specialized;
import kiln.model.scope.Scope;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import kiln.model.type.Spelling;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.Rules;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.ClassTemplate;
import kiln.source.Location;
import kiln.syntax.ClassKey;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Name;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Qualifiers;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateParameterSyntax;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** {@code __PRETTY_FUNCTION__}. Libraries parse it, so it follows the host: the signature, then the template arguments. */
final class PrettyFunction {
    private final Rules rules;
    private final Function function;
    private final Scope scope;
    private final boolean clang;
    private final Spelling spelling;
    private final Set<String> typedefs = new LinkedHashSet<>();

    PrettyFunction(Rules rules, Function function, Scope scope) {
        this.rules = rules;
        this.function = function;
        this.scope = scope;
        this.clang = rules.options.clangHost();
        this.spelling = clang ? Spelling.CLANG : Spelling.GCC;
    }

    String spell() {
        String text = function.isLambda() && !clang ? lambda() : specifiers() + signature();
        List<String> arguments = new ArrayList<>();
        for (Scope outer = scope; outer != null; outer = outer.parent()) {
            List<String> own = new ArrayList<>();
            for (BoundParameter bound : outer.boundParameters()) own.add(describe(bound));
            arguments.addAll(clang ? 0 : arguments.size(), own);
        }
        if (arguments.isEmpty()) return text;
        if (clang) return text + " [" + String.join(", ", arguments) + "]";
        arguments.addAll(typedefs);
        return text + " [with " + String.join("; ", arguments) + "]";
    }

    private String lambda() {
        boolean isMutable = function.hasThis() && function.type().objectQualifiers() == Qualifiers.NONE;
        return spelling.of(function.parent()) + (isMutable ? " mutable" : "");
    }

    private String specifiers() {
        String text =
                function.is(Function.Trait.VIRTUAL) ? "virtual " : function.is(Function.Trait.STATIC) ? "static " : "";
        if (clang || !function.is(Function.Trait.CONSTEXPR) || function.is(Function.Trait.IMPLICITLY_CONSTEXPR))
            return text;
        return text + (function.is(Function.Trait.CONSTEVAL) ? "consteval " : "constexpr ");
    }

    private String signature() {
        FunctionType type = function.type();
        Type result = type.result();
        List<Type> parameters = new ArrayList<>(type.parameters());
        Declaration.Simple written = function.declarations().isEmpty()
                ? null
                : function.declarations().getLast().syntax();
        if (written != null && written.declarator().function() instanceof Declarator.FunctionPart part) {
            Declarator declarator = written.declarator();
            result = part.trailingReturn() instanceof TypeId trailing
                    ? asWritten(trailing.specifiers(), trailing.declarator().parts(), result)
                    : asWritten(
                            written.specifiers(),
                            declarator.parts().subList(0, declarator.parts().size() - 1),
                            result);
            if (part.parameters().size() == parameters.size()) {
                for (int index = 0; index < parameters.size(); index++) {
                    ParameterSyntax parameter = part.parameters().get(index);
                    parameters.set(
                            index,
                            asWritten(
                                    parameter.specifiers(),
                                    parameter.declarator().parts(),
                                    parameters.get(index)));
                }
            }
        }
        String declarator = name() + spelling.parameters(type, parameters);
        if (function.isConstructor() || function.isDestructor() || (function.isConversion() && !clang))
            return declarator;
        return function.isLambda() ? "auto " + declarator : spelling.declare(result, declarator);
    }

    private String name() {
        String name = spelling.of(function);
        return clang ? name : withParameters(name, function.owner());
    }

    /** GCC names a class template's member by the template's parameters. */
    private String withParameters(String name, @Nullable Entity outer) {
        if (!(outer instanceof ClassEntity owner)) return name;
        if (!(owner.specializes() instanceof Specialized origin)
                || !(origin.template() instanceof ClassTemplate template)
                || template.primary().definition() == null
                || template.primary().definition().syntax() != owner.definition())
            return withParameters(name, owner.owner());
        StringJoiner parameters = new StringJoiner(", ", spelling.of(template) + "<", ">");
        for (TemplateParameterSyntax parameter : template.parameters())
            parameters.add(parameter.name() + (parameter.isPack() ? " ..." : ""));
        return withParameters(parameters + name.substring(spelling.of(owner).length()), owner.owner());
    }

    /** A type that is written with a placeholder, a typedef name or a template parameter keeps that name, as a stand-in class. */
    private Type asWritten(Specifiers specifiers, List<Declarator.Part> parts, Type actual) {
        if (!(writtenName(specifiers.type()) instanceof String text)) return actual;
        Type standIn = new ClassEntity(text, rules.global, ClassKey.STRUCT, false, Location.NONE).type();
        Type derived = rules.types.derive(standIn.with(specifiers.qualifiers()), parts, function.location(), scope);
        return derived.isArray() || derived.isFunction() ? derived.decayed() : derived;
    }

    private @Nullable String writtenName(@Nullable TypeSpecifier specifier) {
        if (specifier instanceof TypeSpecifier.Placeholder placeholder)
            return placeholder.decltypeAuto() ? "decltype(auto)" : "auto";
        if (!(specifier instanceof TypeSpecifier.Named(Name.Simple name)) || name.arguments() != null) return null;
        Found found = rules.names.resolve(name, scope, Filter.ANY);
        if (found.isEmpty()) return null;
        if (found.first() instanceof Alias alias) {
            typedefs.add(spelling.of(alias) + " = " + spelling.of(alias.type()));
            return spelling.of(alias);
        }
        if (found.first() instanceof ClassTemplate template) return spelling.of(template) + "<...auto...>";
        return found.first() instanceof BoundParameter bound && bound.argument() instanceof TemplateArgument.OfType
                ? bound.name()
                : null;
    }

    private String describe(BoundParameter bound) {
        String name = bound.name();
        if (!clang && bound.syntax() instanceof TemplateParameterSyntax.OfValue parameter) {
            List<TemplateArgument> values = TemplateArgument.flatten(List.of(bound.argument()));
            Type actual = !values.isEmpty() && values.getFirst() instanceof TemplateArgument.OfValue value
                    ? value.type()
                    : BuiltinType.INT;
            Type type = asWritten(
                    parameter.type().specifiers(), parameter.type().declarator().parts(), actual);
            name = spelling.of(type) + (parameter.isPack() ? " ..." : " ") + name;
        }
        return name + " = " + spelling.of(bound.argument());
    }
}
