package kiln.machine.program;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.machine.Lifetimes;
import kiln.machine.Memory;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.machine.Rewindable;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import org.jspecify.annotations.Nullable;

/** C17 7.13: the calls in progress that may have called {@code setjmp}, and the {@code longjmp} that is under way. */
public final class JumpTargets {
    /** A scalar or union in a local variable, which has no value after a jump if it has changed since {@code setjmp}. */
    public record Watched(long id, int address, Shape shape) {}

    /** What one {@code setjmp} saw: each watched byte's data and shadow. */
    private record Snapshot(long serial, IntBuffer bytes) {}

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

    /** The scalars whose values the latest jump took, by block and address. */
    private final Set<List<Long>> lost = new HashSet<>();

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
    public void set(Bytes bytes, Pointer buffer, int point, List<Watched> locals, int site) {
        bytes.store(buffer, CALL, Scalar.I64, calls.getLast().serial(), site);
        bytes.store(buffer, POINT, Scalar.I64, point, site);
        bytes.store(buffer, SNAPSHOT, Scalar.I64, ++lastSerial, site);
        calls.getLast().snapshots().put(buffer.address(), new Snapshot(lastSerial, IntBuffer.wrap(read(locals))));
    }

    private int[] read(List<Watched> locals) {
        int size = 0;
        for (Watched local : locals) size += local.shape().size();
        int[] bytes = new int[size];
        int next = 0;
        for (Watched local : locals) {
            for (int at = local.address(); at < local.address() + local.shape().size(); at++)
                bytes[next++] = (memory.cell(at) << Byte.SIZE) | (int) (memory.read(at) & 0xFF);
        }
        return bytes;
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
    public long arrive(Lifetimes lifetimes, int point, List<Watched> locals, int site) {
        Jump arriving = jump;
        if (arriving == null || arriving.target().serial() != calls.getLast().serial() || arriving.point() != point)
            return 0;
        jump = null;
        if (arriving.snapshot() == null) return arriving.value();
        int[] before = arriving.snapshot().bytes().array();
        int[] now = read(locals);
        int start = 0;
        lost.clear();
        for (Watched local : locals) {
            int end = start + local.shape().size();
            if (!Arrays.equals(before, start, end, now, start, end)) {
                lifetimes.create(local.id(), local.address(), local.shape(), site);
                lost.add(List.of(local.id(), (long) local.address()));
            }
            start = end;
        }
        return arriving.value();
    }

    boolean hasTaken(long id, int address) {
        return lost.contains(List.of(id, (long) address));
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
