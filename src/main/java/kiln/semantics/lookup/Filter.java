package kiln.semantics.lookup;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Alias;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Namespace;
import kiln.model.entity.UnresolvedName;
import kiln.model.scope.Declared;
import kiln.semantics.template.AliasTemplate;
import kiln.semantics.template.ClassTemplate;
import kiln.syntax.TemplateParameterSyntax;

/** [basic.lookup.general] Which declarations a lookup considers. */
public enum Filter {
    ANY,
    /** Types and type templates. */
    TYPES,
    /** What may precede {@code ::}. */
    SCOPES,
    NAMESPACES;

    boolean accepts(Entity entity) {
        return switch (this) {
            case ANY -> true;
            case TYPES -> isType(entity);
            case SCOPES -> entity instanceof Namespace || isType(entity);
            case NAMESPACES -> entity instanceof Namespace;
        };
    }

    static boolean isType(Entity entity) {
        return entity instanceof ClassEntity
                || entity instanceof Alias
                || entity instanceof EnumEntity
                || entity instanceof ClassTemplate
                || entity instanceof AliasTemplate
                || (entity instanceof BoundParameter bound
                        && !(bound.syntax() instanceof TemplateParameterSyntax.OfValue))
                || (entity instanceof UnresolvedName unresolved && unresolved.use() == UnresolvedName.Use.TYPE);
    }

    /** The accepted declarations of one scope, in which a variable, function or enumerator hides a class or enumeration. */
    List<Declared> apply(List<Declared> declarations) {
        if (declarations.isEmpty()) return declarations;
        if (declarations.size() == 1) return accepts(declarations.getFirst().entity()) ? declarations : List.of();
        boolean hidesTypes = false;
        boolean acceptsAll = true;
        for (Declared declared : declarations) {
            hidesTypes |= this == ANY && !isType(declared.entity());
            acceptsAll &= this == ANY && !isType(declared.entity());
        }
        if (acceptsAll) return declarations;
        List<Declared> accepted = new ArrayList<>();
        for (Declared declared : declarations) {
            Entity entity = declared.entity();
            if (accepts(entity) && !(hidesTypes && (entity instanceof ClassEntity || entity instanceof EnumEntity)))
                accepted.add(declared);
        }
        return accepted;
    }
}
