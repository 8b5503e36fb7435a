package kiln.model.entity;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.Set;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.Deferred;
import kiln.syntax.InitializerSyntax;
import org.jspecify.annotations.Nullable;

/** [class.mem] A non-static data member. */
public final class Field extends Entity {
    public enum Trait {
        MUTABLE,
        NO_UNIQUE_ADDRESS,
        PACKED,
        /** C17 6.7.3.1 */
        RESTRICT,
        /** P1974: what it points to is const when it is itself. */
        PROPAGATES_CONST
    }

    public static final int NOT_A_BIT_FIELD = -1;

    private final Type type;
    private final int index;
    private final int bitWidth;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private int requestedAlignment;
    private @Nullable Deferred<InitializerSyntax> initializer;

    /** Appends a field to its class. */
    public Field(String name, ClassEntity owner, Type type, int bitWidth, Location location) {
        super(name, owner, location);
        this.type = type;
        this.bitWidth = bitWidth;
        this.index = owner.fields().size();
        owner.add(this);
    }

    public ClassEntity parent() {
        return (ClassEntity) requireNonNull(owner());
    }

    public Type type() {
        return type;
    }

    /** The position in {@link ClassEntity#fields()}. */
    public int index() {
        return index;
    }

    public int bitWidth() {
        return bitWidth;
    }

    public boolean isBitField() {
        return bitWidth != NOT_A_BIT_FIELD;
    }

    /** [class.bit] An unnamed bit-field is not a member, and is never initialised. */
    public boolean isPadding() {
        return isBitField() && name().isEmpty();
    }

    public boolean isAnonymousAggregate() {
        return type.isClass() && type.asClass().anonymousHolder() == this;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public void add(Trait trait) {
        traits.add(trait);
    }

    public int requestedAlignment() {
        return requestedAlignment;
    }

    public void requestAlignment(int alignment) {
        requestedAlignment = alignment;
    }

    /** The default member initialiser, if there is one. */
    public @Nullable Deferred<InitializerSyntax> initializer() {
        return initializer;
    }

    public void setInitializer(@Nullable Deferred<InitializerSyntax> initializer) {
        this.initializer = initializer;
    }
}
