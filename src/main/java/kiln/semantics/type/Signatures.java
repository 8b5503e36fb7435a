package kiln.semantics.type;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Entity;
import kiln.model.entity.EntityPack;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.DependentType;
import kiln.model.type.FunctionType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.template.Packs;
import kiln.source.Location;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Name;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Qualifiers;
import kiln.syntax.RefQualifier;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;

/** [dcl.fct] Function types, and the parameters that their declarators declare. */
public final class Signatures extends RuleSet {
    /** One parameter after pack expansion. An {@code open} one stands for a pack whose length is not known. */
    public record Parameter(ParameterSyntax syntax, Variable variable, boolean open) {}

    public Signatures(Rules rules) {
        super(rules);
    }

    /** A scope for the parameters of a function's declaration, in which {@code this} has its type. */
    public Scope parameterScope(Declaration.Simple declaration, Function function, Entity owner, Scope outer) {
        Scope scope = outer.enter(Scope.Kind.PARAMETERS, owner);
        if (function.isLambda()) return scope;
        Declarator.FunctionPart part = declaration.declarator().function();
        scope.setThisType(
                function.hasThis() && part != null ? function.parent().type().with(part.qualifiers()) : null);
        return scope;
    }

    /** The scope in which the function's constraints, exception specification and default arguments are read. */
    public Scope withParameters(Written<Declaration.Simple> declaration, Function function, Entity owner) {
        Scope scope = parameterScope(declaration.syntax(), function, owner, declaration.scope());
        Declarator.FunctionPart part = declaration.syntax().declarator().function();
        if (part != null) declare(part.parameters(), scope);
        return scope;
    }

    /** The type of a declared function, without its exception specification. */
    public FunctionType of(Declaration.Simple declaration, Function function, Entity owner, Scope outer) {
        Declarator declarator = declaration.declarator();
        Scope scope = parameterScope(declaration, function, owner, outer);
        Declarator.FunctionPart part = declarator.function();
        if (part == null)
            return ((FunctionType) rules.types.of(declaration.specifiers(), declarator, scope)).withNoexcept(false);
        Type specified = declarator.name() instanceof Name.Conversion conversion
                ? rules.types.of(conversion.type(), scope)
                : rules.types.specified(declaration.specifiers(), declarator, scope);
        Type result = rules.types.derive(
                specified, declarator.parts().subList(0, declarator.parts().size() - 1), declarator.location(), scope);
        FunctionType type = type(result, part, scope, false, declarator.location());
        if (function.hasThis() && function.isLambda()) {
            return declaration.has(Specifier.MUTABLE) ? type : type.withObject(Qualifiers.CONST, RefQualifier.NONE);
        }
        // C++11 [dcl.constexpr]
        boolean implicitlyConst = !since(Standard.CXX14)
                && declaration.has(Specifier.CONSTEXPR)
                && function.hasThis()
                && !function.isConstructor()
                && !function.isDestructor();
        return implicitlyConst
                ? type.withObject(type.objectQualifiers() | Qualifiers.CONST, type.refQualifier())
                : type;
    }

    FunctionType type(
            Type leading, Declarator.FunctionPart part, Scope scope, boolean withExceptions, Location location) {
        if (rules.c != null && part.isOldStyle() && !leading.isArray() && !leading.isFunction())
            return FunctionType.unprototyped(leading);
        List<Type> parameters = parameterTypes(part, scope);
        TypeId trailing = part.trailingReturn();
        Type result = trailing == null ? leading : rules.types.of(trailing, scope);
        if (result.isArray() || result.isFunction())
            throw Problem.INVALID_TYPE.at(location, "a function returning", result);
        TemplateArgument exceptions =
                withExceptions && since(Standard.CXX17) ? exceptions(part, scope) : TemplateArgument.FALSE;
        return FunctionType.of(result, parameters, part.variadic(), part.qualifiers(), part.refQualifier(), exceptions);
    }

