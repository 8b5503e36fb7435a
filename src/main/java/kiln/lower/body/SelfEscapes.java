package kiln.lower.body;

import java.util.HashSet;
import java.util.Set;
import kiln.lower.Unit;
import kiln.model.entity.Function;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Operands;
import kiln.model.tree.Statement;

/** [class.cdtor] Tells whether a base's constructor uses {@code this} beyond naming members and calling those that do no more, and so may reach the derived class. */
final class SelfEscapes {
    private final Unit unit;
    private final Set<Function> followed = new HashSet<>();

    private SelfEscapes(Unit unit) {
        this.unit = unit;
    }

    static boolean through(Expression initialiser, Unit unit) {
        return new SelfEscapes(unit).inConstruction(initialiser);
    }

    private boolean inConstruction(Expression initialiser) {
        return initialiser instanceof Expression.Construct construct && in(construct.constructor());
    }

    /** The library knows of no class that derives from its own. */
    private boolean in(Function function) {
        if (!followed.add(function) || unit.isLibrary(function.location())) return false;
        if (!(unit.definitions.body(function) instanceof FunctionBody body)) return true;
        for (FunctionBody.Initializer part : body.initializers()) {
            if (in(part.value()) || (!(part instanceof FunctionBody.OfMember) && inConstruction(part.value())))
                return true;
        }
        return in(body.statement());
    }

    private boolean in(Statement statement) {
        return Operands.of(statement).stream().anyMatch(this::in)
                || Operands.substatements(statement).stream().anyMatch(this::in);
    }

    private boolean in(Expression expression) {
        return switch (expression) {
            case Expression.This _, Expression.Statements _ -> true;
            case Expression.Member member when isSelf(member.object()) -> false;
            case Expression.Call call
            when !call.isVirtual() && call.object() instanceof Expression object && isSelf(object) ->
                in(call.function()) || call.arguments().stream().anyMatch(this::in);
            default -> Operands.of(expression).stream().anyMatch(this::in);
        };
    }

    private static boolean isSelf(Expression object) {
        return object instanceof Expression.ConvertClass convert
                ? convert.toBase() && isSelf(convert.operand())
                : object instanceof Expression.Dereference(Expression.This _, var _, var _, var _);
    }
}
