package kiln.semantics.expression;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Template;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Statement;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.template.FunctionTemplate;
import kiln.source.Location;
import kiln.syntax.ClassKey;
import kiln.syntax.Declaration;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Operator;
import kiln.syntax.Qualifiers;
import kiln.syntax.RefQualifier;

/** [expr.prim.lambda.closure] Closure types, their call operators and their conversions to function pointers. */
public final class Lambdas extends RuleSet {
    private final Map<Function, Declared> conversions = new HashMap<>();

    public Lambdas(Rules rules) {
        super(rules);
    }

    Expression elaborate(ExpressionSyntax.Lambda lambda, Site site) {
        Scope outer = site.scope();
        if (rules.context.isUnevaluated() && rules.context.isSubstitution() && !since(Standard.CXX17))
            throw Problem.NOT_ALLOWED_HERE.at(site.location(), "a lambda");
        // A closure in a function's signature cannot be local to that function, whose name would then contain itself.
        boolean isInSignature = outer.kind() == Scope.Kind.PARAMETERS && outer.entity() instanceof Function;
        Entity owner = isInSignature || outer.entity() instanceof Template || outer.entity() instanceof EnumEntity
                ? requireNonNull(outer.entity().owner())
                : outer.entity();
        ClassEntity closure = new ClassEntity("", owner, ClassKey.CLASS, false, site.location());
        closure.add(ClassEntity.Trait.CLOSURE);
        closure.add(ClassEntity.Trait.NOT_LAYOUT_POD);
        if (outer.isInstantiated()) closure.add(ClassEntity.Trait.INSTANTIATED);
        Scope scope = outer.enter(Scope.Kind.LAMBDA, closure);
        closure.setScope(scope);
        List<Expression> captured = rules.captures.capture(lambda, closure, site);
        closure.setState(ClassEntity.State.COMPLETE);
        Declaration.Simple declaration = lambda.callOperator();
        Entity callOperator = rules.functions.create(
                declaration,
                scope,
                closure,
                declaration.heads().isEmpty() ? null : declaration.heads().getLast());
        Function function = FunctionTemplate.prototypeOf(callOperator);
        if (since(Standard.CXX17)) function.add(Function.Trait.CONSTEXPR);
        function.setDefinition(new Written<>(declaration, scope));
        closure.members().add(function.name(), Declared.everywhere(callOperator));
        if (callOperator == function) {
            // Unlike the body, the signature belongs to the immediate context.
            function.setType(rules.signatures.of(declaration, function, function, scope));
            if (rules.bodies.of(function, Location.NONE) == null) throw IllFormed.alreadyReported();
        }
        return new Expression.InitializeAggregate(captured, closure.type(), site.location());
    }

    /** The conversion function of a closure with no captures. That of a generic one is deduced from the target. */
    public List<Declared> conversions(ClassEntity closure, Type target, Site site) {
        if (!rules.captures.isCaptureless(closure)) return List.of();
        Entity callOperator =
                closure.members().all(Operator.CALL.functionName()).getFirst().entity();
        Type pointer = target.nonReference();
        Function function = !(callOperator instanceof FunctionTemplate template)
                ? (Function) callOperator
                : pointer.isPointer() && pointer.pointee() instanceof FunctionType wanted
                        ? rules.deduction.forType(template, null, wanted, site)
                        : null;
        if (function == null || function.is(Function.Trait.EXPLICIT_OBJECT)) return List.of();
        Declared known = conversions.get(function);
        if (known == null) {
            known = Declared.everywhere(conversion(function, site));
            conversions.put(function, known);
        }
        return List.of(known);
    }

    private Function conversion(Function callOperator, Site site) {
        ClassEntity closure = callOperator.parent();
        Location location = closure.location();
        FunctionType type =
                rules.addresses.fullType(callOperator, site.location()).withObject(Qualifiers.NONE, RefQualifier.NONE);
        Function invoker = callOperator;
        if (callOperator.hasThis()) {
            invoker = new Function("_FUN", closure, Lazy.of(type.withNoexcept(false)), location);
            invoker.add(Function.Trait.STATIC);
            invoker.add(Function.Trait.LAMBDA_INVOKER);
            invoker.setDelegate(callOperator);
            if (callOperator.is(Function.Trait.CONSTEXPR)) invoker.add(Function.Trait.CONSTEXPR);
        }
        Function conversion = new Function(
                Function.CONVERSION,
                closure,
                Lazy.of(FunctionType.of(type.pointer(), List.of()).withObject(Qualifiers.CONST, RefQualifier.NONE)),
                location);
        conversion.add(Function.Trait.IMPLICIT_OBJECT);
        if (since(Standard.CXX17)) conversion.add(Function.Trait.CONSTEXPR);
        if (callOperator.is(Function.Trait.CONSTEVAL)) conversion.add(Function.Trait.CONSTEVAL);
        Statement result =
                new Statement.Return(Trees.addressOf(new Expression.FunctionUse(invoker, type, location)), location);
        rules.bodies.supply(conversion, new FunctionBody(List.of(), List.of(), result, location));
        return conversion;
    }

    public FunctionBody invokerBody(Function invoker) {
        Function callOperator = requireNonNull(invoker.delegate());
        Location location = invoker.location();
        Site site = new Site(callOperator.parent().scope().enter(Scope.Kind.FUNCTION, invoker), location);
        List<Variable> parameters = Trees.parameters(invoker);
        List<Expression> arguments = parameters.stream()
                .map(parameter -> rules.calls.forward(parameter, site))
                .toList();
        rules.calls.use(callOperator, site);
        Expression closure = rules.values.materialize(
                new Expression.InitializeAggregate(
                        List.of(), callOperator.parent().type(), location),
                site);
        Type result = callOperator.type().result();
        Expression call = new Expression.Call(
                callOperator,
                closure,
                arguments,
                false,
                false,
                Trees.typeOf(result),
                Trees.categoryOf(result),
                location);
        return new FunctionBody(parameters, List.of(), new Statement.Return(call, location), location);
    }
}
