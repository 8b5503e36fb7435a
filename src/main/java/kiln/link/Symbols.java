package kiln.link;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.scope.Written;
import kiln.syntax.Declaration;
import kiln.syntax.Specifier;
import org.jspecify.annotations.Nullable;

/** The definitions that translation units offer to one another. */
final class Symbols {
    private final LinkageNames names;

    /** By unqualified name, since a linkage name needs the entity's type, which most of the library's never get. */
    private final Map<String, List<Entity>> defined = new HashMap<>();

    Symbols(LinkageNames names) {
        this.names = names;
    }

    void add(Entity definition) {
        defined.computeIfAbsent(key(definition), _ -> new ArrayList<>(1)).add(definition);
    }

    private static String key(Entity entity) {
        return entity.owner() instanceof ClassEntity owner ? owner.name() + "::" + entity.name() : entity.name();
    }

    /** The definitions of what a declaration declares, in the order of their units. */
    List<Entity> definitionsOf(Entity declaration) {
        List<Entity> found = new ArrayList<>(1);
        for (Entity candidate : defined.getOrDefault(key(declaration), List.of())) {
            if (candidate == declaration || names.of(candidate).equals(names.of(declaration))) found.add(candidate);
        }
        return found;
    }

    /** The first strong definition, or else the first of any kind. */
    @Nullable
    Entity find(Entity declaration) {
        List<Entity> found = definitionsOf(declaration);
        for (Entity definition : found) {
            if (isStrong(definition)) return definition;
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    static boolean isDefinition(Entity entity) {
        return entity instanceof Function function
                ? function.definition() != null || function.is(Function.Trait.INSTANTIATED)
                : ((Variable) entity).is(Variable.Trait.DEFINED);
    }

    /** [basic.def.odr] Whether no other unit may define the entity too. */
    boolean isStrong(Entity definition) {
        if (definition instanceof Variable variable) {
            boolean isInitialisedInClass = variable.owner() instanceof ClassEntity && variable.isPotentiallyConstant();
            return !variable.is(Variable.Trait.INLINE)
                    && !variable.is(Variable.Trait.INSTANTIATED)
                    && !variable.is(Variable.Trait.WEAK)
                    && !variable.is(Variable.Trait.COMMON)
                    && !isInitialisedInClass;
        }
        Function function = (Function) definition;
        Written<Declaration.Simple> written = function.definition();
        return written != null
                && (!function.isMember() || isOutsideItsClass(written))
                && !written.syntax().has(Specifier.FRIEND)
                && !written.syntax().has(Specifier.DELETED)
                && !function.is(Function.Trait.INLINE)
                && !function.is(Function.Trait.CONSTEXPR)
                && !function.is(Function.Trait.INSTANTIATED)
                && !function.is(Function.Trait.WEAK);
    }

    private static boolean isOutsideItsClass(Written<Declaration.Simple> definition) {
        return requireNonNull(definition.syntax().declarator().name()).qualifier() != null;
    }
}
