package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.model.problem.Problem;
import kiln.model.scope.Written;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;

/** [temp.param] The rules that the head of a class, variable or alias template can break. */
public final class HeadChecks extends RuleSet {
    public HeadChecks(Rules rules) {
        super(rules);
    }

    /** Checks the latest declaration of a primary template, once the template knows of it. */
    public void check(ParameterizedTemplate template, Written<TemplateHeadSyntax> head) {
        if (rules.isTrusted(head.syntax().location()) || head.scope().isInstantiated()) return;
        boolean isValid = rules.errors.reporting(() -> {
            checkParameters(template, head.syntax());
            if (head.syntax() != template.head().syntax() && !head.scope().isDependent())
                checkAgreement(template, head);
        });
        if (!isValid) template.invalidate();
    }

    private static void checkParameters(ParameterizedTemplate template, TemplateHeadSyntax head) {
        List<TemplateParameterSyntax> parameters = head.parameters();
        for (int index = 0; index < parameters.size(); index++) {
            TemplateParameterSyntax parameter = parameters.get(index);
            Written<TemplateHeadSyntax> defaulting = template.headWithDefault(index);
            if (parameter.isPack() && parameter.packs().isEmpty() && index < parameters.size() - 1)
                throw Problem.NOT_ALLOWED_HERE.at(parameter.location(), "a pack that is not the last parameter");
            if (parameter.defaultArgument() != null
                    && requireNonNull(defaulting).syntax().parameters().get(index) != parameter)
                throw Problem.NOT_ALLOWED_HERE.at(parameter.location(), "a second default argument");
            if (index > 0 && defaulting == null && !parameter.isPack() && template.headWithDefault(index - 1) != null)
                throw Problem.INVALID_SIGNATURE.at(
                        parameter.location(), template, "lacks a default argument after an earlier one");
        }
    }

    /** [temp.over.link] */
    private void checkAgreement(ParameterizedTemplate template, Written<TemplateHeadSyntax> head) {
        boolean agrees = TemplateHeads.haveSameShape(template.head().syntax(), head.syntax())
                && Constraints.isConstrained(template.head().syntax()) == Constraints.isConstrained(head.syntax())
                && knownValueTypes(template.head()).equals(knownValueTypes(head));
        if (!agrees) throw Problem.REDECLARED.at(head.syntax().location(), template.name());
    }

    private List<Type> knownValueTypes(Written<TemplateHeadSyntax> head) {
        return rules.heads.valueTypes(head).stream()
                .filter(type -> !type.isDependent())
                .toList();
    }
}
