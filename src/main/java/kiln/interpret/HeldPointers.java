package kiln.interpret;

import java.util.BitSet;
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

    /** Notes a frame's variables, and the intermediate values that await the result of its call. */
    static void note(Exits.Exit exit, Machine machine, Body body, Instruction call, long[] frame) {
        BitSet awaiting = awaiting(body, call);
        int[] offsets = body.frameOffsets();
        for (int register = 0; register < body.registerCount(); register++) {
            if (!body.isVariable(register) && !awaiting.get(register)) continue;
            if (body.kind(register) == RegisterKind.POINTER) exit.hold(Pointer.read(frame, offsets[register]));
            if (body.kind(register) == RegisterKind.INTEGER)
                exit.hold(machine.programMemory().addresses.fromInteger(frame[offsets[register]]));
        }
    }

    /** The registers that the code after a call reads before it writes them. Blocks are in the order of the source. */
    private static BitSet awaiting(Body body, Instruction call) {
        BitSet read = new BitSet();
        for (Block block : body.blocks().reversed()) {
            for (Instruction instruction : block.instructions().reversed()) {
                if (instruction == call) return read;
                if (instruction.result() != Instruction.NONE) read.clear(instruction.result());
                for (int operand : instruction.operands()) read.set(operand);
            }
        }
        return read;
    }
}
