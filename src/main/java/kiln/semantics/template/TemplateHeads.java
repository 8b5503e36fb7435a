package kiln.semantics.template;

import java.util.ArrayList;
import java.util.List;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.ParameterPosition;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.syntax.Name;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;

/** [temp.param], [temp.over.link] The scopes of template heads, and their equivalence. */
public final class TemplateHeads extends RuleSet {
    public TemplateHeads(Rules rules) {
        super(rules);
    }

    /** Declares the next parameter of a head as standing for itself. */
    public void declare(TemplateParameterSyntax parameter, Scope head) {
        head.bind(
                parameter,
                self(parameter, head.templateDepth() - 1, head.arguments().size()));
    }

    TemplateArgument self(TemplateParameterSyntax parameter, int depth, int index) {
        ParameterPosition position = new ParameterPosition(depth, index, parameter.isPack());
        TemplateArgument argument = parameter instanceof TemplateParameterSyntax.OfType
                ? new TemplateArgument.OfType(rules.dependentTypes.parameter(position))
                : new TemplateArgument.Parameter(position);
        return parameter.isPack()
                ? new TemplateArgument.Pack(List.of(new TemplateArgument.Expansion(argument)))
                : argument;
    }

    /** The scope in which the parameters stand for themselves. */
    public Scope symbolic(TemplateHeadSyntax head, Scope outer) {
        if (head.parameters().isEmpty()) return outer;
        Scope scope = outer.enterTemplateHead();
        for (TemplateParameterSyntax parameter : head.parameters()) declare(parameter, scope);
        scope.setHead(head);
        return scope;
    }

    public Scope symbolic(Written<TemplateHeadSyntax> head) {
        return symbolic(head.syntax(), head.scope());
    }

    public Scope symbolic(List<TemplateHeadSyntax> heads, Scope outer) {
        Scope scope = outer;
        for (TemplateHeadSyntax head : heads) scope = symbolic(head, scope);
        return scope;
    }

    /** The scope in which the leading parameters have the given arguments, one for each. */
    public static Scope bind(TemplateHeadSyntax head, Scope outer, List<TemplateArgument> arguments) {
        Scope scope = outer.enterInstantiation();
        for (int index = 0; index < arguments.size(); index++)
            scope.bind(head.parameters().get(index), arguments.get(index));
        return scope;
    }

    public static Scope bind(Written<TemplateHeadSyntax> head, List<TemplateArgument> arguments) {
        return bind(head.syntax(), head.scope(), arguments);
    }

    /** Gathers the arguments of a class, variable or alias template into its packs. */
    List<TemplateArgument> grouped(ParameterizedTemplate template, List<TemplateArgument> flat) {
        List<TemplateParameterSyntax> parameters = template.parameters();
        if (!hasPack(parameters)) return flat;
        List<TemplateArgument> arguments = new ArrayList<>(parameters.size());
        int next = 0;
        for (TemplateParameterSyntax parameter : parameters) {
            int end = parameter.isPack() ? packEnd(template, arguments.size(), next, flat.size()) : next + 1;
            arguments.add(parameter.isPack() ? new TemplateArgument.Pack(flat.subList(next, end)) : flat.get(next));
            next = end;
        }
        return arguments;
    }

    private static boolean hasPack(List<TemplateParameterSyntax> parameters) {
        for (TemplateParameterSyntax parameter : parameters) {
            if (parameter.isPack()) return true;
        }
        return false;
    }

    /** [temp.param] Where the arguments of a pack end. One that expands an outer pack, as in {@code T... values}, need not be last. */
    int packEnd(ParameterizedTemplate template, int index, int start, int count) {
        List<Name.Simple> packs = template.parameters().get(index).packs();
        if (index == template.parameters().size() - 1 || template.head().scope().isDependent() || packs.isEmpty())
            return count;
        return Math.min(
                count,
                start + rules.packs.expand(packs, template.head().scope()).size());
    }

    /** Whether two heads have parameters of the same kinds, which is cheap to tell. */
    public static boolean haveSameShape(TemplateHeadSyntax first, TemplateHeadSyntax second) {
        if (first.parameters().size() != second.parameters().size()) return false;
        for (int index = 0; index < first.parameters().size(); index++) {
            TemplateParameterSyntax one = first.parameters().get(index);
            TemplateParameterSyntax other = second.parameters().get(index);
            if (one.getClass() != other.getClass() || one.isPack() != other.isPack()) return false;
            if (one instanceof TemplateParameterSyntax.OfTemplate inner
                    && !haveSameShape(inner.head(), ((TemplateParameterSyntax.OfTemplate) other).head())) return false;
        }
        return true;
    }

    /** The types of the non-type parameters, which must agree in equivalent heads. */
    public List<Type> valueTypes(Written<TemplateHeadSyntax> head) {
        List<Type> types = new ArrayList<>(0);
        Scope scope = null;
        for (TemplateParameterSyntax parameter : head.syntax().parameters()) {
            if (!(parameter instanceof TemplateParameterSyntax.OfValue value)) continue;
            if (scope == null) scope = symbolic(head);
            for (Packs.Element element : rules.packs.expand(value.packs(), scope))
                types.add(rules.types.of(value.type(), element.scope()).decayed());
        }
        return types;
    }
}
