package kiln.semantics.template;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import kiln.model.entity.Specialized;
import kiln.model.problem.IllFormed;
import kiln.model.scope.Written;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ClassType;
import kiln.model.type.DependentType;
import kiln.model.type.EnumType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.ParameterPosition;
import kiln.model.type.PlaceholderType;
import kiln.model.type.PointerType;
import kiln.model.type.ReferenceType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.type.VectorType;
import kiln.model.value.Constant;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.source.Location;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;
import org.jspecify.annotations.Nullable;

/** [temp.deduct.type] Deduces the parameters of template heads by matching dependent types against actual ones. */
final class Deducer {
    /** How closely a type must match. */
    enum Fit {
        EXACT,
        /** [temp.deduct.call] The parameter may be more qualified, at any level of pointer, and need not be {@code noexcept}. */
        CONVERTIBLE
    }

    private final Rules rules;
    private final List<Written<TemplateHeadSyntax>> heads;
    private final Location location;
    private boolean ignoredExpansion;
    private final List<TemplateParameterSyntax> parameters;
    private @Nullable TemplateArgument[] deduced;
    /** The slots whose value came from an array bound, which fits a parameter of any integral type. */
    private final BitSet fromBound = new BitSet();

    private List<TemplateArgument> explicit = List.of();
    private boolean usesDefaults = true;

    Deducer(Rules rules, Written<TemplateHeadSyntax> head, Location location) {
        this(rules, List.of(head), location);
    }

    /** The heads are nested, outermost first, as those of a class template and its constructor template are. */
    Deducer(Rules rules, List<Written<TemplateHeadSyntax>> heads, Location location) {
        this.rules = rules;
        this.heads = heads;
        this.location = location;
        this.parameters = heads.size() == 1 ? heads.getFirst().syntax().parameters() : new ArrayList<>();
        if (heads.size() > 1)
            heads.forEach(head -> parameters.addAll(head.syntax().parameters()));
        this.deduced = new TemplateArgument[parameters.size()];
    }

    /** [temp.arg.explicit] Deduction may still extend an explicitly specified pack. */
    void specify(List<TemplateArgument> arguments) {
        explicit = arguments;
    }

    Deducer withoutDefaults() {
        usesDefaults = false;
        return this;
    }

    private int slotOf(ParameterPosition position) {
        int first = 0;
        for (Written<TemplateHeadSyntax> head : heads) {
            if (head.scope().templateDepth() == position.depth()) return first + position.index();
            first += head.syntax().parameters().size();
        }
        return -1;
    }

    /** Tries a match, and forgets what it deduced if it fails. */
    boolean tentatively(BooleanSupplier match) {
        @Nullable TemplateArgument[] before = deduced.clone();
        if (match.getAsBoolean()) return true;
        deduced = before;
        return false;
    }

    /** Whether a match would succeed; nothing is deduced. */
    boolean would(BooleanSupplier match) {
        @Nullable TemplateArgument[] before = deduced.clone();
        boolean matches = match.getAsBoolean();
        deduced = before;
        return matches;
    }

    private boolean assign(int slot, TemplateArgument argument, boolean isBound) {
        TemplateArgument earlier = deduced[slot];
        if (earlier == null) {
            deduced[slot] = argument;
            fromBound.set(slot, isBound);
            return true;
        }
        if ((isBound || fromBound.get(slot))
                && earlier instanceof TemplateArgument.OfValue one
                && argument instanceof TemplateArgument.OfValue other) {
            if (!isBound) deduced[slot] = argument;
            fromBound.set(slot, isBound && fromBound.get(slot));
            return one.value().equals(other.value());
        }
        return earlier.equals(argument);
    }

