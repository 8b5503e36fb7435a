package kiln.jit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import kiln.ir.Block;
import kiln.optimise.SourceLoop;
import kiln.optimise.Stretch;

/**
 * Compiles a function that is too long for one method, each piece once it has run enough. The interpreter passes from piece to
 * piece, with the registers in its frame.
 */
final class Pieces {
    /** A stretch with more instructions than this is not worth optimising to see whether it fits a method. */
    private static final int LONGEST = 1_300;

    private final Tiering tiering;

    /** Compiles and installs a piece, and gives whether it fitted. */
    private final Predicate<SourceLoop> compiler;

    private final Set<Block> compiled = new HashSet<>();
    private List<Stretch> stretches;
    private long offered;
    private long reviewedAt;

    Pieces(Stretch whole, Tiering tiering, Predicate<SourceLoop> compiler) {
        this.tiering = tiering;
        this.compiler = compiler;
        stretches = whole.halves();
    }

    /** Looks for pieces to compile whenever the runs of the blocks that are offered have doubled. */
    void review(Block hot) {
        offered += hot.executions;
        if (offered < 2 * reviewedAt) return;
        reviewedAt = offered;
        List<Stretch> fitting = new ArrayList<>();
        for (Stretch stretch : stretches) compile(stretch, fitting);
        stretches = fitting;
    }

    private void compile(Stretch stretch, List<Stretch> fitting) {
        if (stretch.size() <= LONGEST && fits(stretch)) fitting.add(stretch);
        else for (Stretch half : stretch.halves()) compile(half, fitting);
    }

    private boolean fits(Stretch stretch) {
        for (SourceLoop piece : stretch.pieces()) {
            if (compiled.contains(piece.header()) || !tiering.deservesPiece(stretch.body(), piece)) continue;
            if (!compiler.test(piece)) return false;
            compiled.add(piece.header());
        }
        return true;
    }
}
