package kiln.machine.program;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kiln.machine.Blocks;
import kiln.machine.Cells;
import kiln.machine.Failure;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Memory;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.source.Location;

/** Finds the dynamic blocks that a program can no longer reach. A pointer counts in any form: as itself, an integer or bytes. */
public final class Leaks {
    private final Machine machine;
    private final Memory memory;
    private final Blocks blocks;
    private final ProgramMemory program;
    private final BitSet reached = new BitSet();
    private final List<Long> pending = new ArrayList<>();

    private Leaks(Machine machine) {
        this.machine = machine;
        memory = machine.memory;
        blocks = machine.blocks;
        program = machine.programMemory();
    }

    /** Fails if a block is reachable neither from a variable that is still live nor from one of the given pointers. */
    public static void check(Machine machine, List<Pointer> roots) {
        // Looking for pointers at every offset is slower, so it waits until something seems to be lost.
        if (new Leaks(machine).lost(roots, Long.BYTES).isEmpty()) return;
        Leaks leaks = new Leaks(machine);
        List<Long> lost = leaks.lost(roots, 1);
        if (!lost.isEmpty()) throw leaks.report(lost);
    }

    private List<Long> lost(List<Pointer> roots, int step) {
        List<Long> dynamic = new ArrayList<>();
        for (long id : blocks.liveBlocks()) {
            if (blocks.origin(id).storage().isDynamic()) dynamic.add(id);
            else reach(id);
        }
        if (dynamic.isEmpty()) return dynamic;
        for (long id : blocks.staticBlocks()) reach(id);
        for (Pointer root : roots) reach(root.id());
        for (long exception : machine.exceptions.live.keySet()) reach(exception);
        while (!pending.isEmpty()) scan(pending.removeLast(), step);
        dynamic.removeIf(id -> reached.get(Pointers.slot(id)));
        return dynamic;
    }

    private void reach(long id) {
        if (!blocks.isLive(id) || reached.get(Pointers.slot(id))) return;
        reached.set(Pointers.slot(id));
        pending.add(id);
    }

    private void scan(long id, int step) {
        int start = blocks.address(id);
        for (int at = start; at <= start + blocks.size(id) - Long.BYTES; at += step) {
            char cell = memory.cell(at);
            if (TypedCells.isPointer(cell)) reach(memory.readId(at));
            else if ((cell & Cells.INITIALISED) != 0)
                reach(program.addresses.blockAt(program.cells.readData(at, Long.BYTES)));
            else if (CellType.hasEnded(cell) && blocks.origin(id).storage() == Origin.Storage.STATIC)
                reachFromDestroyed(at);
        }
    }

    /** What a static object pointed to before its destructor ran still counts, though the word no longer says what it held. */
    private void reachFromDestroyed(int address) {
        long word = program.cells.readData(address, Long.BYTES);
        reach(program.addresses.blockAt(word));
        if (word > 0 && word <= Integer.MAX_VALUE) reach(blocks.at((int) word));
    }

    /** The block that {@link #check} has just reported. */
    public static long reportedBlock(Machine machine, List<Pointer> roots) {
        Leaks leaks = new Leaks(machine);
        return leaks.culprit(leaks.lost(roots, 1));
    }

    /** A block that no other lost one points to, if there is one. */
    private long culprit(List<Long> lost) {
        for (long id : lost) scan(id, Long.BYTES);
        for (long id : lost) {
            if (!reached.get(Pointers.slot(id))) return id;
        }
        return lost.getFirst();
    }

    private Fault report(List<Long> lost) {
        long bytes = 0;
        for (long id : lost) bytes += blocks.size(id);
        long first = culprit(lost);
        Origin origin = blocks.origin(first);
        String others = lost.size() == 1 ? "" : "; in all, " + bytes + " bytes in " + lost.size() + " blocks are lost";
        Failure failure = Problem.LOST.with(origin, blocks.size(first), others);
        Location call = machine.sites.get(blocks.allocatingCall(first)).location();
        return failure.note(call, "it was allocated during this call")
                .at(machine.sites.at(origin.location(), "").number());
    }
}
