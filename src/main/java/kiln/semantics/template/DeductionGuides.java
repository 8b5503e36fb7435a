package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Specialized;
import kiln.model.entity.Template;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.DependentType;
import kiln.model.type.FunctionType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.Library;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.lookup.Filter;
import kiln.semantics.overload.Candidate;
import kiln.semantics.overload.OverloadResolution;
import kiln.semantics.overload.Preference;
import kiln.semantics.overload.Ranking;
import kiln.syntax.Declaration;
import kiln.syntax.Name;
import kiln.syntax.TemplateHeadSyntax;
import org.jspecify.annotations.Nullable;

/** [over.match.class.deduct] Class template argument deduction. */
public final class DeductionGuides extends RuleSet {
    /** [over.match.best] In order of preference. */
    private enum Origin {
        DECLARED,
        COPY,
        CONSTRUCTOR,
        CONSTRUCTOR_TEMPLATE,
        AGGREGATE,
        INHERITED
    }

    /** A viable guide, which deduces {@code result}. {@code pattern} is what partial ordering compares. */
    private record Guide(
            Candidate candidate,
            Type result,
            Origin origin,
            PartialOrdering.@Nullable Side pattern,
            boolean isExplicit) {
        Guide(Candidate candidate, Origin origin, PartialOrdering.@Nullable Side pattern, boolean isExplicit) {
            this(candidate, candidate.function().type().result(), origin, pattern, isExplicit);
        }
    }

    /** The template, and the arguments that an alias template gives it. */
    private record Subject(ClassTemplate template, List<TemplateArgument> fixed) {}

    public DeductionGuides(Rules rules) {
        super(rules);
    }

    public void declare(Name.Simple name, Entity guide, Scope scope) {
        if (!(rules.lookup.unqualified(name, scope, Filter.TYPES).single(name) instanceof ClassTemplate template))
            throw Problem.NOT_A_TEMPLATE.at(name.location(), name.identifier());
        template.guides().add(Declared.everywhere(guide));
    }

    Type deduce(Template named, Initializer initializer, Site site) {
        return named instanceof AliasTemplate alias
                ? deduceThroughAlias(alias, initializer, site)
                : deduce((ClassTemplate) named, List.of(), initializer, site);
    }

    private Type deduce(ClassTemplate template, List<TemplateArgument> fixed, Initializer initializer, Site site) {
        Guide best = choose(template, fixed, initializer, site);
        if (best == null || (best.isExplicit() && !initializer.isDirect()))
            throw Problem.CANNOT_DEDUCE.at(site.location(), template);
        return best.result();
    }

    private @Nullable Guide choose(
            ClassTemplate template, List<TemplateArgument> fixed, Initializer initializer, Site site) {
        ClassEntity pattern = rules.classDeclarations.primaryPattern(template);
        Subject subject = new Subject(template, fixed);
        Operand.Braced list = initializer.list();
        List<Operand> arguments = list == null ? initializer.arguments() : list.elements();
        boolean copies = arguments.size() == 1
                && arguments.getFirst() instanceof Operand.Value(var value)
                && isSpecialization(value.type(), template, site);
        List<Guide> guides = list != null && !copies && !arguments.isEmpty()
                ? viable(subject, pattern, List.of(list), true, site)
                : List.of();
        if (guides.isEmpty()) guides = viable(subject, pattern, arguments, false, site);
        // [over.match.list] With no default constructor, empty braces are an empty list.
        if (guides.isEmpty() && list != null && arguments.isEmpty())
            guides = viable(subject, pattern, List.of(list), true, site);
        if (pattern != null
                && template.guides().isEmpty()
                && !arguments.isEmpty()
                && since(Standard.CXX20)
                && new AggregateGuides(rules).parameters(template, pattern, arguments, list, site)
                        instanceof List<Type> parameters)
            addNotional(subject, parameters, arguments, Origin.AGGREGATE, guides, site);
        if (pattern != null && since(Standard.CXX23)) addInherited(subject, pattern, initializer, guides, site);
        if (!initializer.isDirect() && list == null) guides.removeIf(Guide::isExplicit);
        int count = arguments.size();
        return guides.isEmpty()
                ? null
                : Tournament.winner(guides, (first, second) -> isBetter(first, second, count, site));
    }

