package kiln.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** [class.union] Reads and changes the active members of unions, which the views in their cells record. */
public final class Unions {
    public static final int NO_MEMBER = -1;

    private static final int LARGEST_COPIED_SHADOW = 1 << 12;

    private final Memory memory;
    private final Subobjects subobjects;
    private final EmptyObjects empties;

    Unions(Memory memory, Subobjects subobjects, EmptyObjects empties) {
        this.empties = empties;
        this.memory = memory;
        this.subobjects = subobjects;
    }

    /** The index of the active member, or {@link #NO_MEMBER}. */
    public int activeMember(long id, int address, Shape.Union union) {
        int cell = firstCell(address, union);
        List<Shape.Member> members = union.members();
        for (int index = 0; index < members.size(); index++) {
            if (belongsTo(cell, id, members.get(index))) return index;
        }
        return NO_MEMBER;
    }

    public boolean isActive(long id, int address, Shape.Union union, int index) {
        return belongsTo(firstCell(address, union), id, union.members().get(index));
    }

    /** Ends a union along with the {@code whole} object that it is or is in. */
    public void destroy(int address, Shape.Union union, Shape whole) {
        memory.clear(address, union.size());
        memory.setCell(address, Cells.destroyedUnion(whole));
    }

    /** Whether the union itself, rather than a part of it, has been destroyed or awaits its initialiser. */
    boolean isAbsent(int address, Shape.Union union) {
        char cell = memory.cell(address);
        return (Cells.isDestroyedUnion(cell) || Cells.isHidden(cell, Cells.POSTPONED))
                && !Cells.lacksOnlyPartOf(cell, union);
    }

    /** The first cell in the union that holds an object, or {@code RAW}. Any const one is given as initialised. */
    char firstCell(int address, Shape.Union union) {
        for (int at = address; at < address + union.size(); at++) {
            char cell = memory.cell(at);
            if (Cells.isPresent(cell)) return cell;
            if (Cells.isUnsetConst(cell)) return (char) (Cells.withoutUnsetConst(cell) ^ Cells.READY);
        }
        return Cells.RAW;
    }

    private static boolean belongsTo(int cell, long id, Shape.Member member) {
        return Cells.isWithin(
                cell, id + Pointers.viewStep(member.view()), member.shape().views());
    }

    /** Ends the active member and begins another, uninitialised. Nothing is checked. */
    public void switchTo(long id, int address, Shape.Union union, int index) {
        Shape.Member member = union.members().get(index);
        long memberId = id + Pointers.viewStep(member.view());
        int size = member.shape().size();
        if (size < union.size()) memory.clear(address + size, union.size() - size);
        stampWhole(memberId, address, member.shape());
        empties.renew(id, address, member.shape());
        // A member without scalars still needs one cell to show that it is active.
        if (member.shape().runs().length == 0) memory.markUninitialised(memberId, address);
    }

    /** As {@link #stamp}, for an object whose padding is its own, so that the shadow of the last one can be copied. */
    void stampWhole(long id, int address, Shape shape) {
        int size = shape.size();
        if (shape.freshTag == (char) id) {
            System.arraycopy(shape.freshShadow, 0, memory.shadow, address, size);
            return;
        }
        if (size > LARGEST_COPIED_SHADOW && Pointers.view(id) == 0 && shape.images() instanceof ShadowImages images) {
            images.stamp(memory, address);
            return;
        }
        clearAround(address, shape);
        stamp(id, address, shape);
        if (size > LARGEST_COPIED_SHADOW) return;
        if (shape.freshShadow.length != size) shape.freshShadow = new char[size];
        System.arraycopy(memory.shadow, address, shape.freshShadow, 0, size);
        shape.freshTag = (char) id;
    }

    /** As {@link #stampWhole}, but for the whole chunks of its large arrays. */
    void stampAllButChunks(long id, int address, Shape shape) {
        clearAround(address, shape);
        for (Run run : shape.runs()) {
            if (run.isLarge()) memory.chunks.postponeStamp(address + run.offset(), run);
            else stamp(id, address, run);
        }
    }

    /** Clears an object, but for its long arrays, which {@link #stamp} sets whole. */
    private void clearAround(int address, Shape shape) {
        int done = 0;
        for (Run run : shape.runs()) {
            if (!run.isDenseNumbers() || run.count() <= CellRuns.HEAD || run.offset() < done) continue;
            memory.clear(address + done, run.offset() - done);
            done = run.end();
        }
        memory.clear(address + done, shape.size() - done);
    }

    /** Makes every scalar of an object uninitialised, and leaves its unions without an active member. */
    void stamp(long id, int address, Shape shape) {
        for (Run run : shape.runs()) stamp(id, address, run);
    }

    private void stamp(long id, int address, Run run) {
        int start = address + run.offset();
        if (run.leaf() instanceof Shape.Union union) {
            for (int i = 0; i < run.count(); i++) memory.clear(start + i * run.stride(), union.size());
        }
        memory.setCells(start, run, Cells.uninitialised(id));
    }

    /** The outermost step on the way to an object that enters an inactive union member, if there is one. */
    Subobjects.@Nullable Step firstInactive(long id, int address, @Nullable Shape shape) {
        Route route = Pointers.view(id) == 0 ? null : subobjects.route(id, address, shape);
        if (route == null) return null;
        for (Route.Turn turn : route.turns) {
            long unionId = id + turn.viewStep();
            int start = address + turn.offset();
            if (!isActive(unionId, start, turn.union(), turn.member()))
                return new Subobjects.Step(turn.union(), unionId, start, turn.member());
        }
        return null;
    }

    /** Activates every union member on the way to an object. It stops, giving false, at a const union. */
    boolean activatePath(long id, int address, @Nullable Shape shape) {
        Route route = subobjects.route(id, address, shape);
        if (route == null) return true;
        for (Route.Turn turn : route.turns) {
            long unionId = id + turn.viewStep();
            int start = address + turn.offset();
            if (isActive(unionId, start, turn.union(), turn.member())) continue;
            if (isConst(unionId, start, turn.union())) return false;
            switchTo(unionId, start, turn.union(), turn.member());
        }
        return true;
    }

    /** Whether the union itself is const, as opposed to its active member or a part of that. */
    boolean isConst(long id, int address, Shape.Union union) {
        if ((firstCell(address, union) & Cells.READY) != Cells.INITIALISED) return false;
        int active = activeMember(id, address, union);
        if (active == NO_MEMBER) return true;
        Shape.Member member = union.members().get(active);
        Run[] runs = member.shape().runs();
        return !member.isConst() && (runs.length == 0 || !runs[0].isConst());
    }
}
