package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Specialized;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.DependentType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.PointerType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Spelling;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.source.Location;
import kiln.syntax.Qualifiers;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [temp.spec], [temp.spec.partial.match] What a template-id denotes, and which pattern it is instantiated from. */
public final class Specializations extends RuleSet {
    /** A pattern with the arguments for its own head. */
    public record Match<D>(Pattern<D> pattern, List<TemplateArgument> arguments) {}

    public Specializations(Rules rules) {
        super(rules);
    }

    /** The type that a class or alias template's template-id denotes. Nothing is instantiated. */
    public Type type(TemplateArgument name, List<WrittenArgument> written, Site site) {
        if (!(name instanceof TemplateArgument.OfTemplate(ParameterizedTemplate template))) {
            List<TemplateArgument> arguments = rules.templateArguments.unconverted(written, site);
            return name instanceof TemplateArgument.Parameter
                    ? rules.dependentTypes.specialization(name, arguments)
                    : rules.dependentTypes.opaque(List.of(name, arguments));
        }
        List<TemplateArgument> arguments = rules.templateArguments.convert(template, written, site);
        if (template instanceof AliasTemplate alias) return aliased(alias, arguments, site);
        if (name.isDependent() || TemplateArgument.anyDependent(arguments))
            return rules.dependentTypes.specialization(name, arguments);
        return instance((ClassTemplate) template, arguments, site.location()).type();
    }

    private Type aliased(AliasTemplate alias, List<TemplateArgument> arguments, Site site) {
        Type type = alias.instances.get(arguments);
        if (type != null) return type;
        if (!TemplateArguments.lineUp(alias, arguments)) return rules.dependentTypes.opaque(List.of(alias, arguments));
        Scope bound = TemplateHeads.bind(alias.head(), rules.heads.grouped(alias, arguments));
        if (!bound.isDependent()) rules.constraints.require(alias, bound, site.location());
        type = rules.errors.substituting(alias, site.location(), () -> rules.types.concrete(alias.aliased, bound));
        if (!type.isDependent() && TemplateArgument.anyDependent(arguments) && mayFail(arguments)) {
            // [temp.alias] Substitution into the arguments can still fail, which keeps overloads that use void_t apart.
            type = rules.dependentTypes.opaque(List.of(alias, arguments, type));
        }
        alias.instances.put(arguments, type);
        return type;
    }

    private static boolean mayFail(List<TemplateArgument> arguments) {
        for (TemplateArgument argument : arguments) {
            if (argument instanceof TemplateArgument.Opaque
                    || (argument instanceof TemplateArgument.OfType(var type)
                            && type.isDependent()
                            && !(type instanceof DependentType.Parameter))) return true;
        }
        return false;
    }

    public ClassEntity instance(ClassTemplate template, List<TemplateArgument> arguments, Location location) {
        ClassEntity entity = template.instances.get(arguments);
        if (entity != null) return entity;
        requireConstraints(template, arguments, location);
        entity = new ClassEntity(
                template.name(), requireNonNull(template.owner()), template.key(), false, template.location());
        entity.setSpecializes(new Specialized(template, arguments));
        entity.setAccess(template.access());
        ClassEntity existing = template.instances.putIfAbsent(arguments, entity);
        return existing == null ? entity : existing;
    }

    private void requireConstraints(
            ParameterizedTemplate template, List<TemplateArgument> arguments, Location location) {
        if (!Constraints.isConstrained(template.head().syntax())) return;
        rules.constraints.require(
                template, TemplateHeads.bind(template.head(), rules.heads.grouped(template, arguments)), location);
    }

    public Variable instance(VariableTemplate template, List<TemplateArgument> arguments, Location location) {
        Variable variable = template.instances.get(arguments);
        if (variable != null) return variable;
        requireConstraints(template, arguments, location);
        variable = rules.variables.instantiate(template, match(template, arguments, location));
        variable.setSpecializes(new Specialized(template, arguments));
        template.instances.put(arguments, variable);
        return variable;
    }

    public void specializeExplicitly(VariableTemplate template, List<TemplateArgument> arguments, Variable variable) {
        requireConstraints(template, arguments, variable.location());
        if (template.instances.get(arguments) instanceof Variable earlier
                && earlier.initializer() != null
                && !earlier.isInvalid())
            throw (earlier.is(Variable.Trait.INSTANTIATED) ? Problem.SPECIALIZED_AFTER_USE : Problem.REDEFINED)
                    .at(variable.location(), earlier);
        variable.setSpecializes(new Specialized(template, arguments));
        template.instances.put(arguments, variable);
    }

