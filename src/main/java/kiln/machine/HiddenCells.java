package kiln.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * Puts scalars out of reach for a while, keeping their values and states. The ordinary check of a cell then fails, so
 * code that hides nothing pays nothing. A union can be postponed only while it has no active member.
 */
public final class HiddenCells {
    private record Hidden(long id, int address, Shape shape) {}

    private final Memory memory;
    private final Blocks blocks;
    private final List<Hidden> volatiles = new ArrayList<>();

    HiddenCells(Memory memory, Blocks blocks) {
        this.memory = memory;
        this.blocks = blocks;
    }

    /** [class.cdtor] Hides a member until its initialiser runs. */
    public void postpone(long id, int address, Shape shape) {
        shape.allowAbsence();
        change(id, address, shape, Cells.POSTPONED, true);
    }

    /** Undoes any {@link #postpone}. */
    public void start(long id, int address, Shape shape) {
        change(id, address, shape, Cells.POSTPONED, false);
    }

    /** [dcl.type.cv] Hides a volatile object for the rest of the evaluation, which may not access it by any path. */
    public void hideVolatile(long id, int address, Shape shape) {
        if (change(id, address, shape, Cells.VOLATILE, true)) volatiles.add(new Hidden(id, address, shape));
    }

    /** [class.dtor] An object is not volatile while it is destroyed. */
    public void revealVolatile(long id, int address, Shape shape) {
        change(id, address, shape, Cells.VOLATILE, false);
    }

    /** A mark for {@link #revealVolatiles}. */
    public int volatileCount() {
        return volatiles.size();
    }

    /** Undoes every {@link #hideVolatile} since the mark. */
    public void revealVolatiles(int mark) {
        while (volatiles.size() > mark) {
            Hidden hidden = volatiles.removeLast();
            if (blocks.isLive(hidden.id()))
                change(hidden.id(), hidden.address(), hidden.shape(), Cells.VOLATILE, false);
        }
    }

    /** Gives whether any cell changed. */
    private boolean change(long id, int address, Shape shape, int reason, boolean hides) {
        boolean changed = false;
        for (Run run : shape.runs()) {
            if (run.leaf() instanceof Shape.Union && reason == Cells.VOLATILE) continue;
            for (int at = address + run.offset(); at < address + run.end(); at += run.stride()) {
                char cell = memory.cell(at);
                if (hides ? !Cells.isWithin(cell, id, 1) : !Cells.isHidden(cell, reason)) continue;
                memory.setCell(at, hides ? Cells.hidden(cell, reason, shape) : Cells.revealed(cell, id));
                changed = true;
            }
        }
        return changed;
    }

    Runnable save() {
        return Rewindable.saveContents(volatiles);
    }
}
