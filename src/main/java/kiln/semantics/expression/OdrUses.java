package kiln.semantics.expression;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Operands;
import kiln.model.tree.Statement;
import kiln.source.Location;

/** [basic.def.odr] Finds the constants of enclosing functions that a lambda's body needs as objects, rather than only for their values. */
final class OdrUses {
    private final Function lambda;
    private final Map<Variable, Set<Location>> found = new HashMap<>();

    private OdrUses(Function lambda) {
        this.lambda = lambda;
    }

    /** Each constant, with the places of those uses. */
    static Map<Variable, Set<Location>> in(Function lambda, FunctionBody body) {
        var uses = new OdrUses(lambda);
        uses.visit(body.statement());
        return uses.found;
    }

    private void visit(Statement statement) {
        if (statement instanceof Statement.Declare declare && declare.variable().is(Variable.Trait.CONSTEXPR)) return;
        for (Expression expression : Operands.of(statement)) use(expression);
        for (Statement inner : Operands.substatements(statement)) visit(inner);
    }

    private void use(Expression expression) {
        switch (expression) {
            case Expression.Load load -> read(load.operand());
            case Expression.VariableUse(var variable, var _, var location) -> {
                if (variable.isAutomatic() && variable.owner() != lambda)
                    found.computeIfAbsent(variable, _ -> new HashSet<>()).add(location);
            }
            default -> Operands.of(expression).forEach(this::use);
        }
        if (expression instanceof Expression.Statements block)
            block.statements().forEach(this::visit);
    }

    /** The potential results of a glvalue that is read at once are no odr-uses. */
    private void read(Expression glvalue) {
        switch (glvalue) {
            case Expression.VariableUse _ -> {}
            case Expression.Member _,
                    Expression.Conditional _,
                    Expression.Comma _,
                    Expression.Convert _,
                    Expression.ConvertClass _ -> Operands.of(glvalue).forEach(this::read);
            default -> use(glvalue);
        }
    }
}
