package kiln.machine;

import java.util.List;
import kiln.diagnostic.Unsupported;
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
    public record Member(Object entity, int offset, int view, Shape shape, boolean isConst, boolean isMutable) {}

    final int hash = System.identityHashCode(this);

    private final Object type;
    private final int size;
    private final int views;
    private Run @Nullable [] runs;

    /** The shadow of an uninitialised object that was last begun, which had this tag. See {@link Unions#stampWhole}. */
    char[] freshShadow = {};

    char freshTag;

    private Shape(Object type, int size, int views) {
        if (views >= Cells.VIEW_LIMIT) throw new Unsupported(Location.NONE, "unions with over 16,000 members");
        this.type = type;
        this.size = size;
        this.views = views;
    }

    /** The front end's type; its {@code toString} is what users see. */
    public final Object type() {
        return type;
    }

    public final int size() {
        return size;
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

        public Cell(Object type, Scalar scalar) {
            super(type, scalar.size(), 1);
            this.scalar = scalar;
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
            super(type, element.size() * length, element.views());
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

        private Composite(Object type, int size, List<Member> members) {
            super(type, size, viewsOf(members));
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
            super(type, size, members);
        }
    }

    /** A union. Its members' views are consecutive ranges from 1; its own view marks it as having no active member. */
    public static final class Union extends Composite {
        public Union(Object type, int size, List<Member> members) {
            super(type, size, members);
        }
    }
}
