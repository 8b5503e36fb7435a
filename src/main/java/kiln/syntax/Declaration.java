package kiln.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [dcl.pre] A declaration of one name: {@code int a, b;} is two, which share their specifiers. */
public sealed interface Declaration {
    Location location();

    /** The specifier in which this declaration could define a class or an enumeration. */
    default @Nullable TypeSpecifier typeSpecifier() {
        return switch (this) {
            case Simple simple -> simple.specifiers().type();
            case TypeOnly only -> only.specifiers().type();
            case TypeAlias alias -> alias.type().specifiers().type();
            default -> null;
        };
    }

    /** Declares a variable, data member, function, typedef name or deduction guide, or a template of one. */
    record Simple(
            List<TemplateHeadSyntax> heads,
            Specifiers specifiers,
            Declarator declarator,
            Set<Specifier> trailing,
            @Nullable Spanned constraint,
            @Nullable Spanned bitWidth,
            @Nullable Deferred<InitializerSyntax> initializer,
            @Nullable Deferred<BodySyntax> body)
            implements Declaration {
        public static Simple of(Specifiers specifiers, Declarator declarator, @Nullable InitializerSyntax initializer) {
            return new Simple(
                    List.of(),
                    specifiers,
                    declarator,
                    Set.of(),
                    null,
                    null,
                    initializer == null ? null : Deferred.of(initializer),
                    null);
        }

        @Override
        public Location location() {
            return declarator.location();
        }

        public boolean has(Specifier specifier) {
            return specifiers.has(specifier) || trailing.contains(specifier);
        }

        public List<Attribute> attributes() {
            if (declarator.attributes().isEmpty()) return specifiers.attributes();
            List<Attribute> all = new ArrayList<>(specifiers.attributes());
            all.addAll(declarator.attributes());
            return all;
        }
    }

    /** Specifiers with no declarator: a class, an enumeration, an anonymous union or a friend class, which may expand packs. */
    record TypeOnly(List<TemplateHeadSyntax> heads, Specifiers specifiers, List<Name.Simple> packs)
            implements Declaration {
        public TypeOnly(List<TemplateHeadSyntax> heads, Specifiers specifiers) {
            this(heads, specifiers, List.of());
        }

        @Override
        public Location location() {
            return specifiers.location();
        }
    }

    /** {@code pack} is the index of the name that introduces a pack, or -1. */
    record StructuredBindings(
            Specifiers specifiers,
            Declarator declarator,
            List<Name.Simple> names,
            int pack,
            @Nullable InitializerSyntax initializer)
            implements Declaration {
        public StructuredBindings(
                Specifiers specifiers,
                Declarator declarator,
                List<Name.Simple> names,
                @Nullable InitializerSyntax initializer) {
            this(specifiers, declarator, names, -1, initializer);
        }

        @Override
        public Location location() {
            return declarator.location();
        }
    }

    record TypeAlias(
            List<TemplateHeadSyntax> heads,
            String name,
            TypeId type,
            List<Attribute> attributes,
            Location location,
            Location end)
            implements Declaration {}

    record Concept(TemplateHeadSyntax head, String name, Spanned constraint, Location location)
            implements Declaration {}

    /** {@code packs} is empty unless the declarator is a pack expansion. */
    record Using(Name name, boolean isTypename, List<Name.Simple> packs, Location location, Location end)
            implements Declaration {}

    record UsingNamespace(Name name, Location location) implements Declaration {}

    record UsingEnum(Name name, Location location) implements Declaration {}

    record NamespaceAlias(String name, Name target, Location location) implements Declaration {}

    record StaticAssert(Spanned condition, @Nullable ExpressionSyntax message, Location location)
            implements Declaration {}

    /** The statements are the body of the lambda. {@code end} follows the closing brace. */
    record ConstevalBlock(ExpressionSyntax.Lambda lambda, Location location, Location end) implements Declaration {}

    /** P0707's {@code class(functions) name { ... };}. {@code start} follows the parentheses, and {@code end} the semicolon. */
    record Metaclass(
            List<ExpressionSyntax> functions, Name.Simple name, Location start, Location location, Location end)
            implements Declaration {}

    record AccessLabel(Access access, Location location) implements Declaration {}

    record ExplicitInstantiation(boolean isExtern, Declaration declaration, Location location) implements Declaration {}
}
