package kiln.model.entity;

import java.util.function.UnaryOperator;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;

/** [dcl.struct.bind] A name for part of a hidden variable. */
public final class StructuredBinding extends Entity {
    private final Variable holder;
    private final UnaryOperator<Expression> select;
    private final Type referencedType;

    public StructuredBinding(
            String name, Variable holder, UnaryOperator<Expression> select, Type referencedType, Location location) {
        super(name, holder.owner(), location);
        this.holder = holder;
        this.select = select;
        this.referencedType = referencedType;
    }

    public Variable holder() {
        return holder;
    }

    /** The bound part, given an lvalue for the holder. */
    public Expression select(Expression whole) {
        return select.apply(whole);
    }

    /** What {@code decltype} gives. */
    public Type referencedType() {
        return referencedType;
    }
}
