package kiln.syntax;

import java.util.List;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [stmt] A statement as written. */
public sealed interface StatementSyntax {
    Location location();

    /** [stmt.pre] Exactly one of the two is present. */
    record Condition(
            @Nullable Declaration declaration, @Nullable Spanned expression) {}

    record Handler(Declaration.@Nullable Simple parameter, StatementSyntax body) {}

    record Empty(Location location) implements StatementSyntax {}

    /** Stands for a statement whose syntax error has been reported. */
    record Erroneous(Location location) implements StatementSyntax {}

    /** The rest of a block, up to its closing brace, which cannot be parsed until the statements before it are elaborated. */
    record Postponed(Location location, Location end) implements StatementSyntax {}

    /** [dcl.attr.assume] {@code [[assume(condition)]];} */
    record Assume(ExpressionSyntax condition, Location location) implements StatementSyntax {}

    record Evaluate(ExpressionSyntax expression, Location location) implements StatementSyntax {}

    record Declare(List<Declaration> declarations, Location location) implements StatementSyntax {}

    record Block(List<StatementSyntax> statements, Location location, Location end) implements StatementSyntax {}

    record If(
            boolean isConstexpr,
            @Nullable StatementSyntax initial,
            Condition condition,
            StatementSyntax then,
            @Nullable StatementSyntax otherwise,
            Location location)
            implements StatementSyntax {}

    /** The branches are named for their meaning, so {@code if !consteval} swaps them. */
    record IfConsteval(
            @Nullable StatementSyntax whenConstant,
            @Nullable StatementSyntax otherwise,
            Location location) implements StatementSyntax {}

    record Switch(@Nullable StatementSyntax initial, Condition condition, StatementSyntax body, Location location)
            implements StatementSyntax {}

    /** {@code last} ends a GNU case range. The default label has no value. */
    record Case(
            @Nullable ExpressionSyntax value, @Nullable ExpressionSyntax last, StatementSyntax body, Location location)
            implements StatementSyntax {}

    /** A {@code for} or {@code while} statement. */
    record For(
            @Nullable StatementSyntax initial,
            @Nullable Condition condition,
            @Nullable ExpressionSyntax step,
            StatementSyntax body,
            Location location)
            implements StatementSyntax {}

    record RangeFor(
            @Nullable StatementSyntax initial,
            Declaration variable,
            ExpressionSyntax range,
            StatementSyntax body,
            Location location)
            implements StatementSyntax {}

    /** [stmt.expand] {@code template for}. The body's tokens run from {@code bodyStart} to before {@code end}. */
    record Expansion(
            @Nullable StatementSyntax initial,
            Declaration variable,
            Spanned range,
            StatementSyntax body,
            Location bodyStart,
            Location end,
            Location location)
            implements StatementSyntax {}

    record Do(StatementSyntax body, ExpressionSyntax condition, Location location) implements StatementSyntax {}

    record Break(Location location) implements StatementSyntax {}

    record Continue(Location location) implements StatementSyntax {}

    record Return(@Nullable ExpressionSyntax value, Location location) implements StatementSyntax {}

    record CoroutineReturn(@Nullable ExpressionSyntax value, Location location) implements StatementSyntax {}

    record Goto(String label, Location location) implements StatementSyntax {}

    record ComputedGoto(ExpressionSyntax address, Location location) implements StatementSyntax {}

    record Labelled(String label, StatementSyntax body, Location location) implements StatementSyntax {}

    /** GNU's {@code __label__}. */
    record LocalLabels(List<Name.Simple> labels, Location location) implements StatementSyntax {}

    record Try(StatementSyntax body, List<Handler> handlers, Location location) implements StatementSyntax {}

    /** The outputs and inputs are kept only if there are no instructions. */
    record Assembly(boolean isEmpty, List<AssemblyOperand> operands, Location location) implements StatementSyntax {}

    record AssemblyOperand(String constraint, ExpressionSyntax value) {}
}
