package kiln.semantics.type;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import kiln.model.entity.Alias;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Leniency;
import kiln.model.entity.Specialized;
import kiln.model.entity.Template;
import kiln.model.entity.UnresolvedName;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ComplexType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.c.CRules;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.AliasTemplate;
import kiln.semantics.template.ClassTemplate;
import kiln.semantics.template.WrittenArgument;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.ClassKey;
import kiln.syntax.Declarator;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Qualifiers;
import kiln.syntax.Spanned;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateParameterSyntax;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [dcl.type], [dcl.meaning] The types that specifiers and declarators denote. */
public final class TypeElaborator extends RuleSet {
    public TypeElaborator(Rules rules) {
        super(rules);
    }

    public Type of(TypeId type, Scope scope) {
        return of(type.specifiers(), type.declarator(), scope);
    }

    /** A type in which no placeholder may stand. */
    public Type concrete(TypeId syntax, Scope scope) {
        return requireConcrete(of(syntax, scope), syntax.location());
    }

    public static Type requireConcrete(Type type, Location location) {
        if (PlaceholderType.within(type) != null) throw Problem.PLACEHOLDER_NOT_ALLOWED.at(location);
        return type;
    }

    public Type of(Specifiers specifiers, Declarator declarator, Scope scope) {
        return derive(specified(specifiers, declarator, scope), declarator.parts(), declarator.location(), scope);
    }

    Type specified(Specifiers specifiers, Declarator declarator, Scope scope) {
        TypeSpecifier specifier = specifiers.type();
        Type type = specifier == null ? BuiltinType.VOID : of(specifier, scope);
        if (rules.global.leniency().isUsed() && mayBeLenient(specifier))
            rules.global.leniency().note(declarator.location());
        if (!specifiers.attributes().isEmpty())
            type = rules.attributes.applyToType(type, specifiers.attributes(), scope);
        if (!declarator.attributes().isEmpty())
            type = rules.attributes.applyToType(type, declarator.attributes(), scope);
        return type.with(specifiers.qualifiers());
    }

    private boolean mayBeLenient(@Nullable TypeSpecifier specifier) {
        if (specifier instanceof TypeSpecifier.Named named
                && named.name() instanceof Name.Simple name
                && name.arguments() == null) return rules.global.leniency().isAt(name.location());
        return !(specifier instanceof TypeSpecifier.Builtin);
    }

    public Type of(TypeSpecifier specifier, Scope scope) {
        return switch (specifier) {
            case TypeSpecifier.Named named -> named(named.name(), scope);
            case TypeSpecifier.Builtin builtin ->
                builtin.complex() ? ComplexType.of(BuiltinType.of(builtin.type())) : BuiltinType.of(builtin.type());
            case TypeSpecifier.Placeholder placeholder ->
                placeholder.decltypeAuto() ? PlaceholderType.DECLTYPE_AUTO : PlaceholderType.AUTO;
            // GNU C lets an enumeration be named before it is defined.
            case TypeSpecifier.Elaborated(ClassKey key, Name.Simple name, var _)
            when rules.c != null
                    && key == ClassKey.ENUM
                    && rules.lookup.unqualified(name, scope, Filter.TYPES).isEmpty() -> BuiltinType.UNSIGNED_INT;
            case TypeSpecifier.Elaborated elaborated -> rules.classDeclarations.elaborated(elaborated, scope);
            case TypeSpecifier.ClassDefinition definition -> rules.classDeclarations.defined(definition, home(scope));
            case TypeSpecifier.EnumDefinition definition -> rules.enumerations.defined(definition, home(scope));
            case TypeSpecifier.Intrinsic intrinsic -> rules.transforms.apply(intrinsic, scope);
            case TypeSpecifier.Typeof typeof ->
                typeof.operand() instanceof ArgumentSyntax.OfValue value
                        ? decltype(value.value(), scope).nonReference()
                        : of(((ArgumentSyntax.OfType) typeof.operand()).type(), scope);
        };
    }

    private Scope home(Scope scope) {
        return rules.c == null ? scope.target() : CRules.tagScope(scope);
    }

