package kiln.semantics.declare;

import static java.util.Objects.requireNonNull;

import kiln.diagnostic.Note;
import kiln.model.Evaluation;
import kiln.model.TranslationUnit;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.Spelling;
import kiln.model.type.TemplateArgument;
import kiln.model.value.Constant;
import kiln.semantics.Constants;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.Declaration;
import kiln.syntax.Fundamental;
import kiln.syntax.Spanned;
import org.jspecify.annotations.Nullable;

/** [dcl.pre] Checks a {@code static_assert}, and says what made it fail. */
final class StaticAssertions extends RuleSet {
    StaticAssertions(Rules rules) {
        super(rules);
    }

    void check(Declaration.StaticAssert assertion, Scope scope) {
        if (scope.isDependent()) {
            checkInTemplate(assertion.condition(), scope);
            return;
        }
        var messages = new UserMessages(rules);
        Spanned written = assertion.condition();
        Expression condition = rules.constants.conditionOperand(written.expression(), scope);
        Evaluation.Success result = Constants.require(rules.constants.evaluate(condition));
        if (Constants.isTrue(result.value())) {
            messages.check(assertion.message(), scope);
            rules.constants.record(new TranslationUnit.Asserted(written.start(), written.end(), scope, result));
            return;
        }
        String message = assertion.message() == null ? "" : ": " + messages.text(assertion.message(), scope);
        throw Problem.STATIC_ASSERTION.at(assertion.location(), message).withNote(explain(condition, false));
    }

    /** In a template's own definition an assertion may be false. One that reads a run-time variable is wrong in every instantiation. */
    private void checkInTemplate(Spanned written, Scope scope) {
        if (scope.templateDepth() == 0
                || rules.isTrusted(written.location())
                || rules.dependence.isDependent(written, scope)) return;
        Expression condition = orNull(() -> rules.errors.substituting(
                rules.global, Location.NONE, () -> rules.constants.conditionOperand(written.expression(), scope)));
        boolean readsVariable = condition != null
                && Operands.anyMatch(
                        condition,
                        part -> part instanceof Expression.Load(Expression.VariableUse use, var _, var _)
                                && !use.variable().isPotentiallyConstant());
        if (readsVariable) Constants.require(rules.constants.evaluate(requireNonNull(condition)));
    }

    /** A note on the part of a false condition that is to blame, unless that would only repeat the error. */
    private @Nullable Note explain(Expression condition, boolean isPart) {
        if (condition instanceof Expression.Logical both && both.isAnd()) {
            Constant left = rules.constants.repeat(both.left());
            return left == null ? null : explain(Constants.isTrue(left) ? both.right() : both.left(), true);
        }
        if (condition instanceof Expression.Binary comparison
                && isWritten(comparison)
                && spell(comparison.left()) instanceof String left
                && spell(comparison.right()) instanceof String right) {
            String reduced =
                    left + " " + rules.tokens.text(comparison.location().index()) + " " + right;
            return new Note(comparison.location(), "the comparison reduces to '" + reduced + "'");
        }
        return isPart ? new Note(condition.location(), "this part of the condition is false") : null;
    }

    /** A comparison that the rules made up, as for {@code <=>}, stands at some other token. */
    private boolean isWritten(Expression.Binary comparison) {
        return switch (rules.tokens.text(comparison.location().index())) {
            case "==", "!=", "<", ">", "<=", ">=" -> true;
            default -> false;
        };
    }

    private @Nullable String spell(Expression operand) {
        int token = operand.location().index();
        if (operand instanceof Expression.Literal && rules.tokens.kind(token) == TokenKind.CHARACTER)
            return rules.tokens.text(token);
        // A character or an enumerator says more than the number that it is promoted to.
        Expression shown = operand instanceof Expression.Convert promotion
                        && promotion.kind() == Expression.ConversionKind.ARITHMETIC
                        && promotion.type().is(Fundamental.INT)
                ? promotion.operand()
                : operand;
        Constant value = shown.type().isScalar() ? rules.constants.repeat(shown) : null;
        return value == null || value instanceof Constant.Pointer
                ? null
                : Spelling.PLAIN.of(new TemplateArgument.OfValue(value, shown.type()));
    }
}
