package kiln.semantics.expression;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.declare.UserMessages;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.initialise.Lifetimes;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.overload.Candidate;
import kiln.semantics.overload.Contest;
import kiln.semantics.overload.ConversionSequence;
import kiln.semantics.overload.OverloadResolution;
import kiln.semantics.template.FunctionTemplate;
import kiln.source.Location;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** [expr.call], [over.call] */
public final class Calls extends RuleSet {
    private static final Set<String> REFERENCE_CASTS = Set.of("move", "forward", "as_const");

    public Calls(Rules rules) {
        super(rules);
    }

    Expression elaborate(ExpressionSyntax.Call call, Site site) {
        if (rules.c != null) return rules.c.calls.elaborate(call, site);
        Scope scope = site.scope();
        ExpressionSyntax callee = call.callee();
        if (callee instanceof ExpressionSyntax.Id id && id.name() instanceof Name.Simple name) {
            Found found = rules.names.resolve(name, scope, Filter.ANY);
            if (found.isEmpty() && !found.isUnknown() && Builtins.isBuiltin(name.identifier()))
                return rules.builtins.call(
                        name.identifier(), rules.expressions.operands(call.arguments(), scope), site);
            if (!found.isEmpty()
                    && name.qualifier() != null
                    && Found.namedType(found.first()) != null
                    && !scope.isInstantiated()) {
                // The parser could not tell that a member of a local declaration's type is a type.
                return rules.casts.functional(
                        rules.types.named(name, found, scope),
                        Initializer.direct(rules.expressions.operands(call.arguments(), scope)),
                        site);
            }
            Operand operand = found.isEmpty() && name.qualifier() == null
                    ? rules.ids.overloads(name, found, null, site)
                    : rules.ids.named(name, found, site);
            return call(operand, rules.expressions.operands(call.arguments(), scope), site);
        }
        while (callee instanceof ExpressionSyntax.Parenthesized parenthesized) callee = parenthesized.inner();
        if (callee instanceof ExpressionSyntax.Member member
                && member.name() instanceof Name.Destructor name
                && rules.expressions.operands(call.arguments(), scope).isEmpty()) {
            return rules.memberAccess.destroy(member, name, site);
        }
        if (callee instanceof ExpressionSyntax.Id(Name.Destructor name, var at)
                && name.qualifier() != null
                && call.arguments().isEmpty())
            return rules.memberAccess.destroy(
                    new ExpressionSyntax.Member(new ExpressionSyntax.This(at), true, name, at), name, site);
        Operand operand = rules.expressions.operand(callee, scope);
        if (operand instanceof Operand.Overloads set && callee instanceof ExpressionSyntax.Id && !set.qualified()) {
            // [basic.lookup.argdep] Parentheses prevent argument-dependent lookup.
            return overloaded(set, rules.expressions.operands(call.arguments(), scope), false, site);
        }
        return call(operand, rules.expressions.operands(call.arguments(), scope), site);
    }

    public Expression call(Operand callee, List<Operand> arguments, Site site) {
        boolean isPointer = callee instanceof Operand.Overloads set
                && set.addressTaken()
                && FunctionTemplate.prototypeOf(set.found().first()).is(Function.Trait.EXPLICIT_OBJECT);
        if (callee instanceof Operand.Overloads set && !isPointer)
            return overloaded(set, arguments, !set.qualified() && set.object() == null && !set.addressTaken(), site);
        Expression value = rules.expressions.resolve(callee, site);
        if (value.type().isClass()) return callObject(rules.values.glvalue(value, site), arguments, site);
        if (value instanceof Expression.MemberPointerAccess access && access.type() instanceof FunctionType type)
            return indirect(access.pointer(), access.object(), type, arguments, site);
        Expression pointer = Trees.decay(value);
        if (!pointer.type().isPointer() || !(pointer.type().pointee() instanceof FunctionType type))
            throw Problem.NOT_CALLABLE.at(site.location(), value.type());
        return indirect(pointer, null, type, arguments, site);
    }

