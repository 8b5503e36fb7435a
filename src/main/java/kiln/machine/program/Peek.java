package kiln.machine.program;

import java.util.OptionalLong;
import kiln.machine.Machine;
import kiln.machine.Memory;
import kiln.machine.Pointer;
import org.jspecify.annotations.Nullable;

/** Reads a program's memory for a debugger. Unlike the program's own reads, it leaves the cells' types as they are. */
public final class Peek {
    public static final int UNINITIALISED = -1;
    public static final int DESTROYED = -2;

    private Peek() {}

    /** A byte of the object representation in a live block, or why some of the wanted bits have no value. */
    public static int read(Machine machine, int address, int wantedBits) {
        Memory memory = machine.memory;
        int head = machine.programMemory().cells.head(address);
        char cell = memory.cell(head);
        if (CellType.hasEnded(cell)) return DESTROYED;
        int known = CellType.knownBits(cell);
        if ((wantedBits & ~known) != 0) return UNINITIALISED;
        long word = TypedCells.isPointer(cell)
                ? Addresses.toInteger(memory.readPointer(head)) >> ((address - head) * Byte.SIZE)
                : memory.read(address);
        return (int) word & known;
    }

    /** Up to 64 bits, counted from an address; empty unless all have values. */
    public static OptionalLong bits(Machine machine, int address, int first, int count) {
        long value = 0;
        for (int done = 0; done < count; ) {
            int shift = (first + done) % Byte.SIZE;
            int width = Math.min(count - done, Byte.SIZE - shift);
            int mask = ((1 << width) - 1) << shift;
            int part = read(machine, address + (first + done) / Byte.SIZE, mask);
            if (part < 0) return OptionalLong.empty();
            value |= (long) ((part & mask) >> shift) << done;
            done += width;
        }
        return OptionalLong.of(value);
    }

    /** Null unless it is initialised. */
    public static @Nullable Pointer pointer(Machine machine, int address) {
        if (TypedCells.isPointer(machine.memory.cell(address))) return machine.memory.readPointer(address);
        OptionalLong number = bits(machine, address, 0, Long.SIZE);
        return number.isPresent() ? machine.programMemory().addresses.fromInteger(number.getAsLong()) : null;
    }
}
