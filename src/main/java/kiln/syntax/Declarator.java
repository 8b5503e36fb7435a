package kiln.syntax;

import java.util.List;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * [dcl.decl] A declarator, whose parts apply to the specified type in order: {@code *a[3]} is a pointer part, then an array part.
 * {@code end} is the point of declaration [basic.scope.pdecl].
 */
public record Declarator(
        @Nullable Name name,
        List<Part> parts,
        boolean isPack,
        List<Attribute> attributes,
        Location location,
        Location end) {
    public static Declarator empty(Location location) {
        return new Declarator(null, List.of(), false, List.of(), location, location);
    }

    public sealed interface Part {}

    public record PointerPart(int qualifiers) implements Part {}

    public record ReferencePart(boolean rvalue) implements Part {}

    public record MemberPointerPart(Name owner, int qualifiers) implements Part {}

    /** In C a parameter's brackets may hold qualifiers, or {@code *} for some variable length. */
    public record ArrayPart(@Nullable Spanned bound, int qualifiers, boolean isStar, boolean isStatic) implements Part {
        public ArrayPart(@Nullable Spanned bound) {
            this(bound, Qualifiers.NONE, false, false);
        }
    }

    /** {@code invented} are the template parameters that stand for {@code auto} parameters [dcl.fct]. */
    public record FunctionPart(
            List<ParameterSyntax> parameters,
            boolean variadic,
            int qualifiers,
            RefQualifier refQualifier,
            ExceptionSpecification exceptions,
            @Nullable TypeId trailingReturn,
            List<TemplateParameterSyntax> invented)
            implements Part {
        /** In C, whether this gives no prototype. */
        public boolean isOldStyle() {
            return parameters.isEmpty()
                    ? !variadic
                    : parameters.getFirst().specifiers().has(Specifier.OLD_STYLE);
        }
    }

    /** [except.spec] */
    public sealed interface ExceptionSpecification {}

    public enum Throwing implements ExceptionSpecification {
        UNSPECIFIED,
        NEVER
    }

    public record ConditionalNoexcept(Deferred<Spanned> condition) implements ExceptionSpecification {}

    /** {@code throw(A, B)}, which lasted until C++17. */
    public record ThrowsOnly(List<ArgumentSyntax> types) implements ExceptionSpecification {}

    /** The part that makes this the declarator of a function, if it is one. */
    public @Nullable FunctionPart function() {
        return !parts.isEmpty() && parts.getLast() instanceof FunctionPart part ? part : null;
    }

    /** C17 6.7.3.1 */
    public boolean isRestrictPointer() {
        Part last = parts.isEmpty() ? null : parts.getLast();
        int qualifiers = last instanceof PointerPart pointer
                ? pointer.qualifiers()
                : last instanceof ArrayPart array ? array.qualifiers() : 0;
        return (qualifiers & Qualifiers.RESTRICT) != 0;
    }

    public String identifier() {
        return name instanceof Name.Simple simple ? simple.identifier() : "";
    }
}
