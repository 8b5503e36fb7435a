package kiln.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** [dcl.fct] A function parameter. {@code packs} are those that its type expands. */
public record ParameterSyntax(
        Specifiers specifiers,
        Declarator declarator,
        List<Name.Simple> packs,
        boolean isExplicitObject,
        @Nullable Deferred<ExpressionSyntax> defaultArgument) {}
