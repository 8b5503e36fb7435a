package kiln.machine;

import kiln.source.Location;

/** What a block of memory is for: a declaration, temporary or allocating expression. It has one or many blocks. */
public final class Origin {
    /** How the block is obtained. {@code NEW_ARRAY} and {@code ALLOCATOR} blocks hold any number of their shape. */
    public enum Storage {
        VARIABLE,
        TEMPORARY,
        STATIC,
        NEW,
        NEW_ARRAY,
        ALLOCATOR,
        EXCEPTION,
        /** A program's bytes without a type, as are all that follow. */
        MALLOC,
        OPERATOR_NEW,
        OPERATOR_NEW_ARRAY,
        /** From {@code alloca}. */
        STACK;

        /** What must agree between an allocation and its release. */
        public Storage family() {
            return this == OPERATOR_NEW ? NEW : this == OPERATOR_NEW_ARRAY ? NEW_ARRAY : this;
        }

        boolean isUntyped() {
            return compareTo(MALLOC) >= 0;
        }

        public boolean isDynamic() {
            return this == NEW || this == EXCEPTION || (isArray() && this != STACK);
        }

        public boolean isArray() {
            return this == NEW_ARRAY || this == ALLOCATOR || isUntyped();
        }
    }

    private final int number;
    private final Storage storage;
    private final Shape shape;
    private final Object name;
    private final Location location;
    int sizeClass;
    private int alignment = 1;
    private boolean isLiteral;
    private boolean isConst;
    private boolean isReused;
    private boolean mayReplaceConst;
    boolean postponesStamp;

    Origin(int number, Storage storage, Shape shape, Object name, Location location) {
        this.number = number;
        this.storage = storage;
        this.shape = shape;
        this.name = name;
        this.location = location;
        this.sizeClass = Blocks.sizeClass(shape.size());
    }

    public int number() {
        return number;
    }

    public Storage storage() {
        return storage;
    }

    public Shape shape() {
        return shape;
    }

    /** What names a variable or static object; its {@code toString} is what users see. */
    public Object name() {
        return name;
    }

    public boolean isNamed() {
        return storage == Storage.VARIABLE || storage == Storage.STATIC;
    }

    /** Gives a program's blocks an alignment. It must come before the first is made. */
    public Origin alignTo(int required) {
        alignment = required;
        sizeClass = Blocks.sizeClass(shape.size(), required);
        return this;
    }

    int alignment() {
        return alignment;
    }

    /** Makes its blocks begin without the cells of their large arrays set. See {@link Lifetimes#finishStamp}. */
    public void postponeStamp() {
        postponesStamp = true;
    }

    /** Notes that its blocks are const variables or temporaries. */
    public void markConst() {
        isConst = true;
    }

    boolean isConst() {
        return isConst;
    }

    public void markLiteral() {
        isLiteral = true;
    }

    public boolean isLiteral() {
        return isLiteral;
    }

    public boolean isUntyped() {
        return storage.isUntyped();
    }

    /** [basic.life] Notes that a program has created an object in one of the blocks. */
    public void noteCreated(Shape created) {
        isReused |= created != shape;
    }

    public boolean isReused() {
        return isReused;
    }

    /** [basic.life] Notes that what is const in a program's blocks is a member or is on the heap, so that its storage may be reused. */
    public void allowReplacingConst() {
        mayReplaceConst = true;
    }

    public boolean mayReplaceConst() {
        return mayReplaceConst;
    }

    /** Whether a program's blocks are sure to hold what their shape says. */
    public boolean keepsItsType() {
        return !isReused && !storage.isUntyped();
    }

    public Location location() {
        return location;
    }

    @Override
    public String toString() {
        return switch (storage) {
            case VARIABLE, STATIC -> "'" + name + "'";
            case TEMPORARY -> "a temporary of type '" + shape + "'";
            case MALLOC -> "a block from 'malloc'";
            case OPERATOR_NEW -> "a block from 'operator new'";
            case OPERATOR_NEW_ARRAY -> "a block from 'operator new[]'";
            case STACK -> "a block on the stack";
            case EXCEPTION -> "an exception of type '" + shape + "'";
            case NEW -> "an object from 'new " + shape + "'";
            case NEW_ARRAY -> "an array from 'new " + shape + "[]'";
            case ALLOCATOR -> "storage from 'std::allocator<" + shape + ">'";
        };
    }
}