    /** Declares the parameters in the scope, and gives the parameter-type-list. */
    public List<Type> parameterTypes(Declarator.FunctionPart part, Scope scope) {
        List<Type> types = new ArrayList<>(part.parameters().size());
        for (Parameter parameter : declare(part.parameters(), scope)) {
            Type type = parameter.variable().type().unqualified();
            if (type.isVoid()) {
                if (isEmptyList(part, parameter)) continue;
                throw Problem.INVALID_TYPE.at(parameter.syntax().specifiers().location(), "a parameter of type", type);
            }
            types.add(parameter.open() ? rules.dependentTypes.expansion(type) : type);
        }
        return types;
    }

    /** {@code (void)}, unless a template argument supplied the type. */
    private boolean isEmptyList(Declarator.FunctionPart part, Parameter parameter) {
        ParameterSyntax syntax = parameter.syntax();
        return part.parameters().size() == 1
                && syntax.declarator().name() == null
                && syntax.packs().isEmpty()
                && (syntax.specifiers().type() instanceof TypeSpecifier.Builtin || !rules.context.isSubstitution());
    }

    /** [except.spec] */
    public TemplateArgument exceptions(Declarator.FunctionPart part, Scope scope) {
        if (!(part.exceptions() instanceof Declarator.ConditionalNoexcept conditional)) {
            return part.exceptions() == Declarator.Throwing.NEVER ? TemplateArgument.TRUE : TemplateArgument.FALSE;
        }
        Spanned condition = conditional.condition().get();
        Scope inner = scope.enter(Scope.Kind.FUNCTION);
        if (rules.dependence.isDependent(condition, inner)) return rules.dependence.argument(condition, inner);
        return rules.constants.convertedCondition(condition.expression(), inner)
                ? TemplateArgument.TRUE
                : TemplateArgument.FALSE;
    }

    /** Declares parameters in a scope. Their types are worked out only when asked for [temp.deduct]. */
    public List<Parameter> declare(List<ParameterSyntax> written, Scope scope) {
        List<Parameter> parameters = new ArrayList<>(written.size());
        for (ParameterSyntax syntax : written) {
            Declarator declarator = syntax.declarator();
            Entity entity;
            if (syntax.packs().isEmpty()) {
                parameters.add(parameter(syntax, scope, false));
                entity = parameters.getLast().variable();
            } else {
                List<Entity> elements = new ArrayList<>();
                boolean open = false;
                for (Packs.Element element : rules.packs.expand(syntax.packs(), scope)) {
                    parameters.add(parameter(syntax, element.scope(), element.open()));
                    elements.add(parameters.getLast().variable());
                    open |= element.open();
                }
                entity = new EntityPack(declarator.identifier(), elements, open, declarator.location());
            }
            if (declarator.name() != null) scope.names().add(entity, declarator.end());
        }
        return parameters;
    }

    public Parameter parameter(ParameterSyntax syntax, Scope scope, boolean open) {
        Lazy<Type> declared = Lazy.by(() -> TypeElaborator.requireConcrete(
                rules.c == null
                        ? rules.types.of(syntax.specifiers(), syntax.declarator(), scope)
                        : rules.c.functions.parameterType(syntax, scope),
                syntax.specifiers().location()));
        Variable variable = new Variable(
                syntax.declarator().identifier(),
                scope.entity(),
                Variable.Storage.AUTOMATIC,
                Lazy.by(() -> adjusted(declared.get(), syntax)),
                syntax.declarator().location());
        variable.add(Variable.Trait.PARAMETER);
        if (syntax.declarator().isRestrictPointer()) variable.add(Variable.Trait.RESTRICT);
        return new Parameter(syntax, variable, open);
    }

    private static Type adjusted(Type type, ParameterSyntax syntax) {
        if (type instanceof FunctionType function && function.isQualified())
            throw Problem.INVALID_TYPE.at(syntax.specifiers().location(), "a parameter of type", type);
        return type.isArray() || type.isFunction() || type.unqualified() instanceof DependentType.Array
                ? type.decayed()
                : type;
    }
}
