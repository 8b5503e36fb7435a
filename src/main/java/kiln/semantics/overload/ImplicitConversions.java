package kiln.semantics.overload;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import kiln.model.type.Qualifications;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.semantics.Library;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.initialise.ListInitialization;
import kiln.semantics.overload.ConversionSequence.Binding;
import kiln.semantics.overload.ConversionSequence.Rank;
import kiln.source.Location;
import kiln.syntax.Qualifiers;
import kiln.syntax.RefQualifier;
import org.jspecify.annotations.Nullable;

/** [over.best.ics] Finds the implicit conversion sequence from an operand to a type. Each method gives null if there is none. */
public final class ImplicitConversions extends RuleSet {
    /** Which user-defined conversions may take part. */
    public enum Users {
        NONE,
        IMPLICIT,
        ALSO_EXPLICIT
    }

    public ImplicitConversions(Rules rules) {
        super(rules);
    }

    public @Nullable ConversionSequence find(Operand operand, Type target, Users users, Site site) {
        return switch (operand) {
            case Operand.Value value -> find(value.expression(), target, users, site);
            case Operand.Braced list -> {
                ConversionSequence sequence = fromList(list, target, users, site);
                if (sequence != null) sequence.isFromList = true;
                yield sequence;
            }
            case Operand.Overloads overloads -> {
                Expression chosen = rules.addresses.select(overloads, target, false, site);
                if (chosen != null) yield find(chosen, target, users, site);
                Type wanted = target.nonReference();
                ConversionSequence sequence = wanted.isClass() && users != Users.NONE
                        ? rules.userConversions.toClass(operand, wanted.asClass(), users, site)
                        : null;
                yield sequence != null && target instanceof ReferenceType reference
                        ? temporary(sequence, reference)
                        : sequence;
            }
        };
    }

    public @Nullable ConversionSequence find(Expression source, Type target, Users users, Site site) {
        if (target instanceof ReferenceType reference) return toReference(source, reference, users, site);
        Type from = source.type();
        if (target.isClass()) {
            if (from.unqualified() == target.unqualified()) return ConversionSequence.identity(from.unqualified());
            if (rules.hierarchy.isDerived(from, target, site.location()))
                return new ConversionSequence(Rank.CONVERSION, from, target);
            return users == Users.NONE
                    ? null
                    : rules.userConversions.toClass(new Operand.Value(source), target.asClass(), users, site);
        }
        if (from.isClass())
            return users == Users.NONE ? null : rules.userConversions.toScalar(source, target, users, site);
        return rules.standard.find(source, target);
    }

    /** [dcl.init.ref] */
    public boolean isReferenceRelated(Type referent, Type source, Location location) {
        return Qualifications.areSimilar(referent, source) || rules.hierarchy.isDerived(source, referent, location);
    }

    public boolean isReferenceCompatible(Type referent, Type source, Location location) {
        if (referent.unqualified() == source.unqualified() || rules.hierarchy.isDerived(source, referent, location))
            return Qualifiers.includes(referent.qualifiers(), source.qualifiers());
        return !(source instanceof BuiltinType)
                && !source.isClass()
                && Qualifications.converts(source.pointer(), referent.pointer());
    }

    public static boolean acceptsRvalues(ReferenceType reference) {
        return reference.isRvalue() || reference.referent().qualifiers() == Qualifiers.CONST;
    }

    /** The binding of a reference straight to an expression of a compatible type. */
    @Nullable
    ConversionSequence direct(Expression source, ReferenceType reference, Site site) {
        Type referent = reference.referent();
        Type from = source.type();
        boolean categoryFits =
                source.isLvalue() ? !reference.isRvalue() || from.isFunction() : acceptsRvalues(reference);
        if (!categoryFits || !isReferenceCompatible(referent, from, site.location())) return null;
        boolean toBase = from.isClass() && from.unqualified() != referent.unqualified();
        ConversionSequence sequence = new ConversionSequence(toBase ? Rank.CONVERSION : Rank.EXACT, from, referent);
        sequence.adjustsQualifiers = !toBase && from.unqualified() != referent.unqualified();
        return sequence.bound(reference, Binding.DIRECT, !source.isLvalue());
    }

    private @Nullable ConversionSequence toReference(
            Expression source, ReferenceType reference, Users users, Site site) {
        ConversionSequence sequence = direct(source, reference, site);
        if (sequence != null) return sequence;
        Type referent = reference.referent();
        Type from = source.type();
        if (isReferenceRelated(referent, from, site.location())) {
            boolean loses = !Qualifiers.includes(referent.qualifiers(), from.qualifiers())
                    || (reference.isRvalue() && source.isLvalue());
            if (loses || from.isClass()) return null;
        } else if (from.isClass() && users != Users.NONE) {
            sequence = rules.userConversions.toReference(source, reference, users, site);
            if (sequence != null) return sequence;
        }
        if (!acceptsRvalues(reference) || referent.isFunction() || referent.isArray()) return null;
        sequence = find(
                source,
                referent.unqualified(),
                users == Users.ALSO_EXPLICIT && !referent.isClass() ? Users.IMPLICIT : users,
                site);
        return sequence == null ? null : temporary(sequence, reference);
    }