    private Expression overloaded(
            Operand.Overloads set, List<Operand> arguments, boolean argumentDependent, Site site) {
        Found found = set.found();
        List<Declared> functions = found.declarations();
        ClassEntity naming = found.namingClass();
        if (argumentDependent
                && naming == null
                && (functions.isEmpty() || functions.getFirst().home() != null))
            functions = rules.argumentLookup.extend(functions, set.name(), arguments, site.location());
        if (functions.isEmpty()) throw Problem.UNDECLARED.at(set.location(), set.name());
        Expression object = set.object();
        Type self = site.scope().thisType();
        // [over.call.func] Whether 'this' is captured does not matter unless a non-static member is chosen.
        boolean implied = object == null
                && naming != null
                && self != null
                && self.isClass()
                && (self.asClass().isOrDerivesFrom(naming) || naming.derivesFrom(self.asClass()));
        Expression candidateObject = implied
                ? rules.context.in(
                        Context.Mode.UNEVALUATED, () -> Trees.dereference(rules.ids.self(site), site.location()))
                : object;
        Contest contest = new Contest(rules, site);
        boolean related = candidateObject == null
                || naming == null
                || candidateObject.type().asClass().isOrDerivesFrom(naming)
                || !implied;
        rules.overloads.add(
                contest,
                functions,
                new OverloadResolution.Call(related ? candidateObject : null, arguments, set.explicit(), naming),
                Candidate.Role.ORDINARY);
        Candidate best = contest.require(set.name(), arguments);
        if (implied && !best.function().is(Function.Trait.STATIC))
            object = rules.ids.impliedObject(best.function().parent(), site);
        return complete(best, object, arguments, set.qualified(), site);
    }

    /** Calls a member by name, as {@code object.name(arguments)} would. */
    public Expression member(Expression object, String name, List<Operand> arguments, Site site) {
        return member(object, name, arguments, false, site);
    }

    /** The same without virtual dispatch, as an implicitly defined function calls its subobjects' members. */
    public Expression ownMember(Expression object, String name, List<Operand> arguments, Site site) {
        return member(object, name, arguments, true, site);
    }

    private Expression member(Expression operand, String name, List<Operand> arguments, boolean qualified, Site site) {
        Expression object = rules.values.glvalue(operand, site);
        Found found = rules.members.in(rules.memberAccess.classOf(object, site), name, Filter.ANY);
        Name.Simple written = Name.Simple.of(name, site.location());
        if (found.isEmpty()) throw found.undeclared(written);
        if (found.ambiguousBases()) throw Problem.AMBIGUOUS_NAME.at(site.location(), name);
        if (found.isFunctions())
            return overloaded(
                    new Operand.Overloads(name, found, null, object, qualified, false, site.location()),
                    arguments,
                    false,
                    site);
        Entity entity = found.single(written);
        return call(
                new Operand.Value(
                        entity instanceof Field field
                                ? rules.memberAccess.field(object, field, found, site)
                                : rules.ids.nonMember(entity, written, site)),
                arguments,
                site);
    }

    /** [over.call.object] */
    private Expression callObject(Expression object, List<Operand> arguments, Site site) {
        ClassEntity entity = rules.memberAccess.classOf(object, site);
        Found found = rules.members.in(entity, Operator.CALL.functionName(), Filter.ANY);
        if (found.ambiguousBases()) throw Problem.AMBIGUOUS_NAME.at(site.location(), Operator.CALL.functionName());
        Contest contest = new Contest(rules, site);
        rules.overloads.add(
                contest,
                found.declarations(),
                new OverloadResolution.Call(object, arguments, null, entity),
                Candidate.Role.ORDINARY);
        rules.overloads.addSurrogates(contest, object, arguments);
        Candidate best = contest.require(entity, arguments);
        if (best.role() != Candidate.Role.SURROGATE) return complete(best, object, arguments, false, site);
        return call(
                new Operand.Value(
                        complete(requireNonNull(best.conversions().getFirst().user()), object, List.of(), false, site)),
                arguments,
                site);
    }

