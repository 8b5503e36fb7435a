package kiln.ir;

import kiln.machine.Site;

/**
 * {@code result = operation(operands)}. Registers are numbers and are not in SSA form: a variable's register is
 * assigned
 * many times, and the result may be one of the operands. Every register is assigned before it is read.
 */
public final class Instruction {
    /** The result of an instruction that has none. */
    public static final int NONE = -1;

    private final Operation operation;
    private final int result;
    private final Site site;
    private final int[] operands;

    public Instruction(Operation operation, int result, Site site, int... operands) {
        this.operation = operation;
        this.result = result;
        this.site = site;
        this.operands = operands;
    }

    public Operation operation() {
        return operation;
    }

    public int result() {
        return result;
    }

    public Site site() {
        return site;
    }

    public int operandCount() {
        return operands.length;
    }

    public int operand(int index) {
        return operands[index];
    }

    /** A copy of the operands. */
    public int[] operands() {
        return operands.clone();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(result == NONE ? "" : "r" + result + " = ").append(operation);
        for (int operand : operands) text.append(" r").append(operand);
        return text.toString();
    }
}