    /** Adds the best guide of each base whose constructors are inherited, if its result tells the derived class's arguments. */
    private void addInherited(
            Subject subject, ClassEntity pattern, Initializer initializer, List<Guide> guides, Site site) {
        ClassTemplate template = subject.template();
        for (Type base : rules.classes.facts(pattern).inheritsDependentConstructorsFrom) {
            if (!(base instanceof DependentType.Specialization target
                            && target.template() instanceof TemplateArgument.OfTemplate(ClassTemplate inherited))
                    || inherited == template
                    || !(choose(inherited, target.arguments(), initializer, site) instanceof Guide guide)) continue;
            Candidate chosen = guide.candidate();
            Deducer deducer = new Deducer(rules, template.head(), site.location());
            if (!deducer.type(base, chosen.function().type().result(), Deducer.Fit.EXACT)) continue;
            if (finish(subject, deducer, site) instanceof Type result)
                guides.add(new Guide(chosen, result, Origin.INHERITED, guide.pattern(), guide.isExplicit()));
        }
    }

    private @Nullable Type finish(Subject subject, Deducer deducer, Site site) {
        deducer.fix(subject.fixed());
        return orNull(() -> deducer.finish(subject.template(), site) instanceof List<TemplateArgument> deduced
                ? specialize(subject.template(), deduced, site)
                : null);
    }

    private boolean isSpecialization(Type type, ClassTemplate template, Site site) {
        if (!type.isClass()) return false;
        if (type.asClass().specializes() instanceof Specialized origin && origin.template() == template) return true;
        rules.classes.complete(type.asClass(), site.location());
        return type.asClass().bases().stream()
                .anyMatch(base -> isSpecialization(base.entity().type(), template, site));
    }

    /** The aliased template's guides decide, and the result must be one that the alias can name. */
    private Type deduceThroughAlias(AliasTemplate alias, Initializer initializer, Site site) {
        Type aliased = rules.types.of(alias.aliased, rules.heads.symbolic(alias.head()));
        if (!since(Standard.CXX20)
                || !(aliased.unqualified() instanceof DependentType.Specialization target)
                || !(target.template() instanceof TemplateArgument.OfTemplate(var template))) {
            throw Problem.CANNOT_DEDUCE.at(site.location(), alias);
        }
        Type result = deduce((ClassTemplate) template, target.arguments(), initializer, site);
        List<TemplateArgument> deduced =
                requireNonNull(result.asClass().specializes()).arguments();
        Deducer deducer = new Deducer(rules, alias.head(), site.location());
        // Arguments that the alias fixes take no part: the initialiser converts to them.
        List<TemplateArgument> fixed = new ArrayList<>(deduced);
        for (int index = 0; index < Math.min(fixed.size(), target.arguments().size()); index++) {
            if (!target.arguments().get(index).isDependent())
                fixed.set(index, target.arguments().get(index));
        }
        List<TemplateArgument> arguments =
                deducer.arguments(target.arguments(), fixed) ? deducer.finish(alias, site) : null;
        if (arguments == null) throw Problem.CANNOT_DEDUCE.at(site.location(), alias);
        return rules.specializations.type(
                new TemplateArgument.OfTemplate(alias),
                WrittenArgument.known(TemplateArgument.flatten(arguments)),
                site);
    }

    private List<Guide> viable(
            Subject subject, @Nullable ClassEntity pattern, List<Operand> arguments, boolean listsOnly, Site site) {
        ClassTemplate template = subject.template();
        List<Guide> guides = new ArrayList<>();
        for (Declared declared : template.guides()) {
            if (listsOnly && !takesList(declared.entity())) continue;
            Candidate candidate = rules.overloads.candidate(declared, null, arguments, site);
            if (candidate == null) continue;
            PartialOrdering.Side side = declared.entity() instanceof FunctionTemplate guide
                    ? new PartialOrdering.Side(
                            List.of(guide.head()), guide.prototype().type().parameters())
                    : null;
            guides.add(new Guide(candidate, Origin.DECLARED, side, rules.functions.isExplicit(candidate.function())));
        }
        List<Declared> constructors =
                pattern == null ? List.of() : pattern.members().all(Function.CONSTRUCTOR);
        for (Declared declared : constructors) {
            Guide guide = listsOnly && !takesList(declared.entity())
                    ? null
                    : orNull(() ->
                            fromConstructor(subject, requireNonNull(pattern), declared.entity(), arguments, site));
            if (guide != null) guides.add(guide);
        }
        Type self = rules.dependentTypes.specialization(
                new TemplateArgument.OfTemplate(template),
                rules.specializations.argumentsOf(template, template.primary()));
        if (listsOnly && Library.initializerListElement(self) == null) return guides;
        if (arguments.size() == 1) addNotional(subject, List.of(self), arguments, Origin.COPY, guides, site);
        if (arguments.isEmpty() && constructors.isEmpty())
            addNotional(subject, List.of(), arguments, Origin.CONSTRUCTOR, guides, site);
        return guides;
    }

    private static boolean takesList(Entity function) {
        List<Type> parameters = FunctionTemplate.prototypeOf(function).type().parameters();
        return !parameters.isEmpty()
                && Library.initializerListElement(parameters.getFirst().nonReference()) != null;
    }

