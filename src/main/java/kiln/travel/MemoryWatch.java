package kiln.travel;

import java.util.List;
import java.util.function.Predicate;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.machine.Cells;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Scalar;
import kiln.machine.program.Peek;

/** Watches some objects in memory, which may not exist yet or any more. */
public final class MemoryWatch extends Watch {
    private final Machine machine;
    private final Extent[] extents;
    private final Predicate<Scalar> mayHold;

    /** Each object is the whole of its pointer's bounds. No store of a type that fails {@code mayHold} can reach one. */
    public MemoryWatch(Machine machine, List<Pointer> objects, Predicate<Scalar> mayHold) {
        this.machine = machine;
        this.mayHold = mayHold;
        extents = objects.stream().map(Extent::new).toArray(Extent[]::new);
    }

    boolean mayFeel(Instruction instruction) {
        return machine.isProgram()
                || !(instruction.operation() instanceof Operation.Store store)
                || mayHold.test(store.type());
    }

    @Override
    void remember(Runner runner) {
        for (Extent extent : extents) extent.update(0, Integer.MAX_VALUE);
    }

    @Override
    boolean changedBy(Runner runner, Call call, Instruction instruction) {
        boolean changed = false;
        for (Touch touch : Touch.of(instruction, call.code.body)) {
            long[] pointer = call.value(touch.pointer());
            changed |= changedAt(pointer[0], (int) pointer[1] + touch.offset(), touch.size());
        }
        return changed;
    }

    boolean changedAt(long id, int address, int size) {
        boolean changed = false;
        for (Extent extent : extents) {
            if (!Pointers.sameBlock(id, extent.id)) continue;
            if (size == Touch.WHOLE_BLOCK) changed |= extent.update(0, Integer.MAX_VALUE);
            else if (extent.overlaps(address, size)) changed |= extent.update(address, address + size);
        }
        return changed;
    }

    /** One object's last known bytes and cell states. */
    private final class Extent {
        final long id;
        private final int start;
        private final int[] contents;
        private boolean isLive;

        Extent(Pointer object) {
            id = object.id();
            start = object.low();
            contents = new int[object.high() - start];
        }

        boolean overlaps(int address, int size) {
            return address + size > start && address < start + contents.length;
        }

        /** A byte with its state. A program's reads change the types of its cells, which must not count. */
        private int contentAt(int address) {
            return machine.isProgram()
                    ? Peek.read(machine, address, 0) << Character.SIZE ^ Peek.read(machine, address, 0xFF)
                    : state(address) << Byte.SIZE | ((int) machine.memory.read(address) & 0xFF);
        }

        /** Becoming const, or writable again, is no change of value. */
        private char state(int address) {
            char cell = machine.memory.cell(address);
            if (!Cells.isPresent(cell)) return Cells.withoutUnsetConst((char) cell);
            return (cell & Cells.INITIALISED) == 0 ? cell : (char) (cell | Cells.WRITABLE);
        }

        /** Catches up with a range of addresses, and gives whether anything differed. */
        boolean update(int from, int to) {
            boolean wasLive = isLive;
            isLive = machine.blocks.isInUse(id);
            boolean changed = isLive != wasLive;
            int end = isLive ? Math.min(to - start, contents.length) : 0;
            for (int at = Math.max(from - start, 0); at < end; at++) {
                int content = contentAt(start + at);
                changed |= content != contents[at];
                contents[at] = content;
            }
            return changed;
        }
    }
}
