package kiln.interpret;

import kiln.ir.Block;
import kiln.ir.Function;
import org.jspecify.annotations.Nullable;

/**
 * The second tier. The interpreter offers it functions and loops as they get hot, each of which has a lowered body.
 * Compiled code reaches whatever it has not compiled through {@link Interpreter#call}.
 *
 * <p>Heat is the number of times that a function is entered or a loop goes round in the interpreter. Under {@code
 * Tier.JIT} every function is offered before its first call.
 */
public interface Compiler {
    /** Makes the compiler for one compilation, when something first gets hot. */
    interface Factory {
        Compiler create(Interpreter interpreter);

        /** The heat at which a function is first offered. After a refusal it is offered at twice the heat. */
        default int callThreshold() {
            return 1_000;
        }

        /** Likewise for a loop. */
        default int loopThreshold() {
            return 2_000;
        }
    }

    /** A compiled function. */
    interface Code {
        /** Takes the arguments from {@code Machine.words} and leaves the result there. The caller counts the depth. */
        void run();
    }

    /** The rest of a function, compiled from the start of a loop's header. */
    interface LoopCode {
        /** What {@link #run} gives when the function has returned, leaving its result in {@code Machine.words}. */
        int RETURNED = -1;

        /**
         * Carries on from the interpreter's frame, laid out by {@code Body.frameOffsets}. It may instead stop at the
         * start of any block of the lowered body, store the live registers back, and give that block's number.
         */
        int run(long[] frame);
    }

    /** Compiles a function, or declines for now. */
    @Nullable
    Code compile(Function function);

    /** Compiles an entry at {@code header}, the target of a backward jump in the lowered body, or declines for now. */
    @Nullable
    LoopCode compileLoop(Function function, Block header);
}
