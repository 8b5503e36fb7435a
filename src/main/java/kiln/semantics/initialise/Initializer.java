package kiln.semantics.initialise;

import java.util.List;
import kiln.semantics.expression.Operand;
import kiln.syntax.ExpressionSyntax;
import org.jspecify.annotations.Nullable;

/** [dcl.init.general] An initialiser whose operands are elaborated. {@code syntax} is its one expression, for {@code decltype(auto)}. */
public record Initializer(
        Style style, List<Operand> arguments, @Nullable ExpressionSyntax syntax) {
    public static final Initializer DEFAULT = new Initializer(Style.DEFAULT, List.of(), null);

    public enum Style {
        DEFAULT,
        COPY,
        PARENTHESES,
        BRACES
    }

    public static Initializer copy(Operand operand, @Nullable ExpressionSyntax syntax) {
        return new Initializer(Style.COPY, List.of(operand), syntax);
    }

    public static Initializer direct(List<Operand> arguments) {
        return new Initializer(Style.PARENTHESES, arguments, null);
    }

    public boolean isDefault() {
        return style == Style.DEFAULT;
    }

    public boolean isDirect() {
        return style != Style.COPY;
    }

    /** The braced list, if this is list-initialisation. */
    public Operand.@Nullable Braced list() {
        return (style == Style.COPY || style == Style.BRACES) && arguments.getFirst() instanceof Operand.Braced list
                ? list
                : null;
    }
}
