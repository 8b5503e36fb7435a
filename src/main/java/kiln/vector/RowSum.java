package kiln.vector;

import java.lang.foreign.MemorySegment;
import java.util.List;
import kiln.machine.Memory;
import kiln.machine.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * An inner loop that adds multiples of other rows to one row, as matrix products and dense layers do. The sum stays out
 * of memory for a whole batch of the outer loop, and takes its terms four at a time, in their order.
 */
public final class RowSum {
    private static final int GROUP = 4;

    /** A narrower row is read where it lies, since copying it would cost more than SIMD saves. */
    private static final int NARROWEST_COPIED = 28;

    /** Each iteration of the outer loop adds its factor times its row. */
    public record Term(Stream row, Lanes factors) {}

    private final Stream target;
    private final Term[] terms;
    private final @Nullable Lanes taken;
    private final int stepsPerElement;
    private final Scalar type;

    private final Lanes[] rows = new Lanes[GROUP];
    private final double[] factors = new double[GROUP];
    private final int[] starts = new int[GROUP];
    private final int[] chosen = new int[Lanes.CAPACITY];
    private Lanes sum;
    private Lanes bits;

    /** Only the iterations for which {@code taken} is 1, if there is one, run the inner loop. */
    RowSum(Stream target, List<Term> terms, @Nullable Lanes taken, int stepsPerElement) {
        this.stepsPerElement = stepsPerElement;
        this.target = target;
        this.terms = terms.toArray(new Term[0]);
        this.taken = taken;
        type = target.type;
        sum = new Lanes(type, 0);
        bits = sum;
        for (int i = 0; i < chosen.length; i++) chosen[i] = i;
    }

    int width() {
        return target.width();
    }

    int stepsPerRow() {
        return stepsPerElement * width();
    }

    /** Whether so many iterations pass every check. With {@code checksAll}, rows that are skipped are checked too. */
    boolean compute(Memory memory, MemorySegment arena, int count, boolean checksAll) {
        int width = width();
        if (sum.bytes.byteSize() < (long) width * type.size()) allocate(width);
        if (!target.admitsRows(memory, 0, 1)) return false;
        sum.load(arena, target.address.bits, width);
        boolean checksSingly = taken != null && !checksAll;
        for (Term term : terms) {
            if (!checksSingly && !term.row().admitsRows(memory, 0, count)) return false;
        }
        int waiting = 0;
        for (int next = 0, found = choose(count); next < found; next++) {
            int i = chosen[next];
            for (Term term : terms) {
                Stream row = term.row();
                if (checksSingly && !row.admitsRows(memory, i, 1)) return false;
                starts[waiting] = (int) (row.address.bits + i * row.stride.bits);
                factors[waiting++] = type == Scalar.F32
                        ? term.factors().floats()[i]
                        : term.factors().doubles()[i];
                if (waiting < GROUP) continue;
                addGroup(memory, arena, width);
                waiting = 0;
            }
        }
        for (int i = 0; i < waiting; i++) {
            rows[i].load(arena, starts[i], width);
            add(rows[i], factors[i], width);
        }
        sum.store(bits.bytes, 0, width);
        return FloatingPasses.areFinite(bits, width);
    }

    /** Lists the iterations that run the inner loop, without a branch that would be mispredicted. */
    private int choose(int count) {
        if (taken == null) return count;
        int[] truths = taken.ints();
        int found = 0;
        for (int i = 0; i < count; i++) {
            chosen[found] = i;
            found += truths[i];
        }
        return found;
    }

    private void allocate(int width) {
        for (int i = 0; i < GROUP; i++) rows[i] = new Lanes(type, width);
        sum = new Lanes(type, width);
        bits = new Lanes(sum.isWide() ? Scalar.U64 : Scalar.U32, width);
    }

    private void addGroup(Memory memory, MemorySegment arena, int width) {
        if (width < NARROWEST_COPIED) {
            if (type == Scalar.F32) addInPlace(sum.floats(), memory, width);
            else addInPlace(sum.doubles(), memory, width);
            return;
        }
        for (int i = 0; i < GROUP; i++) rows[i].load(arena, starts[i], width);
        if (type == Scalar.F32)
            addGroup(sum.floats(), rows[0].floats(), rows[1].floats(), rows[2].floats(), rows[3].floats(), width);
        else addGroup(sum.doubles(), rows[0].doubles(), rows[1].doubles(), rows[2].doubles(), rows[3].doubles(), width);
    }

    private void addGroup(float[] total, float[] a, float[] b, float[] c, float[] d, int width) {
        float first = (float) factors[0];
        float second = (float) factors[1];
        float third = (float) factors[2];
        float fourth = (float) factors[3];
        for (int i = 0; i < width; i++)
            total[i] = total[i] + first * a[i] + second * b[i] + third * c[i] + fourth * d[i];
    }

    private void addGroup(double[] total, double[] w, double[] x, double[] y, double[] z, int width) {
        double first = factors[0];
        double second = factors[1];
        double third = factors[2];
        double fourth = factors[3];
        for (int i = 0; i < width; i++)
            total[i] = total[i] + first * w[i] + second * x[i] + third * y[i] + fourth * z[i];
    }

    private void addInPlace(float[] total, Memory memory, int width) {
        for (int i = 0; i < width; i++) {
            float value = total[i];
            for (int row = 0; row < GROUP; row++)
                value += (float) factors[row] * Float.intBitsToFloat((int) memory.read(starts[row] + i * Float.BYTES));
            total[i] = value;
        }
    }

    private void addInPlace(double[] total, Memory memory, int width) {
        for (int i = 0; i < width; i++) {
            double value = total[i];
            for (int row = 0; row < GROUP; row++)
                value += factors[row] * Double.longBitsToDouble(memory.read64(starts[row] + i * Double.BYTES));
            total[i] = value;
        }
    }

    private void add(Lanes row, double factor, int width) {
        if (type == Scalar.F32)
            FloatingPasses.addScaled(sum.floats(), (float) factor, row.floats(), sum.floats(), width);
        else FloatingPasses.addScaled(sum.doubles(), factor, row.doubles(), sum.doubles(), width);
    }

    /** Gives the steps that the inner loop has taken. */
    int commit(MemorySegment arena, int count) {
        sum.store(arena, target.address.bits, width());
        return stepsPerRow() * (taken == null ? count : IntPasses.sum(taken.ints(), count));
    }
}
