package kiln.semantics.overload;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Specialized;
import kiln.model.scope.Declared;
import kiln.model.tree.Expression;
import kiln.model.type.DependentType;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.semantics.Library;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.DefaultArguments;
import kiln.semantics.expression.Operand;
import kiln.semantics.lookup.Found;
import kiln.semantics.overload.ImplicitConversions.Users;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.WrittenArgument;
import kiln.syntax.Declarator;
import kiln.syntax.Operator;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Specifier;
import kiln.syntax.Specifiers;
import org.jspecify.annotations.Nullable;

/** [over.match.funcs], [over.match.viable] Gathers the viable functions for calls and constructions. */
public final class OverloadResolution extends RuleSet {
    /** How a constructor is chosen. */
    public enum Style {
        /** [over.match.ctor] */
        DIRECT,
        /** From the same or a derived class, by a converting constructor. */
        COPY,
        /** [over.match.copy] As a user-defined conversion, so the argument may not use another. */
        CONVERTING,
        /** [over.match.list] From the elements of a list. */
        LIST,
        DIRECT_LIST
    }

    /** The operands of a call. {@code object} is absent where there is none, and is not among the arguments. */
    public record Call(
            @Nullable Expression object,
            List<Operand> arguments,
            @Nullable List<WrittenArgument> explicit,
            @Nullable ClassEntity namingClass) {}

    public OverloadResolution(Rules rules) {
        super(rules);
    }

    /** The template that a function specialises, or else the function. */
    public static Entity declarationOf(Function function) {
        return function.specializes() instanceof Specialized origin ? origin.template() : function;
    }

    public static boolean takesInitializerList(Function function) {
        List<Type> parameters = function.type().parameters();
        return !parameters.isEmpty()
                && Library.initializerListElement(parameters.getFirst().nonReference()) != null
                && acceptsCount(function, 1);
    }

    public static boolean acceptsCount(Function function, int arguments) {
        FunctionType type = function.type();
        int fixed = 0;
        boolean unbounded = type.isVariadic();
        for (Type parameter : type.parameters()) {
            if (parameter instanceof DependentType.Expansion) unbounded = true;
            else fixed++;
        }
        return arguments >= fixed ? arguments == fixed || unbounded : DefaultArguments.exist(function, arguments);
    }

    /** Rules out most overloads before their types have been worked out. */
    private static boolean mayAcceptCount(Function function, int arguments) {
        Declarator.FunctionPart part = function.declarations().size() == 1
                ? function.declarations().getFirst().syntax().declarator().function()
                : null;
        if (part == null) return true;
        int required = 0;
        boolean unbounded = part.variadic();
        for (ParameterSyntax parameter : part.parameters()) {
            if (!parameter.packs().isEmpty()) unbounded = true;
            else if (parameter.defaultArgument() == null) required++;
        }
        boolean mayBeVoid = part.parameters().size() == 1
                && part.parameters().getFirst().declarator().name() == null
                && part.parameters().getFirst().declarator().parts().isEmpty();
        return (arguments >= required || mayBeVoid)
                && (unbounded || arguments <= part.parameters().size());
    }

    public void add(Contest contest, List<Declared> functions, Call call, Candidate.Role role) {
        for (boolean templates : new boolean[] {false, true}) {
            if (templates && contest.hasPerfect()) return;
            for (Declared declared : functions) {
                Entity entity = declared.entity();
                if (!Found.isFunction(entity)
                        || entity instanceof FunctionTemplate != templates
                        || (entity instanceof Function && call.explicit() != null)) continue;
                if (!contest.consider(entity) && role != Candidate.Role.REVERSED) continue;
                Candidate candidate = candidate(declared, call, Users.IMPLICIT, contest.site);
                if (candidate != null) contest.add(role == Candidate.Role.ORDINARY ? candidate : candidate.as(role));
            }
        }
    }

    public @Nullable Candidate candidate(
            Declared declared, @Nullable Expression object, List<Operand> arguments, Site site) {
        return candidate(declared, new Call(object, arguments, null, null), Users.IMPLICIT, site);
    }

