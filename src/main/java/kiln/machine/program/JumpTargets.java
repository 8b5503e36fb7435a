package kiln.machine.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.machine.Memory;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Rewindable;
import kiln.machine.Scalar;
import org.jspecify.annotations.Nullable;

/** C17 7.13: the calls in progress that may have called {@code setjmp}, and the {@code longjmp} that is under way. */
public final class JumpTargets {
    /** What one {@code setjmp} saw. */
    private record Snapshot(long serial, List<WatchedBytes> locals) {}

    /** Its snapshots are by the address of the buffer. */
    private record Call(long serial, Map<Integer, Snapshot> snapshots) {}

    private record Jump(Call target, long point, @Nullable Snapshot snapshot, long value, int site) {}

    // The words of a jmp_buf that are used. A program may copy them, as it may the real ones.
    private static final int CALL = 0;
    private static final int POINT = 8;
    private static final int SNAPSHOT = 16;

    private final Memory memory;
    private final List<Call> calls = new ArrayList<>();
    private long lastSerial;
    private @Nullable Jump jump;

    /** The bytes whose values the latest jump took. */
    private final List<Pointer> lost = new ArrayList<>();

    JumpTargets(Memory memory) {
        this.memory = memory;
    }

    public void enter() {
        calls.add(new Call(++lastSerial, new HashMap<>()));
    }

    public void leave() {
        calls.removeLast();
    }

    /** {@code setjmp}, at a numbered point of the innermost call. */
    public void set(Bytes bytes, Pointer buffer, int point, List<Pointer> locals, int site) {
        bytes.store(buffer, CALL, Scalar.I64, calls.getLast().serial(), site);
        bytes.store(buffer, POINT, Scalar.I64, point, site);
        bytes.store(buffer, SNAPSHOT, Scalar.I64, ++lastSerial, site);
        List<WatchedBytes> seen = new ArrayList<>(locals.size());
        for (Pointer local : locals) seen.add(new WatchedBytes(memory, local));
        calls.getLast().snapshots().put(buffer.address(), new Snapshot(lastSerial, seen));
    }

    /** {@code longjmp}. The caller then unwinds the stack. */
    public void start(Bytes bytes, Pointer buffer, long value, int site) {
        long serial = bytes.load(buffer, CALL, Scalar.I64, site);
        for (Call call : calls.reversed()) {
            if (call.serial() != serial) continue;
            Snapshot snapshot = call.snapshots().get(buffer.address());
            if (snapshot != null && snapshot.serial() != bytes.load(buffer, SNAPSHOT, Scalar.I64, site))
                snapshot = null;
            jump = new Jump(call, bytes.load(buffer, POINT, Scalar.I64, site), snapshot, value == 0 ? 1 : value, site);
            return;
        }
        boolean wasSet = serial > 0 && serial <= lastSerial;
        throw (wasSet ? Problem.JUMP_TO_ENDED_CALL : Problem.JUMP_UNSET).at(site);
    }

    public boolean isJumping() {
        return jump != null;
    }

    /** The site of the {@code longjmp} that is under way, or 0. */
    public int site() {
        return jump == null ? 0 : jump.site();
    }

    /** Ends the jump if it is to this point of the innermost call. Gives the result of {@code setjmp}, or else 0. */
    public long arrive(int point) {
        Jump arriving = jump;
        if (arriving == null || arriving.target().serial() != calls.getLast().serial() || arriving.point() != point)
            return 0;
        jump = null;
        if (arriving.snapshot() == null) return arriving.value();
        lost.clear();
        for (WatchedBytes local : arriving.snapshot().locals()) local.unsetChanges(memory, lost);
        return arriving.value();
    }

    boolean hasTaken(long id, int address) {
        for (Pointer bytes : lost) {
            if (Pointers.sameBlock(bytes.id(), id) && address >= bytes.low() && address < bytes.high()) return true;
        }
        return false;
    }

    Runnable save() {
        List<Call> saved = calls.stream()
                .map(call -> new Call(call.serial(), Map.copyOf(call.snapshots())))
                .toList();
        Runnable restoreLost = Rewindable.saveContents(lost);
        long savedSerial = lastSerial;
        Jump savedJump = jump;
        return () -> {
            calls.clear();
            for (Call call : saved) calls.add(new Call(call.serial(), new HashMap<>(call.snapshots())));
            restoreLost.run();
            lastSerial = savedSerial;
            jump = savedJump;
        };
    }
}
