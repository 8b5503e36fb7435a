package kiln.ir;

import java.util.ArrayList;
import java.util.List;
import kiln.machine.Shape;
import kiln.machine.Site;
import org.jspecify.annotations.Nullable;

/**
 * A control-flow graph over numbered registers. The parameters are the first registers, and block 0, which nothing
 * jumps to, is the entry. Blocks may be unreachable, and {@code goto} or {@code switch} may make loops irreducible. A
 * body that has been given to a {@link Function} never changes: an optimiser builds its own.
 */
public final class Body {
    /** A variable of a program that lives in a register, and the last instruction of its scope. */
    public record Local(int register, Instruction last) {}

    private final List<RegisterKind> registers;
    private final int parameterCount;
    private final @Nullable RegisterKind result;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Local> locals = new ArrayList<>(0);
    private int selfRegister = Instruction.NONE;
    private @Nullable Shape selfShape;

    public Body(List<RegisterKind> parameters, @Nullable RegisterKind result) {
        this.registers = new ArrayList<>(parameters);
        this.parameterCount = parameters.size();
        this.result = result;
    }

    /** Notes the parameter that points to an object of a shape, with the bounds that a downcast to it would give. */
    public void noteSelf(int register, Shape shape) {
        selfRegister = register;
        selfShape = shape;
    }

    /** What a register is known to point to. */
    public @Nullable Shape pointee(int register) {
        return register == selfRegister ? selfShape : null;
    }

    public List<Local> locals() {
        return locals;
    }

    public int newRegister(RegisterKind kind) {
        registers.add(kind);
        return registers.size() - 1;
    }

    public Block newBlock() {
        Block block = new Block(blocks.size());
        blocks.add(block);
        return block;
    }

    public int registerCount() {
        return registers.size();
    }

    public RegisterKind kind(int register) {
        return registers.get(register);
    }

    public int parameterCount() {
        return parameterCount;
    }

    public @Nullable RegisterKind result() {
        return result;
    }

    public List<Block> blocks() {
        return blocks;
    }

    /** The site of the step that a call starts with. */
    public Site entrySite() {
        return blocks.getFirst().instructions().getFirst().site();
    }

    /** Where each register starts when all are packed in order into a frame of words, then the frame's length. */
    public int[] frameOffsets() {
        int[] offsets = new int[registers.size() + 1];
        for (int i = 0; i < registers.size(); i++) {
            offsets[i + 1] = offsets[i] + registers.get(i).words();
        }
        return offsets;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        text.append(registers.subList(0, parameterCount))
                .append(" -> ")
                .append(result)
                .append('\n');
        for (Block block : blocks) {
            text.append(block).append(":\n");
            for (Instruction instruction : block.instructions()) {
                text.append("    ").append(instruction).append('\n');
            }
            if (!block.successors().isEmpty())
                text.append("    -> ").append(block.successors()).append('\n');
        }
        return text.toString();
    }
}
