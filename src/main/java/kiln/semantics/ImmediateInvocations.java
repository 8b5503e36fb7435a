package kiln.semantics;

import java.util.IdentityHashMap;
import kiln.model.Evaluation;
import kiln.model.TranslationUnit;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.value.Constant;
import kiln.options.Standard;
import kiln.semantics.statement.BodyState;

/** [expr.const] Calls of consteval functions in code that may run at run time, each of which must be a constant expression. */
public final class ImmediateInvocations extends RuleSet {
    private record Range(int start, int end) {}

    private final IdentityHashMap<Expression, Range> written = new IdentityHashMap<>();

    ImmediateInvocations(Rules rules) {
        super(rules);
    }

    /** Remembers the tokens of a call or construction, if it is an immediate invocation. */
    public Expression noteWritten(Expression expression, int start, int end) {
        if (rules.context.namedImmediateFunction() && isImmediate(expression))
            written.put(expression, new Range(start, end));
        return expression;
    }

    private static boolean isImmediate(Expression expression) {
        Function called = Operands.callee(expression);
        return called != null && called.is(Function.Trait.CONSTEVAL);
    }

    /** Ends a full-expression. */
    public Expression check(Expression expression, Scope scope) {
        if (rules.context.namedImmediateFunction() && rules.context.mode() == Context.Mode.EVALUATED) {
            try {
                evaluateWithin(expression, scope);
            } catch (IllFormed error) {
                BodyState body = rules.context.body();
                if (body == null || !isImmediateEscalating(body.function())) throw error;
                body.function().add(Function.Trait.CONSTEVAL);
            }
        }
        return expression;
    }

    private boolean isImmediateEscalating(Function function) {
        boolean implicitlyConstexpr = function.is(Function.Trait.DEFAULTED) || function.isLambda();
        // The rule is a defect report against C++20, which newer hosts apply there too.
        boolean applies =
                since(Standard.CXX23) || rules.options.hostMajorVersion() >= (rules.options.clangHost() ? 17 : 14);
        return applies
                && function.is(Function.Trait.CONSTEXPR)
                && (implicitlyConstexpr || function.is(Function.Trait.INSTANTIATED));
    }

    private void evaluateWithin(Expression expression, Scope scope) {
        if (isImmediate(expression)) {
            Evaluation.Success result = Constants.require(
                    expression.type().isClass() && expression.isPrvalue()
                            ? withoutDestruction(expression)
                            : rules.constants.evaluate(expression));
            Range range = written.getOrDefault(
                    expression,
                    new Range(
                            expression.location().index(), expression.location().index()));
            rules.constants.record(new TranslationUnit.Invoked(range.start(), range.end(), scope, expression, result));
            return;
        }
        Entity named = expression instanceof Expression.FunctionUse use ? use.function() : null;
        if (expression instanceof Expression.Literal(Constant.MemberPointer pointer, var _, var _))
            named = pointer.member();
        if (named instanceof Function function && function.is(Function.Trait.CONSTEVAL))
            throw Problem.ESCAPING_IMMEDIATE_FUNCTION.at(expression.location(), function);
        for (Expression operand : Operands.of(expression)) evaluateWithin(operand, scope);
    }

    /** The result of an immediate invocation is destroyed at run time. */
    private Evaluation withoutDestruction(Expression prvalue) {
        Variable result = new Variable(
                "the result of an immediate invocation",
                rules.global,
                Variable.Storage.AUTOMATIC,
                Lazy.of(prvalue.type()),
                prvalue.location());
        result.add(Variable.Trait.DEFINED);
        result.setInitializer(prvalue);
        return rules.constants.initialize(result);
    }
}
