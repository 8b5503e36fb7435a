package kiln.machine;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.machine.program.CellAccess;
import kiln.machine.program.CellType;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * An object type as the machine sees it. There is one instance for each unqualified type, compared by reference.
 *
 * <p>Scalars that can share an address, as members of unions, are told apart by their <i>view</i>. A complete object
 * has view 0, a step into a union member adds that member's constant, and no other step changes it. A pointer and a
 * cell both carry a view, so one comparison shows that every union on the way has the right member active.
 */
public abstract sealed class Shape {
    /** A base class or non-static data member. {@code entity} names it; {@code view} is 0 outside unions. */
    public record Member(Object entity, int offset, int view, Shape shape, boolean isConst, boolean isMutable) {
        boolean isBase() {
            return entity == BASE;
        }
    }

    /** The entity of a base, which has no name. */
    public static final Object BASE = new Object() {
        @Override
        public String toString() {
            return "";
        }
    };

    final int hash = System.identityHashCode(this);

    private final Object type;
    private final int size;
    private final int views;
    private final int dataSize;
    private final int alignment;
    private long covered = -1;
    private @Nullable Boolean hasPointers;
    private @Nullable Boolean hasEmptyPart;
    private @Nullable ShadowImages images;
    private boolean hasSoughtImages;
    private int height = -1;
    private Run @Nullable [] runs;

    /** The shadow of an uninitialised object that was last begun, which had this tag. See {@link Unions#stampWhole}. */
    public char[] freshShadow = {};

    char freshTag;

    /** Whether any code so far can leave an empty object of this shape absent from live storage. Compiled code reads it. */
    public boolean mayBeAbsent;

    private Shape(Object type, int size, int views) {
        this(type, size, views, size, 1);
    }

    private Shape(Object type, int size, int views, int dataSize, int alignment) {
        if (views >= Cells.UNION_VIEW_LIMIT) throw new Unsupported(Location.NONE, "unions with over 8,000 members");
        this.type = type;
        this.size = size;
        this.views = views;
        this.dataSize = dataSize;
        this.alignment = alignment;
    }

    /** The front end's type; its {@code toString} is what users see. */
    public final Object type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** In a program, the size without the tail padding that another object may lie in. */
    public final int dataSize() {
        return dataSize;
    }

    /** In a program, the alignment that the machine checks, which is at most that of a word. */
    public final int alignment() {
        return alignment;
    }

    /** Whether some bytes of its data belong to no scalar or union. */
    public final boolean hasPadding() {
        if (covered < 0) {
            covered = 0;
            for (Run run : runs())
                covered +=
                        (long) run.count() * (run.leaf() instanceof Cell cell ? cell.scalar.size() : run.leaf().size);
        }
        return covered != dataSize;
    }

    /** How many consecutive views this shape's cells use: 1 unless it holds a union. */
    public final int views() {
        return views;
    }

    /** Every scalar and outermost union in the shape. Empty classes have none. The array must not be changed. */
    public final Run[] runs() {
        if (runs == null) runs = Run.flatten(this);
        return runs;
    }

    /** How deeply its parts nest, which is more than in any of them. */
    final int height() {
        if (height < 0) height = tallestPart() + 1;
        return height;
    }

    private int tallestPart() {
        if (this instanceof Array array) return array.element().height();
        if (!(this instanceof Composite composite)) return -1;
        int tallest = 0;
        for (Member member : composite.members())
            tallest = Math.max(tallest, member.shape().height());
        return tallest;
    }

    final @Nullable ShadowImages images() {
        if (!hasSoughtImages) {
            images = ShadowImages.of(this);
            hasSoughtImages = true;
        }
        return images;
    }

    /** Whether it holds a pointer, in any member of its unions. */
    final boolean hasPointers() {
        if (hasPointers == null) {
            hasPointers = switch (this) {
                case Cell cell -> cell.scalar() == Scalar.POINTER;
                case Array array -> array.element().hasPointers();
                case Composite composite ->
                    composite.members().stream()
                            .anyMatch(member -> member.shape().hasPointers());
            };
        }
        return hasPointers;
    }

