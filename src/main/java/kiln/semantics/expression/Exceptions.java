package kiln.semantics.expression;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.problem.IllFormed;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.type.TypeProperties;
import kiln.source.Location;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.ExpressionSyntax;

/** [expr.throw], [except.spec] Throw expressions, and what can throw. */
public final class Exceptions extends RuleSet {
    private final Map<Function, Boolean> nonThrowing = new HashMap<>();

    public Exceptions(Rules rules) {
        super(rules);
    }

    Expression raise(ExpressionSyntax.Throw syntax, Site site) {
        if (syntax.operand() == null) return new Expression.Throw(null, site.location());
        Expression operand = rules.expressions.value(syntax.operand(), site.scope());
        Type type = operand.type().decayed();
        rules.classes.requireInstantiable(type, site.location());
        rules.specialMembers.useDestructor(type, site);
        if (type.isPointer() && type.pointee().isClass())
            rules.classes.requireComplete(type.pointee(), site.location());
        return new Expression.Throw(
                rules.returns.moveIfEligible(syntax.operand(), new Operand.Value(operand), type, site),
                site.location());
    }

    public boolean canThrow(Expression expression) {
        return Operands.anyMatch(expression, this::throwsItself);
    }

    private boolean throwsItself(Expression expression) {
        return switch (expression) {
            case Expression.Call call ->
                !isNoexcept(call.function())
                        || anyParameterCanThrow(call.function().type());
            case Expression.Construct construct ->
                !isNoexcept(construct.constructor())
                        || anyParameterCanThrow(construct.constructor().type());
            case Expression.IndirectCall call -> {
                Type pointer = call.pointer().type().unqualified();
                FunctionType type = (FunctionType)
                        (pointer instanceof MemberPointerType member ? member.member() : pointer.pointee());
                yield !type.isNoexcept() || anyParameterCanThrow(type);
            }
            case Expression.Materialize temporary -> destructorCanThrow(temporary.type());
            case Expression.Destroy destroy ->
                destructorCanThrow(destroy.object().type());
            case Expression.Delete delete ->
                destructorCanThrow(delete.pointer().type().pointee())
                        || (delete.deallocator() != null && !isNoexcept(delete.deallocator()));
            case Expression.New creation -> !isNoexcept(creation.allocator());
            case Expression.DynamicCast cast -> !cast.isPrvalue();
            case Expression.DynamicTypeid typeid -> typeid.operand() instanceof Expression.Dereference;
            case Expression.Throw _ -> true;
            default -> false;
        };
    }

    private boolean anyParameterCanThrow(FunctionType type) {
        for (Type parameter : type.parameters()) {
            if (destructorCanThrow(parameter)) return true;
        }
        return false;
    }

    public boolean destructorCanThrow(Type type) {
        ClassEntity entity = TypeProperties.elementClass(type);
        return entity != null && entity.isComplete() && !isNoexcept(rules.specialMembers.destructor(entity));
    }

    public boolean isNoexcept(Function function) {
        Boolean known = nonThrowing.get(function);
        if (known != null) return known;
        // A specification that asks about its own function is answered with "may throw".
        nonThrowing.put(function, false);
        boolean result = false;
        try {
            result = rules.errors.within(
                    function,
                    Location.NONE,
                    new Context(Context.Mode.UNEVALUATED, null),
                    () -> specification(function));
        } catch (IllFormed error) {
            rules.errors.report(error);
        }
        nonThrowing.put(function, result);
        return result;
    }

    private boolean specification(Function function) {
        if (!function.declarations().isEmpty()) {
            Written<Declaration.Simple> first = function.declarations().getFirst();
            Declarator.FunctionPart part = first.syntax().declarator().function();
            if (part == null)
                return ((FunctionType) rules.types.of(
                                first.syntax().specifiers(), first.syntax().declarator(), first.scope()))
                        .isNoexcept();
            if (part.exceptions() instanceof Declarator.ConditionalNoexcept) {
                return rules.signatures
                        .exceptions(part, rules.signatures.withParameters(first, function, function))
                        .equals(TemplateArgument.TRUE);
            }
            if (part.exceptions() != Declarator.Throwing.UNSPECIFIED)
                return part.exceptions() == Declarator.Throwing.NEVER;
            if (Attribute.find(first.syntax().attributes(), "nothrow") != null) return true;
        }
        if (function.isDestructor())
            return function.parent().isUnion()
                    || TypeProperties.allSubobjects(function.parent(), type -> !destructorCanThrow(type));
        if (function.is(Function.Trait.LAMBDA_INVOKER)) return isNoexcept(requireNonNull(function.delegate()));
        if (!function.is(Function.Trait.DEFAULTED) && function.delegate() == null)
            return function.name().startsWith("operator delete")
                    || (function.isConversion() && function.declarations().isEmpty());
        if (function.isConstructor()
                && (function.delegate() != null || function.type().parameters().isEmpty())
                && !rules.defaulted.isDeleted(function)) {
            return rules.defaulted.body(function).initializers().stream()
                    .noneMatch(initializer -> canThrow(initializer.value()));
        }
        return rules.defaulted.operations(function).stream().noneMatch(this::canThrow);
    }
}
