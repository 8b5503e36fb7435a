package kiln.lower.intrinsic;

import java.util.List;
import kiln.ir.Intrinsic;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.program.Bytes;
import kiln.machine.program.Exits;
import kiln.machine.program.ProgramHeap;
import kiln.machine.program.ProgramMemory;
import kiln.model.type.Type;
import org.jspecify.annotations.Nullable;

/** The library functions that are part of the machine: those that allocate, that copy bytes, and that end the program. */
public final class CoreFunctions {
    private static final int SECOND = Pointers.WORDS;
    private static final int EINVAL = 22;
    private static final int ENOMEM = 12;

    private CoreFunctions() {}

    /** The code for a function, given its parameters' types. With {@code keepsTypes}, a copy has its source's effective types. */
    public static @Nullable Intrinsic find(
            String name, List<Type> parameters, ProgramMemory memory, boolean keepsTypes) {
        return switch (name) {
            case "memcpy", "memmove", "mempcpy" -> copy(name, memory.bytes, keepsTypes);
            case "memset" ->
                (machine, site) ->
                        memory.bytes.fill(first(machine), (int) machine.words[SECOND], machine.words[SECOND + 1], site);
            case "memcmp", "bcmp" ->
                (Intrinsic.Reading) (machine, site) -> machine.words[0] =
                        memory.bytes.compare(first(machine), second(machine), machine.words[2 * SECOND], site);
            case "__kiln_end_lifetimes" ->
                (machine, site) -> memory.bytes.end(first(machine), machine.words[SECOND], site);
            case "malloc" ->
                (machine, site) -> memory.heap.malloc(machine.words[0], site).write(machine.words, 0);
            case "calloc" ->
                (machine, site) ->
                        calloc(memory, machine.words[0], machine.words[1], site).write(machine.words, 0);
            case "realloc" ->
                (machine, site) -> memory.heap
                        .realloc(first(machine), machine.words[SECOND], site)
                        .write(machine.words, 0);
            case "reallocarray" ->
                (machine, site) -> memory.heap
                        .realloc(first(machine), product(machine.words[SECOND], machine.words[SECOND + 1]), site)
                        .write(machine.words, 0);
            case "aligned_alloc", "memalign" ->
                (machine, site) -> aligned(memory, machine.words[0], machine.words[1], site)
                        .write(machine.words, 0);
            case "posix_memalign" -> (machine, site) -> machine.words[0] = posixAligned(machine, site);
            case "free" -> (machine, site) -> memory.heap.free(first(machine), site);
            case "operator new", "operator new[]" -> operatorNew(name, parameters, memory.heap);
            case "operator delete", "operator delete[]" -> operatorDelete(name, parameters, memory.heap);
            case "atexit" ->
                (machine, _) -> {
                    memory.exits.add(new Exits.Handler((int) machine.words[0], Pointer.NULL, false));
                    machine.words[0] = 0;
                };
            case "exit", "_Exit", "_exit" ->
                (machine, _) -> {
                    throw new Exits.Exit((int) machine.words[0], name.equals("exit"), null);
                };
            case "abort", "trap" ->
                (_, site) -> {
                    throw Problem.ABORTED.at(site, name.equals("trap") ? "__builtin_trap" : name);
                };
            default -> null;
        };
    }

    private static Pointer first(Machine machine) {
        return Pointer.read(machine.words, 0);
    }

    private static Pointer second(Machine machine) {
        return Pointer.read(machine.words, SECOND);
    }

    private static Intrinsic copy(String name, Bytes bytes, boolean keepsTypes) {
        boolean mayOverlap = name.equals("memmove");
        boolean givesEnd = name.equals("mempcpy");
        return (machine, site) -> {
            Pointer target = first(machine);
            Pointer source = second(machine);
            long size = machine.words[2 * SECOND];
            if (!mayOverlap) bytes.checkDisjoint(name, target, size, source, size, site);
            bytes.move(target, source, size, keepsTypes, site);
            if (givesEnd) machine.words[1] += size;
        };
    }

    /** The unsigned product, or a size that is too large if that overflows. */
    private static long product(long count, long size) {
        return Math.unsignedMultiplyHigh(count, size) == 0 ? count * size : -1;
    }

    private static Pointer calloc(ProgramMemory memory, long count, long size, int site) {
        Pointer block = memory.heap.malloc(product(count, size), site);
        if (!block.isNull()) memory.bytes.fill(block, 0, count * size, site);
        return block;
    }

    private static Pointer aligned(ProgramMemory memory, long alignment, long size, int site) {
        return isAlignment(alignment)
                ? memory.heap.allocate(Origin.Storage.MALLOC, size, (int) alignment, site)
                : Pointer.NULL;
    }

    private static boolean isAlignment(long alignment) {
        return Long.bitCount(alignment) == 1 && (int) alignment > 0;
    }

    private static int posixAligned(Machine machine, int site) {
        long alignment = machine.words[SECOND];
        if (!isAlignment(alignment) || alignment < Long.BYTES) return EINVAL;
        Pointer block = aligned(machine.programMemory(), alignment, machine.words[SECOND + 1], site);
        if (block.isNull()) return ENOMEM;
        machine.programMemory().bytes.storePointer(first(machine), 0, block, site);
        return 0;
    }

    private static Origin.Storage storage(String name) {
        return name.endsWith("]") ? Origin.Storage.OPERATOR_NEW_ARRAY : Origin.Storage.OPERATOR_NEW;
    }

    /** [new.delete.single] After the size may come a {@code std::align_val_t} and a {@code std::nothrow_t}. It is the caller that throws. */
    private static Intrinsic operatorNew(String name, List<Type> parameters, ProgramHeap heap) {
        Origin.Storage storage = storage(name);
        boolean isAligned = parameters.size() > 1 && parameters.get(1).isEnum();

        return (machine, site) -> {
            Pointer block = heap.allocate(
                    storage, machine.words[0], isAligned ? (int) machine.words[1] : ProgramHeap.ALIGNMENT, site);

            block.write(machine.words, 0);
        };
    }

    private static Intrinsic operatorDelete(String name, List<Type> parameters, ProgramHeap heap) {
        Origin.Storage storage = storage(name);
        String form = "'" + name + "'";
        boolean isSized = parameters.size() > 1 && parameters.get(1).isIntegral();
        return (machine, site) -> {
            Pointer block = first(machine);
            if (isSized && !block.isNull()) heap.checkSize(block, storage, form, machine.words[SECOND], site);
            heap.release(block, storage, form, site);
        };
    }
}