    public <D> Match<D> match(
            SpecializableTemplate<D, ?> template, List<TemplateArgument> arguments, Location location) {
        rules.outOfLine.addPartialSpecializations(template);
        List<Match<D>> matches = new ArrayList<>(1);
        for (Pattern<D> partial : List.copyOf(template.partials())) {
            List<TemplateArgument> deduced = deduce(template, partial, arguments, location);
            if (deduced != null
                    && rules.constraints.isSatisfied(
                            partial.head().syntax(), TemplateHeads.bind(partial.head(), deduced)))
                matches.add(new Match<>(partial, deduced));
        }
        if (matches.isEmpty()) return new Match<>(template.primary(), rules.heads.grouped(template, arguments));
        Match<D> best = Tournament.winner(
                matches, (first, second) -> isMoreSpecialized(template, first.pattern(), second.pattern(), location));
        if (best == null) {
            // C<T, U> beats a C<T> that matches only thanks to a default argument.
            List<Match<D>> exact = matches.stream()
                    .filter(match -> new Deducer(rules, match.pattern().head(), location)
                            .withoutDefaults()
                            .arguments(argumentsOf(template, match.pattern()), arguments))
                    .toList();
            if (!exact.isEmpty())
                best = Tournament.winner(
                        exact,
                        (first, second) -> isMoreSpecialized(template, first.pattern(), second.pattern(), location));
        }
        if (best == null)
            throw Problem.AMBIGUOUS_SPECIALIZATION.at(location, template + Spelling.PLAIN.arguments(arguments));
        return best;
    }

    /** The arguments for the partial specialisation's own head that make its argument list the given one. */
    private <D> @Nullable List<TemplateArgument> deduce(
            SpecializableTemplate<D, ?> template,
            Pattern<D> partial,
            List<TemplateArgument> arguments,
            Location location) {
        Deducer deducer = new Deducer(rules, partial.head(), location);
        if (!deducer.arguments(argumentsOf(template, partial), arguments)) return null;
        Site site = new Site(partial.head().scope(), location);
        return orNull(() -> rules.errors.substituting(template, location, () -> {
            List<TemplateArgument> deduced = deducer.finish(null, site);
            if (deduced == null) return null;
            // This checks the non-deduced contexts, and is where substitution may fail.
            Scope bound = TemplateHeads.bind(partial.head(), deduced).enter(Scope.Kind.PARAMETERS, template);
            return convertWritten(template, partial, bound, location).equals(arguments) ? deduced : null;
        }));
    }

    private <D> List<TemplateArgument> convertWritten(
            SpecializableTemplate<D, ?> template, Pattern<D> partial, Scope scope, Location location) {
        List<TemplateArgument> arguments = rules.templateArguments.convert(
                template, rules.packs.arguments(requireNonNull(partial.written()), scope), new Site(scope, location));
        arguments.replaceAll(Specializations::seenThroughAlias);
        return arguments;
    }

    /** Partial specialisations are ordered as if {@code void_t<...>} were {@code void}. */
    private static TemplateArgument seenThroughAlias(TemplateArgument argument) {
        return argument instanceof TemplateArgument.OfType(DependentType.Opaque type)
                        && type.key().getFirst() instanceof AliasTemplate
                        && type.key().getLast() instanceof Type aliased
                ? new TemplateArgument.OfType(aliased)
                : argument;
    }

    /** The argument list of a pattern, in terms of its own parameters. */
    public <D> List<TemplateArgument> argumentsOf(SpecializableTemplate<D, ?> template, Pattern<D> pattern) {
        if (pattern.arguments == null) {
            Scope scope = rules.heads.symbolic(pattern.head());
            pattern.arguments = pattern.written() == null
                    ? TemplateArgument.flatten(scope.arguments())
                    : rules.access.unchecked(() -> convertWritten(
                            template, pattern, scope, pattern.head().syntax().location()));
        }
        return pattern.arguments;
    }

    /** [temp.spec.partial.order] */
    private <D> boolean isMoreSpecialized(
            SpecializableTemplate<D, ?> template, Pattern<D> first, Pattern<D> second, Location location) {
        if (!isAtLeastAsSpecialized(template, first, second, location)) return false;
        return !isAtLeastAsSpecialized(template, second, first, location)
                || rules.subsumption.isMoreConstrained(first.head(), second.head());
    }

    private <D> boolean isAtLeastAsSpecialized(
            SpecializableTemplate<D, ?> template, Pattern<D> first, Pattern<D> second, Location location) {
        List<TemplateArgument> deduced = deduce(template, second, argumentsOf(template, first), location);
        if (deduced == null) return false;
        // The type of a value takes part too: auto** is more specialised than auto*.
        for (int index = 0; index < deduced.size(); index++) {
            if (deduced.get(index) instanceof TemplateArgument.Parameter(var position)
                    && position.depth() == first.head().scope().templateDepth()
                    && valueType(second, index) instanceof Type wanted
                    && valueType(first, position.index()) instanceof Type given
                    && (PlaceholderType.within(wanted) != null || PlaceholderType.within(given) != null)
                    && !coversPlaceholder(wanted, given)) return false;
        }
        return true;
    }

    private @Nullable Type valueType(Pattern<?> pattern, int index) {
        return pattern.head().syntax().parameters().get(index) instanceof TemplateParameterSyntax.OfValue value
                ? rules.valueArguments.parameterType(value, rules.heads.symbolic(pattern.head()), 0)
                : null;
    }

