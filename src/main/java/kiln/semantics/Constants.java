package kiln.semantics;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import kiln.model.ConstantEvaluator;
import kiln.model.Evaluation;
import kiln.model.Reflective;
import kiln.model.TranslationUnit;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.Standard;
import kiln.semantics.expression.Operand;
import kiln.source.Location;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Spanned;
import org.jspecify.annotations.Nullable;

/** [expr.const] The contexts that need a constant, and the record of what was evaluated. */
public final class Constants extends RuleSet {
    private final ConstantEvaluator evaluator;
    private final List<TranslationUnit.Evaluated> evaluated = new ArrayList<>();

    private final List<Reflective> reflective = new ArrayList<>();

    Constants(Rules rules, ConstantEvaluator evaluator) {
        super(rules);
        this.evaluator = evaluator;
    }

    List<TranslationUnit.Evaluated> evaluated() {
        return evaluated;
    }

    public void record(TranslationUnit.Evaluated evaluation) {
        if (!rules.tokens.isInSystemHeader(new Location(evaluation.start()))) evaluated.add(evaluation);
    }

    List<Reflective> reflective() {
        return reflective;
    }

    public void record(Reflective construct) {
        reflective.add(construct);
    }

    public Evaluation evaluate(Expression expression) {
        Evaluation result = expression instanceof Expression.Literal literal
                ? new Evaluation.Success(Lazy.of(literal.value()), 0, 0)
                : evaluator.evaluate(expression);
        if (rules.transcript != null && result instanceof Evaluation.Success success)
            rules.transcript.evaluated(expression, success);
        return result;
    }

    public Evaluation initialize(Variable variable) {
        Evaluation result = evaluator.initialize(variable);
        if (rules.transcript != null && result instanceof Evaluation.Success success)
            rules.transcript.initialized(variable, success);
        return result;
    }

    /** The value of an expression that need not be constant. */
    public @Nullable Constant fold(Expression expression) {
        return evaluate(expression) instanceof Evaluation.Success success ? success.value() : null;
    }

    /** The value of part of an expression that has been evaluated already, for a message. */
    public @Nullable Constant repeat(Expression expression) {
        return evaluator.repeat(expression) instanceof Evaluation.Success success ? success.value() : null;
    }

    public static Evaluation.Success require(Evaluation evaluation) {
        if (evaluation instanceof Evaluation.Success success) return success;
        throw new IllFormed(((Evaluation.Failure) evaluation).report());
    }

    public Constant require(Expression expression) {
        return require(expression, null);
    }

    /** The evaluation is recorded if the tokens that asked for it are given. */
    public Constant require(Expression expression, @Nullable Written<Spanned> written) {
        if (expression instanceof Expression.Literal)
            return require(evaluate(expression)).value();
        if (!since(Standard.CXX11)) requireConstantOperands(expression);
        Evaluation.Success result = require(evaluate(expression));
        if (written != null && expression.isPrvalue() && !written.scope().isSketch()) {
            record(new TranslationUnit.Required(
                    written.syntax().start(), written.syntax().end(), written.scope(), expression.type(), result));
        }
        return result.value();
    }

    /** In C++98 even an operand that is not evaluated must be constant. */
    private void requireConstantOperands(Expression expression) {
        if (!rules.options.pedanticErrors()) return;
        if (expression instanceof Expression.Load || expression instanceof Expression.Call)
            require(evaluator.evaluate(expression));
        else for (Expression operand : Operands.of(expression)) requireConstantOperands(operand);
    }

    /** [expr.const] Whether the variable is usable in constant expressions. */
    public boolean isUsable(Variable variable) {
        return variable.isPotentiallyConstant()
                && initialize(variable) instanceof Evaluation.Success
                && !variable.is(Variable.Trait.FRAME_RELATIVE);
    }

    /** Elaborates a manifestly constant-evaluated expression. */
    public <T> T manifestly(Supplier<T> construct) {
        return rules.context.in(Context.Mode.CONSTANT, construct);
    }

    /** [expr.const] A converted constant expression of the type. */
    public Constant converted(Operand operand, Type type, Site site) {
        return require(convertedOperand(operand, type, site));
    }

    public Expression convertedOperand(Operand operand, Type type, Site site) {
        return manifestly(() -> {
            Expression converted = rules.initialization.copy(operand, type, site);
            if (!type.isReference() && !type.isClass()) rules.narrowing.checkConvertedConstant(converted, operand);
            return converted;
        });
    }

    public Constant converted(ExpressionSyntax syntax, Type type, Scope scope) {
        return converted(
                manifestly(() -> rules.expressions.operand(syntax, scope)), type, new Site(scope, syntax.location()));
    }

    /** An integral constant expression, as a prvalue of its own type. */
    public Expression integralOperand(ExpressionSyntax syntax, Scope scope) {
        return manifestly(() -> rules.values.toIntegral(
                rules.expressions.value(syntax, scope), true, new Site(scope, syntax.location())));
    }

    public BigInteger integral(ExpressionSyntax syntax, Scope scope) {
        Expression operand = integralOperand(syntax, scope);
        return require(operand).toInteger(operand.type());
    }

    public BigInteger integral(Spanned span, Scope scope) {
        Expression operand = integralOperand(span.expression(), scope);
        return require(operand, new Written<>(span, scope)).toInteger(operand.type());
    }

    public Expression conditionOperand(ExpressionSyntax syntax, Scope scope) {
        return manifestly(
                () -> rules.values.toBool(rules.expressions.value(syntax, scope), new Site(scope, syntax.location())));
    }

    public boolean condition(ExpressionSyntax syntax, Scope scope) {
        return isTrue(require(conditionOperand(syntax, scope)));
    }

    /** [expr.const] The condition of {@code noexcept} or {@code explicit}, which may not narrow. */
    public boolean convertedCondition(ExpressionSyntax syntax, Scope scope) {
        Expression condition = conditionOperand(syntax, scope);
        if (condition instanceof Expression.Convert convert && convert.kind() == Expression.ConversionKind.ARITHMETIC)
            rules.narrowing.checkConvertedConstant(condition, new Operand.Value(convert.operand()));
        return isTrue(require(condition));
    }

    public static boolean isTrue(Constant value) {
        return ((Constant.Integer) value).bits() != 0;
    }
}
