package kiln.syntax;

import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [dcl.name] A type written without a name. */
public record TypeId(Specifiers specifiers, Declarator declarator) {
    public static TypeId of(TypeSpecifier type, Location location) {
        return new TypeId(Specifiers.of(type, location), Declarator.empty(location));
    }

    public Location location() {
        return specifiers.location();
    }

    /** The name, if the type is a name and nothing more. */
    public @Nullable Name asName() {
        return declarator.parts().isEmpty()
                        && specifiers.qualifiers() == 0
                        && specifiers.type() instanceof TypeSpecifier.Named named
                ? named.name()
                : null;
    }
}
