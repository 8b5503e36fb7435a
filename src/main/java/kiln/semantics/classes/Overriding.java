package kiln.semantics.classes;

import java.util.HashSet;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.problem.Problem;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.source.Location;
import kiln.syntax.Declaration;
import kiln.syntax.Qualifiers;
import kiln.syntax.Specifier;
import org.jspecify.annotations.Nullable;

/** [class.virtual], [class.abstract] */
public final class Overriding extends RuleSet {
    public Overriding(Rules rules) {
        super(rules);
    }

    /** Records what a newly declared member overrides. Implicit members have no declaration. */
    public void declare(Function function, Declaration.@Nullable Simple declaration) {
        ClassEntity owner = function.parent();
        if (function.hasThis() && !function.isConstructor() && owner.is(ClassEntity.Trait.POLYMORPHIC))
            findOverridden(function, owner);
        if (function.is(Function.Trait.STATIC)
                && owner.is(ClassEntity.Trait.POLYMORPHIC)
                && !rules.isTrusted(function.location())) findOverridden(function, owner);
        if (!function.overridden().isEmpty()) function.add(Function.Trait.VIRTUAL);
        if (function.is(Function.Trait.VIRTUAL)) {
            if (!function.hasThis() || function.isConstructor() || owner.isUnion())
                throw Problem.MISPLACED_SPECIFIER.at(function.location(), "this function");
            owner.add(ClassEntity.Trait.POLYMORPHIC);
            owner.virtualFunctions().add(function);
        }
        if (declaration == null) return;
        boolean needsVirtual = declaration.has(Specifier.PURE) || declaration.has(Specifier.FINAL);
        if ((declaration.has(Specifier.OVERRIDE) && function.overridden().isEmpty())
                || (needsVirtual && !function.is(Function.Trait.VIRTUAL))) {
            throw Problem.OVERRIDES_NOTHING.at(function.location(), function);
        }
        for (Function overridden : function.overridden()) {
            if (overridden.is(Function.Trait.FINAL)
                    || overridden.is(Function.Trait.CONSTEVAL) != function.is(Function.Trait.CONSTEVAL))
                throw Problem.INVALID_OVERRIDE.at(function.location(), function, overridden);
        }
        if (function.overridden().isEmpty()
                || function.is(Function.Trait.INSTANTIATED)
                || rules.isTrusted(function.location())) return;
        rules.classes.whenOutermostIsComplete(
                () -> function.overridden().forEach(overridden -> checkAgainst(function, overridden)));
    }

    private void checkAgainst(Function function, Function overridden) {
        boolean mayThrowMore = rules.exceptions.isNoexcept(overridden)
                && !rules.exceptions.isNoexcept(function)
                && !function.is(Function.Trait.DELETED);
        if (mayThrowMore
                || (!function.is(Function.Trait.DEFAULTED)
                        && function.is(Function.Trait.DELETED) != rules.defaulted.isDeleted(overridden))
                || !isCovariant(function.type().result(), overridden.type().result(), function.location())) {
            throw Problem.INVALID_OVERRIDE.at(function.location(), function, overridden);
        }
    }

    private boolean isCovariant(Type result, Type original, Location location) {
        if (result.isPointer() && original.isPointer())
            return result == original || isCovariantClass(result.pointee(), original.pointee(), location);
        return result == original
                || (result instanceof ReferenceType one
                        && original instanceof ReferenceType other
                        && one.isRvalue() == other.isRvalue()
                        && isCovariantClass(one.referent(), other.referent(), location));
    }

    private boolean isCovariantClass(Type derived, Type base, Location location) {
        return Qualifiers.includes(base.qualifiers(), derived.qualifiers())
                && rules.hierarchy.isSameOrDerived(derived, base, location);
    }

    private static void findOverridden(Function function, ClassEntity derived) {
        for (ClassEntity.Base base : derived.bases()) {
            for (Function candidate : base.entity().virtualFunctions()) {
                if (!candidate.name().equals(function.name())
                        || !candidate.type().hasSameSignature(function.type())) continue;
                if (function.isConversion()
                        && candidate.type().result() != function.type().result()) continue;
                if (!function.overridden().contains(candidate))
                    function.overridden().add(candidate);
            }
            findOverridden(function, base.entity());
        }
    }

    public boolean isAbstract(ClassEntity entity) {
        if (!entity.is(ClassEntity.Trait.POLYMORPHIC)) return false;
        ClassFacts facts = rules.classes.facts(entity);
        if (facts.isAbstract == null) facts.isAbstract = !pureOverriders(entity).isEmpty();
        return facts.isAbstract;
    }

    /** The final overriders that are pure. */
    private Set<Function> pureOverriders(ClassEntity entity) {
        Set<Function> pure = new HashSet<>();
        for (ClassEntity.Base base : entity.bases()) pure.addAll(pureOverriders(base.entity()));
        // A function of a virtual base may be overridden along another path.
        pure.removeIf(function ->
                rules.hierarchy.derivesVirtually(entity, function.parent()) && isOverridden(function, entity));
        for (Function function : entity.virtualFunctions()) {
            pure.removeAll(function.overridden());
            if (function.is(Function.Trait.PURE)) pure.add(function);
        }
        return pure;
    }

    private static boolean isOverridden(Function function, ClassEntity entity) {
        return entity.virtualFunctions().stream()
                        .anyMatch(other -> other.overridden().contains(function))
                || entity.bases().stream().anyMatch(base -> isOverridden(function, base.entity()));
    }
}