    private Expression indirect(
            Expression pointer, @Nullable Expression object, FunctionType type, List<Operand> operands, Site site) {
        List<Type> parameters = type.parameters();
        if (operands.size() < parameters.size() || (operands.size() > parameters.size() && !type.isVariadic()))
            throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), type);
        List<Expression> arguments = new ArrayList<>(operands.size());
        for (int index = 0; index < operands.size(); index++) {
            Operand operand = operands.get(index);
            arguments.add(
                    index < parameters.size()
                            ? passed(
                                    rules.initialization.copy(operand, parameters.get(index), site),
                                    parameters.get(index),
                                    site)
                            : rules.values.promoteArgument(rules.expressions.resolve(operand, site), site));
        }
        requireCompleteResult(type.result(), site);
        return new Expression.IndirectCall(
                pointer,
                object,
                arguments,
                Trees.typeOf(type.result()),
                Trees.categoryOf(type.result()),
                site.location());
    }

    private Expression passed(Expression argument, Type parameter, Site site) {
        if (parameter.isClass()) rules.specialMembers.useDestructor(parameter, site);
        return argument;
    }

    private void requireCompleteResult(Type result, Site site) {
        if (result.isClass() && !rules.context.isUnevaluated())
            rules.classes.requireInstantiable(result, site.location());
    }

    /** [basic.def.odr], [dcl.fct.def.delete] Everything that follows from naming a function. */
    public void use(Function function, Site site) {
        if (rules.defaulted.isDeleted(function)) throw new UserMessages(rules).deleted(function, site.location());
        rules.bodies.deduceResult(function, site.location());
        if (function.is(Function.Trait.CONSTEVAL)) rules.context.noteImmediateFunction();
        if (rules.context.odrUses() && !function.is(Function.Trait.USED) && !rules.defaulted.isTrivial(function))
            rules.instantiations.use(function, site.location());
    }

    /** Builds the call of the function that overload resolution chose. */
    public Expression complete(
            Candidate chosen, @Nullable Expression given, List<Operand> operands, boolean qualified, Site site) {
        Function function = chosen.function();
        Location location = site.location();
        Expression object = given == null ? null : rules.values.glvalue(given, site);
        if (object == null && function.hasThis()) throw Problem.NO_OBJECT.at(location, function);
        rules.access.check(
                chosen.namingClass(),
                chosen.declared(),
                object != null && function.hasThis() ? object.type().asClass() : null,
                site);
        List<Operand> all = operands;
        if (function.is(Function.Trait.EXPLICIT_OBJECT)) {
            all = new ArrayList<>(operands);
            all.addFirst(new Operand.Value(requireNonNull(given)));
        }
        if (isReferenceCast(function)) {
            Type result = function.type().result();
            return Lifetimes.unextended(Trees.retype(
                    arguments(chosen, all, site).getFirst(), result.nonReference(), Trees.categoryOf(result)));
        }
        use(function, site);
        List<Expression> arguments = arguments(chosen, all, site);
        Type result = function.type().result();
        requireCompleteResult(result, site);
        if (rules.builtins.standsFor(function))
            return new Expression.BuiltinCall(function.name(), arguments, Trees.typeOf(result), location);
        Expression receiver = object != null && function.hasThis()
                ? rules.memberAccess.toOwner(object, chosen.namingClass(), chosen.declared(), function.parent(), site)
                : null;
        boolean isVirtual = function.is(Function.Trait.VIRTUAL) && !qualified;
        if (receiver != null && function.is(Function.Trait.DEFAULTED) && rules.defaulted.isTrivial(function))
            return new Expression.Assign(receiver, arguments.getFirst(), location);
        Expression call = new Expression.Call(
                function,
                receiver,
                arguments,
                isVirtual,
                false,
                Trees.typeOf(result),
                Trees.categoryOf(result),
                location);
        return function.is(Function.Trait.STATIC) ? MemberAccess.afterEvaluating(object, call, location) : call;
    }

    /** [forward] These are nothing but casts, and so common that their bodies are not worth instantiating. */
    private static boolean isReferenceCast(Function function) {
        if (function.specializes() == null
                || !REFERENCE_CASTS.contains(function.name())
                || !function.isInStd()
                || function.is(Function.Trait.DELETED)) return false;
        FunctionType type = function.type();
        // Forwarding an rvalue as an lvalue must still meet the library's static_assert.
        return type.parameters().size() == 1
                && type.parameters().getFirst() instanceof ReferenceType parameter
                && type.result() instanceof ReferenceType result
                && (result.isRvalue() || !parameter.isRvalue());
    }

    /** The converted arguments, with the default ones. */
    public List<Expression> arguments(Candidate chosen, List<Operand> operands, Site site) {
        Function function = chosen.function();
        List<Type> parameters = function.type().parameters();
        List<ConversionSequence> conversions = chosen.parameterConversions();
        int skipped = conversions.size() - operands.size();
        List<Expression> arguments = new ArrayList<>(Math.max(operands.size(), parameters.size()));
        for (int index = 0; index < operands.size(); index++) {
            Operand operand = operands.get(index);
            arguments.add(
                    index < parameters.size()
                            ? passed(
                                    rules.initialization.apply(
                                            conversions.get(skipped + index), operand, parameters.get(index), site),
                                    parameters.get(index),
                                    site)
                            : rules.values.promoteArgument(rules.expressions.resolve(operand, site), site));
        }
        for (int index = operands.size(); index < parameters.size(); index++)
            arguments.add(defaultArgument(function, index, site));
        return arguments;
    }

    private Expression defaultArgument(Function function, int index, Site use) {
        DefaultArguments.Given given = DefaultArguments.find(function, index, use.scope());
        if (given == null) throw Problem.WRONG_ARGUMENT_COUNT.at(use.location(), function);
        Context context = rules.context.onBehalfOf(use, function);
        Expression argument = rules.errors.within(
                function, function.is(Function.Trait.INSTANTIATED) ? use.location() : Location.NONE, context, () -> {
                    Scope scope = rules.signatures
                            .withParameters(given.declaration(), function, function)
                            .enter(Scope.Kind.FUNCTION);
                    ExpressionSyntax syntax = given.syntax().get();
                    return rules.initialization.copy(
                            rules.expressions.operand(syntax, scope),
                            function.type().parameters().get(index),
                            new Site(scope, syntax.location()));
                });
        if (context.namedImmediateFunction()) rules.context.noteImmediateFunction();
        return argument;
    }

    public void checkDefaultArguments(Function function, Location location) {
        for (int index = 0; index < function.type().parameters().size(); index++) {
            int each = index;
            if (!DefaultArguments.exist(function, index)) continue;
            Expression argument = rules.context.in(
                    Context.Mode.DISCARDED,
                    () -> defaultArgument(function, each, new Site(Scope.of(rules.global), location)));
            // [dcl.fct.default]
            if (!function.isLambda()
                    && Operands.anyMatch(
                            argument,
                            part -> part instanceof Expression.VariableUse use
                                    && use.variable().is(Variable.Trait.PARAMETER)))
                throw Problem.NOT_ALLOWED_HERE.at(argument.location(), "a parameter in a default argument");
        }
    }

    /** Passes a parameter on to a function with the same parameter. */
    public Expression forward(Variable parameter, Site site) {
        Expression named = Trees.use(parameter, site.location());
        // [class.inhctor.init] An object of class type is handed on as it is, without a move.
        return parameter.type().isReference() || parameter.type().isClass()
                ? named
                : rules.initialization.copy(new Operand.Value(Trees.asXvalue(named)), parameter.type(), site);
    }

    /** [func.require] {@code INVOKE}, for the intrinsics that test it. */
    public Expression invoke(List<Operand> operands, Site site) {
        Expression callee = rules.expressions.resolve(operands.getFirst(), site);
        if (!(callee.type().unqualified() instanceof MemberPointerType pointer) || operands.size() < 2)
            return call(operands.getFirst(), operands.subList(1, operands.size()), site);
        Expression object = rules.expressions.resolve(operands.get(1), site);
        if (!rules.hierarchy.isSameOrDerived(object.type(), pointer.owner(), site.location())) {
            object = object.type().isClass() && object.type().asClass().isStd("reference_wrapper")
                    ? member(object, "get", List.of(), site)
                    : rules.operators.prefix(Operator.STAR, object, site);
        }
        Expression member = rules.binary.apply(Operator.DOT_STAR, object, callee, site);
        if (!pointer.member().isFunction() && operands.size() == 2) return member;
        return call(
                new Operand.Value(pointer.member().isFunction() ? member : callee),
                operands.subList(2, operands.size()),
                site);
    }
}
