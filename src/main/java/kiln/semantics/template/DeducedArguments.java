package kiln.semantics.template;

import java.util.ArrayList;
import java.util.List;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;
import org.jspecify.annotations.Nullable;

/** [temp.deduct.general] Makes a head's argument list from what was specified, what was deduced and the defaults. */
record DeducedArguments(Rules rules, Deducer deducer, Written<TemplateHeadSyntax> head, Site site) {
    /** Null if a parameter gets no argument, or one that does not fit it. */
    @Nullable
    List<TemplateArgument> complete(
            int firstSlot, List<TemplateArgument> explicit, @Nullable ParameterizedTemplate defaults) {
        List<TemplateParameterSyntax> own = head.syntax().parameters();
        List<TemplateArgument> arguments = new ArrayList<>(own.size());
        for (int index = 0; index < own.size(); index++) {
            TemplateArgument found = deducer.deduced(firstSlot + index);
            TemplateArgument given = index < explicit.size() ? explicit.get(index) : null;
            TemplateArgument argument;
            if (own.get(index).isPack())
                argument = pack(arguments, given, found, deducer.isFromBound(firstSlot + index));
            else if (given != null) argument = given;
            else if (found != null)
                argument = checked(
                        found,
                        rules.templateArguments.convert(WrittenArgument.known(found), head, arguments, 0, site),
                        deducer.isFromBound(firstSlot + index));
            else argument = defaults == null ? null : defaultArgument(defaults, arguments);
            if (argument == null) return null;
            arguments.add(argument);
        }
        return arguments;
    }

    private @Nullable TemplateArgument defaultArgument(ParameterizedTemplate defaults, List<TemplateArgument> earlier) {
        if (deducer.isOutermost(head)) return rules.templateArguments.defaultArgument(defaults, earlier, site);
        // The head of a constructor template is read again, with the arguments deduced for its class.
        ArgumentSyntax syntax = head.syntax().parameters().get(earlier.size()).defaultArgument();
        if (syntax == null) return null;
        return rules.templateArguments.convert(
                new WrittenArgument(new Written<>(syntax, TemplateHeads.bind(head, earlier)), null, false),
                head,
                earlier,
                0,
                site);
    }

    private @Nullable TemplateArgument pack(
            List<TemplateArgument> earlier,
            @Nullable TemplateArgument given,
            @Nullable TemplateArgument found,
            boolean isBound) {
        List<TemplateArgument> elements =
                new ArrayList<>(given instanceof TemplateArgument.Pack pack ? pack.elements() : List.of());
        if (found instanceof TemplateArgument.Pack pack) elements.addAll(pack.elements());
        else if (found != null) return null;
        List<TemplateArgument> converted =
                rules.templateArguments.pack(head, earlier, WrittenArgument.known(elements), site);
        for (int index = 0; index < elements.size(); index++) {
            if (checked(elements.get(index), converted.get(index), isBound) == null) return null;
        }
        return new TemplateArgument.Pack(converted);
    }

    /** A value deduced from a template argument must have exactly the parameter's type. */
    private static @Nullable TemplateArgument checked(
            TemplateArgument found, TemplateArgument converted, boolean isBound) {
        boolean differs = found instanceof TemplateArgument.OfValue one
                && converted instanceof TemplateArgument.OfValue other
                && one.type() != other.type();
        return differs && !isBound ? null : converted;
    }
}
