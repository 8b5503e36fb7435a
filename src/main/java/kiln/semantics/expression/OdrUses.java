package kiln.semantics.expression;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.tree.Statement;

/** [basic.def.odr] Finds where a body needs a variable as an object, even if it is a constant whose value is known. */
final class OdrUses {
    private final List<Expression.VariableUse> found = new ArrayList<>();

    private OdrUses() {}

    static List<Expression.VariableUse> in(Statement body) {
        var uses = new OdrUses();
        uses.visit(body);
        return uses.found;
    }

    private void visit(Statement statement) {
        if (statement instanceof Statement.Declare declare && declare.variable().is(Variable.Trait.CONSTEXPR)) return;
        if (statement instanceof Statement.Evaluate discarded) read(discarded.expression());
        else Operands.of(statement).forEach(this::use);
        Operands.substatements(statement).forEach(this::visit);
    }

    private void use(Expression expression) {
        switch (expression) {
            case Expression.VariableUse use -> found.add(use);
            case Expression.Load load -> read(load.operand());
            case Expression.Convert convert
            when convert.kind() == Expression.ConversionKind.TO_VOID -> read(convert.operand());
            case Expression.Comma comma -> {
                read(comma.first());
                use(comma.second());
            }
            default -> Operands.of(expression).forEach(this::use);
        }
        if (expression instanceof Expression.Statements block)
            block.statements().forEach(this::visit);
    }

    /** The potential results of a glvalue that is read at once, or discarded, are no odr-uses. */
    private void read(Expression glvalue) {
        switch (glvalue) {
            case Expression.VariableUse _ -> {}
            case Expression.Dereference(Expression.PointerOffset offset, var _, var _, var _)
            when offset.pointer() instanceof Expression.Convert array
                    && array.kind() == Expression.ConversionKind.ARRAY_TO_POINTER -> {
                read(array.operand());
                use(offset.offset());
            }
            case Expression.Member _,
                    Expression.Conditional _,
                    Expression.Comma _,
                    Expression.Convert _,
                    Expression.ConvertClass _
            when !glvalue.isPrvalue() -> Operands.of(glvalue).forEach(this::read);
            default -> use(glvalue);
        }
    }
}
