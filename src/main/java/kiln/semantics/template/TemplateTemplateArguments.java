package kiln.semantics.template;

import java.util.List;
import kiln.model.scope.Written;
import kiln.model.type.Qualifications;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;

/** [temp.arg.template] Whether a template can be the argument of a template template parameter. */
final class TemplateTemplateArguments extends RuleSet {
    TemplateTemplateArguments(Rules rules) {
        super(rules);
    }

    /** The parameter is the one in {@code head} that follows the {@code earlier} arguments. */
    boolean fits(
            ParameterizedTemplate argument,
            TemplateParameterSyntax.OfTemplate parameter,
            Written<TemplateHeadSyntax> head,
            List<TemplateArgument> earlier) {
        TemplateHeadSyntax wanted = parameter.head();
        if (!haveMatchingKinds(wanted, argument)) return false;
        TemplateHeadSyntax offered = argument.head().syntax();
        boolean bothConstrain = Constraints.isConstrained(wanted) && Constraints.isConstrained(offered);
        boolean takesValue = wanted.parameters().getFirst() instanceof TemplateParameterSyntax.OfValue;
        if (!(bothConstrain || takesValue)
                || !parameter.packs().isEmpty()
                || !TemplateHeads.haveSameShape(wanted, offered)) return true;
        Written<TemplateHeadSyntax> own = new Written<>(wanted, TemplateHeads.bind(head, earlier));
        return haveConvertibleTypes(own, argument.head())
                && (!bothConstrain || rules.subsumption.implies(own, argument.head()));
    }

    private boolean haveMatchingKinds(TemplateHeadSyntax wanted, ParameterizedTemplate argument) {
        List<TemplateParameterSyntax> offered = argument.parameters();
        int next = 0;
        for (TemplateParameterSyntax parameter : wanted.parameters()) {
            if (parameter.isPack()) {
                while (next < offered.size() && areAlike(offered.get(next), parameter)) next++;
                return next == offered.size() || hasUsableDefault(argument, next);
            }
            if (next == offered.size() || !areAlike(offered.get(next), parameter)) return false;
            if (!offered.get(next).isPack()) next++;
        }
        return next == offered.size() || offered.get(next).isPack() || hasUsableDefault(argument, next);
    }

    private boolean hasUsableDefault(ParameterizedTemplate argument, int index) {
        return since(Standard.CXX17) && argument.headWithDefault(index) != null;
    }

    private static boolean areAlike(TemplateParameterSyntax first, TemplateParameterSyntax second) {
        if (first instanceof TemplateParameterSyntax.OfTemplate one
                && second instanceof TemplateParameterSyntax.OfTemplate other)
            return areAlike(
                    one.head().parameters().getFirst(),
                    other.head().parameters().getFirst());
        return first.getClass() == second.getClass();
    }

    private boolean haveConvertibleTypes(Written<TemplateHeadSyntax> wanted, Written<TemplateHeadSyntax> offered) {
        List<Type> given = rules.heads.valueTypes(wanted);
        List<Type> taken = rules.heads.valueTypes(offered);
        for (int index = 0; index < Math.min(given.size(), taken.size()); index++) {
            Type from = given.get(index);
            Type to = taken.get(index);
            if (from.isDependent() || to.isDependent() || !from.isScalar() || !to.isScalar() || from.isNullptr())
                continue;
            boolean isPointer = from.isPointer() || to.isPointer();
            if (isPointer ? !Qualifications.converts(from, to) : to.isEnum() && from != to) return false;
        }
        return true;
    }
}
