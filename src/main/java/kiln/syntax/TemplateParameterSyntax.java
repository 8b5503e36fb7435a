package kiln.syntax;

import java.util.List;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [temp.param] A template parameter. The name of an unnamed one is empty. */
public sealed interface TemplateParameterSyntax {
    String name();

    boolean isPack();

    @Nullable
    ArgumentSyntax defaultArgument();

    Location location();

    /** The type-constraint of a type parameter, or of the placeholder in a value's type. */
    default Name.@Nullable Simple constraint() {
        return null;
    }

    /** The packs of enclosing templates that it expands. */
    default List<Name.Simple> packs() {
        return List.of();
    }

    record OfType(
            String name,
            boolean isPack,
            Name.@Nullable Simple constraint,
            List<Name.Simple> packs,
            @Nullable ArgumentSyntax defaultArgument,
            Location location)
            implements TemplateParameterSyntax {}

    record OfValue(
            String name,
            boolean isPack,
            TypeId type,
            List<Name.Simple> packs,
            @Nullable ArgumentSyntax defaultArgument,
            Location location)
            implements TemplateParameterSyntax {
        @Override
        public Name.@Nullable Simple constraint() {
            return type.specifiers().type() instanceof TypeSpecifier.Placeholder placeholder
                    ? placeholder.constraint()
                    : null;
        }
    }

    record OfTemplate(
            String name,
            boolean isPack,
            TemplateHeadSyntax head,
            List<Name.Simple> packs,
            @Nullable ArgumentSyntax defaultArgument,
            Location location)
            implements TemplateParameterSyntax {}
}
