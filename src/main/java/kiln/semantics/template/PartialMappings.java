package kiln.semantics.template;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Alias;
import kiln.model.entity.Lazy;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.type.BuiltinType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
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

    /** A scope in which naming an invalid argument fails; null unless every parameter is a type with an argument of its own. */
    private @Nullable Scope bind(ConceptTemplate concept, List<WrittenArgument> written, Site site) {
        List<TemplateParameterSyntax> parameters = concept.parameters();
        if (written.size() != parameters.size()) return null;
        List<TemplateArgument> arguments = new ArrayList<>();
        List<String> invalid = new ArrayList<>();
        for (TemplateParameterSyntax parameter : parameters) {
            if (!(parameter instanceof TemplateParameterSyntax.OfType) || parameter.isPack()) return null;
            WrittenArgument argument = written.get(arguments.size());
            Type type = orNull(() -> rules.errors.substituting(
                    concept, site.location(), () -> rules.templateArguments.type(argument, site)));
            if (type == null) invalid.add(parameter.name());
            arguments.add(new TemplateArgument.OfType(type == null ? BuiltinType.VOID : type));
        }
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
