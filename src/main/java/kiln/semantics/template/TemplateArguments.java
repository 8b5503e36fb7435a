package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Template;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.PlaceholderType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.lookup.Filter;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;
import org.jspecify.annotations.Nullable;

/** [temp.arg] Matches written template arguments to parameters. */
public final class TemplateArguments extends RuleSet {
    public TemplateArguments(Rules rules) {
        super(rules);
    }

    /** The arguments of a class, variable, alias or concept, with defaults, and with packs flattened. */
    public List<TemplateArgument> convert(ParameterizedTemplate template, List<WrittenArgument> written, Site site) {
        List<TemplateParameterSyntax> parameters = template.parameters();
        List<TemplateArgument> converted = new ArrayList<>(Math.max(parameters.size(), written.size()));
        int next = 0;
        boolean hasPack = false;
        for (TemplateParameterSyntax parameter : parameters) {
            if (parameter.isPack()) {
                int end = rules.heads.packEnd(template, converted.size(), next, written.size());
                converted.add(
                        new TemplateArgument.Pack(pack(template.head(), converted, written.subList(next, end), site)));
                if (end == written.size()
                        && (converted.size() == parameters.size()
                                || template.head().scope().isDependent()))
                    return new ArrayList<>(TemplateArgument.flatten(converted));
                next = end;
                hasPack = true;
            } else if (next == written.size()) {
                TemplateArgument fallback = defaultArgument(template, converted, site);
                if (fallback == null) throw Problem.WRONG_TEMPLATE_ARGUMENT_COUNT.at(site.location(), "few", template);
                converted.add(fallback);
            } else if (written.get(next).open) {
                // Which parameter the remaining arguments are for depends on the length of the pack.
                converted.addAll(unconverted(written.subList(next, written.size()), site));
                return converted;
            } else {
                converted.add(convert(written.get(next++), template.head(), converted, 0, site));
            }
        }
        for (WrittenArgument extra : written.subList(next, written.size())) {
            if (!extra.open) throw Problem.WRONG_TEMPLATE_ARGUMENT_COUNT.at(site.location(), "many", template);
            converted.addAll(unconverted(List.of(extra), site));
        }
        if (hasPack) return new ArrayList<>(TemplateArgument.flatten(converted));
        if (written.size() < converted.size() && template instanceof ClassTemplate named)
            named.noteDefaults(converted, written.size());
        return converted;
    }

    /** Whether each of the converted arguments is known to belong to a particular parameter. */
    static boolean lineUp(ParameterizedTemplate template, List<TemplateArgument> flat) {
        int fixed =
                template.parameters().size() - (template.parameters().getLast().isPack() ? 1 : 0);
        if (flat.size() < fixed
                || (flat.size() > fixed && fixed == template.parameters().size())) return false;
        for (TemplateArgument argument : flat.subList(0, fixed)) {
            if (argument instanceof TemplateArgument.Expansion) return false;
        }
        return true;
    }

    /** The elements for the pack that follows the {@code earlier} parameters. */
    List<TemplateArgument> pack(
            Written<TemplateHeadSyntax> head,
            List<TemplateArgument> earlier,
            List<WrittenArgument> written,
            Site site) {
        List<TemplateArgument> elements = new ArrayList<>(written.size());
        if (head.syntax().parameters().get(earlier.size()) instanceof TemplateParameterSyntax.OfValue value
                && value.packs().isEmpty()) {
            Scope bound = TemplateHeads.bind(head, earlier);
            Type type = rules.valueArguments.parameterType(value, bound, 0);
            for (WrittenArgument argument : written)
                elements.add(reopen(argument, rules.valueArguments.convert(argument, value, type, bound, site)));
        } else {
            for (WrittenArgument argument : written)
                elements.add(reopen(argument, convert(argument, head, earlier, elements.size(), site)));
        }
        return elements;
    }

    private static TemplateArgument reopen(WrittenArgument written, TemplateArgument converted) {
        return written.open ? new TemplateArgument.Expansion(converted) : converted;
    }

    /** Converts one argument for the parameter that follows the {@code earlier} ones. */
    TemplateArgument convert(
            WrittenArgument argument,
            Written<TemplateHeadSyntax> head,
            List<TemplateArgument> earlier,
            int packIndex,
            Site site) {
        return switch (head.syntax().parameters().get(earlier.size())) {
            case TemplateParameterSyntax.OfType _ -> typeArgument(argument, site);
            case TemplateParameterSyntax.OfValue value -> {
                Scope bound = TemplateHeads.bind(head, earlier);
                Type type = rules.valueArguments.parameterType(value, bound, packIndex);
                // The constraint in C<Outer> auto... Values is read for one element of Outer.
                if (value.constraint() != null && !bound.isDependent())
                    bound = rules.packs
                            .expand(value.packs(), bound)
                            .get(packIndex)
                            .scope();
                yield rules.valueArguments.convert(argument, value, type, bound, site);
            }
            case TemplateParameterSyntax.OfTemplate parameter -> {
                TemplateArgument template = template(argument, site);
                if (template instanceof TemplateArgument.OfTemplate(ParameterizedTemplate known)
                        && !new TemplateTemplateArguments(rules).fits(known, parameter, head, earlier)) {
                    throw Problem.WRONG_TEMPLATE_ARGUMENT.at(
                            argument.locationOr(site), "a template with matching parameters");
                }
                yield template;
            }
        };
    }

