package kiln.interpret;

import java.util.ArrayList;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Function;
import org.jspecify.annotations.Nullable;

/** A function as the interpreter holds it: decoded blocks, its heat, and any compiled code. */
final class Routine {
    /** One decoded block. */
    static final class Segment {
        final Block block;
        final Node[] nodes;
        final Segment[] successors;
        long loopHeat;
        long refusedAt;
        Compiler.@Nullable LoopCode loopCode;

        Segment(Block block, Node[] nodes) {
            this.block = block;
            this.nodes = nodes;
            this.successors = new Segment[block.successors().size()];
        }
    }

    final Function function;
    final Body body;
    final Segment[] segments;

    /** What a new frame starts as: it holds the registers that are only ever one constant. */
    final long[] template;

    /** The frames of calls that have returned. They are as good as new, since every other register is written before it is read. */
    final ArrayList<long[]> spareFrames = new ArrayList<>(1);

    final int parameterWords;
    long heat;
    long refusedAt;
    Compiler.@Nullable Code code;

    Routine(Function function, Body body) {
        this.function = function;
        this.body = body;
        Decoder decoder = new Decoder(body);
        segments = new Segment[body.blocks().size()];
        for (Block block : body.blocks()) segments[block.number()] = new Segment(block, decoder.decode(block));
        for (Segment segment : segments) {
            for (int i = 0; i < segment.successors.length; i++) {
                segment.successors[i] =
                        segments[segment.block.successors().get(i).number()];
            }
        }
        template = decoder.template();
        parameterWords = decoder.offset(body.parameterCount());
    }
}
