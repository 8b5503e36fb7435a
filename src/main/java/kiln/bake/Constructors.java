package kiln.bake;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.scope.Declared;
import kiln.options.LanguageOptions;
import kiln.options.Standard;
import kiln.source.TokenKind;
import kiln.syntax.Access;
import kiln.syntax.Declaration;
import kiln.syntax.Name;
import kiln.syntax.Specifier;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a class that is no aggregate a constructor that sets each base and member. A tag type selects it, so that no other
 * call can see it; the class's layout and traits stay as they were.
 */
final class Constructors {
    /** An argument, and its type if that is a fundamental one. */
    record Argument(String expression, @Nullable String type) {}

    private record Shape(ClassEntity entity, String initialisers, int parameterCount) {}

    private static final Pattern PARAMETER = Pattern.compile("kiln_\\d+");

    private final Site site;
    private final Map<Shape, String> tags = new HashMap<>();
    private final Map<ClassEntity, Boolean> aggregates = new HashMap<>();
    private final Map<ClassEntity, List<String>> baseNames = new HashMap<>();

    Constructors(Site site) {
        this.site = site;
    }

    static String parameter(int index) {
        return "kiln_" + index;
    }

    /** [dcl.init.aggr] */
    boolean isAggregate(ClassEntity entity) {
        return aggregates.computeIfAbsent(entity, _ -> !entity.isDynamic() && !isWrittenAsNoAggregate(entity));
    }

    /** Whether no class made from the same text can be an aggregate. */
    private boolean isWrittenAsNoAggregate(ClassEntity entity) {
        LanguageOptions options = site.options;
        if (entity.is(ClassEntity.Trait.CLOSURE)
                || !entity.virtualFunctions().isEmpty()
                || inheritsConstructors(entity)) return true;
        for (ClassEntity.Base base : entity.bases()) {
            if (base.access() != Access.PUBLIC || !options.atLeast(Standard.CXX17)) return true;
            if (!base.dependent() && base.entity().isDynamic()) return true;
        }
        for (Field field : entity.fields()) {
            if (field.access() != Access.PUBLIC && !field.isPadding()) return true;
            if (field.initializer() != null && !options.atLeast(Standard.CXX14)) return true;
        }
        return written(entity).stream()
                .anyMatch(constructor ->
                        options.atLeast(Standard.CXX20) || isProvided(constructor) || isExplicit(constructor));
    }

    /** [class.qual] */
    private static boolean inheritsConstructors(ClassEntity entity) {
        TypeSpecifier.ClassDefinition definition = entity.definition();
        return definition != null
                && definition.members().stream()
                        .anyMatch(member -> member instanceof Declaration.Using using
                                && !using.isTypename()
                                && using.name() instanceof Name.Simple name
                                && ((name.qualifier() instanceof Name.Simple qualifier
                                                && qualifier.identifier().equals(name.identifier()))
                                        || entity.bases().stream()
                                                .anyMatch(base ->
                                                        base.entity().name().equals(name.identifier()))));
    }

    /** The constructors that the class declares, leaving out the implicit ones. */
    private static List<Entity> written(ClassEntity entity) {
        return entity.members().all(Function.CONSTRUCTOR).stream()
                .map(Declared::entity)
                .filter(constructor ->
                        !(constructor instanceof Function function && function.is(Function.Trait.IMPLICIT)))
                .toList();
    }

    private static boolean isProvided(Entity constructor) {
        return !(constructor instanceof Function function
                && (function.is(Function.Trait.DEFAULTED) || function.is(Function.Trait.DELETED)));
    }

    private static boolean isExplicit(Entity constructor) {
        return constructor instanceof Function function
                && function.declarations().stream()
                        .anyMatch(declaration -> declaration.syntax().has(Specifier.EXPLICIT));
    }

    /** Adds a constructor with these mem-initialisers, unless the class has it already, and returns the tag that selects it. */
    String add(ClassEntity entity, String initialisers, List<Argument> arguments) {
        return tags.computeIfAbsent(
                new Shape(entity, initialisers, arguments.size()), _ -> declare(entity, initialisers, arguments));
    }