    /** [over.match.viable] {@code first} limits the user-defined conversions of the first argument. */
    private @Nullable Candidate candidate(Declared declared, Call call, Users first, Site site) {
        Function prototype = FunctionTemplate.prototypeOf(declared.entity());
        Function function = prototype;
        List<Operand> arguments = call.arguments();
        if (function.is(Function.Trait.EXPLICIT_OBJECT)) {
            if (call.object() == null) return null;
            arguments = new ArrayList<>(arguments);
            arguments.addFirst(new Operand.Value(call.object()));
        }
        if (!mayAcceptCount(function, arguments.size())) return null;
        List<ConversionSequence> conversions = new ArrayList<>(arguments.size() + 1);
        if (function.isMember() && !function.isConstructor() && !function.is(Function.Trait.EXPLICIT_OBJECT)) {
            ConversionSequence object = call.object() == null || !function.hasThis()
                    ? ConversionSequence.ANY
                    : rules.implicit.toObject(
                            call.object(),
                            function.type(),
                            declared.home() instanceof ClassEntity home ? home : function.parent());
            if (object == null) return null;
            conversions.add(object);
        }
        if (declared.entity() instanceof FunctionTemplate template) {
            List<Operand> operands = arguments;
            function = rules.deduction.forCall(
                    template,
                    call.explicit(),
                    arguments,
                    (index, type) -> rules.implicit.find(
                                    operands.get(index),
                                    type,
                                    index == 0 ? forFirst(first, prototype, type) : Users.IMPLICIT,
                                    site)
                            != null,
                    site);
        }
        if (function == null || !acceptsCount(function, arguments.size()) || !rules.constraints.isSatisfied(function))
            return null;
        List<Type> parameters = function.type().parameters();
        for (int index = 0; index < arguments.size(); index++) {
            ConversionSequence sequence = index >= parameters.size()
                    ? (arguments.get(index) instanceof Operand.Value ? ConversionSequence.ELLIPSIS : null)
                    : rules.implicit.find(
                            arguments.get(index),
                            parameters.get(index),
                            index == 0 ? forFirst(first, function, parameters.getFirst()) : Users.IMPLICIT,
                            site);
            if (sequence == null) return null;
            conversions.add(sequence);
        }
        return new Candidate(function, declared, call.namingClass(), conversions, Candidate.Role.ORDINARY, null);
    }

    /** [over.match.copy] Direct initialisation lets an explicit conversion function feed a copy or move constructor. */
    private static Users forFirst(Users first, Function function, Type parameter) {
        return first != Users.ALSO_EXPLICIT
                        || (parameter.isReference()
                                && parameter.nonReference().unqualified()
                                        == function.parent().type())
                ? first
                : Users.IMPLICIT;
    }

    public Candidate constructor(ClassEntity entity, List<Operand> arguments, Style style, Site site) {
        return constructors(entity, arguments, style, site).require(entity, arguments);
    }

    public Contest constructors(ClassEntity entity, List<Operand> arguments, Style style, Site site) {
        Contest contest = new Contest(rules, site);
        addConstructors(contest, entity, arguments, style);
        return contest;
    }

    void addConstructors(Contest contest, ClassEntity entity, List<Operand> arguments, Style style) {
        addConstructors(contest, entity, arguments, style, false);
    }

    private void addConstructors(
            Contest contest, ClassEntity entity, List<Operand> arguments, Style style, boolean listsOnly) {
        Call call = new Call(null, arguments, null, entity);
        for (boolean templates : new boolean[] {false, true}) {
            if (templates && contest.hasPerfect()) return;
            for (Declared declared : rules.specialMembers.constructors(entity)) {
                Function prototype = FunctionTemplate.prototypeOf(declared.entity());
                boolean mustConvert = style == Style.COPY || style == Style.CONVERTING;
                if ((declared.entity() != prototype) != templates
                        || !mayAcceptCount(prototype, arguments.size())
                        || (listsOnly && !takesInitializerList(prototype))) continue;
                if (mustConvert && isPlainlyExplicit(prototype)) continue;
                contest.consider(declared.entity());
                Candidate candidate =
                        candidate(declared, call, usersOfFirst(prototype, arguments, style), contest.site);
                if (candidate == null
                        || (mustConvert && rules.functions.isExplicit(candidate.function()))
                        || isExcluded(candidate.function(), entity, arguments.size())) continue;
                contest.add(candidate);
            }
        }
    }

