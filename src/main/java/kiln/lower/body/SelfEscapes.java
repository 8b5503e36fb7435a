package kiln.lower.body;

import kiln.lower.Unit;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Operands;
import kiln.model.tree.Statement;

/** [class.cdtor] Tells whether a base's constructor uses {@code this} beyond naming members, and so may reach the derived class. */
final class SelfEscapes {
    private SelfEscapes() {}

    static boolean through(Expression initialiser, Unit unit) {
        if (!(initialiser instanceof Expression.Construct construct)
                || unit.isLibrary(construct.constructor().location())
                || !(unit.definitions.body(construct.constructor()) instanceof FunctionBody body)) return false;
        for (FunctionBody.Initializer part : body.initializers()) {
            // Delegations can form a cycle, so they are assumed to let it escape.
            if (part instanceof FunctionBody.Delegating || in(part.value())) return true;
            if (part instanceof FunctionBody.OfBase && through(part.value(), unit)) return true;
        }
        return in(body.statement());
    }

    private static boolean in(Statement statement) {
        return Operands.of(statement).stream().anyMatch(SelfEscapes::in)
                || Operands.substatements(statement).stream().anyMatch(SelfEscapes::in);
    }

    private static boolean in(Expression expression) {
        return switch (expression) {
            case Expression.This _, Expression.Statements _ -> true;
            case Expression.Member member when isSelf(member.object()) -> false;
            default -> Operands.of(expression).stream().anyMatch(SelfEscapes::in);
        };
    }

    private static boolean isSelf(Expression object) {
        return object instanceof Expression.ConvertClass convert
                ? convert.toBase() && isSelf(convert.operand())
                : object instanceof Expression.Dereference(Expression.This _, var _, var _, var _);
    }
}
