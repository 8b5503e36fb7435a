package kiln.syntax;

import java.util.List;
import java.util.Set;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [dcl.spec] A decl-specifier-seq. Constructors, destructors and conversion functions have no type. */
public record Specifiers(
        @Nullable TypeSpecifier type,
        int qualifiers,
        Set<Specifier> flags,
        @Nullable Spanned explicitCondition,
        List<Attribute> attributes,
        Location location) {
    public static Specifiers of(TypeSpecifier type, Location location) {
        return new Specifiers(type, Qualifiers.NONE, Set.of(), null, List.of(), location);
    }

    public boolean has(Specifier specifier) {
        return flags.contains(specifier);
    }

    public Specifiers withType(TypeSpecifier replacement) {
        return new Specifiers(replacement, qualifiers, flags, explicitCondition, attributes, location);
    }
}
