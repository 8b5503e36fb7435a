package kiln.syntax;

import java.util.List;
import kiln.source.Location;

/** [temp.arg] A template argument as written. The name of a template is written as a type. */
public sealed interface ArgumentSyntax {
    record OfType(TypeId type) implements ArgumentSyntax {}

    record OfValue(Spanned value) implements ArgumentSyntax {}

    record Expanded(ArgumentSyntax pattern, List<Name.Simple> packs) implements ArgumentSyntax {}

    default Location location() {
        return switch (this) {
            case OfType written -> written.type().location();
            case OfValue written -> written.value().location();
            case Expanded written -> written.pattern().location();
        };
    }
}
