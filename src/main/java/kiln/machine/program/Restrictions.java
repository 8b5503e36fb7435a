package kiln.machine.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kiln.machine.Cells;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Rewindable;
import kiln.source.Location;

/**
 * C17 6.7.3.1: while the block of a {@code restrict} pointer runs, an object that is reached through it and is modified at all may be
 * reached only through pointers based on it. A pointer that is based on one carries its tag in place of a view. Only code that runs
 * within such a block reports its accesses here.
 */
public final class Restrictions {
    /** The declaration of a pointer. */
    public record Declared(String name, Location location) {}

    /** An access is compared with this many of the innermost pointers, so that deep recursion takes linear time. */
    private static final int COMPARED = 32;

    /** The tags from this one on each belong to a pointer outside any function, whose block is the whole run. */
    private static final int FIRST_GLOBAL_TAG = Cells.VIEW_LIMIT - 256;

    /**
     * One pointer whose block is running. An epoch of 0 means that what is based on it can no longer be told.
     *
     * @param id that of the pointer, with its tag
     * @param home where the pointer itself is, if it is a member or a global
     */
    private record Watch(long id, int outerTag, int log, long epoch, Pointer home, Declared declared) {
        Watch untraceable() {
            return new Watch(id, outerTag, log, 0, home, declared);
        }
    }

    private final Machine machine;
    private final List<Watch> watches = new ArrayList<>();
    private final List<Watch> globals = new ArrayList<>();
    /** One for each of the compared pointers, and then one for each global. */
    private final List<AccessLog> logs = new ArrayList<>();

    /** By slot, the id with the highest tag that may have outlasted its block. Lower tags are not given again for that memory. */
    private long[] kept = {};

    public Restrictions(Machine machine) {
        this.machine = machine;
        for (int i = 0; i < COMPARED; i++) logs.add(new AccessLog());
    }

    public int depth() {
        return watches.size();
    }

    public void leave(int outerDepth) {
        while (watches.size() > outerDepth) {
            Watch watch = watches.removeLast();
            if (!watch.home.isNull() && idAt(watch.home) == watch.id)
                retag(watch.home, withTag(watch.id, watch.outerTag));
        }
    }

    /** Starts to watch a pointer, and gives its id with a new tag. */
    public long enter(long id, Declared declared) {
        return enter(id, Pointer.NULL, declared);
    }

    private long enter(long id, Pointer home, Declared declared) {
        if (!machine.blocks.isLive(id)) return id;
        int tag = Math.max(highestKept(id), watches.isEmpty() ? 0 : Pointers.view(watches.getLast().id)) + 1;
        if (tag >= FIRST_GLOBAL_TAG) return id;
        int log = watches.size() % COMPARED;
        watches.add(new Watch(
                withTag(id, tag), Pointers.view(id), log, logs.get(log).newEpoch(), home, declared));
        return withTag(id, tag);
    }

    /** Starts to watch a member. It is tagged where it lies, so that every copy of it is based on it. */
    public void enterMember(Pointer home, Declared declared) {
        long id = idAt(home);
        if (id == 0) return;
        retag(home, enter(id, home, declared));
        keep(idAt(home));
    }

    /** Comes before each use of a global. Its watch starts afresh whenever it points into another block. */
    public void useGlobal(Pointer home, Declared declared) {
        long id = idAt(home);
        int index = 0;
        while (index < globals.size() && globals.get(index).home.address() != home.address()) index++;
        if (!machine.blocks.isLive(id) || FIRST_GLOBAL_TAG + index == Cells.VIEW_LIMIT) return;
        long tagged = withTag(id, FIRST_GLOBAL_TAG + index);
        retag(home, tagged);
        if (index < globals.size() && globals.get(index).id == tagged) return;
        if (index == globals.size()) logs.add(new AccessLog());
        var watch = new Watch(
                tagged, 0, COMPARED + index, logs.get(COMPARED + index).newEpoch(), home, declared);
        if (index == globals.size()) globals.add(watch);
        else globals.set(index, watch);
    }

    /** The id of the pointer that memory holds, or 0 if it holds none. */
    private long idAt(Pointer home) {
        boolean exists = machine.blocks.isLive(home.id()) && home.high() - home.address() >= Long.BYTES;
        return exists && TypedCells.isPointer(machine.memory.cell(home.address()))
                ? machine.memory.readId(home.address())
                : 0;
    }