    boolean type(Type parameter, Type argument, Fit fit) {
        if (!parameter.isDependent())
            return parameter == argument
                    || (fit == Fit.CONVERTIBLE && parameter.unqualified() == argument.unqualified());
        Type bare = parameter.unqualified();
        if (bare instanceof DependentType.Opaque || bare instanceof ClassType || bare instanceof EnumType) return true;
        int missing = parameter.qualifiers() & ~argument.qualifiers();
        if (missing != 0 && fit == Fit.EXACT) return false;
        if (bare instanceof DependentType.Parameter variable) {
            int slot = slotOf(variable.position());
            if (slot < 0) return parameter == argument;
            return assign(
                    slot,
                    new TemplateArgument.OfType(argument.withExactly(argument.qualifiers() & ~parameter.qualifiers())),
                    false);
        }
        if (bare instanceof ArrayType || bare instanceof DependentType.Array) return array(parameter, argument, fit);
        if (fit == Fit.EXACT && parameter.qualifiers() != argument.qualifiers()) return false;
        Type actual = argument.unqualified();
        return switch (bare) {
            case PointerType pointer ->
                actual instanceof PointerType other && type(pointer.target(), other.target(), fit);
            case ReferenceType reference ->
                actual instanceof ReferenceType other
                        && reference.isRvalue() == other.isRvalue()
                        && type(reference.referent(), other.referent(), Fit.EXACT);
            case MemberPointerType pointer ->
                actual instanceof MemberPointerType other
                        && type(pointer.member(), other.member(), fit)
                        && (type(pointer.owner(), other.owner(), Fit.EXACT)
                                || (fit == Fit.CONVERTIBLE && !pointer.owner().isDependent()));
            case FunctionType function -> actual instanceof FunctionType other && function(function, other, fit);
            case DependentType.Specialization specialization -> specialization(specialization, actual);
            case VectorType vector ->
                actual instanceof VectorType other
                        && vector.length() == other.length()
                        && type(vector.element(), other.element(), Fit.EXACT);
            case PlaceholderType _ -> true;
            default -> false;
        };
    }

    private boolean array(Type parameter, Type argument, Fit fit) {
        Type element = elementOf(parameter);
        Type actualElement = elementOf(argument);
        if (element == null || actualElement == null || !type(element, actualElement, fit)) return false;
        if (parameter instanceof ArrayType array)
            return argument instanceof ArrayType other
                    && (array.length() == other.length() || (fit == Fit.CONVERTIBLE && array.length() < 0));
        TemplateArgument bound = ((DependentType.Array) parameter.unqualified()).bound();
        if (argument instanceof ArrayType other) return other.length() >= 0 && bound(bound, other.length());
        return argument(bound, ((DependentType.Array) argument.unqualified()).bound());
    }

    static @Nullable Type elementOf(Type type) {
        if (type instanceof ArrayType array) return array.element();
        return type.unqualified() instanceof DependentType.Array array
                ? array.element().with(type.qualifiers())
                : null;
    }

    boolean bound(TemplateArgument parameter, long length) {
        int slot = parameter instanceof TemplateArgument.Parameter variable ? slotOf(variable.position()) : -1;
        return slot < 0
                || assign(slot, new TemplateArgument.OfValue(new Constant.Integer(length), BuiltinType.SIZE), true);
    }

    private boolean function(FunctionType parameter, FunctionType argument, Fit fit) {
        if (parameter.isVariadic() != argument.isVariadic()
                || parameter.objectQualifiers() != argument.objectQualifiers()
                || parameter.refQualifier() != argument.refQualifier()) return false;
        boolean dropsNoexcept = fit == Fit.CONVERTIBLE && parameter.exceptions().equals(TemplateArgument.FALSE);
        return type(parameter.result(), argument.result(), Fit.EXACT)
                && types(parameter.parameters(), argument.parameters())
                && (dropsNoexcept || argument(parameter.exceptions(), argument.exceptions()));
    }

    boolean types(List<Type> parameterTypes, List<Type> argumentTypes) {
        return list(asArguments(parameterTypes), asArguments(argumentTypes), true);
    }

    private static List<TemplateArgument> asArguments(List<Type> types) {
        List<TemplateArgument> arguments = new ArrayList<>(types.size());
        for (Type type : types) {
            arguments.add(
                    type instanceof DependentType.Expansion expansion
                            ? new TemplateArgument.Expansion(new TemplateArgument.OfType(expansion.pattern()))
                            : new TemplateArgument.OfType(type));
        }
        return arguments;
    }

