package kiln.semantics.template;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Function;
import kiln.model.scope.Written;
import kiln.model.type.DependentType;
import kiln.model.type.FunctionType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.source.Location;
import kiln.syntax.Qualifiers;
import kiln.syntax.RefQualifier;
import kiln.syntax.TemplateHeadSyntax;
import org.jspecify.annotations.Nullable;

/** [temp.func.order], [temp.deduct.partial] Which of two function templates is more specialised. */
public final class PartialOrdering extends RuleSet {
    /** Stands for the number of arguments where templates are ordered by their whole types. */
    public static final int WHOLE_TYPE = -1;

    public PartialOrdering(Rules rules) {
        super(rules);
    }

    /** One side of a comparison: the heads to deduce, and the types that take part. */
    record Side(List<Written<TemplateHeadSyntax>> heads, List<Type> types) {}

    /** {@code arguments} counts those of the call, with the object if either function takes one. */
    public boolean isMoreSpecialized(
            FunctionTemplate first,
            boolean firstReversed,
            FunctionTemplate second,
            boolean secondReversed,
            int arguments) {
        Side one = side(first, firstReversed, second, secondReversed, arguments);
        Side other = side(second, secondReversed, first, firstReversed, arguments);
        int order = compare(one, other, first.location());
        if (order != 0) return order == 1;
        return one.types().equals(other.types())
                && TemplateHeads.haveSameShape(
                        first.head().syntax(), second.head().syntax())
                && rules.subsumption.isMoreConstrained(first, second);
    }

    private Side side(
            FunctionTemplate template, boolean reversed, FunctionTemplate rival, boolean rivalReversed, int arguments) {
        Function function = template.prototype();
        FunctionType type = function.type();
        List<Type> types = new ArrayList<>();
        if (arguments == WHOLE_TYPE || function.isConversion()) {
            if (PlaceholderType.within(type.result()) == null) types.add(type.result());
            types.addAll(type.parameters());
            return new Side(List.of(template.head()), types);
        }
        Function other = rival.prototype();
        boolean rivalLacksObject = !other.isMember() || other.is(Function.Trait.EXPLICIT_OBJECT);
        if (function.hasThis() && !function.isConstructor() && (rivalLacksObject || reversed || rivalReversed)) {
            boolean rivalTakesRvalue = !other.type().parameters().isEmpty()
                    && other.type().parameters().getFirst() instanceof ReferenceType reference
                    && reference.isRvalue();
            boolean rvalue = type.refQualifier() == RefQualifier.RVALUE
                    || (type.refQualifier() == RefQualifier.NONE && rivalLacksObject && rivalTakesRvalue);
            types.add(function.parent().type().with(type.objectQualifiers()).reference(rvalue));
        }
        int count = function.isMember()
                        && !function.isConstructor()
                        && !function.is(Function.Trait.EXPLICIT_OBJECT)
                        && types.isEmpty()
                ? arguments - 1
                : arguments;
        types.addAll(type.parameters());
        List<Type> used = leading(types, count);
        return new Side(List.of(template.head()), reversed ? used.reversed() : used);
    }

    /** The parameters that have arguments, and a pack that follows them directly. */
    static List<Type> leading(List<Type> types, int count) {
        int kept = Math.min(count, types.size());
        return types.subList(
                0, kept < types.size() && types.get(kept) instanceof DependentType.Expansion ? kept + 1 : kept);
    }

    /** 1 if the first is more specialised, 0 if each is at least as specialised as the other, and -1 otherwise. */
    int compare(Side first, Side second, Location location) {
        Deducer forSecond = deduce(second, first, location);
        if (forSecond == null) return -1;
        Deducer forFirst = deduce(first, second, location);
        if (forFirst == null) return 1;
        boolean better = false;
        boolean worse = false;
        for (int index = 0;
                index < Math.min(first.types().size(), second.types().size());
                index++) {
            if (patternOf(first.types().get(index)) instanceof ReferenceType one
                    && patternOf(second.types().get(index)) instanceof ReferenceType other) {
                better |= bindsMoreNarrowly(one, other);
                worse |= bindsMoreNarrowly(other, one);
            }
        }
        if (better || worse) return worse ? -1 : 1;
        if (endsInPack(first) != endsInPack(second)) return endsInPack(second) ? 1 : -1;
        // The compilers break the same tie inside template argument lists (core issue 1432).
        return Boolean.compare(forFirst.ignoredExpansion(), forSecond.ignoredExpansion());
    }

    private static boolean bindsMoreNarrowly(ReferenceType first, ReferenceType second) {
        if (first.isRvalue() != second.isRvalue()) return !first.isRvalue();
        int these = first.referent().qualifiers();
        int those = second.referent().qualifiers();
        return these != those && Qualifiers.includes(these, those);
    }

    private static boolean endsInPack(Side side) {
        return !side.types().isEmpty() && side.types().getLast() instanceof DependentType.Expansion;
    }

    private static Type patternOf(Type type) {
        return type instanceof DependentType.Expansion expansion ? expansion.pattern() : type;
    }

    private @Nullable Deducer deduce(Side parameters, Side arguments, Location location) {
        Deducer deducer = new Deducer(rules, parameters.heads(), location);
        List<Type> wanted = stripped(parameters.types());
        List<Type> given = stripped(arguments.types());
        // Where one side has a default argument for what the other's pack would take, the surplus is no evidence.
        if (!endsInPack(parameters) && given.size() > wanted.size()) given = given.subList(0, wanted.size());
        return deducer.types(wanted, given) && deducer.hasDeducedAllIn(wanted) ? deducer : null;
    }

    private List<Type> stripped(List<Type> types) {
        List<Type> bare = new ArrayList<>(types.size());
        for (Type type : types) {
            Type inner = patternOf(type).nonReference().unqualified();
            bare.add(type instanceof DependentType.Expansion ? rules.dependentTypes.expansion(inner) : inner);
        }
        return bare;
    }
}