    private static @Nullable ConversionSequence temporary(ConversionSequence sequence, ReferenceType reference) {
        if (!acceptsRvalues(reference)) return null;
        // A conversion function that yields an lvalue of the referent's type gives an rvalue reference nothing to bind
        // to.
        boolean yieldsLvalue = sequence.user != null
                && sequence.user.function().type().result() instanceof ReferenceType result
                && !result.isRvalue()
                && result.referent().unqualified() == reference.referent().unqualified();
        return reference.isRvalue() && yieldsLvalue ? null : sequence.bound(reference, Binding.TEMPORARY, true);
    }

    /** [over.match.funcs] The conversion of an object to the implicit object parameter of a member of {@code owner}. */
    @Nullable
    ConversionSequence toObject(Expression object, FunctionType function, ClassEntity owner) {
        Type from = object.type();
        if (!Qualifiers.includes(function.objectQualifiers(), from.qualifiers())
                || !from.asClass().isOrDerivesFrom(owner)) return null;
        ReferenceType reference = owner.type()
                .with(function.objectQualifiers())
                .reference(function.refQualifier() == RefQualifier.RVALUE);
        boolean unqualified = function.refQualifier() == RefQualifier.NONE;
        if (!unqualified && (object.isLvalue() ? reference.isRvalue() : !acceptsRvalues(reference))) return null;
        ConversionSequence sequence = new ConversionSequence(
                from.asClass() == owner ? Rank.EXACT : Rank.CONVERSION, from, reference.referent());
        sequence.isUnqualifiedObject = unqualified;
        return sequence.bound(reference, Binding.DIRECT, !object.isLvalue());
    }

    /** [over.ics.list] */
    private @Nullable ConversionSequence fromList(Operand.Braced list, Type target, Users users, Site site) {
        Expression single = list.single();
        if (target instanceof ReferenceType reference) {
            if (single != null && isReferenceRelated(reference.referent(), single.type(), site.location()))
                return find(single, target, users, site);
            ConversionSequence sequence = fromList(list, reference.referent().unqualified(), users, site);
            return sequence == null ? null : temporary(sequence, reference);
        }
        Type type = target.unqualified();
        List<Operand> elements = list.elements();
        Type listed = Library.initializerListElement(type);
        if (listed != null && !list.isDesignated()) return worst(list.representatives(), listed, type, site);
        if (type instanceof ArrayType array && !list.isDesignated()) {
            if (single != null && ListInitialization.isStringFor(single, array))
                return ConversionSequence.identity(type);
            if (array.length() >= 0 ? elements.size() > array.length() : elements.isEmpty()) return null;
            if (elements.size() < array.length()
                    && find(Operand.Braced.empty(site.location()), array.element(), Users.IMPLICIT, site) == null)
                return null;
            ConversionSequence sequence = worst(list.representatives(), array.element(), type, site);
            if (sequence != null) sequence.listLength = Math.max(array.length(), elements.size());
            return sequence;
        }
        if (type.isClass() || type.isVector()) return fromListToClass(list, type, users, site);
        if (elements.size() > 1 || list.isDesignated() || type.isArray())
            return type.isComplex() && elements.size() == 2 ? ConversionSequence.identity(type) : null;
        if (elements.isEmpty()) return ConversionSequence.identity(type);
        return elements.getFirst() instanceof Operand.Braced
                ? null
                : find(elements.getFirst(), type, Users.IMPLICIT, site);
    }

    private @Nullable ConversionSequence fromListToClass(Operand.Braced list, Type type, Users users, Site site) {
        if (!rules.classes.isComplete(type, site.location())) return null;
        Expression single = list.single();
        boolean aggregate = rules.properties.isAggregate(type);
        if (aggregate && single != null && rules.hierarchy.isSameOrDerived(single.type(), type, site.location()))
            return find(single, type, users, site);
        if (users == Users.NONE || (list.isDesignated() && !aggregate)) return null;
        ConversionSequence sequence = ConversionSequence.identity(type);
        if (aggregate) {
            sequence.listTarget = type;
            return rules.lists.canInitializeAggregate(list, type, site) ? sequence.after(null) : null;
        }
        Contest contest = rules.overloads.listConstructors(type.asClass(), list, false, site);
        if (contest.isEmpty()) return null;
        Candidate best = contest.best();
        boolean copies = best != null
                && single != null
                && rules.hierarchy.isSameOrDerived(single.type(), type, site.location())
                && !OverloadResolution.takesInitializerList(best.function());
        return copies ? find(requireNonNull(single), type, users, site) : sequence.after(best);
    }

    private @Nullable ConversionSequence worst(List<Operand> elements, Type element, Type target, Site site) {
        ConversionSequence worst = ConversionSequence.identity(element);
        for (Operand each : elements) {
            ConversionSequence sequence = find(each, element, Users.IMPLICIT, site);
            if (sequence == null) return null;
            if (sequence.form != worst.form ? sequence.isUserDefined() : sequence.rank.compareTo(worst.rank) > 0)
                worst = sequence;
        }
        ConversionSequence result = worst.copy();
        result.listTarget = target;
        return result;
    }
}
