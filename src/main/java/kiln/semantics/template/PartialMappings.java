package kiln.semantics.template;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Alias;
import kiln.model.entity.Lazy;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.BuiltinType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.TemplateParameterSyntax;
import org.jspecify.annotations.Nullable;

/**
 * [temp.constr.normal] Satisfaction of a concept-id in a constraint when some of its arguments cannot be formed. An argument is
 * substituted only into the atoms that use it, so the others still count.
 */
final class PartialMappings extends RuleSet {
    private int invalidUses;

    PartialMappings(Rules rules) {
        super(rules);
    }

    /** How often an invalid argument has been asked for. An atom during which this grows is not satisfied, whatever it gave. */
    int invalidUses() {
        return invalidUses;
    }

    boolean isSatisfied(ConceptTemplate concept, List<WrittenArgument> written, Site site) {
        int before = invalidUses;
        try {
            Scope scope = bind(concept, written, site);
            return scope != null
                    && rules.errors.substituting(
                            concept,
                            site.location(),
                            () -> rules.constraints.isSatisfied(concept.constraint.expression(), scope));
        } finally {
            invalidUses = before;
        }
    }

    /** Binds every parameter; null unless only types that are no pack are invalid. */
    private @Nullable Scope bind(ConceptTemplate concept, List<WrittenArgument> written, Site site) {
        List<TemplateParameterSyntax> parameters = concept.parameters();
        if (written.size() > parameters.size() && !parameters.getLast().isPack()) return null;
        List<TemplateArgument> arguments = new ArrayList<>();
        List<String> invalid = new ArrayList<>();
        for (TemplateParameterSyntax parameter : parameters) {
            List<WrittenArgument> rest = written.subList(Math.min(arguments.size(), written.size()), written.size());
            if (rest.isEmpty() && !parameter.isPack()) {
                ArgumentSyntax fallback = parameter.defaultArgument();
                if (fallback == null) return null;
                rest = List.of(new WrittenArgument(
                        new Written<>(fallback, scope(concept, arguments, invalid, site)), null, false));
            }
            TemplateArgument argument = convert(concept, arguments, rest, site);
            if (argument == null && (!(parameter instanceof TemplateParameterSyntax.OfType) || parameter.isPack()))
                return null;
            if (argument == null) invalid.add(parameter.name());
            arguments.add(argument == null ? new TemplateArgument.OfType(BuiltinType.VOID) : argument);
        }
        return scope(concept, arguments, invalid, site);
    }

    private @Nullable TemplateArgument convert(
            ConceptTemplate concept, List<TemplateArgument> earlier, List<WrittenArgument> rest, Site site) {
        return orNull(() -> rules.errors.substituting(
                concept,
                site.location(),
                () -> concept.parameters().get(earlier.size()).isPack()
                        ? new TemplateArgument.Pack(rules.templateArguments.pack(concept.head(), earlier, rest, site))
                        : rules.templateArguments.convert(rest.getFirst(), concept.head(), earlier, 0, site)));
    }

    /** A scope in which naming an invalid argument fails. */
    private Scope scope(ConceptTemplate concept, List<TemplateArgument> arguments, List<String> invalid, Site site) {
        Scope scope = TemplateHeads.bind(concept.head(), arguments).enter(Scope.Kind.PARAMETERS);
        for (String name : invalid) {
            Lazy<Type> failure = Lazy.by(() -> {
                invalidUses++;
                throw Problem.NOT_A_TYPE.at(site.location(), name);
            });
            scope.names().add(name, Declared.everywhere(new Alias(name, concept, failure, null, site.location())));
        }
        return scope;
    }
}