    private static boolean isPlainlyExplicit(Function function) {
        Specifiers specifiers = function.declarations().isEmpty()
                ? null
                : function.declarations().getFirst().syntax().specifiers();
        return specifiers != null && specifiers.has(Specifier.EXPLICIT) && specifiers.explicitCondition() == null;
    }

    /** [over.best.ics] */
    private static Users usersOfFirst(Function constructor, List<Operand> arguments, Style style) {
        if (style == Style.CONVERTING) return Users.NONE;
        if (arguments.size() != 1) return Users.IMPLICIT;
        if ((style == Style.LIST || style == Style.DIRECT_LIST) && arguments.getFirst() instanceof Operand.Braced) {
            List<Type> parameters = constructor.type().parameters();
            return !parameters.isEmpty()
                            && parameters.getFirst().nonReference().unqualified()
                                    == constructor.parent().type()
                    ? Users.NONE
                    : Users.IMPLICIT;
        }
        return style == Style.DIRECT || style == Style.DIRECT_LIST ? Users.ALSO_EXPLICIT : Users.IMPLICIT;
    }

    /** [class.copy.ctor], [over.match.funcs] No constructor takes its own class by value, and copying is not inherited. */
    private static boolean isExcluded(Function constructor, ClassEntity entity, int arguments) {
        if (arguments != 1 || constructor.type().parameters().isEmpty()) return false;
        Type first = constructor.type().parameters().getFirst();
        if (first == entity.type()) return true;
        if (constructor.parent() == entity
                || !first.isReference()
                || !first.nonReference().isClass()) return false;
        ClassEntity taken = first.nonReference().asClass();
        return entity.isOrDerivesFrom(taken) && taken.isOrDerivesFrom(constructor.parent());
    }

    /** [over.match.list] Initialiser-list constructors come first, unless the list is empty and there is a default constructor. */
    public Contest listConstructors(ClassEntity entity, Operand.Braced list, boolean direct, Site site) {
        Contest contest = new Contest(rules, site);
        if (list.elements().isEmpty()) addConstructors(contest, entity, List.of(), Style.LIST);
        if (contest.isEmpty()) addConstructors(contest, entity, List.of(list), Style.LIST, true);
        else return contest;
        if (!contest.isEmpty()) {
            contest.markWholeList();
        } else if (!list.elements().isEmpty()) {
            addConstructors(contest, entity, list.elements(), direct ? Style.DIRECT_LIST : Style.LIST);
        }
        return contest;
    }

    /** [over.call.object] An object that converts to a function pointer can be called through it. */
    public void addSurrogates(Contest contest, Expression object, List<Operand> arguments) {
        ClassEntity entity = object.type().asClass();
        if (entity.is(ClassEntity.Trait.CLOSURE)) return;
        for (Declared declared : rules.members.conversionFunctions(entity)) {
            if (!(declared.entity() instanceof Function conversion)
                    || rules.functions.isExplicit(conversion)
                    || conversion.is(Function.Trait.DEDUCED_RETURN)) continue;
            Type result = conversion.type().result().nonReference().decayed();
            if (!result.isPointer() || !(result.pointee() instanceof FunctionType called)) continue;
            ConversionSequence first = rules.implicit.toObject(object, conversion.type(), entity);
            Function surrogate =
                    new Function(Operator.CALL.functionName(), rules.global, Lazy.of(called), conversion.location());
            Candidate candidate = candidate(Declared.everywhere(surrogate), null, arguments, contest.site);
            if (first == null || candidate == null) continue;
            candidate
                    .conversions()
                    .addFirst(ConversionSequence.identity(result)
                            .after(new Candidate(
                                    conversion, declared, entity, List.of(first), Candidate.Role.ORDINARY, null)));
            contest.add(candidate.as(Candidate.Role.SURROGATE));
        }
    }
}