    private String declare(ClassEntity entity, String initialisers, List<Argument> arguments) {
        requireOpenToConstructors(entity);
        int closingBrace = definition(entity).end().index();
        String tag = Prelude.TAG + "<0x" + Prelude.fingerprint(entity.name() + arguments.size() + initialisers) + "u>";
        var head = new StringJoiner(", ", "template <", "> ").setEmptyValue("");
        var parameters = new StringJoiner(", ", "(", ")").add(tag);
        boolean isLocal = isLocal(entity);
        Set<String> used = PARAMETER
                .matcher(initialisers)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
        for (int index = 0; index < arguments.size(); index++) {
            // Deduced parameters match exactly, so that no forwarding constructor matches better. A local class has
            // neither.
            String type = isLocal ? arguments.get(index).type() : "KilnA" + index;
            if (type == null) throw new Unbakeable("it holds a pointer in a local class that is not an aggregate");
            if (!isLocal) head.add("class " + type);
            parameters.add(used.contains(parameter(index)) ? type + " " + parameter(index) : type);
        }
        if (written(entity).isEmpty()) {
            site.declarations.add(site.editor.insertBefore(closingBrace, "public: " + entity.name() + "() = default;"));
        }
        String constructor = "public: __extension__ " + head + "constexpr " + entity.name() + parameters + " noexcept"
                + (initialisers.isEmpty() ? "" : " : " + initialisers) + " {}";
        site.declarations.add(site.editor.insertBefore(closingBrace, quietly(constructor)));
        return tag + "{}";
    }

    /** The compiler cannot know that an argument fits the bit-field that it initialises. */
    private static String quietly(String declaration) {
        return """

                #pragma GCC diagnostic push
                #pragma GCC diagnostic ignored "-Wconversion"
                %s
                #pragma GCC diagnostic pop""".formatted(declaration);
    }

    private void requireOpenToConstructors(ClassEntity entity) {
        if (definition(entity).head().name() == null)
            throw new Unbakeable("it holds an unnamed class that is not an aggregate");
        if (entity.hasVirtualBases() || !isWrittenAsNoAggregate(entity))
            throw new Unbakeable("a constructor cannot be added to '" + entity + "'");
        // Until C++17 the value would pass through a copy constructor, which could change it.
        if (site.options.atLeast(Standard.CXX17)) return;
        for (Entity constructor : written(entity)) {
            if (constructor instanceof Function function
                    && isProvided(function)
                    && function.type().parameters().stream()
                            .anyMatch(type -> type.nonReference().unqualified() == entity.type())) {
                throw new Unbakeable("'" + entity + "' has its own copy constructor");
            }
        }
    }

    private static boolean isLocal(Entity entity) {
        return entity.owner() instanceof Function || (entity.owner() instanceof ClassEntity outer && isLocal(outer));
    }

    private static TypeSpecifier.ClassDefinition definition(ClassEntity entity) {
        TypeSpecifier.ClassDefinition definition = entity.definition();
        if (definition == null) throw new Unbakeable("it holds a lambda");
        return definition;
    }

    /** The direct bases as the class's own head spells them, which in a template is right for every instantiation. */
    List<String> baseNames(ClassEntity entity) {
        return baseNames.computeIfAbsent(entity, this::readBaseNames);
    }

    private List<String> readBaseNames(ClassEntity entity) {
        List<String> names = new ArrayList<>();
        if (entity.bases().isEmpty()) return names;
        TokenEditor editor = site.editor;
        TypeSpecifier.ClassDefinition definition = definition(entity);
        int body = definition.end().index();
        for (int depth = -1; depth < 0; depth += TokenEditor.nesting(editor.kind(body))) body--;
        int start = definition.head().location().index();
        int brackets = 0;
        int angles = 0;
        boolean isInBases = false;
        for (int token = start; token <= body; token++) {
            TokenKind kind = editor.kind(token);
            if (token == body
                    || (brackets == 0 && angles == 0 && (kind == TokenKind.COLON || kind == TokenKind.COMMA))) {
                if (isInBases)
                    names.add(editor.spell(
                            start,
                            token,
                            word -> word != TokenKind.PUBLIC
                                    && word != TokenKind.PROTECTED
                                    && word != TokenKind.PRIVATE));
                isInBases = true;
                start = token + 1;
            }
            brackets += TokenEditor.nesting(kind);
            if (brackets == 0)
                angles += kind == TokenKind.LESS
                        ? 1
                        : kind == TokenKind.GREATER ? -1 : kind == TokenKind.SHIFT_RIGHT ? -2 : 0;
        }
        if (names.size() != entity.bases().size() || names.stream().anyMatch(name -> name.endsWith("..."))) {
            throw new Unbakeable("Kiln cannot name the bases of '" + entity + "' one by one");
        }
        return names;
    }
}