    private boolean specialization(DependentType.Specialization parameter, Type argument) {
        if (argument instanceof DependentType.Specialization other)
            return argument(parameter.template(), other.template())
                    && arguments(parameter.arguments(), other.arguments());
        if (!(argument instanceof ClassType named) || !(named.entity().specializes() instanceof Specialized origin))
            return false;
        if (parameter.template() instanceof TemplateArgument.OfTemplate(var template)) {
            // A member template of a pattern is named through a dependent qualifier.
            return template.isInPattern()
                    || (template == origin.template() && arguments(parameter.arguments(), origin.arguments()));
        }
        return argument(parameter.template(), new TemplateArgument.OfTemplate(origin.template()))
                && arguments(
                        parameter.arguments(),
                        usesDefaults ? leadingArguments(origin, parameter.arguments()) : origin.arguments());
    }

    /** [temp.arg.template] {@code C<T>} matches a specialisation whose further arguments are its template's defaults. */
    private List<TemplateArgument> leadingArguments(Specialized origin, List<TemplateArgument> wanted) {
        List<TemplateArgument> all = origin.arguments();
        ParameterizedTemplate template = (ParameterizedTemplate) origin.template();
        if (wanted.size() >= all.size()
                || (!wanted.isEmpty() && wanted.getLast() instanceof TemplateArgument.Expansion)
                || wanted.size() >= template.parameters().size()
                || template.headWithDefault(wanted.size()) == null) {
            return all;
        }
        List<TemplateArgument> leading = all.subList(0, wanted.size());
        try {
            return rules.templateArguments
                            .convert(
                                    template,
                                    WrittenArgument.known(leading),
                                    new Site(template.head().scope(), location))
                            .equals(all)
                    ? leading
                    : all;
        } catch (IllFormed _) {
            return all;
        }
    }

    /** Overrides what was deduced for the parameters whose arguments an alias template fixes. */
    void fix(List<TemplateArgument> arguments) {
        for (int slot = 0;
                slot
                                < Math.min(
                                        arguments.size(),
                                        heads.getFirst().syntax().parameters().size())
                        && !parameters.get(slot).isPack();
                slot++) {
            if (!arguments.get(slot).isDependent()) deduced[slot] = arguments.get(slot);
        }
    }

    boolean arguments(List<TemplateArgument> parameterList, List<TemplateArgument> argumentList) {
        return list(parameterList, argumentList, false);
    }

    /** In a parameter-type-list, {@code T&&} matches an lvalue reference too. */
    private boolean element(TemplateArgument parameter, TemplateArgument argument, boolean isFunctionParameter) {
        if (isFunctionParameter
                && parameter instanceof TemplateArgument.OfType(ReferenceType wanted)
                && wanted.isRvalue()
                && wanted.referent() instanceof DependentType.Parameter
                && argument instanceof TemplateArgument.OfType(ReferenceType actual)
                && !actual.isRvalue()) {
            return type(wanted.referent(), actual, Fit.EXACT);
        }
        return argument(parameter, argument);
    }

    private boolean list(
            List<TemplateArgument> parameterList, List<TemplateArgument> argumentList, boolean areParameters) {
        for (int index = 0; index < parameterList.size(); index++) {
            if (parameterList.get(index) instanceof TemplateArgument.Expansion(var pattern)) {
                // An expansion that is not last makes the whole list a non-deduced context.
                if (index < parameterList.size() - 1) return true;
                List<TemplateArgument> rest = argumentList.subList(index, argumentList.size());
                return expansion(
                        pattern,
                        rest.size(),
                        each -> rest.get(each) instanceof TemplateArgument.Expansion,
                        each -> element(
                                pattern,
                                rest.get(each) instanceof TemplateArgument.Expansion(var inner)
                                        ? inner
                                        : rest.get(each),
                                areParameters));
            }
            if (index == argumentList.size() || argumentList.get(index) instanceof TemplateArgument.Expansion)
                return false;
            if (!element(parameterList.get(index), argumentList.get(index), areParameters)) return false;
        }
        int extra = argumentList.size() - parameterList.size();
        if (extra != 1 || !(argumentList.getLast() instanceof TemplateArgument.Expansion)) return extra == 0;
        ignoredExpansion = true;
        return true;
    }

    /** [temp.deduct.type] Whether an argument list ended in an expansion that nothing corresponded to. */
    boolean ignoredExpansion() {
        return ignoredExpansion;
    }