    private void retag(Pointer home, long id) {
        Pointer old = machine.memory.readPointer(home.address());
        machine.memory.writePointer(home.address(), id, old.address(), old.bounds());
    }

    private static long withTag(long id, int tag) {
        return id + Pointers.viewStep(tag - Pointers.view(id));
    }

    /** The id that a pointer has once the blocks entered since a depth have ended. */
    public long release(long id, int outerDepth) {
        long result = id;
        for (int i = watches.size() - 1; i >= outerDepth; i--) {
            if (watches.get(i).id == result) result = withTag(result, watches.get(i).outerTag);
        }
        return result;
    }

    /** Notes that a pointer is kept where it may outlast its block. */
    public void keep(long id) {
        int slot = Pointers.slot(id);
        if (!machine.blocks.isLive(id) || Pointers.view(id) >= FIRST_GLOBAL_TAG || Pointers.view(id) <= highestKept(id))
            return;
        if (slot >= kept.length) kept = Arrays.copyOf(kept, 2 * slot);
        kept[slot] = id;
    }

    private int highestKept(long id) {
        int slot = Pointers.slot(id);
        return slot < kept.length && Pointers.sameBlock(kept[slot], id) ? Pointers.view(kept[slot]) : 0;
    }

    /** Stops watching a pointer's block, since what is based on what can no longer be told. */
    public void loseTrack(long id) {
        watches.replaceAll(watch -> Pointers.sameBlock(watch.id, id) ? watch.untraceable() : watch);
        globals.replaceAll(watch -> Pointers.sameBlock(watch.id, id) ? watch.untraceable() : watch);
    }

    /** Notes an access to each of some bytes. A scalar is noted by its first. */
    public void access(long id, int address, long size, boolean writes, int site) {
        int tag = Pointers.view(id);
        for (int i = watches.size() - 1; i >= Math.max(watches.size() - COMPARED, 0); i--) {
            Watch watch = watches.get(i);
            if (!Pointers.sameBlock(watch.id, id)) continue;
            // Tags rise with depth, so this one has outlasted its block, and no longer says what its pointer is based
            // on.
            if (tag > Pointers.view(watch.id) && tag < FIRST_GLOBAL_TAG) return;
            boolean isBased = Pointers.view(watch.id) == tag;
            if (isBased) tag = watch.outerTag;
            note(watch, address, size, isBased, writes, site);
        }
        if (tag != 0 && tag < FIRST_GLOBAL_TAG) return;
        for (int i = 0; i < globals.size(); i++) {
            Watch watch = globals.get(i);
            if (Pointers.sameBlock(watch.id, id))
                note(watch, address, size, Pointers.view(watch.id) == tag, writes, site);
        }
    }

    private void note(Watch watch, int address, long size, boolean isBased, boolean writes, int site) {
        // What has been stored over a pointer in memory has no tag, though it is based on that pointer.
        if (watch.epoch == 0
                || (!watch.home.isNull() && !isBased && Pointers.view(idAt(watch.home)) < Pointers.view(watch.id)))
            return;
        AccessLog log = logs.get(watch.log);
        for (int at = address; at < address + size; at++) {
            if (log.note(watch.epoch, at, isBased, writes, site) instanceof AccessLog.Conflict earlier)
                throw conflict(watch, at, isBased, writes, site, earlier);
        }
    }

    private Fault conflict(
            Watch watch, int address, boolean isBased, boolean writes, int site, AccessLog.Conflict other) {
        String name = "'" + watch.declared.name() + "'";
        String through = "through the restrict pointer " + name;
        String otherwise = "through a pointer that is not based on " + name;
        String earlier = (other.wrote() ? "written " : "read ") + (isBased ? otherwise : through);
        String object = machine.programMemory().faults.name(watch.id, address);
        return Problem.RESTRICT
                .with(object, (writes ? "written " : "read ") + (isBased ? through : otherwise), earlier)
                .note(machine.sites.get(other.site()).location(), "it was " + earlier + " here")
                .note(watch.declared.location(), name + " is declared here")
                .at(site);
    }

    Runnable save() {
        Runnable restoreWatches = Rewindable.saveContents(watches);
        Runnable restoreGlobals = Rewindable.saveContents(globals);
        List<AccessLog> savedLogs = logs.stream().map(AccessLog::copy).toList();
        long[] savedKept = kept.clone();
        return () -> {
            restoreWatches.run();
            restoreGlobals.run();
            logs.clear();
            for (AccessLog log : savedLogs) logs.add(log.copy());
            kept = savedKept.clone();
        };
    }
}
