package kiln.machine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds where a pointer lies within its complete object, from the shape of the block's origin. */
public final class Subobjects {
    /**
     * One step towards a subobject: member or element {@code index} of {@code container}, which lies at {@code id} and
     * {@code address}. The container is null for an element of a dynamic array.
     */
    public record Step(@Nullable Shape container, long id, int address, int index) {}

    public static final long NOT_FOUND = -1;

    private static final int ROUTES = 1 << 10;

    private final Blocks blocks;
    private final @Nullable Route[] routes = new Route[ROUTES];

    Subobjects(Blocks blocks) {
        this.blocks = blocks;
    }

    /** The steps, outermost first, to the object of shape {@code wanted} (null: any scalar) at an address, if any. */
    public @Nullable List<Step> path(long id, int address, @Nullable Shape wanted) {
        List<Step> steps = new ArrayList<>();
        return find(id, address, wanted, steps) == NOT_FOUND ? null : steps.reversed();
    }

    /** A path as C++ writes it after a name, such as {@code .rows[2]}. */
    public static String spell(List<Step> path) {
        StringBuilder text = new StringBuilder();
        for (Step step : path) {
            if (step.container() instanceof Shape.Composite composite) {
                String member = composite.members().get(step.index()).entity().toString();
                if (!member.isEmpty()) text.append('.').append(member);
            } else {
                text.append('[').append(step.index()).append(']');
            }
        }
        return text.toString();
    }

    /** The size of the scalar that starts at an address, or 0 if none does. */
    public int scalarSize(long id, int address) {
        Route route = route(id, address, null);
        return route == null ? 0 : route.size;
    }

    /** The bounds of the object of a shape at an address, or {@link #NOT_FOUND}. */
    long bounds(long id, int address, Shape wanted) {
        Route route = route(id, address, wanted);
        if (route == null) return NOT_FOUND;
        if (route.bounds == Route.WHOLE_BLOCK)
            return Pointers.bounds(blocks.address(id), blocks.address(id) + blocks.size(id));
        return route.bounds + Pointers.bounds(address - route.offset, address - route.offset);
    }

    /** What {@link #path} finds, without the search if it has been made lately. */
    @Nullable
    Route route(long id, int address, @Nullable Shape wanted) {
        Origin origin = blocks.origin(id);
        Shape outer = origin.shape();
        int offset = address - blocks.address(id);
        if (offset < 0 || offset >= Math.max(blocks.size(id), 1)) return null;
        if (offset >= outer.size() && origin.storage().isArray()) offset %= outer.size();
        int view = Pointers.view(id);
        int key = (origin.number() * 37 + offset + view * 101 + (wanted == null ? 0 : wanted.hash)) & (ROUTES - 1);
        Route route = routes[key];
        if (route == null || !route.leadsTo(outer, offset, view, wanted)) {
            route = new Route(outer, offset, view, wanted);
            routes[key] = route;
        }
        return route.bounds == NOT_FOUND ? null : route;
    }

    /** The bounds of that object, or {@link #NOT_FOUND}. The steps are added to {@code trail} innermost first. */
    private long find(long id, int address, @Nullable Shape wanted, @Nullable List<Step> trail) {
        Origin origin = blocks.origin(id);
        int start = blocks.address(id);
        int size = blocks.size(id);
        long outerId = id - Pointers.viewStep(Pointers.view(id));
        if (address < start || address >= start + Math.max(size, 1)) return NOT_FOUND;
        long bounds = Pointers.bounds(start, start + size);
        Shape shape = origin.shape();
        if (!origin.storage().isArray()) return search(shape, outerId, start, bounds, id, address, wanted, trail);
        int index = (address - start) / shape.size();
        long found = search(shape, outerId, start + index * shape.size(), bounds, id, address, wanted, trail);
        if (found != NOT_FOUND && trail != null) trail.add(new Step(null, outerId, start, index));
        return found;
    }

    /** As {@link #find}, in a complete object of the given shape at address 0. */
    public static long within(Shape whole, int offset, int view, Shape wanted) {
        if (offset < 0 || offset >= whole.size()) return NOT_FOUND;
        long id = Pointers.id(0, 0);
        return search(
                whole, id, 0, Pointers.bounds(0, whole.size()), id + Pointers.viewStep(view), offset, wanted, null);
    }

    /** The innermost class with cells around an empty object in a complete object at address 0, as a member of that. */
    public static Shape.@Nullable Member holder(Shape whole, int offset, Shape empty) {
        Route route = new Route(whole, offset, 0, empty);
        return route.holder == null
                ? null
                : new Shape.Member("", offset + route.holderOffset, 0, route.holder, false, false);
    }

    static long search(
            Shape shape,
            long shapeId,
            int start,
            long bounds,
            long id,
            int address,
            @Nullable Shape wanted,
            @Nullable List<Step> trail) {
        if (start == address && shapeId == id && (wanted == null ? shape instanceof Shape.Cell : shape == wanted)) {
            return bounds;
        }
        if (shape instanceof Shape.Array array && array.size() > 0) {
            Shape element = array.element();
            int index = (address - start) / element.size();
            long whole = Pointers.bounds(start, start + array.size());
            long found = search(element, shapeId, start + index * element.size(), whole, id, address, wanted, trail);
            if (found != NOT_FOUND && trail != null) trail.add(new Step(shape, shapeId, start, index));
            return found;
        }
        if (!(shape instanceof Shape.Composite composite)) return NOT_FOUND;
        List<Shape.Member> members = composite.members();
        for (int index = 0; index < members.size(); index++) {
            Shape.Member member = members.get(index);
            int low = start + member.offset();
            int size = member.shape().size();
            long memberId = shapeId + Pointers.viewStep(member.view());
            if (address < low || address >= low + Math.max(size, 1)) continue;
            if (!Cells.isWithin((char) id, memberId, member.shape().views())) continue;
            long own = Pointers.bounds(low, low + size);
            long found = search(member.shape(), memberId, low, own, id, address, wanted, trail);
            if (found == NOT_FOUND) continue;
            if (trail != null) trail.add(new Step(shape, shapeId, start, index));
            return found;
        }
        return NOT_FOUND;
    }
}
