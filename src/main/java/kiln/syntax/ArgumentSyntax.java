package kiln.syntax;

import java.util.List;
import kiln.source.Location;

/** [temp.arg] A template argument as written. The name of a template is written as a type. */
public sealed interface ArgumentSyntax {
    record OfType(TypeId type) implements ArgumentSyntax {}

    record OfValue(Spanned value) implements ArgumentSyntax {}

    record Expanded(ArgumentSyntax pattern, List<Name.Simple> packs) implements ArgumentSyntax {}

    /** Whether the argument is {@code a && b} or {@code a || b}, with no parentheses around it. */
    default boolean isJunction() {
        return this instanceof OfValue(var value)
                && value.expression() instanceof ExpressionSyntax.Binary binary
                && (binary.operator() == Operator.AND || binary.operator() == Operator.OR);
    }

    default Location location() {
        return switch (this) {
            case OfType written -> written.type().location();
            case OfValue written -> written.value().location();
            case Expanded written -> written.pattern().location();
        };
    }
}
