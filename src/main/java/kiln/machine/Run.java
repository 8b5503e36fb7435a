package kiln.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * Evenly spaced leaves of a shape, so that whole-object operations are flat loops. A leaf is a {@link Shape.Cell} or a
 * {@link Shape.Union}. {@code isConst} and {@code isMutable} come from the members on the way to it.
 */
public record Run(Shape leaf, int offset, int count, int stride, boolean isConst, boolean isMutable) {
    static Run[] flatten(Shape shape) {
        List<Run> runs = new ArrayList<>();
        if (shape instanceof Shape.Array array) {
            for (Run run : array.element().runs()) {
                run.repeat(array.length(), array.element().size(), runs);
            }
        } else if (shape instanceof Shape.Struct struct) {
            for (Shape.Member member : struct.members()) {
                for (Run run : member.shape().runs()) runs.add(run.within(member));
            }
        } else {
            runs.add(new Run(shape, 0, 1, shape.size(), false, false));
        }
        return runs.toArray(new Run[0]);
    }

    /** The offset just after the last leaf's stride. */
    public int end() {
        return offset + count * stride;
    }

    /** Whether it is several numbers with nothing between them. */
    boolean isDenseNumbers() {
        return count > 1 && stride == leaf.size() && leaf instanceof Shape.Cell cell && cell.scalar() != Scalar.POINTER;
    }

    /** Whether it is dense numbers, enough of them for {@link Chunks}. */
    boolean isLarge() {
        return count * stride >= Chunks.LARGE && isDenseNumbers();
    }

    private Run within(Shape.Member member) {
        boolean constant = isConst || (member.isConst() && !isMutable);
        return new Run(leaf, offset + member.offset(), count, stride, constant, isMutable || member.isMutable());
    }

    private void repeat(int times, int spacing, List<Run> into) {
        if (times == 0) return;
        if (count * stride == spacing) {
            into.add(moved(0, count * times, stride));
        } else if (count < times) {
            for (int i = 0; i < count; i++) into.add(moved(i * stride, times, spacing));
        } else {
            for (int i = 0; i < times; i++) into.add(moved(i * spacing, count, stride));
        }
    }

    private Run moved(int distance, int newCount, int newStride) {
        return new Run(leaf, offset + distance, newCount, newStride, isConst, isMutable);
    }
}
