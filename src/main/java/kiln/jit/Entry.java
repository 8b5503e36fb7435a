package kiln.jit;

import kiln.interpret.Compiler;
import kiln.machine.Machine;

/**
 * A way to call a function. All have one signature, so that no call needs a class of its own: the first words of the
 * arguments and of the result travel in registers, and the others stay at their places in {@link Machine#words}.
 */
abstract class Entry implements Compiler.Code {
    static final int REGISTER_WORDS = 5;

    final long[] words;

    Entry(Machine machine) {
        words = machine.words;
    }

    abstract long call(long first, long second, long third, long fourth, long fifth);

    @Override
    public final void run() {
        words[0] = call(words[0], words[1], words[2], words[3], words[4]);
    }

    final void spill(long first, long second, long third, long fourth, long fifth) {
        words[0] = first;
        words[1] = second;
        words[2] = third;
        words[3] = fourth;
        words[4] = fifth;
    }
}
