package kiln.semantics;

import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Specialized;
import kiln.model.type.ClassType;
import kiln.model.type.FunctionType;
import kiln.model.type.PointerType;
import kiln.model.type.ReferenceType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import org.jspecify.annotations.Nullable;

/** Names instantiations in a backtrace. Runaway recursion can double the length of their arguments at each step. */
final class ShortNames {
    private static final int MOST_PARTS = 300;

    private int partsLeft = MOST_PARTS;

    private ShortNames() {}

    static String of(Entity entity) {
        if (new ShortNames().fits(entity)) return entity.fullName();
        String name = entity instanceof Function function && (function.isConstructor() || function.isDestructor())
                ? function.parent().name()
                : entity.name();
        return entity.specializes() == null ? name : name + "<...>";
    }

    private boolean fits(@Nullable Entity entity) {
        if (entity == null) return true;
        if (entity.specializes() instanceof Specialized origin) {
            for (TemplateArgument argument : TemplateArgument.flatten(origin.arguments())) {
                if (--partsLeft < 0 || (argument instanceof TemplateArgument.OfType(var type) && !fits(type)))
                    return false;
            }
        }
        return fits(entity.owner());
    }

    private boolean fits(Type type) {
        if (--partsLeft < 0) return false;
        return switch (type.innermostElement().unqualified()) {
            case ClassType named -> fits(named.entity());
            case PointerType pointer -> fits(pointer.target());
            case ReferenceType reference -> fits(reference.referent());
            case FunctionType function ->
                fits(function.result()) && function.parameters().stream().allMatch(this::fits);
            default -> true;
        };
    }
}
