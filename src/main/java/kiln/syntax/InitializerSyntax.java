package kiln.syntax;

import java.util.List;

/** [dcl.init] An initialiser, with the tokens of its clauses, {@code end} excluded. A braced list is a single clause. */
public record InitializerSyntax(Style style, List<ExpressionSyntax> clauses, int start, int end) {
    public enum Style {
        /** {@code = x} or {@code = {x}} */
        EQUALS,
        PARENTHESES,
        BRACES
    }
}
