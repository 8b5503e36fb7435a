package kiln.jit;

import kiln.interpret.Compiler;
import kiln.machine.Machine;

/** The superclass of compiled loops. */
abstract class LoopEntry implements Compiler.LoopCode {
    LoopEntry(Machine machine) {}

    @Override
    public abstract int run(long[] frame);
}
