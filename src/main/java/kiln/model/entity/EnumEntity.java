package kiln.model.entity;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import kiln.model.scope.NameTable;
import kiln.model.type.BuiltinType;
import kiln.model.type.EnumType;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [dcl.enum] */
public final class EnumEntity extends Entity {
    private final boolean scoped;
    private boolean fixed;
    private final EnumType type;
    private final NameTable members = new NameTable();
    private final List<Enumerator> enumerators = new ArrayList<>();
    private BuiltinType underlying;
    private BigInteger minimum = BigInteger.ZERO;
    private BigInteger maximum = BigInteger.ZERO;
    private boolean defined;
    private @Nullable Runnable pending;

    public EnumEntity(
            String name,
            Entity owner,
            boolean scoped,
            @Nullable BuiltinType fixedType,
            boolean pattern,
            Location location) {
        super(name, owner, location);
        this.scoped = scoped;
        this.fixed = fixedType != null;
        this.underlying = fixedType == null ? BuiltinType.UNSIGNED_INT : fixedType;
        this.type = new EnumType(this, pattern);
    }

    public EnumType type() {
        return type;
    }

    public boolean isScoped() {
        return scoped;
    }

    public boolean hasFixedType() {
        return fixed;
    }

    public BuiltinType underlying() {
        return underlying;
    }

    public NameTable members() {
        instantiate();
        return members;
    }

    public List<Enumerator> enumerators() {
        instantiate();
        return enumerators;
    }

    /** The least value of an enumeration with no fixed underlying type. */
    public BigInteger minimum() {
        return minimum;
    }

    /** The greatest value of an enumeration with no fixed underlying type. */
    public BigInteger maximum() {
        return maximum;
    }

    /** Whether the closing brace has been reached. */
    public boolean isDefined() {
        instantiate();
        return defined;
    }

    /** [temp.inst] What gives a scoped member of an instantiated class its enumerators, when they are first needed. */
    public void setPending(@Nullable Runnable definition) {
        pending = definition;
    }

    private void instantiate() {
        Runnable definition = pending;
        pending = null;
        if (definition != null) definition.run();
    }

    public void define(BuiltinType underlying, BigInteger minimum, BigInteger maximum) {
        this.underlying = underlying;
        this.minimum = minimum;
        this.maximum = maximum;
        defined = true;
    }

    /** C17 6.7.2.2: in C an enumeration has all the values of the integer type that it is compatible with. */
    public void fixType() {
        fixed = true;
    }
}
