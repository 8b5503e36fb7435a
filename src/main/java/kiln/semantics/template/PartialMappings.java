package kiln.semantics.template;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Alias;
import kiln.model.entity.Entity;
import kiln.model.entity.EntityPack;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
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
import kiln.source.Location;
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

    /** An invalid pack has one invalid element, so that it can be passed on. It has no length. */
    void requireValid(Entity pack) {
        if (pack instanceof EntityPack known
                && known.elements().size() == 1
                && known.elements().getFirst().owner() instanceof ConceptTemplate)
            throw failure(pack.name(), pack.location());
    }

    private IllFormed failure(String name, Location location) {
        invalidUses++;
        return Problem.NOT_A_TYPE.at(location, name);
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

    /** Binds every parameter; null if the number of arguments is wrong. */
    private @Nullable Scope bind(ConceptTemplate concept, List<WrittenArgument> written, Site site) {
        List<TemplateParameterSyntax> parameters = concept.parameters();
        if (written.size() > parameters.size() && !parameters.getLast().isPack()) return null;
        List<TemplateArgument> arguments = new ArrayList<>();
        List<TemplateParameterSyntax> invalid = new ArrayList<>();
        for (TemplateParameterSyntax parameter : parameters) {
            List<WrittenArgument> rest = written.subList(Math.min(arguments.size(), written.size()), written.size());
            if (rest.isEmpty() && !parameter.isPack()) {
                ArgumentSyntax fallback = parameter.defaultArgument();
                if (fallback == null) return null;
                rest = List.of(new WrittenArgument(
                        new Written<>(fallback, scope(concept, arguments, invalid, site)), null, false));
            }
            TemplateArgument argument = convert(concept, arguments, rest, site);
            if (argument == null) {
                invalid.add(parameter);
                argument = parameter.isPack()
                        ? new TemplateArgument.Pack(List.of())
                        : new TemplateArgument.OfType(BuiltinType.VOID);
            }
            arguments.add(argument);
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
    private Scope scope(
            ConceptTemplate concept,
            List<TemplateArgument> arguments,
            List<TemplateParameterSyntax> invalid,
            Site site) {
        Scope scope = TemplateHeads.bind(concept.head(), arguments).enter(Scope.Kind.PARAMETERS);
        for (TemplateParameterSyntax parameter : invalid) {
            String name = parameter.name();
            Lazy<Type> failure = Lazy.by(() -> {
                throw failure(name, site.location());
            });
            Entity entity = parameter instanceof TemplateParameterSyntax.OfValue
                    ? new Variable(name, concept, Variable.Storage.STATIC, failure, site.location())
                    : new Alias(name, concept, failure, null, site.location());
            if (parameter.isPack()) entity = new EntityPack(name, List.of(entity), false, site.location());
            scope.names().add(name, Declared.everywhere(entity));
        }
        return scope;
    }
}