    /** Whether it is or holds an object that has no cells. */
    public final boolean hasEmptyPart() {
        if (hasEmptyPart == null) {
            boolean found = runs().length == 0
                    || (this instanceof Array array && array.element().hasEmptyPart());
            if (this instanceof Composite composite) {
                for (Member member : composite.members())
                    found |= member.shape().hasEmptyPart();
            }
            hasEmptyPart = found;
        }
        return hasEmptyPart;
    }

    /** Notes that an object of this shape may be absent from live storage, and with it the empty ones inside. */
    public final void allowAbsence() {
        if (mayBeAbsent || !hasEmptyPart()) return;
        mayBeAbsent = true;
        if (this instanceof Array array) array.element().allowAbsence();
        if (this instanceof Composite composite) {
            for (Member member : composite.members()) member.shape().allowAbsence();
        }
    }

    public final boolean hasLargeArray() {
        if (size < Chunks.LARGE) return false;
        for (Run run : runs()) {
            if (run.isLarge()) return true;
        }
        return false;
    }

    public final boolean hasMutable() {
        for (Run run : runs()) {
            if (run.isMutable()) return true;
        }
        return false;
    }

    @Override
    public final String toString() {
        return type.toString();
    }

    /** One scalar. */
    public static final class Cell extends Shape {
        private final Scalar scalar;

        private final @Nullable CellAccess access;

        public Cell(Object type, Scalar scalar) {
            super(type, scalar.size(), 1);
            this.scalar = scalar;
            access = null;
        }

        /** A scalar of a program. A pointer to a member function is larger than the number that stands for it. */
        public Cell(Object type, Scalar scalar, CellType cellType, int size) {
            super(type, size, 1, size, cellType.alignment());
            this.scalar = scalar;
            access = CellAccess.unchecked(cellType);
        }

        /** How a copy of the whole object reaches it in a program; null in constant evaluation. */
        public @Nullable CellAccess access() {
            return access;
        }

        public CellType cellType() {
            return requireNonNull(access).type();
        }

        public Scalar scalar() {
            return scalar;
        }
    }

    /** An array of known length. */
    public static final class Array extends Shape {
        private final Shape element;
        private final int length;

        public Array(Object type, Shape element, int length) {
            super(type, element.size() * length, element.views(), element.size() * length, element.alignment());
            this.element = element;
            this.length = length;
        }

        public Shape element() {
            return element;
        }

        public int length() {
            return length;
        }
    }

    /** A shape with members. */
    public abstract static sealed class Composite extends Shape {
        private final List<Member> members;

        private Composite(Object type, int size, int dataSize, int alignment, List<Member> members) {
            super(type, size, viewsOf(members), dataSize, alignment);
            this.members = members;
        }

        public final List<Member> members() {
            return members;
        }

        private static int viewsOf(List<Member> members) {
            int views = 1;
            for (Member member : members) {
                views = Math.max(views, member.view() + member.shape().views());
            }
            return views;
        }
    }

    /** A class that is not a union. A virtual table pointer is an integer member. */
    public static final class Struct extends Composite {
        public Struct(Object type, int size, List<Member> members) {
            this(type, size, size, 1, members);
        }

        public Struct(Object type, int size, int dataSize, int alignment, List<Member> members) {
            super(type, size, dataSize, alignment, members);
        }
    }

    /** A union. Its members' views are consecutive ranges from 1; its own view marks it as having no active member. */
    public static final class Union extends Composite {
        public Union(Object type, int size, List<Member> members) {
            this(type, size, size, 1, members);
        }

        public Union(Object type, int size, int dataSize, int alignment, List<Member> members) {
            super(type, size, dataSize, alignment, members);
        }
    }
}
