package kiln.model.type;

import org.jspecify.annotations.Nullable;

/** Names a template parameter by how many unbound template heads enclose its own, and its place in that head. */
public record ParameterPosition(int depth, int index, boolean isPack) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ParameterPosition that
                && depth == that.depth
                && index == that.index
                && isPack == that.isPack;
    }

    @Override
    public int hashCode() {
        return depth * 1021 + index;
    }
}
