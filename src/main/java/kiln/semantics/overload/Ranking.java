package kiln.semantics.overload;

import java.util.List;
import kiln.model.type.ArrayType;
import kiln.model.type.EnumType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.Qualifications;
import kiln.model.type.Type;
import kiln.semantics.Library;
import kiln.semantics.overload.ConversionSequence.Form;
import kiln.semantics.overload.ConversionSequence.Rank;

/** [over.ics.rank] Compares implicit conversion sequences. */
public final class Ranking {
    private Ranking() {}

    /** [over.match.best] Compares two functions' conversions, where one wins only if it loses on no argument. */
    public static Preference compare(List<ConversionSequence> first, List<ConversionSequence> second) {
        Preference overall = Preference.NEITHER;
        for (int index = 0; index < Math.min(first.size(), second.size()); index++) {
            Preference each = compare(first.get(index), second.get(index));
            if (each != Preference.NEITHER && overall != Preference.NEITHER && each != overall)
                return Preference.SECOND;
            if (each != Preference.NEITHER) overall = each;
        }
        return overall;
    }

    static Preference compare(ConversionSequence first, ConversionSequence second) {
        if (first == ConversionSequence.ANY || second == ConversionSequence.ANY) return Preference.NEITHER;
        Preference lists = compareLists(first, second);
        if (lists != Preference.NEITHER) return lists;
        if (first.form != second.form)
            return first.form.compareTo(second.form) < 0 ? Preference.FIRST : Preference.SECOND;
        if (first.form == Form.ELLIPSIS || (first.form == Form.USER_DEFINED && !useTheSameConversion(first, second)))
            return Preference.NEITHER;
        return compareStandard(first, second);
    }

    private static boolean useTheSameConversion(ConversionSequence first, ConversionSequence second) {
        if (first.user != null && second.user != null) return first.user.function() == second.user.function();
        return first.listTarget != null && first.listTarget == second.listTarget;
    }

    /** [over.ics.rank] Of two arrays, the one with fewer elements is better, and then the one with a bound. */
    private static Preference compareLists(ConversionSequence first, ConversionSequence second) {
        if (first.listTarget == null && second.listTarget == null) return Preference.NEITHER;
        if (first.listTarget instanceof ArrayType one
                && second.listTarget instanceof ArrayType other
                && one.element() == other.element()) {
            return first.listLength == second.listLength
                    ? Preference.having(one.length() >= 0, other.length() >= 0)
                    : first.listLength < second.listLength ? Preference.FIRST : Preference.SECOND;
        }
        return Preference.having(makesInitializerList(first), makesInitializerList(second));
    }

    private static boolean makesInitializerList(ConversionSequence sequence) {
        return sequence.listTarget != null && Library.initializerListElement(sequence.listTarget) != null;
    }

    static Preference compareStandard(ConversionSequence first, ConversionSequence second) {
        if (first.rank != second.rank)
            return first.rank.compareTo(second.rank) < 0 ? Preference.FIRST : Preference.SECOND;
        Preference preference = first.rank == Rank.EXACT
                ? Preference.having(first.isIdentity(), second.isIdentity())
                : compareWithinRank(first, second);
        if (preference == Preference.NEITHER) preference = preferRvalueBinding(first, second);
        if (preference == Preference.NEITHER) preference = preferFewerQualifiers(first, second);
        return preference;
    }

    private static Preference compareWithinRank(ConversionSequence first, ConversionSequence second) {
        Preference preference = Preference.having(!convertsPointerToBool(first), !convertsPointerToBool(second));
        if (preference == Preference.NEITHER)
            preference = Preference.having(promotesToFixedType(first), promotesToFixedType(second));
        if (preference != Preference.NEITHER) return preference;
        if (first.to.isMemberPointer() && second.to.isMemberPointer())
            return nearer(ownerOf(second.to), ownerOf(first.to));
        Type firstTarget = classOf(first.to);
        Type secondTarget = classOf(second.to);
        if (first.to.isPointer()
                && second.to.isPointer()
                && classOf(first.from).isClass()
                && firstTarget.isVoid() != secondTarget.isVoid())
            return Preference.having(secondTarget.isVoid(), firstTarget.isVoid());
        if (!classOf(first.from).isClass()) return Preference.NEITHER;
        return firstTarget == secondTarget
                ? nearer(classOf(second.from), classOf(first.from))
                : nearer(firstTarget, secondTarget);
    }

    /** Prefers the class that derives from the other. */
    private static Preference nearer(Type first, Type second) {
        if (!first.isClass() || !second.isClass()) return Preference.NEITHER;
        return Preference.having(
                first.asClass().derivesFrom(second.asClass()), second.asClass().derivesFrom(first.asClass()));
    }

    private static Type classOf(Type type) {
        return (type.isPointer() ? type.pointee() : type).unqualified();
    }

    private static Type ownerOf(Type pointer) {
        return ((MemberPointerType) pointer.unqualified()).owner();
    }

    private static boolean convertsPointerToBool(ConversionSequence sequence) {
        return sequence.to.isBool() && (sequence.from.isPointer() || sequence.from.isMemberPointer());
    }

    private static boolean promotesToFixedType(ConversionSequence sequence) {
        return sequence.rank == Rank.PROMOTION
                && sequence.from.unqualified() instanceof EnumType type
                && type.entity().hasFixedType()
                && type.entity().underlying() == sequence.to.unqualified();
    }

    /** Given f(const int&) and f(int&&), the call f(1) picks the second. */
    private static Preference preferRvalueBinding(ConversionSequence first, ConversionSequence second) {
        // A member function with no ref-qualifier accepts either category, so it expresses no preference.
        if (first.reference == null
                || second.reference == null
                || first.isUnqualifiedObject
                || second.isUnqualifiedObject) return Preference.NEITHER;
        if (first.reference.referent().isFunction()
                && second.reference.referent().isFunction())
            return Preference.having(!first.reference.isRvalue(), !second.reference.isRvalue());
        return Preference.having(
                first.reference.isRvalue() && first.bindsRvalue, second.reference.isRvalue() && second.bindsRvalue);
    }

    private static Preference preferFewerQualifiers(ConversionSequence first, ConversionSequence second) {
        Type one = first.to.unqualified();
        Type other = second.to.unqualified();
        if (one != other
                && first.from.unqualified() == second.from.unqualified()
                && (one.isPointer() || one.isMemberPointer())) {
            return Preference.having(Qualifications.converts(one, other), Qualifications.converts(other, one));
        }
        if (first.reference == null || second.reference == null) return Preference.NEITHER;
        Type these = first.reference.referent();
        Type those = second.reference.referent();
        if (these == those) return Preference.NEITHER;
        return Preference.having(
                Qualifications.converts(these.pointer(), those.pointer()),
                Qualifications.converts(those.pointer(), these.pointer()));
    }
}
