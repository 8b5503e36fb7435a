package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.List;
import kiln.model.entity.Template;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.ArrayType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.ParameterPosition;
import kiln.model.type.PlaceholderType;
import kiln.model.type.PointerType;
import kiln.model.type.ReferenceType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.initialise.Initializer;
import kiln.source.Location;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;

/** [dcl.type.auto.deduct] Deduces a type that contains a placeholder from an initialiser. */
public final class Placeholders extends RuleSet {
    private static final TemplateHeadSyntax INVENTED = new TemplateHeadSyntax(
            List.of(new TemplateParameterSyntax.OfType("", false, null, List.of(), null, Location.NONE)),
            null,
            Location.NONE);

    private record Deduction(Declarator declarator, Scope scope, Type replacement) {}

    /** The latest deduction for each list of declarators. */
    private final IdentityHashMap<Specifiers, Deduction> latest = new IdentityHashMap<>();

    public Placeholders(Rules rules) {
        super(rules);
    }

    public Type deduce(Type declared, Initializer initializer, Site site) {
        PlaceholderType placeholder = requireNonNull(PlaceholderType.within(declared));
        Template template = placeholder.template();
        if (template != null) {
            if (declared.unqualified() != placeholder) throw Problem.PLACEHOLDER_NOT_ALLOWED.at(site.location());
            return rules.guides.deduce(template, initializer, site).with(declared.qualifiers());
        }
        List<Operand> arguments = initializer.arguments();
        if (initializer.isDirect() && initializer.list() instanceof Operand.Braced list) arguments = list.elements();
        if (arguments.size() != 1) throw Problem.CANNOT_DEDUCE.at(site.location(), declared);
        Operand argument = arguments.getFirst();
        if (placeholder == PlaceholderType.DECLTYPE_AUTO) {
            if (declared != placeholder) throw Problem.PLACEHOLDER_NOT_ALLOWED.at(site.location());
            return rules.types.decltypeOf(
                    initializer.syntax(), rules.expressions.resolve(argument, site), site.scope());
        }
        Type invented = rules.dependentTypes.parameter(new ParameterPosition(0, 0, false));
        boolean isList = argument instanceof Operand.Braced && !initializer.isDirect();
        Deducer deducer = new Deducer(rules, new Written<>(INVENTED, Scope.of(rules.global)), site.location());
        Type parameter = replace(declared, isList ? rules.library.initializerList(invented, site) : invented);
        if (!new CallMatcher(rules, deducer, 0).match(parameter, argument)
                || !(deducer.deduced(0) instanceof TemplateArgument.OfType(var deduced))) {
            throw Problem.CANNOT_DEDUCE.at(site.location(), declared);
        }
        if (deduced.isVoid() && declared.isReference())
            throw Problem.INVALID_TYPE.at(site.location(), "a reference to", deduced);
        return replace(declared, isList ? rules.library.initializerList(deduced, site) : deduced);
    }

    /** [dcl.spec.auto.general] Every declarator of a declaration must deduce the same type. */
    public void requireConsistent(Declaration.Simple declaration, Type declared, Type deduced, Scope scope) {
        for (Declarator.Part part : declaration.declarator().parts()) {
            if (!(part instanceof Declarator.PointerPart || part instanceof Declarator.ReferencePart)) return;
        }
        Type replacement = replacement(declared, deduced);
        Deduction earlier =
                latest.put(declaration.specifiers(), new Deduction(declaration.declarator(), scope, replacement));
        if (earlier != null
                && earlier.scope() == scope
                && !earlier.declarator().location().equals(declaration.location())
                && earlier.replacement() != replacement)
            throw Problem.INCONSISTENT_DEDUCTION.at(declaration.location(), earlier.replacement(), replacement);
    }

    private static Type replace(Type type, Type replacement) {
        if (type instanceof ArrayType array) return ArrayType.of(replace(array.element(), replacement), array.length());
        Type replaced = switch (type.unqualified()) {
            case PointerType pointer -> replace(pointer.target(), replacement).pointer();
            case ReferenceType reference ->
                replace(reference.referent(), replacement).reference(reference.isRvalue());
            case MemberPointerType pointer ->
                MemberPointerType.of(pointer.owner(), replace(pointer.member(), replacement));
            case FunctionType function -> function.withResult(replace(function.result(), replacement));
            default -> replacement;
        };
        return replaced.with(type.qualifiers());
    }

    /** The part of a deduced type that stands where the declared type has its placeholder. */
    Type replacement(Type declared, Type deduced) {
        if (declared instanceof ReferenceType reference) {
            boolean forwarded = reference.isRvalue() && !((ReferenceType) deduced).isRvalue();
            return forwarded ? deduced : replacement(reference.referent(), deduced.nonReference());
        }
        return declared.isPointer()
                ? replacement(declared.pointee(), deduced.pointee())
                : deduced.withExactly(deduced.qualifiers() & ~declared.qualifiers());
    }
}