    public Type named(Name name, Scope scope) {
        if (name instanceof Name.Simple simple)
            return named(
                    simple,
                    rules.names.resolve(simple, scope, simple.qualifier() == null ? Filter.TYPES : Filter.ANY),
                    scope);
        if (name instanceof Name.Splice splice) return rules.splices.type(splice, scope);
        if (name instanceof Name.Decltype decltype) return decltype(decltype.operand(), scope);
        throw Problem.NOT_A_TYPE.at(name.location(), "operator");
    }

    /** The type that a name denotes, given what lookup found for it. */
    public Type named(Name.Simple name, Found found, Scope scope) {
        List<ArgumentSyntax> arguments = name.arguments();
        Site site = new Site(scope, name.location());
        if (found.isUnknown() && arguments == null)
            return rules.dependentTypes.opaque(List.of(requireNonNull(found.unknownIn()), name.identifier()));
        if (arguments != null) {
            TemplateArgument template = template(name, found, scope);
            List<WrittenArgument> written = rules.packs.arguments(arguments, scope);
            if (!found.isEmpty()
                    && found.first() instanceof BoundParameter bound
                    && bound.syntax() instanceof TemplateParameterSyntax.OfTemplate parameter) {
                rules.templateArguments.addDefaultsOf(parameter, written, site);
            }
            return rules.specializations.type(template, written, site);
        }
        Entity entity = found.single(name);
        rules.access.check(found, found.declarations().getFirst(), site);
        Type type = Found.namedType(entity);
        Leniency leniency = rules.global.leniency();
        if (leniency.isUsed()
                && (entity instanceof BoundParameter
                        || (entity instanceof Alias alias
                                && alias.written() instanceof TypeId written
                                && leniency.isAt(written.declarator().location())))) leniency.note(name.location());
        if (type != null) return type;
        if (entity instanceof BoundParameter bound && bound.argument() instanceof TemplateArgument.OfType argument)
            return argument.type();
        if (entity instanceof UnresolvedName) return rules.dependentTypes.opaque(List.of(entity));
        TemplateArgument template = template(name, found, scope);
        return template instanceof TemplateArgument.OfTemplate known && !known.isDependent()
                ? known.template().placeholder()
                : rules.dependentTypes.opaque(List.of(template));
    }

    /** The class or alias template that a name denotes. */
    public TemplateArgument template(Name.Simple name, Found found, Scope scope) {
        if (found.isUnknown())
            return new TemplateArgument.Opaque(List.of(requireNonNull(found.unknownIn()), name.identifier()));
        Entity entity = found.single(name);
        rules.access.check(found, found.declarations().getFirst(), new Site(scope, name.location()));
        if (entity instanceof ClassTemplate || entity instanceof AliasTemplate)
            return new TemplateArgument.OfTemplate((Template) entity);
        if (entity instanceof BoundParameter bound && bound.syntax() instanceof TemplateParameterSyntax.OfTemplate)
            return bound.argument();
        // [temp.local] The injected-class-name also names the template.
        if (entity instanceof ClassEntity && entity.specializes() instanceof Specialized origin)
            return new TemplateArgument.OfTemplate(origin.template());
        if (entity instanceof UnresolvedName) return new TemplateArgument.Opaque(List.of(entity));
        throw (name.arguments() == null ? Problem.NOT_A_TYPE : Problem.NOT_A_TEMPLATE)
                .at(name.location(), name.identifier());
    }

    /** [dcl.type.decltype] */
    private Type decltype(Spanned operand, Scope scope) {
        if (rules.dependence.isDependent(operand, scope))
            return rules.dependentTypes.opaque(rules.dependence.key(operand, scope));
        Type type = rules.context.in(
                Context.Mode.UNEVALUATED,
                () -> decltypeOf(operand.expression(), rules.expressions.value(operand.expression(), scope), scope));
        if (rules.transcript != null) rules.transcript.typed(operand, scope, type);
        return type;
    }

