package kiln.jit;

import kiln.interpret.Interpreter;
import kiln.ir.Function;

/** What compiled code calls a lowered function through. It is also the entry that interprets, until there is a better. */
final class Link extends Entry {
    Entry entry = this;

    private final Interpreter interpreter;
    private final Function function;

    Link(Interpreter interpreter, Function function) {
        super(interpreter.machine());
        this.interpreter = interpreter;
        this.function = function;
    }

    @Override
    long call(long first, long second, long third, long fourth, long fifth) {
        spill(first, second, third, fourth, fifth);
        interpreter.call(function, 0);
        return words[0];
    }

    /** For compiled code that is too near the depth limit to count inlined calls all at once. */
    long interpret(long first, long second, long third, long fourth, long fifth) {
        spill(first, second, third, fourth, fifth);
        interpreter.interpret(function);
        return words[0];
    }
}
