package kiln.machine.program;

import java.util.Arrays;
import kiln.machine.Blocks;
import kiln.machine.Cells;
import kiln.machine.Memory;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Scalar;

/**
 * Checked access to a program's memory as bytes, for bit-fields, packed members and the library. It may alias anything, and needs no
 * alignment. Every method checks its pointers, even for no bytes, as C17 7.1.4 requires.
 */
public final class Bytes {

    private final Memory memory;
    private final Blocks blocks;
    private final TypedCells cells;
    private final Addresses addresses;
    private final ProgramFaults faults;

    Bytes(Memory memory, Blocks blocks, TypedCells cells, Addresses addresses, ProgramFaults faults) {
        this.memory = memory;
        this.blocks = blocks;
        this.cells = cells;
        this.addresses = addresses;
        this.faults = faults;
    }

    /** Checks that {@code size} bytes, an unsigned count, lie {@code offset} bytes after a pointer, and gives their address. */
    public int require(Pointer pointer, long offset, long size, int site) {
        long start = pointer.address() + offset;
        if (!blocks.isLive(pointer.id()) || size < 0 || start < pointer.low() || size > pointer.high() - start) {
            throw faults.tooShort(pointer.id(), (int) start, pointer.low(), pointer.high(), size, site);
        }
        return (int) start;
    }

    private int readable(Pointer pointer, long offset, long size, int site) {
        int address = require(pointer, offset, size, site);
        if (size == 0) return address;
        int unset = cells.firstUninitialised(address, (int) size);
        if (unset >= 0) throw faults.uninitialised(pointer.id(), unset, site);
        cells.exposePointers(address, (int) size);
        return address;
    }

    /** Checks that a range may be written, and gives its address. */
    public int writable(Pointer pointer, long offset, long size, int site) {
        int address = require(pointer, offset, size, site);
        int constant = cells.firstConst(address, (int) size);
        if (constant >= 0) throw faults.constModified(pointer.id(), constant, site);
        return address;
    }

    /** Makes a range initialised bytes, whose data the caller then writes. */
    private int overwritten(Pointer pointer, long offset, long size, int site) {
        int address = writable(pointer, offset, size, site);
        if (size == 0) return address;
        cells.isolate(address, (int) size);
        cells.fill(address, (int) size, TypedCells.BYTE);
        return address;
    }

    /** A number of at most 64 bits, as a register holds it. */
    public long load(Pointer pointer, long offset, Scalar type, int site) {
        return type.wrap(cells.readData(readable(pointer, offset, type.size(), site), type.size()));
    }

    /** One unsigned byte, which is quick if it was written as a character. */
    public int character(Pointer pointer, long offset, int site) {
        int address = require(pointer, offset, 1, site);
        if ((memory.cell(address) | Cells.WRITABLE) != TypedCells.BYTE) readable(pointer, offset, 1, site);
        return (int) memory.read(address) & 0xFF;
    }

    public void store(Pointer pointer, long offset, Scalar type, long value, int site) {
        cells.writeData(overwritten(pointer, offset, type.size(), site), type.size(), value);
    }

    public Pointer loadPointer(Pointer pointer, long offset, int site) {
        int address = require(pointer, offset, Long.BYTES, site);
        if (TypedCells.isPointer(memory.cell(address))) return memory.readPointer(address);
        return addresses.fromInteger(load(pointer, offset, Scalar.U64, site));
    }

    public void storePointer(Pointer pointer, long offset, Pointer value, int site) {
        int address = overwritten(pointer, offset, Long.BYTES, site);
        if ((address & 7) != 0) {
            cells.writeData(address, Long.BYTES, Addresses.toInteger(value));
            return;
        }
        cells.join(address, Long.BYTES, CellType.POINTER.ready | CellType.LOOSE);
        memory.writePointer(address, value);
    }

    /** Bytes that must all be initialised. Padding counts as initialised. */
    public byte[] read(Pointer pointer, long size, int site) {
        readable(pointer, 0, size, site);
        return readRepresentation(pointer, size, site);
    }

