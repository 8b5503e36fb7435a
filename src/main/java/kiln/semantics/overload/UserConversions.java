package kiln.semantics.overload;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.scope.Declared;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.Qualifications;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.overload.ImplicitConversions.Users;
import kiln.semantics.template.FunctionTemplate;
import org.jspecify.annotations.Nullable;

/** [over.match.copy], [over.match.conv], [over.match.ref] Overload resolution for user-defined conversions. */
public final class UserConversions extends RuleSet {
    public UserConversions(Rules rules) {
        super(rules);
    }

    @Nullable
    ConversionSequence toClass(Operand source, ClassEntity target, Users users, Site site) {
        Contest contest = new Contest(rules, site);
        if (rules.classes.isComplete(target.type(), site.location())) {
            rules.overloads.addConstructors(contest, target, List.of(source), OverloadResolution.Style.CONVERTING);
        }
        if (source instanceof Operand.Value(var value) && value.type().isClass()) {
            addFunctions(
                    contest,
                    value,
                    target.type(),
                    users,
                    site,
                    (result, _) -> rules.hierarchy.isSameOrDerived(result.type(), target.type(), site.location())
                            ? rules.implicit.find(result, target.type(), Users.NONE, site)
                            : null);
        }
        return sequenceOf(contest, target.type());
    }

    @Nullable
    ConversionSequence toScalar(Expression source, Type target, Users users, Site site) {
        Contest contest = new Contest(rules, site);
        addFunctions(contest, source, target, users, site, (result, isExplicit) -> {
            ConversionSequence second = result.type().isClass() ? null : rules.standard.find(result, target);
            return second != null && isExplicit && second.rank != ConversionSequence.Rank.EXACT ? null : second;
        });
        return sequenceOf(contest, target);
    }

    /** Conversions to an lvalue that the reference can bind to come first; then those to an rvalue. */
    @Nullable
    ConversionSequence toReference(Expression source, ReferenceType reference, Users users, Site site) {
        for (boolean wantsLvalue : new boolean[] {true, false}) {
            if (wantsLvalue
                    ? reference.isRvalue() && !reference.referent().isFunction()
                    : !ImplicitConversions.acceptsRvalues(reference)) continue;
            Contest contest = new Contest(rules, site);
            addFunctions(
                    contest,
                    source,
                    reference,
                    users,
                    site,
                    (result, isExplicit) ->
                            result.isLvalue() != wantsLvalue || (isExplicit && !canBindExplicitly(reference, result))
                                    ? null
                                    : rules.implicit.direct(result, reference, site));
            ConversionSequence sequence = sequenceOf(contest, reference.referent());
            if (sequence != null && (sequence.user != null || !wantsLvalue)) return sequence;
        }
        return null;
    }

    /** [over.match.ref] An explicit function must give the very type. For a scalar, GCC also wants the same kind of reference. */
    private boolean canBindExplicitly(ReferenceType reference, Expression result) {
        return Qualifications.areSimilar(result.type(), reference.referent())
                && (rules.options.clangHost()
                        || result.type().isClass()
                        || result.category() == Trees.categoryOf(reference));
    }

    private interface SecondConversion {
        @Nullable
        ConversionSequence from(Expression result, boolean isExplicit);
    }

    private void addFunctions(
            Contest contest, Expression source, Type target, Users users, Site site, SecondConversion second) {
        ClassEntity entity = source.type().asClass();
        if (!rules.classes.isComplete(entity.type(), site.location()) && entity.state() == ClassEntity.State.DECLARED)
            return;
        for (Declared declared : entity.is(ClassEntity.Trait.CLOSURE)
                ? rules.lambdas.conversions(entity, target, site)
                : rules.members.conversionFunctions(entity)) {
            Function function = declared.entity() instanceof FunctionTemplate template
                    ? rules.deduction.forConversion(template, target, site)
                    : (Function) declared.entity();
            if (function == null || !rules.constraints.isSatisfied(function)) continue;
            boolean isExplicit = rules.functions.isExplicit(function);
            if (isExplicit && users != Users.ALSO_EXPLICIT) continue;
            ConversionSequence object = function.hasThis()
                    ? rules.implicit.toObject(source, function.type(), entity)
                    : rules.implicit.find(source, function.type().parameters().getFirst(), Users.NONE, site);
            if (object == null) continue;
            ConversionSequence after = second.from(resultOf(function, site), isExplicit);
            if (after != null)
                contest.add(new Candidate(function, declared, entity, List.of(object), Candidate.Role.ORDINARY, after));
        }
    }

    private Expression resultOf(Function function, Site site) {
        rules.bodies.deduceResult(function, site.location());
        return Trees.runTimeOnly("a conversion", function.type().result(), site.location());
    }

    private static @Nullable ConversionSequence sequenceOf(Contest contest, Type target) {
        if (contest.isEmpty()) return null;
        Candidate best = contest.best();
        return (best == null || best.after() == null ? ConversionSequence.identity(target) : best.after()).after(best);
    }

    /** The types, without references, to which a class converts implicitly through a function that is no template. */
    public List<Type> targetsOf(ClassEntity entity, Site site) {
        List<Type> types = new ArrayList<>();
        rules.classes.complete(entity, site.location());
        for (Declared declared : entity.is(ClassEntity.Trait.CLOSURE)
                ? rules.lambdas.conversions(entity, BuiltinType.VOID, site)
                : rules.members.conversionFunctions(entity)) {
            if (!(declared.entity() instanceof Function function)
                    || rules.functions.isExplicit(function)
                    || !rules.constraints.isSatisfied(function)) continue;
            Type type = resultOf(function, site).type();
            if (!types.contains(type)) types.add(type);
        }
        return types;
    }

    /** [conv.general] Contextual conversion: the class must convert to exactly one type that the context accepts. */
    public Expression contextually(Expression source, Predicate<Type> accepts, Site site) {
        if (!source.type().isClass()) return source;
        Set<Type> targets = new HashSet<>();
        for (Type type : targetsOf(source.type().asClass(), site)) {
            if (accepts.test(type.decayed())) targets.add(type.decayed());
        }
        return targets.size() == 1
                ? rules.initialization.copy(
                        new Operand.Value(source), targets.iterator().next(), site)
                : source;
    }
}
