package kiln.semantics.statement;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Statement;
import kiln.model.type.PlaceholderType;
import kiln.model.type.Type;
import kiln.options.Feature;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.template.WrittenArgument;
import kiln.semantics.type.Signatures;
import kiln.source.Location;
import kiln.syntax.BodySyntax;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import org.jspecify.annotations.Nullable;

/** [dcl.fct.def] Elaborates each function's definition once, when it is first needed. */
public final class FunctionBodies extends RuleSet {
    private final Map<Function, FunctionBody> bodies = new HashMap<>();
    private final Map<Function, BodyState> inProgress = new HashMap<>();

    public FunctionBodies(Rules rules) {
        super(rules);
    }

    public void supply(Function function, FunctionBody body) {
        bodies.put(function, body);
    }

    /** GNU C lets a definition replace an {@code extern inline} one. */
    public void forget(Function function) {
        bodies.remove(function);
    }

    public @Nullable BodyState state(Function function) {
        return inProgress.get(function);
    }

    /** Null if the function has no definition yet, is being defined, or is invalid. Errors in it are hard. */
    public @Nullable FunctionBody of(Function function, Location neededAt) {
        FunctionBody body = bodies.get(function);
        if (body != null
                || function.isInvalid()
                || inProgress.containsKey(function)
                || rules.defaulted.isDeleted(function)
                || awaitsItsClass(function)) return body;
        boolean synthesized = function.is(Function.Trait.DEFAULTED) || function.delegate() != null;
        Written<Declaration.Simple> definition = synthesized ? null : rules.functions.definition(function);
        if (!synthesized && definition == null) return null;
        int errors = rules.errors.count();
        try {
            body = definition != null && definition.syntax().body() != null
                    ? written(function, definition, neededAt)
                    : rules.errors.within(
                            function,
                            neededAt,
                            new Context(Context.Mode.EVALUATED, null),
                            () -> function.is(Function.Trait.LAMBDA_INVOKER)
                                    ? rules.lambdas.invokerBody(function)
                                    : rules.defaulted.body(function));
        } catch (IllFormed error) {
            rules.errors.report(error);
        }
        if (body == null || rules.errors.count() > errors) {
            function.invalidate();
            return null;
        }
        bodies.put(function, body);
        if (rules.transcript != null && function.isConstructor()) useVirtualTable(function.parent(), neededAt);
        if (definition != null && definition.syntax().body() != null)
            rules.constexprRules.checkDefinition(function, definition, body);
        return body;
    }

    /** [temp.inst] The host instantiates whatever a virtual table holds, so a transcript must have it too. */
    private void useVirtualTable(ClassEntity entity, Location location) {
        for (Function function : List.copyOf(entity.virtualFunctions())) {
            if (!function.is(Function.Trait.PURE)) rules.instantiations.use(function, location);
        }
    }

    /** [class.mem.general] The body of a member is not defined until the outermost class around it is complete. */
    private static boolean awaitsItsClass(Function function) {
        if (function.is(Function.Trait.INSTANTIATED)
                || function.is(Function.Trait.DEFAULTED)
                || function.declarations().isEmpty()) return false;
        for (Entity owner = function.declarations().getFirst().scope().entity();
                owner instanceof ClassEntity entity && !entity.is(ClassEntity.Trait.CLOSURE);
                owner = owner.owner()) {
            if (!entity.isComplete()) return true;
        }
        return false;
    }

    private @Nullable FunctionBody written(
            Function function, Written<Declaration.Simple> definition, Location neededAt) {
        BodyState state = new BodyState(function, definition.syntax(), rules.c != null);
        Context context = new Context(
                function.is(Function.Trait.CONSTEVAL) ? Context.Mode.CONSTANT : Context.Mode.EVALUATED, state);
        inProgress.put(function, state);
        try {
            return rules.errors.within(function, neededAt, context, () -> {
                try {
                    return elaborate(state, definition);
                } catch (IllFormed error) {
                    rules.errors.report(error);
                    return null;
                }
            });
        } finally {
            inProgress.remove(function);
        }
    }

