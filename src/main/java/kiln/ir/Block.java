package kiln.ir;

import java.util.ArrayList;
import java.util.List;

/** A basic block: instructions that end in one terminator, and the blocks that it can go to. */
public final class Block {
    private final int number;
    private final List<Instruction> instructions = new ArrayList<>();
    private final List<Block> successors = new ArrayList<>(2);

    /** How often the interpreter has entered this block. */
    public long executions;

    /** How often the interpreter has handed over to compiled code here. */
    public long compiledEntries;

    Block(int number) {
        this.number = number;
    }

    /** The block's index in {@link Body#blocks}. */
    public int number() {
        return number;
    }

    public List<Instruction> instructions() {
        return instructions;
    }

    public List<Block> successors() {
        return successors;
    }

    @Override
    public String toString() {
        return "b" + number;
    }
}
