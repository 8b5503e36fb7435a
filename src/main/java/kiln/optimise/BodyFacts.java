package kiln.optimise;

import java.util.BitSet;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Instruction;
import org.jspecify.annotations.Nullable;

/** What compiling a loop needs to know of the whole body. A long one has many pieces, so it is worked out once. */
final class BodyFacts {
    final Body body;

    final Liveness liveness;
    final int[] frameOffsets;

    /** The constant that each register holds if it is never assigned anything else. */
    final @Nullable Node[] constants;

    BodyFacts(Body body) {
        this.body = body;
        liveness = new Liveness(body);
        frameOffsets = body.frameOffsets();
        constants = new Node[body.registerCount()];
        findConstants();
    }

    private void findConstants() {
        BitSet assigned = new BitSet();
        assigned.set(0, body.parameterCount());
        for (Block block : body.blocks()) {
            for (Instruction instruction : block.instructions()) {
                int register = instruction.result();
                if (register == Instruction.NONE) continue;
                constants[register] =
                        assigned.get(register) ? null : Instructions.constant(instruction, body.kind(register));
                assigned.set(register);
            }
        }
    }
}