    /** [temp.param] The default for the parameter that follows the {@code earlier} ones; null if it has none. */
    @Nullable
    TemplateArgument defaultArgument(ParameterizedTemplate template, List<TemplateArgument> earlier, Site site) {
        Written<TemplateHeadSyntax> head = template.headWithDefault(earlier.size());
        if (head == null) return null;
        ArgumentSyntax syntax =
                requireNonNull(head.syntax().parameters().get(earlier.size()).defaultArgument());
        Scope bound = TemplateHeads.bind(head, earlier).enter(Scope.Kind.PARAMETERS, template);
        return rules.errors.substituting(
                template,
                site.location(),
                () -> convert(new WrittenArgument(new Written<>(syntax, bound), null, false), head, earlier, 0, site));
    }

    /** [temp.param] A template template parameter's own default arguments take the place of its argument's. */
    public void addDefaultsOf(TemplateParameterSyntax.OfTemplate parameter, List<WrittenArgument> written, Site site) {
        List<TemplateParameterSyntax> parameters = parameter.head().parameters();
        while (written.size() < parameters.size() && written.stream().noneMatch(argument -> argument.open)) {
            ArgumentSyntax syntax = parameters.get(written.size()).defaultArgument();
            if (syntax == null) return;
            written.add(new WrittenArgument(
                    new Written<>(
                            syntax, TemplateHeads.bind(parameter.head(), site.scope(), unconverted(written, site))),
                    null,
                    false));
        }
    }

    /** Arguments for an unknown parameter, each taken as what it looks like. */
    public List<TemplateArgument> unconverted(List<WrittenArgument> written, Site site) {
        List<TemplateArgument> arguments = new ArrayList<>(written.size());
        for (WrittenArgument argument : written) {
            TemplateArgument converted;
            if (argument.written == null) {
                converted = requireNonNull(argument.known);
            } else if (argument.written.syntax() instanceof ArgumentSyntax.OfType(var syntax)) {
                Type type = rules.types.of(syntax, argument.written.scope());
                converted = type instanceof PlaceholderType placeholder
                                && placeholder.template() instanceof Template template
                        ? new TemplateArgument.OfTemplate(template)
                        : new TemplateArgument.OfType(type);
            } else {
                converted = rules.valueArguments.unconverted(argument, site);
            }
            arguments.add(reopen(argument, converted));
        }
        return arguments;
    }

    public Type type(WrittenArgument argument, Site site) {
        return typeArgument(argument, site).type();
    }

    private TemplateArgument.OfType typeArgument(WrittenArgument argument, Site site) {
        if (argument.known instanceof TemplateArgument.OfType known) return known;
        Written<ArgumentSyntax> written = argument.written;
        Type type;
        if (written != null && written.syntax() instanceof ArgumentSyntax.OfType(var syntax))
            type = rules.types.concrete(syntax, written.scope());
        else if (written != null && nameOf(written.syntax()) instanceof Name.Simple name && name.qualifier() != null)
            type = rules.types.named(name, written.scope());
        else throw Problem.WRONG_TEMPLATE_ARGUMENT.at(argument.locationOr(site), "a type");
        TemplateArgument.OfType converted = new TemplateArgument.OfType(type);
        argument.known = converted;
        return converted;
    }

    public TemplateArgument template(WrittenArgument argument, Site site) {
        Written<ArgumentSyntax> written = argument.written;
        if (written != null && nameOf(written.syntax()) instanceof Name.Simple name && name.arguments() == null) {
            return rules.types.template(name, rules.names.resolve(name, written.scope(), Filter.ANY), written.scope());
        }
        if (written != null && nameOf(written.syntax()) instanceof Name.Splice splice)
            return rules.splices.template(splice, written.scope());
        TemplateArgument known = argument.known;
        if (written == null
                && known != null
                && !(known instanceof TemplateArgument.OfType)
                && !(known instanceof TemplateArgument.OfValue)) return known;
        throw Problem.WRONG_TEMPLATE_ARGUMENT.at(argument.locationOr(site), "a template");
    }

    private static @Nullable Name nameOf(ArgumentSyntax syntax) {
        if (syntax instanceof ArgumentSyntax.OfType(var type)) return type.asName();
        return syntax instanceof ArgumentSyntax.OfValue(var value)
                        && value.expression() instanceof ExpressionSyntax.Id id
                ? id.name()
                : null;
    }
}
