package kiln.semantics.meta;

import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Variable;
import kiln.model.layout.ClassLayout;
import kiln.model.layout.Sizes;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.model.value.Reflection;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.source.Location;

/** [meta.reflection.layout] */
final class Layouts extends RuleSet {
    Layouts(Rules rules) {
        super(rules);
    }

    long bitOffset(Reflection subject) {
        if (subject.declared() instanceof Field field)
            return layoutOf(field.parent()).bitOffsetOf(field);
        if (!(subject instanceof Reflection.Base(var derived, var base)))
            throw new Refusal(subject, "is neither a non-static data member nor a base");
        if (base.isVirtual() && rules.overriding.isAbstract(derived))
            throw new Refusal(subject, "is a virtual base of an abstract class");
        return Byte.SIZE * layoutOf(derived).offsetOf(base);
    }

    private static ClassLayout layoutOf(ClassEntity entity) {
        if (!entity.isComplete()) throw new Refusal(Reflection.of(entity), "is incomplete");
        return entity.layout();
    }

    long size(Reflection subject) {
        return Sizes.sizeOf(measured(subject));
    }

    long bitSize(Reflection subject) {
        return bitWidth(subject) >= 0 ? bitWidth(subject) : Byte.SIZE * size(subject);
    }

    long alignment(Reflection subject) {
        if (subject instanceof Reflection.Value) throw new Refusal(subject, "has no alignment");
        int natural = Sizes.alignmentOf(measured(subject));
        return switch (subject) {
            case Reflection.MemberDescription member -> Math.max(natural, member.alignment());
            case Reflection.OfEntity(Field field) ->
                Math.max(ClassLayout.isPacked(field) ? 1 : natural, field.requestedAlignment());
            case Reflection.OfEntity(Variable variable) -> Math.max(natural, variable.requestedAlignment());
            case Reflection.OfObject object
            when object.address().object() instanceof Variable variable && variable.type() == object.type() ->
                Math.max(natural, variable.requestedAlignment());
            default -> natural;
        };
    }

    private static int bitWidth(Reflection subject) {
        if (subject instanceof Reflection.MemberDescription member) return member.bitWidth();
        return subject.declared() instanceof Field field ? field.bitWidth() : Field.NOT_A_BIT_FIELD;
    }

    /** The complete type whose size and alignment the subject has. */
    private Type measured(Reflection subject) {
        Type type = switch (subject.dealiased()) {
            case Reflection.OfType(var itself) -> itself;
            case Reflection.OfEntity(Variable variable) -> variable.type().isReference() ? null : variable.type();
            case Reflection.OfEntity(Field field) -> field.type();
            case Reflection.OfObject _, Reflection.Value _, Reflection.Base _, Reflection.MemberDescription _ ->
                rules.metafunctions().relations.typeOf(subject);
            default -> null;
        };
        if (type == null || type.isFunction() || bitWidth(subject) >= 0)
            throw new Refusal(subject, "has no size in bytes");
        if (!rules.classes.isComplete(type, Location.NONE))
            throw new Refusal(new Reflection.OfType(type), "is incomplete");
        return type;
    }

    /** [meta.unary.prop.query] */
    static long extent(Type type, int dimension) {
        if (!(type instanceof ArrayType array)) return 0;
        return dimension == 0 ? Math.max(array.length(), 0) : extent(array.element(), dimension - 1);
    }
}
