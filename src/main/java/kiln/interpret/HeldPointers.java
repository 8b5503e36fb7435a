package kiln.interpret;

import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.RegisterKind;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.program.Exits;

/** Finds what the calls in progress point to when a program calls {@code exit}, so that it is not taken for a leak. */
final class HeldPointers {
    private HeldPointers() {}

    /** Notes a frame's parameters, its variables in scope, and the intermediate values that await the result of its call. */
    static void note(Exits.Exit exit, Machine machine, Body body, Instruction call, long[] frame) {
        int[] offsets = body.frameOffsets();
        for (int register : held(body, call).stream().toArray()) {
            if (body.kind(register) == RegisterKind.POINTER) exit.hold(Pointer.read(frame, offsets[register]));
            if (body.kind(register) == RegisterKind.INTEGER)
                exit.hold(machine.programMemory().addresses.fromInteger(frame[offsets[register]]));
        }
    }

    /** The registers that are written before a call, and are read or in scope after it. Blocks are in the order of the source. */
    private static BitSet held(Body body, Instruction call) {
        BitSet written = new BitSet();
        BitSet needed = new BitSet();
        Set<Instruction> later = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Block block : body.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (!later.isEmpty()) {
                    for (int operand : instruction.operands()) needed.set(operand);
                }
                if (instruction == call || !later.isEmpty()) later.add(instruction);
                else if (instruction.result() != Instruction.NONE) written.set(instruction.result());
            }
        }
        for (Body.Local local : body.locals()) {
            if (later.contains(local.last())) needed.set(local.register());
        }
        needed.and(written);
        needed.set(0, body.parameterCount());
        return needed;
    }
}
