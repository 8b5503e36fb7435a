package kiln.model.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kiln.model.entity.Function;
import org.jspecify.annotations.Nullable;

/** The immediate subexpressions of a typed expression. */
public final class Operands {
    private Operands() {}

    /** The function that the expression itself calls, if it is known. */
    public static @Nullable Function callee(Expression expression) {
        return expression instanceof Expression.Call call
                ? call.function()
                : expression instanceof Expression.Construct construct ? construct.constructor() : null;
    }

    public static boolean anyMatch(Expression expression, Predicate<Expression> test) {
        if (test.test(expression)) return true;
        for (Expression operand : of(expression)) {
            if (anyMatch(operand, test)) return true;
        }
        return false;
    }

    public static List<Expression> of(Expression expression) {
        return switch (expression) {
            case Expression.Literal _,
                    Expression.StaticObject _,
                    Expression.VariableUse _,
                    Expression.FunctionUse _,
                    Expression.This _,
                    Expression.Zero _,
                    Expression.Uninitialized _,
                    Expression.RunTimeOnly _ -> List.of();
            case Expression.Member node -> List.of(node.object());
            case Expression.Dereference node -> List.of(node.pointer());
            case Expression.AddressOf node -> List.of(node.operand());
            case Expression.MemberPointerAccess node -> List.of(node.object(), node.pointer());
            case Expression.Component node -> List.of(node.operand(), node.index());
            case Expression.Load node -> List.of(node.operand());
            case Expression.Materialize node -> List.of(node.value());
            case Expression.Convert node -> List.of(node.operand());
            case Expression.ConvertClass node -> List.of(node.operand());
            case Expression.DynamicCast node -> List.of(node.operand());
            case Expression.DynamicTypeid node -> List.of(node.operand());
            case Expression.Unary node -> List.of(node.operand());
            case Expression.Binary node -> List.of(node.left(), node.right());
            case Expression.PointerOffset node -> List.of(node.pointer(), node.offset());
            case Expression.PointerDifference node -> List.of(node.left(), node.right());
            case Expression.Logical node -> List.of(node.left(), node.right());
            case Expression.Conditional node -> List.of(node.condition(), node.whenTrue(), node.whenFalse());
            case Expression.Comma node -> List.of(node.first(), node.second());
            case Expression.Assign node -> List.of(node.target(), node.value());
            case Expression.Update node -> List.of(node.target(), node.operand());
            case Expression.Call node -> join(node.arguments(), node.object(), null);
            case Expression.IndirectCall node -> join(node.arguments(), node.object(), node.pointer());
            case Expression.BuiltinCall node -> node.arguments();
            case Expression.Construct node -> node.arguments();
            case Expression.InitializeAggregate node -> node.parts();
            case Expression.InitializeUnion node -> List.of(node.value());
            case Expression.InitializeArray node -> join(node.elements(), node.filler(), null);
            case Expression.InitializeEach node -> List.of(node.element());
            case Expression.DefaultMember node -> List.of(node.value());
            case Expression.Let node -> join(List.of(), node.variable().initializer(), node.body());
            case Expression.New node -> join(node.placement(), node.count(), node.initializer());
            case Expression.Delete node -> List.of(node.pointer());
            case Expression.Destroy node -> List.of(node.object());
            case Expression.Throw node -> join(List.of(), node.exception(), null);
            case Expression.Statements node -> List.of(node.result());
        };
    }

    /** The full-expressions that a statement itself holds. */
    public static List<Expression> of(Statement statement) {
        Expression only = switch (statement) {
            case Statement.Evaluate node -> node.expression();
            case Statement.Declare node -> node.variable().initializer();
            case Statement.If node -> node.condition();
            case Statement.Loop node -> node.condition();
            case Statement.DoLoop node -> node.condition();
            case Statement.Switch node -> node.condition();
            case Statement.Return node -> node.value();
            case Statement.OnExit node -> node.expression();
            default -> null;
        };
        return present(only, statement instanceof Statement.Loop loop ? loop.step() : null);
    }

    public static List<Statement> substatements(Statement statement) {
        return switch (statement) {
            case Statement.Block node -> node.statements();
            case Statement.If node -> present(node.then(), node.otherwise());
            case Statement.IfConsteval node -> present(node.whenConstant(), node.otherwise());
            case Statement.Loop node ->
                Stream.concat(node.prepare().stream(), Stream.of(node.body())).toList();
            case Statement.DoLoop node -> List.of(node.body());
            case Statement.Switch node -> List.of(node.body());
            case Statement.Try node ->
                Stream.concat(Stream.of(node.body()), node.handlers().stream().map(Statement.Handler::body))
                        .toList();
            default -> List.of();
        };
    }

    private static <T> List<T> present(@Nullable T first, @Nullable T second) {
        List<T> both = new ArrayList<>(2);
        if (first != null) both.add(first);
        if (second != null) both.add(second);
        return both;
    }

    private static List<Expression> join(
            List<Expression> list, @Nullable Expression first, @Nullable Expression second) {
        List<Expression> all = new ArrayList<>(list);
        if (first != null) all.add(first);
        if (second != null) all.add(second);
        return all;
    }
}