    /** The declared type of the entity that an unparenthesised name denotes, and otherwise a type that shows the category. */
    public Type decltypeOf(@Nullable ExpressionSyntax syntax, Expression expression, Scope scope) {
        if (syntax instanceof ExpressionSyntax.Id id) {
            Type declared = rules.ids.declaredType(id, scope);
            if (declared != null) return declared;
        }
        if (syntax instanceof ExpressionSyntax.Id || syntax instanceof ExpressionSyntax.Member) {
            Expression named = expression instanceof Expression.Comma comma ? comma.second() : expression;
            // P1974: the const that a member gains from its object is no part of its declared type.
            if (named instanceof Expression.Convert gained && gained.operand() instanceof Expression.Member)
                named = gained.operand();
            if (named instanceof Expression.Member member) return member.field().type();
            return named instanceof Expression.VariableUse use ? use.variable().type() : named.type();
        }
        return withCategory(expression);
    }

    public static Type withCategory(Expression expression) {
        return expression.isPrvalue() ? expression.type() : expression.type().reference(!expression.isLvalue());
    }

    public Type derive(Type specified, List<Declarator.Part> parts, Location location, Scope scope) {
        Type type = specified;
        for (Declarator.Part part : parts) {
            type = switch (part) {
                case Declarator.PointerPart pointer ->
                    pointerTo(type, location).with(pointer.qualifiers() & ~Qualifiers.RESTRICT);
                case Declarator.ReferencePart reference -> {
                    if (!isReferenceable(type)) throw Problem.INVALID_TYPE.at(location, "a reference to", type);
                    yield type.reference(reference.rvalue());
                }
                case Declarator.MemberPointerPart pointer ->
                    memberPointerTo(type, named(pointer.owner(), scope).unqualified(), location)
                            .with(pointer.qualifiers());
                case Declarator.ArrayPart array ->
                    array.isStar()
                            ? ArrayType.of(type, ArrayType.VARIABLE)
                            : arrayOf(type, array.bound(), location, scope);
                case Declarator.FunctionPart function ->
                    rules.signatures.type(type, function, scope.enter(Scope.Kind.PARAMETERS), true, location);
            };
        }
        return type;
    }

    static boolean isReferenceable(Type type) {
        return !type.isVoid() && !(type instanceof FunctionType function && function.isQualified());
    }

    private static Type pointerTo(Type type, Location location) {
        if (type.isReference() || (type instanceof FunctionType function && function.isQualified()))
            throw Problem.INVALID_TYPE.at(location, "a pointer to", type);
        return type.pointer();
    }

    private static Type memberPointerTo(Type member, Type owner, Location location) {
        if (!owner.isClass() && !owner.isDependent()) throw Problem.HAS_NO_MEMBERS.at(location, owner);
        if (member.isReference() || member.isVoid())
            throw Problem.INVALID_TYPE.at(location, "a member pointer to", member);
        return MemberPointerType.of(owner, member);
    }

    private Type arrayOf(Type element, @Nullable Spanned bound, Location location, Scope scope) {
        if (!element.isObject() || (element instanceof ArrayType inner && inner.length() == ArrayType.UNKNOWN))
            throw Problem.INVALID_TYPE.at(location, "an array of", element);
        if (bound == null) return ArrayType.of(element, ArrayType.UNKNOWN);
        if (rules.dependence.isDependent(bound, scope))
            return rules.dependentTypes.array(element, rules.dependence.argument(bound, scope));
        Expression operand = rules.constants.integralOperand(bound.expression(), scope);
        if (operand.type().isScopedEnum()) throw Problem.NOT_INTEGRAL.at(bound.location(), operand.type());
        if (rules.variableLengths.areAllowedIn(scope) && rules.constants.fold(operand) == null)
            return rules.variableLengths.arrayOf(element, operand, new Site(scope, bound.location()));
        BigInteger length =
                rules.constants.require(operand, new Written<>(bound, scope)).toInteger(operand.type());
        // GNU C++ has arrays of no elements, but not in a substitution.
        boolean zeroIsValid = !rules.context.isSubstitution()
                && (!rules.options.pedanticErrors() || rules.tokens.isSpeltInSystemHeader(location));
        if (length.signum() < (zeroIsValid ? 0 : 1) || length.bitLength() > 62)
            throw Problem.INVALID_BOUND.at(bound.location(), length);
        return ArrayType.of(element, length.longValue());
    }
}