    /** Whether every type that fits the second also fits the first. */
    private static boolean coversPlaceholder(Type general, Type special) {
        if (!Qualifiers.includes(special.qualifiers(), general.qualifiers())) return false;
        return switch (general.unqualified()) {
            case PlaceholderType _, DependentType _ -> true;
            case PointerType pointer -> special.isPointer() && coversPlaceholder(pointer.target(), special.pointee());
            case ReferenceType reference ->
                special.isReference() && coversPlaceholder(reference.referent(), special.nonReference());
            case MemberPointerType pointer ->
                special.unqualified() instanceof MemberPointerType other
                        && coversPlaceholder(pointer.member(), other.member());
            case FunctionType function ->
                special instanceof FunctionType other && coversPlaceholder(function.result(), other.result());
            default -> general == special;
        };
    }

    /** The partial specialisation that a declaration redeclares, or else the new one that it adds. */
    public <D> Pattern<D> declarePartial(
            SpecializableTemplate<D, ?> template, Pattern<D> declared, boolean isDefinition) {
        if (!template.isInPattern()
                && !declared.head().scope().isInstantiated()
                && !rules.isTrusted(declared.head().syntax().location())) checkPartial(template, declared);
        for (Pattern<D> existing : template.partials()) {
            if ((isDefinition && (existing.definition() != null || existing.patternClass() != null))
                    || !TemplateHeads.haveSameShape(
                            existing.head().syntax(), declared.head().syntax())) continue;
            if (argumentsOf(template, existing).equals(argumentsOf(template, declared))
                    && rules.heads.valueTypes(existing.head()).equals(rules.heads.valueTypes(declared.head()))
                    && rules.subsumption.key(existing.head()).equals(rules.subsumption.key(declared.head()))) {
                if (!isDefinition) return existing;
                template.partials().remove(existing);
                break;
            }
        }
        template.partials().add(declared);
        return declared;
    }

    /** The pattern whose members the qualifier of an out-of-line definition names; {@code scope} is that of its template heads. */
    public @Nullable ClassEntity patternOf(DependentType.Specialization type, Scope scope) {
        if (!(type.template() instanceof TemplateArgument.OfTemplate(ClassTemplate template))) return null;
        List<Pattern<TypeSpecifier.ClassDefinition>> patterns = new ArrayList<>(List.of(template.primary()));
        patterns.addAll(template.partials());
        ClassEntity found = null;
        for (Pattern<TypeSpecifier.ClassDefinition> pattern : patterns) {
            ClassEntity entity = pattern.patternClass();
            if (entity == null || entity.type() != type) continue;
            // Constrained partial specialisations can share one argument list.
            if (found == null
                    || rules.subsumption
                            .key(pattern.head())
                            .equals(constraintsOfHead(pattern.head().scope().templateDepth(), scope))) found = entity;
        }
        return found;
    }

    private List<Object> constraintsOfHead(int depth, Scope start) {
        for (Scope scope = start; scope != null; scope = scope.parent()) {
            TemplateHeadSyntax head = scope.head();
            if (head != null && scope.templateDepth() == depth + 1)
                return rules.subsumption.key(new Written<>(head, requireNonNull(scope.parent())));
        }
        return List.of();
    }

    /** [temp.spec.partial.general] */
    private <D> void checkPartial(SpecializableTemplate<D, ?> template, Pattern<D> partial) {
        TemplateHeadSyntax head = partial.head().syntax();
        List<TemplateArgument> arguments = argumentsOf(template, partial);
        if (head.parameters().stream().anyMatch(parameter -> parameter.defaultArgument() != null))
            throw Problem.INVALID_SPECIALIZATION.at(head.location(), "has a default argument");
        boolean repeatsPrimary = arguments.equals(argumentsOf(template, template.primary()))
                && TemplateHeads.haveSameShape(head, template.head().syntax())
                && rules.heads.valueTypes(partial.head()).stream()
                        .allMatch(type -> PlaceholderType.within(type) == null)
                && rules.heads.valueTypes(partial.head()).equals(rules.heads.valueTypes(template.head()));
        boolean isAllPack = arguments.size() == 1 && !TemplateArguments.lineUp(template, arguments);
        if (isAllPack || (repeatsPrimary && !Constraints.isConstrained(head))) {
            throw Problem.INVALID_SPECIALIZATION.at(head.location(), "specialises nothing");
        }
        Set<Integer> deducible = new HashSet<>();
        Mentions.deducible(arguments, position -> deducible.add(position.index()));
        // A value's type is deduced along with it.
        Mentions.all(rules.heads.valueTypes(partial.head()), position -> deducible.add(position.index()));
        for (int index = 0; index < head.parameters().size(); index++) {
            if (!deducible.contains(index))
                throw Problem.INVALID_SPECIALIZATION.at(
                        head.parameters().get(index).location(), "has a parameter that cannot be deduced");
        }
    }
}
