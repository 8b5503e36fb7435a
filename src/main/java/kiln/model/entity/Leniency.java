package kiln.model.entity;

import java.util.HashSet;
import java.util.Set;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;

/**
 * What {@code may_alias} and a lowered {@code aligned} allow in one translation unit. Types are canonical and do not keep their
 * typedefs, so the places that are written with such a typedef are kept instead.
 */
public final class Leniency {
    public final Set<Type> aliasingTypes = new HashSet<>(0);
    public final Set<Type> unalignedTypes = new HashSet<>(0);
    private final Set<Location> places = new HashSet<>(0);

    /** Notes a name, declarator or cast whose type is, or may be, written with one of the attributes. */
    public void note(Location place) {
        places.add(place);
    }

    public boolean isAt(Location place) {
        return places.contains(place);
    }

    public boolean isUsed() {
        return !places.isEmpty();
    }

    /** Whether a pointer or glvalue may have its type from such a place. */
    public boolean reaches(Expression expression) {
        return switch (expression) {
            case Expression.VariableUse use ->
                isAt(use.variable().location())
                        || use.variable().name().isEmpty()
                        || use.variable().name().startsWith("__");
            case Expression.Member member ->
                isAt(member.field().location()) || member.field().parent().is(ClassEntity.Trait.CLOSURE);
            case Expression.Call call -> isAt(call.function().location());
            case Expression.Convert convert ->
                isAt(convert.location()) || (keepsType(convert.kind()) && reaches(convert.operand()));
            case Expression.Load load -> reaches(load.operand());
            case Expression.AddressOf address -> reaches(address.operand());
            case Expression.Dereference dereference -> reaches(dereference.pointer());
            case Expression.PointerOffset step -> reaches(step.pointer());
            case Expression.Update update -> reaches(update.target());
            case Expression.Assign assign -> reaches(assign.target());
            case Expression.Comma comma -> reaches(comma.second());
            case Expression.Conditional choice -> reaches(choice.whenTrue()) || reaches(choice.whenFalse());
            default -> true;
        };
    }

    private static boolean keepsType(Expression.ConversionKind kind) {
        return kind == Expression.ConversionKind.NO_OPERATION || kind == Expression.ConversionKind.ARRAY_TO_POINTER;
    }
}