    /** A guide that has no declaration. Its arguments are checked when the deduced class is initialised. */
    private void addNotional(
            Subject subject,
            List<Type> parameters,
            List<Operand> arguments,
            Origin origin,
            List<Guide> guides,
            Site site) {
        ClassTemplate template = subject.template();
        Deducer deducer = new Deducer(rules, template.head(), site.location());
        if (!new CallMatcher(rules, deducer, -1).match(parameters, arguments)) return;
        Type result = finish(subject, deducer, site);
        if (result == null) return;
        Function function = new Function(
                template.name(),
                template,
                Lazy.of(FunctionType.of(result, origin == Origin.COPY ? List.of(result) : List.of())),
                template.location());
        Candidate candidate = origin == Origin.AGGREGATE
                ? Candidate.exact(function, arguments)
                : rules.overloads.candidate(Declared.everywhere(function), null, arguments, site);
        if (candidate != null)
            guides.add(new Guide(
                    candidate, origin, new PartialOrdering.Side(List.of(template.head()), parameters), false));
    }

    private Type specialize(ClassTemplate template, List<TemplateArgument> arguments, Site site) {
        return rules.specializations
                .instance(template, TemplateArgument.flatten(arguments), site.location())
                .type();
    }

    private @Nullable Guide fromConstructor(
            Subject subject, ClassEntity pattern, Entity constructor, List<Operand> arguments, Site site) {
        ClassTemplate template = subject.template();
        Function prototype = FunctionTemplate.prototypeOf(constructor);
        List<Written<TemplateHeadSyntax>> heads = constructor instanceof FunctionTemplate inner
                ? List.of(template.head(), inner.head())
                : List.of(template.head());
        Deducer deducer = new Deducer(rules, heads, site.location());
        if (!OverloadResolution.acceptsCount(prototype, arguments.size())
                || !new CallMatcher(rules, deducer, template.head().scope().templateDepth() + 1)
                        .match(prototype.type().parameters(), arguments)) {
            return null;
        }
        deducer.fix(subject.fixed());
        return rules.errors.substituting(template, site.location(), () -> {
            List<TemplateArgument> classArguments = deducer.finish(template.head(), 0, template, site);
            if (classArguments == null) return null;
            Type result = specialize(template, classArguments, site);
            Scope scope = new GuideScopes(rules).membersOf(pattern, result, classArguments, template);
            if (constructor instanceof FunctionTemplate inner) {
                Written<TemplateHeadSyntax> head = new Written<>(inner.head().syntax(), scope);
                List<TemplateArgument> own =
                        deducer.finish(head, template.parameters().size(), inner, site);
                if (own == null) return null;
                scope = TemplateHeads.bind(head, own);
                if (!rules.constraints.isSatisfied(head.syntax(), scope)) return null;
            }
            Function function =
                    new Function(template.name(), template, Lazy.of(prototype.type()), prototype.location());
            Written<Declaration.Simple> declaration =
                    new Written<>(prototype.declarations().getFirst().syntax(), scope);
            function.declarations().add(declaration);
            if (!rules.constraints.isSatisfied(function)) return null;
            function.setType(rules.access
                    .unchecked(() -> rules.signatures.of(declaration.syntax(), function, function, declaration.scope()))
                    .withResult(result));
            Candidate candidate = rules.overloads.candidate(Declared.everywhere(function), null, arguments, site);
            Origin origin = constructor == prototype ? Origin.CONSTRUCTOR : Origin.CONSTRUCTOR_TEMPLATE;
            return candidate == null
                    ? null
                    : new Guide(
                            candidate,
                            origin,
                            new PartialOrdering.Side(heads, prototype.type().parameters()),
                            rules.functions.isExplicit(function));
        });
    }

    private boolean isBetter(Guide first, Guide second, int arguments, Site site) {
        Preference conversions = Ranking.compare(
                first.candidate().conversions(), second.candidate().conversions());
        if (conversions != Preference.NEITHER) return conversions == Preference.FIRST;
        PartialOrdering.Side one = first.pattern();
        PartialOrdering.Side other = second.pattern();
        if (one == null || other == null) return one == null && other != null;
        one = new PartialOrdering.Side(one.heads(), PartialOrdering.leading(one.types(), arguments));
        other = new PartialOrdering.Side(other.heads(), PartialOrdering.leading(other.types(), arguments));
        if (rules.ordering.compare(one, other, site.location()) == 1) return true;
        if (rules.ordering.compare(other, one, site.location()) == 1) return false;
        if (first.origin() != second.origin()) return first.origin().compareTo(second.origin()) < 0;
        return rules.subsumption.isMoreConstrained(
                OverloadResolution.declarationOf(first.candidate().function()),
                OverloadResolution.declarationOf(second.candidate().function()));
    }
}
