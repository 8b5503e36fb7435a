package kiln.jit;

import java.util.ArrayList;
import java.util.List;
import kiln.jit.Expression.Local;
import org.jspecify.annotations.Nullable;

/** One statement of a method that is being generated. */
final class Statement {
    /** What it does with its expressions. */
    enum Kind {
        /** Assigns the target, and is left out if that is never used. */
        DEFINE,
        /** Assigns the target, if any, and may throw a fault. */
        CALL,
        /** Assigns the target, if any. */
        PERFORM,
        /** If any condition holds, runs the slow path, which is kept out of line, and then carries on. */
        RECOVER,
        /** Likewise, but the slow path always throws. */
        FAIL,
        THROW,
        RETURN
    }

    final Kind kind;
    final @Nullable Local target;

    /** One, except that a phi has one for each way into its block, and a guard has none. */
    final List<Expression> expressions;

    final List<Condition> conditions;
    final List<Statement> slowPath;

    Statement(Kind kind, @Nullable Local target, Expression expression) {
        this(kind, target, List.of(expression), List.of(), List.of());
    }

    private Statement(
            Kind kind,
            @Nullable Local target,
            List<Expression> expressions,
            List<Condition> conditions,
            List<Statement> slowPath) {
        this.kind = kind;
        this.target = target;
        this.expressions = expressions;
        this.conditions = conditions;
        this.slowPath = slowPath;
    }

    static Statement guard(Kind kind, List<Condition> conditions, List<Statement> slowPath) {
        return new Statement(kind, null, List.of(), conditions, slowPath);
    }

    static Statement phi(Local target) {
        return new Statement(Kind.DEFINE, target, new ArrayList<>(), List.of(), List.of());
    }

    static Statement call(Expression expression) {
        return new Statement(Kind.CALL, null, expression);
    }

    boolean isNeeded() {
        return kind != Kind.DEFINE || (target != null && target.isUsed);
    }
}