    private boolean argument(TemplateArgument parameter, TemplateArgument argument) {
        if (parameter instanceof TemplateArgument.OfType(var type))
            return argument instanceof TemplateArgument.OfType(var actual) && type(type, actual, Fit.EXACT);
        if (argument instanceof TemplateArgument.OfType) return false;
        if (parameter instanceof TemplateArgument.Opaque) return true;
        int slot = parameter instanceof TemplateArgument.Parameter(var position) ? slotOf(position) : -1;
        if (slot >= 0) return assign(slot, argument, false);
        if (parameter instanceof TemplateArgument.OfValue one && argument instanceof TemplateArgument.OfValue other)
            return one.value().equals(other.value());
        return parameter.equals(argument);
    }

    /** Matches a pattern against {@code count} things, each of which gives the next element of every pack in it. */
    boolean expansion(TemplateArgument pattern, int count, IntPredicate isOpen, IntPredicate match) {
        List<Integer> slots = new ArrayList<>(2);
        Mentions.deduciblePacks(pattern, position -> {
            int slot = slotOf(position);
            if (slot >= 0 && !slots.contains(slot)) slots.add(slot);
        });
        @Nullable TemplateArgument[] before = deduced.clone();
        List<List<TemplateArgument>> packs = new ArrayList<>();
        for (int index = 0; index < slots.size(); index++) packs.add(new ArrayList<>(count));
        for (int each = 0; each < count; each++) {
            for (int slot : slots) deduced[slot] = null;
            if (!match.test(each)) return false;
            for (int index = 0; index < slots.size(); index++) {
                TemplateArgument element = deduced[slots.get(index)];
                if (element != null)
                    packs.get(index).add(isOpen.test(each) ? new TemplateArgument.Expansion(element) : element);
            }
        }
        for (int index = 0; index < slots.size(); index++) {
            int slot = slots.get(index);
            deduced[slot] = before[slot];
            if (packs.get(index).size() == count
                    && !assign(slot, new TemplateArgument.Pack(packs.get(index)), fromBound.get(slot))) return false;
        }
        return true;
    }

    /** [temp.deduct.partial] Whether every parameter that the types mention has a value. */
    boolean hasDeducedAllIn(List<Type> types) {
        boolean[] complete = {true};
        Mentions.all(types, position -> {
            int slot = slotOf(position);
            if (slot >= 0 && deduced[slot] == null && !position.isPack()) complete[0] = false;
        });
        return complete[0];
    }

    @Nullable
    TemplateArgument deduced(int slot) {
        return deduced[slot];
    }

    boolean isFromBound(int slot) {
        return fromBound.get(slot);
    }

    boolean isOutermost(Written<TemplateHeadSyntax> head) {
        return head.syntax() == heads.getFirst().syntax();
    }

    /** The arguments for a single head; null if one is neither deduced nor defaulted. */
    @Nullable
    List<TemplateArgument> finish(@Nullable ParameterizedTemplate defaults, Site site) {
        return finish(heads.getFirst(), 0, defaults, site);
    }

    /** [temp.deduct.general] The arguments for the head whose first parameter has the given slot. */
    @Nullable
    List<TemplateArgument> finish(
            Written<TemplateHeadSyntax> head, int firstSlot, @Nullable ParameterizedTemplate defaults, Site site) {
        deduceFromValueTypes(head, firstSlot);
        return new DeducedArguments(rules, this, head, site).complete(firstSlot, explicit, defaults);
    }

    /** Given {@code template <class T, T value>}, a value deduces its type. */
    private void deduceFromValueTypes(Written<TemplateHeadSyntax> head, int firstSlot) {
        List<TemplateParameterSyntax> own = head.syntax().parameters();
        boolean incomplete = false;
        for (int index = 0; index < own.size(); index++) {
            TemplateArgument found = deduced[firstSlot + index];
            incomplete |= found == null && index >= explicit.size();
            if (!incomplete
                    || found == null
                    || !(own.get(index) instanceof TemplateParameterSyntax.OfValue parameter)
                    || !parameter.packs().isEmpty()) continue;
            Type declared = rules.types.of(parameter.type(), rules.heads.symbolic(heads.get(firstSlot == 0 ? 0 : 1)));
            for (TemplateArgument element : TemplateArgument.flatten(List.of(found))) {
                if (element instanceof TemplateArgument.OfValue value)
                    tentatively(() -> type(declared, value.type(), Fit.EXACT));
            }
        }
    }

    Location location() {
        return location;
    }
}
