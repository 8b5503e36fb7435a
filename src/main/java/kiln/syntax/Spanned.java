package kiln.syntax;

import kiln.source.Location;

/** An expression with its tokens, {@code end} excluded, by which [temp.over.link] compares dependent expressions. */
public record Spanned(ExpressionSyntax expression, int start, int end) {
    public Location location() {
        return expression.location();
    }
}
