package kiln.semantics.lookup;

import java.util.List;
import kiln.model.entity.Alias;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Function;
import kiln.model.entity.Specialized;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.type.Type;
import kiln.semantics.template.FunctionTemplate;
import kiln.syntax.Name;
import org.jspecify.annotations.Nullable;

/**
 * The result of name lookup. {@code namingClass} is the class in which a member was looked up [class.access.base];
 * {@code unknownIn} is the dependent type whose members cannot be known yet.
 */
public record Found(
        List<Declared> declarations,
        @Nullable ClassEntity namingClass,
        @Nullable Type unknownIn,
        boolean ambiguousBases) {
    public static final Found NOTHING = of(List.of());

    public static Found of(List<Declared> declarations) {
        return new Found(declarations, null, null, false);
    }

    static Found unknown(Type qualifier) {
        return new Found(List.of(), null, qualifier, false);
    }

    public boolean isEmpty() {
        return declarations.isEmpty();
    }

    public boolean isUnknown() {
        return unknownIn != null;
    }

    public Entity first() {
        return declarations.getFirst().entity();
    }

    public boolean isFunctions() {
        for (Declared declared : declarations) {
            if (!isFunction(declared.entity())) return false;
        }
        return !isEmpty();
    }

    public static boolean isFunction(Entity entity) {
        return entity instanceof Function || entity instanceof FunctionTemplate;
    }

    /** The one entity that a name which is not overloaded denotes. */
    public Entity single(Name.Simple name) {
        if (isEmpty()) throw undeclared(name);
        Entity entity = first();
        for (int i = 1; i < declarations.size(); i++) {
            if (!denoteTheSame(entity, declarations.get(i).entity(), name.arguments() != null))
                throw Problem.AMBIGUOUS_NAME.at(name.location(), name.identifier());
        }
        if (entity.isInvalid()) throw IllFormed.alreadyReported();
        return entity;
    }

    public IllFormed undeclared(Name.Simple name) {
        if (namingClass == null) return Problem.UNDECLARED.at(name.location(), name.identifier());
        return namingClass.isInvalid()
                ? IllFormed.alreadyReported()
                : Problem.NO_MEMBER.at(name.location(), name.identifier(), namingClass);
    }

    private static boolean denoteTheSame(Entity first, Entity second, boolean asTemplates) {
        if (first == second) return true;
        // [temp.local] The injected-class-names of several specialisations agree as the name of their template.
        if (asTemplates)
            return first.specializes() instanceof Specialized one
                    && second.specializes() instanceof Specialized other
                    && one.template() == other.template();
        Type type = namedType(first);
        return type != null && type == namedType(second);
    }

    /** The type that a class, enumeration or typedef name denotes. */
    public static @Nullable Type namedType(Entity entity) {
        if (entity instanceof Alias alias) return alias.type();
        if (entity instanceof ClassEntity named) return named.type();
        return entity instanceof EnumEntity named ? named.type() : null;
    }
}
