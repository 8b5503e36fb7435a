package kiln.optimise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Instruction;

/**
 * The registers that are live on entry to each block. Each is followed back from its uses, since a long body has too many blocks
 * and registers for a table of both.
 */
final class Liveness {
    /** The read of a register that its block has not assigned. */
    private record Use(Block block, int register) {}

    // By block number.
    private final List<Set<Integer>> live = new ArrayList<>();
    private final List<Set<Integer>> assigned = new ArrayList<>();
    private final List<List<Block>> predecessors = new ArrayList<>();

    Liveness(Body body) {
        List<Use> pending = findUses(body);
        BitSet crossing = new BitSet();
        for (Use use : pending) crossing.set(use.register());
        for (Block block : body.blocks()) {
            live.add(new HashSet<>());
            assigned.add(assignedBy(block, crossing));
            predecessors.add(new ArrayList<>(2));
        }
        for (Block block : body.blocks()) {
            for (Block successor : block.successors())
                predecessors.get(successor.number()).add(block);
        }
        while (!pending.isEmpty()) {
            Use use = pending.removeLast();
            if (!onEntry(use.block()).add(use.register())) continue;
            for (Block predecessor : predecessors(use.block())) {
                if (!assigned.get(predecessor.number()).contains(use.register()))
                    pending.add(new Use(predecessor, use.register()));
            }
        }
    }

    private static List<Use> findUses(Body body) {
        List<Use> uses = new ArrayList<>();
        Block[] lastSeenIn = new Block[body.registerCount()];
        for (Block block : body.blocks()) {
            for (Instruction instruction : block.instructions()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    int register = instruction.operand(i);
                    if (lastSeenIn[register] != block) uses.add(new Use(block, register));
                    lastSeenIn[register] = block;
                }
                if (instruction.result() != Instruction.NONE) lastSeenIn[instruction.result()] = block;
            }
        }
        return uses;
    }

    private static Set<Integer> assignedBy(Block block, BitSet among) {
        Set<Integer> registers = new HashSet<>();
        for (Instruction instruction : block.instructions()) {
            if (instruction.result() != Instruction.NONE && among.get(instruction.result()))
                registers.add(instruction.result());
        }
        return registers;
    }

    Set<Integer> onEntry(Block block) {
        return live.get(block.number());
    }

    List<Block> predecessors(Block block) {
        return predecessors.get(block.number());
    }
}