    /** Bytes that need not be initialised, as when a structure is written to a file. */
    public byte[] readRepresentation(Pointer pointer, long size, int site) {
        int address = require(pointer, 0, size, site);
        cells.exposePointers(address, (int) size);
        byte[] bytes = new byte[(int) size];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) memory.read(address + i);
        return bytes;
    }

    public void write(Pointer pointer, long offset, byte[] bytes, int length, int site) {
        overlay(overwritten(pointer, offset, length, site), bytes, length);
    }

    /** Sets up to 8 bytes of an initialised object that holds no pointer there, leaving its cells as they are. Nothing is checked. */
    public void overlay(int address, int size, long value) {
        cells.writeData(address, size, value);
    }

    /** Likewise for any number of bytes. */
    public void overlay(int address, byte[] bytes, int length) {
        for (int i = 0; i < length; i++) memory.write(address + i, 0xFF, bytes[i]);
    }

    /** The index of the first byte with a value, or {@code limit}, an unsigned count, if there is none before that. */
    public long find(Pointer pointer, int wanted, long limit, int site) {
        int address = require(pointer, 0, 0, site);
        int room = pointer.high() - address;
        char[] shadow = memory.shadow;
        for (int i = 0; i != limit; i++) {
            if (i == room || (shadow[address + i] | Cells.WRITABLE) != TypedCells.BYTE) readable(pointer, i, 1, site);
            if ((byte) memory.read(address + i) == (byte) wanted) return i;
        }
        return limit;
    }

    /** The bytes of a string, without its terminator. */
    public byte[] string(Pointer pointer, int site) {
        return read(pointer, find(pointer, 0, -1, site), site);
    }

    /** {@code memcmp}. Both ranges must exist, but need be initialised only as far as they agree. */
    public int compare(Pointer left, Pointer right, long size, int site) {
        int first = require(left, 0, size, site);
        int second = require(right, 0, size, site);
        char[] shadow = memory.shadow;
        for (int i = 0; i < size; i++) {
            if ((shadow[first + i] | Cells.WRITABLE) != TypedCells.BYTE) readable(left, i, 1, site);
            if ((shadow[second + i] | Cells.WRITABLE) != TypedCells.BYTE) readable(right, i, 1, site);
            int difference = (int) (memory.read(first + i) & 0xFF) - (int) (memory.read(second + i) & 0xFF);
            if (difference != 0) return difference;
        }
        return 0;
    }

    public void fill(Pointer pointer, int value, long size, int site) {
        int address = overwritten(pointer, 0, size, site);
        long word = (value & 0xFFL) * 0x0101_0101_0101_0101L;
        int before = (int) Math.min(size, -address & 7);
        int after = (int) (size - before) & 7;
        int end = address + (int) size;
        if (before > 0) cells.writeData(address, before, word);
        Arrays.fill(memory.data, (address + before + 7) >>> 3, (end - after + 7) >>> 3, word);
        if (after > 0) cells.writeData(end - after, after, word);
    }

    /** [basic.life] Ends the lifetimes of the objects in a range. */
    public void end(Pointer pointer, long size, int site) {
        int address = require(pointer, 0, size, site);
        if (size > 0) cells.end(address, (int) size);
    }

    /** {@code memmove}: initialisation and provenance follow the bytes. With {@code keepsTypes}, so do effective types. */
    public void move(Pointer target, Pointer source, long size, boolean keepsTypes, int site) {
        int from = require(source, 0, size, site);
        int to = writable(target, 0, size, site);
        boolean retypes = keepsTypes && !blocks.origin(target.id()).keepsItsType();
        if (size > 0) cells.move(to, from, (int) size, retypes ? 0 : CellType.LOOSE);
    }

    /** C17 7.24.2.1: checks that the ranges which a function copies between are disjoint. */
    public void checkDisjoint(
            String function, Pointer target, long targetSize, Pointer source, long sourceSize, int site) {
        int distance = target.address() - source.address();
        if (!Pointers.sameBlock(target.id(), source.id()) || !blocks.isLive(target.id())) return;
        if (targetSize <= 0 || sourceSize <= 0 || distance >= sourceSize || -distance >= targetSize) return;
        int start = blocks.address(target.id());
        throw faults.about(
                Problem.OVERLAPPING_COPY.with(
                        function,
                        sourceSize,
                        source.address() - start,
                        target.address() - start,
                        blocks.origin(target.id())),
                target.id(),
                site);
    }

    /** [class.bit] From 1 to 64 bits that start {@code bit} bits after a pointer, zero-extended. Only they need be initialised. */
    public long loadBits(Pointer pointer, long bit, int width, int site) {
        int bytes = wholeBytes(pointer, bit, width, Cells.WRITABLE);
        if (bytes > 0)
            return cells.readData(pointer.address() + (int) (bit >> 3), bytes) >>> (bit & 7) & (-1L >>> -width);
        long value = 0;
        for (int done = 0; done < width; ) {
            int shift = (int) (bit + done) & 7;
            int count = Math.min(width - done, Byte.SIZE - shift);
            int address = require(pointer, (bit + done) >> 3, 1, site);
            int mask = (1 << count) - 1;
            if ((~initialisedBits(address) >> shift & mask) != 0)
                throw faults.uninitialised(pointer.id(), address, site);
            value |= (memory.read(address) >> shift & mask) << done;
            done += count;
        }
        return value;
    }

    public void storeBits(Pointer pointer, long bit, int width, long value, int site) {
        int bytes = wholeBytes(pointer, bit, width, 0);
        if (bytes > 0) {
            int start = pointer.address() + (int) (bit >> 3);
            long field = (-1L >>> -width) << (bit & 7);
            cells.writeData(start, bytes, (cells.readData(start, bytes) & ~field) | (value << (bit & 7) & field));
            return;
        }
        for (int done = 0; done < width; ) {
            int shift = (int) (bit + done) & 7;
            int count = Math.min(width - done, Byte.SIZE - shift);
            int address = writable(pointer, (bit + done) >> 3, 1, site);
            int mask = ((1 << count) - 1) << shift;
            int known = initialisedBits(address);
            cells.isolate(address, 1);
            memory.write(address, 0xFF, (memory.read(address) & known & ~mask) | ((value >>> done) << shift & mask));
            memory.setCell(address, (known | mask) == 0xFF ? TypedCells.BYTE : CellType.partial(known | mask));
            done += count;
        }
    }

    /** How many bytes some bits lie in, if those fit a word and are all initialised bytes but for one state bit; otherwise 0. */
    private int wholeBytes(Pointer pointer, long bit, int width, int ignored) {
        int count = ((int) (bit & 7) + width + 7) >> 3;
        long start = pointer.address() + (bit >> 3);
        if (width == 0 || count > Long.BYTES || start + count > pointer.high() || !blocks.isLive(pointer.id()))
            return 0;
        for (int i = 0; i < count; i++) {
            if ((memory.cell((int) start + i) | ignored) != TypedCells.BYTE) return 0;
        }
        return count;
    }

    private int initialisedBits(int address) {
        char cell = memory.cell(address);
        if ((cell | Cells.WRITABLE) == TypedCells.BYTE) return 0xFF;
        if (CellType.PARTIAL.isIn(cell)) return CellType.knownBits(cell);
        cells.exposePointers(address, 1);
        return cells.firstUninitialised(address, 1) < 0 ? 0xFF : 0;
    }
}