    private FunctionBody elaborate(BodyState state, Written<Declaration.Simple> definition) {
        Function function = state.function();
        Declaration.Simple declaration = definition.syntax();
        Scope parameters = rules.signatures.parameterScope(declaration, function, function, definition.scope());
        if (function.hasThis() && !function.isLambda())
            parameters.setThisType(function.parent().type().with(function.type().objectQualifiers()));
        for (Signatures.Parameter parameter : rules.signatures.declare(
                requireNonNull(declaration.declarator().function()).parameters(), parameters)) {
            Type type = parameter.variable().type();
            if (type.isVoid()) continue;
            if (!type.isReference())
                rules.classes.requireInstantiable(type, parameter.variable().location());
            state.parameters().add(parameter.variable());
        }
        if (state.declaredResult.isClass())
            rules.classes.requireInstantiable(state.declaredResult, declaration.location());
        Scope scope = parameters.enter(Scope.Kind.FUNCTION);
        BodySyntax syntax = requireNonNull(declaration.body()).get();
        if (rules.transcript != null) rules.transcript.defined(function, syntax, scope);
        List<FunctionBody.Initializer> initializers = function.isConstructor()
                ? rules.memberInitializers.written(function, syntax.initializers(), scope)
                : List.of();
        if (function.isDestructor() || function.isConstructor())
            rules.defaulted.useSubobjectDestructors(function.parent(), new Site(scope, declaration.location()));
        if (rules.c != null) {

            state.prologue.addAll(rules.c.functions.receive(
                    state.parameters(), function.type(), new Site(scope, declaration.location())));
        }
        if (rules.c != null && rules.options.has(Feature.PROGRAM))
            state.prologue.addAll(rules.c.functions.checkLengths(declaration, state.parameters(), scope));
        state.evaluateBounds(0, state.prologue, state.prologue.size());
        Statement statement = rules.statements.elaborate(syntax.statement(), scope);
        if (PlaceholderType.within(function.type().result()) != null)
            rules.returns.deduceVoid(state, new Site(scope, syntax.end()));
        statement = state.finish(statement);
        if (rules.c != null && !state.declaredResult.isVoid() && !Returns.endsWithReturn(statement))
            function.add(Function.Trait.RESULT_IS_OPTIONAL);
        if (!function.isConstructor() && !syntax.initializers().isEmpty())
            throw Problem.NOT_ALLOWED_HERE.at(declaration.location(), "a member initialiser list");
        if (syntax.isCoroutine()) statement = new Statement.RunTimeOnly("a coroutine", declaration.location());
        return new FunctionBody(
                state.parameters(),
                initializers,
                statement,
                syntax.end(),
                mayThrow(declaration, parameters),
                rules.captures.captureConstants(statement, new Site(scope, syntax.end())));
    }

    /** C++14 [except.spec] */
    private @Nullable List<Type> mayThrow(Declaration.Simple declaration, Scope scope) {
        if (!(requireNonNull(declaration.declarator().function()).exceptions() instanceof Declarator.ThrowsOnly listed))
            return null;
        List<Type> types = new ArrayList<>();
        for (WrittenArgument written : rules.packs.arguments(listed.types(), scope)) {
            types.add(rules.templateArguments
                    .type(written, new Site(scope, declaration.location()))
                    .nonReference()
                    .decayed());
        }
        return types;
    }

    /** [dcl.spec.auto.general] Makes sure that the function's return type is known, which may take its body. */
    public void deduceResult(Function function, Location location) {
        if (!function.is(Function.Trait.DEDUCED_RETURN)
                || PlaceholderType.within(function.type().result()) == null) return;
        if (function.is(Function.Trait.DEFAULTED)
                ? rules.defaulted.isDeleted(function)
                : of(function, location) == null && function.isInvalid()) {
            throw function.isInvalid() ? IllFormed.alreadyReported() : Problem.DELETED.at(location, function);
        }
        if (PlaceholderType.within(function.type().result()) != null)
            throw Problem.USED_BEFORE_DEDUCTION.at(location, function);
    }
}
