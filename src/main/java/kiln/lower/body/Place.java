package kiln.lower.body;

import kiln.machine.Shape;
import kiln.model.entity.Field;
import kiln.model.entity.Variable;
import org.jspecify.annotations.Nullable;

/**
 * What a glvalue denotes: a variable that lives in a register, or memory at a constant distance from a pointer. Steps
 * to members only add to that distance, so {@code p->a.b} takes one check and one load.
 *
 * @param variable the variable, if {@code register} holds its value rather than a pointer
 * @param size the size of the subobject, or {@link #WHOLE} if no step has been taken from the pointer
 * @param field the member that the last step named, if it did
 */
public record Place(
        int register,
        @Nullable Variable variable,
        Trust trust,
        int offset,
        int view,
        int size,
        @Nullable Field field,
        int traits) {
    static final int WHOLE = -1;

    /** What a program's access to the place, or to any part of it, must allow for. */
    enum Trait {
        IN_UNION(1),
        PACKED(2),
        MAY_ALIAS(4),
        /** It is read only to have some of its bits set or cleared. */
        MERGES_BITS(8);
        private final int bit;

        Trait(int bit) {
            this.bit = bit;
        }
    }

    /** What is known of the pointer. */
    public enum Trust {
        /** It designates a live object. */
        LIVE,
        /** It is a reference or {@code this}, which may dangle. */
        BOUND,
        /** It may also be null or past the end. */
        NONE
    }

    public static Place of(int pointer, Trust trust) {
        return new Place(pointer, null, trust, 0, 0, WHOLE, null, 0);
    }

    public static Place trusted(int pointer) {
        return of(pointer, Trust.LIVE);
    }

    static Place inRegister(Variable variable, int register) {
        return new Place(register, variable, Trust.LIVE, 0, 0, WHOLE, null, 0);
    }

    Place step(int distance, int newSize) {
        return new Place(register, variable, trust, offset + distance, view, newSize, null, traits);
    }

    Place member(Shape.Member member, @Nullable Field named) {
        return new Place(
                register,
                variable,
                trust,
                offset + member.offset(),
                view + member.view(),
                member.shape().size(),
                named,
                traits);
    }

    Place checked() {
        return new Place(register, variable, Trust.LIVE, offset, view, size, field, traits);
    }

    boolean has(Trait trait) {
        return (traits & trait.bit) != 0;
    }

    Place with(Trait trait) {
        return new Place(register, variable, trust, offset, view, size, field, traits | trait.bit);
    }

    /** This place, as a part of another that was not reached by constant steps. */
    Place within(Place whole) {
        return new Place(register, variable, trust, offset, view, size, field, traits | whole.traits);
    }
}
