package kiln.semantics.statement;

import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.BuiltinType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.initialise.Initializer;
import kiln.syntax.ExpressionSyntax;
import org.jspecify.annotations.Nullable;

/** [stmt.return] Return statements, and the types that they deduce. */
public final class Returns extends RuleSet {
    public Returns(Rules rules) {
        super(rules);
    }

    @Nullable
    Expression result(@Nullable ExpressionSyntax syntax, BodyState body, Site site) {
        Operand operand = syntax == null
                ? new Operand.Value(new Expression.Zero(BuiltinType.VOID, site.location()))
                : rules.expressions.operand(syntax, site.scope());
        if (PlaceholderType.within(body.declaredResult) != null) {
            if (rules.context.mode() == Context.Mode.DISCARDED) return null;
            if (operand instanceof Operand.Braced) throw Problem.CANNOT_DEDUCE.at(site.location(), body.declaredResult);
            deduce(
                    body,
                    Initializer.copy(
                            syntax == null
                                            || body.declaredResult.isReference()
                                            || syntax instanceof ExpressionSyntax.Parenthesized
                                    ? movable(syntax, operand, site)
                                    : operand,
                            syntax),
                    site);
        }
        Type type = body.function().type().result();
        if (rules.c != null && (syntax == null || type.isVoid())) {
            // C90 allowed both mismatches, and the compilers still do.
            if (!type.isVoid()) body.function().add(Function.Trait.RESULT_IS_OPTIONAL);
            return syntax == null ? null : rules.values.discard(rules.expressions.resolve(operand, site), site);
        }
        if (!type.isVoid()) {
            if (syntax == null) throw Problem.CANNOT_CONVERT.at(site.location(), BuiltinType.VOID, type);
            rules.specialMembers.useDestructor(type, site);
            return rules.immediates.check(moveIfEligible(syntax, operand, type, site), site.scope());
        }
        if (syntax != null
                && (body.function().isConstructor() || body.function().isDestructor()))
            throw Problem.NOT_ALLOWED_HERE.at(site.location(), "a returned value");
        Expression value = rules.expressions.resolve(operand, site);
        if (!value.type().isVoid()) throw Problem.CANNOT_CONVERT.at(site.location(), value.type(), type);
        return syntax == null ? null : rules.immediates.check(value, site.scope());
    }

    static boolean endsWithReturn(Statement statement) {
        return switch (statement) {
            case Statement.Block block ->
                !block.statements().isEmpty()
                        && endsWithReturn(block.statements().getLast());
            case Statement.If(var _, Statement then, Statement otherwise, var _) ->
                otherwise != null && endsWithReturn(then) && endsWithReturn(otherwise);
            default -> statement instanceof Statement.Return;
        };
    }

    void deduceVoid(BodyState body, Site site) {
        deduce(
                body,
                Initializer.copy(new Operand.Value(new Expression.Zero(BuiltinType.VOID, site.location())), null),
                site);
    }

    /** [dcl.spec.auto.general] Every return statement must deduce the same type. */
    private void deduce(BodyState body, Initializer initializer, Site site) {
        Function function = body.function();
        Type deduced = rules.placeholders.deduce(body.declaredResult, initializer, site);
        rules.constraints.checkPlaceholder(body.resultSpecifiers, body.declaredResult, deduced, site);
        Type earlier = function.type().result();
        if (earlier != body.declaredResult && earlier != deduced)
            throw Problem.INCONSISTENT_DEDUCTION.at(site.location(), earlier, deduced);
        if (deduced.isArray() || deduced.isFunction())
            throw Problem.INVALID_TYPE.at(site.location(), "a function returning", deduced);
        function.setType(function.type().withResult(deduced));
    }

    private Operand movable(@Nullable ExpressionSyntax syntax, Operand operand, Site site) {
        return since(Standard.CXX23) && isMoveEligible(syntax, operand, site)
                ? new Operand.Value(Trees.asXvalue(((Operand.Value) operand).expression()))
                : operand;
    }

    /** [class.copy.elision] */
    private boolean isMoveEligible(@Nullable ExpressionSyntax written, Operand operand, Site site) {
        ExpressionSyntax syntax = written;
        while (syntax instanceof ExpressionSyntax.Parenthesized parenthesized) syntax = parenthesized.inner();
        if (!(syntax instanceof ExpressionSyntax.Id)
                || !(operand instanceof Operand.Value(Expression.VariableUse use))
                || !since(Standard.CXX11)) return false;
        Variable variable = use.variable();
        boolean owned = !(variable.type() instanceof ReferenceType reference)
                || (reference.isRvalue() && since(Standard.CXX20));
        return owned
                && variable.isAutomatic()
                && variable.owner() == site.scope().entity()
                && !use.type().isVolatile();
    }

    /** Initialises a result or an exception, from an rvalue if the operand is a local that is about to end. */
    public Expression moveIfEligible(ExpressionSyntax syntax, Operand operand, Type type, Site site) {
        if (operand instanceof Operand.Value(var value)
                && (value.type().isClass() || type.isClass() || type.isReference())
                && isMoveEligible(syntax, operand, site)) {
            Operand moved = new Operand.Value(Trees.asXvalue(value));
            Expression result = type.isReference() && !since(Standard.CXX20)
                    ? null
                    : orNull(() -> rules.initialization.copy(moved, type, site));
            if (result != null) return result;
            // Since C++23 the operand simply is an rvalue.
            if (since(Standard.CXX23) && type.isReference() && !rules.tokens.isInSystemHeader(site.location()))
                return rules.initialization.copy(moved, type, site);
        }
        return rules.initialization.copy(operand, type, site);
    }
}
