package kiln.optimise;

import kiln.machine.Cells;
import kiln.machine.Operator;
import kiln.machine.Scalar;

/** Works out the range of each integer from those of its inputs, and which arithmetic therefore cannot fail. */
final class Ranges {
    private Ranges() {}

    static long minimum(Scalar type) {
        return type.size() == 8 ? Long.MIN_VALUE : type.isSigned() ? -1L << (type.size() * 8 - 1) : 0;
    }

    static long maximum(Scalar type) {
        return type.size() == 8 ? Long.MAX_VALUE : (1L << (type.size() * 8 - (type.isSigned() ? 1 : 0))) - 1;
    }

    static boolean fits(Node node, Scalar type) {
        return node.isWithin(minimum(type), maximum(type));
    }

    /** Narrows the range of an integer node. */
    static void infer(Node node) {
        switch (node.opcode) {
            case COMPARE, COMPARE_POINTERS, IS_NOT_NULL, IS_STALE -> narrow(node, 0, 1);
            case LOAD, PEEK, CONVERT, REINTERPRET -> narrow(node, minimum(node.type), maximum(node.type));
            case DIFFERENCE -> narrow(node, -Integer.MAX_VALUE, Integer.MAX_VALUE);
            case STATE -> narrow(node, Cells.WRITABLE, Cells.READY);
            case PHI -> unite(node, 0);
            case SELECT -> unite(node, 1);
            case BINARY -> {
                narrow(node, minimum(node.type), maximum(node.type));
                binary(node, node.input(0), node.input(1));
            }
            default -> {}
        }
    }

    private static void narrow(Node node, long minimum, long maximum) {
        // Code that always fails has an empty range, which nothing else is prepared for.
        if (minimum > node.maximum || maximum < node.minimum) return;
        node.minimum = Math.max(node.minimum, minimum);
        node.maximum = Math.min(node.maximum, maximum);
    }

    private static void unite(Node node, int from) {
        long minimum = Long.MAX_VALUE;
        long maximum = Long.MIN_VALUE;
        for (int i = from; i < node.inputCount(); i++) {
            Node input = node.input(i);
            if (input == node) continue;
            minimum = Math.min(minimum, countsUp(input, node) ? Long.MAX_VALUE : input.minimum);
            maximum = Math.max(maximum, input.maximum);
        }
        if (minimum <= maximum) narrow(node, minimum, maximum);
    }

    /** Signed addition never wraps, so a counter that only grows keeps its first value as its minimum. */
    private static boolean countsUp(Node next, Node phi) {
        return next.opcode == Opcode.BINARY
                && next.operator() == Operator.ADD
                && next.type.isSigned()
                && next.input(0) == phi
                && next.input(1).minimum >= 0;
    }

    private static void binary(Node node, Node left, Node right) {
        boolean countIsValid = right.isWithin(0, node.type.size() * 8L - 1);
        switch (node.operator()) {
            case ADD, SUBTRACT, MULTIPLY -> {
                node.isSafe |= !node.type.isSigned();
                if (isSmall(left) && isSmall(right)) exact(node, left, right);
            }
            case DIVIDE -> {
                node.isSafe |= right.minimum > 0;
                if (left.minimum >= 0 && right.minimum >= 0) narrow(node, 0, left.maximum / Math.max(right.minimum, 1));
            }
            case REMAINDER -> {
                node.isSafe |= right.minimum > 0;
                boolean mayBeNegative = node.type.isSigned() && left.minimum < 0;
                if (right.minimum >= 0) narrow(node, mayBeNegative ? -right.maximum : 0, right.maximum);
                if (right.minimum > 0) narrow(node, Long.MIN_VALUE, right.maximum - 1);
            }
            case SHIFT_LEFT -> node.isSafe |= countIsValid;
            case SHIFT_LEFT_STRICT -> {}
            case SHIFT_RIGHT -> {
                node.isSafe |= countIsValid;
                int least = countIsValid ? (int) right.minimum : 0;
                if (left.minimum >= 0) narrow(node, 0, left.maximum >> least);
                else if (!node.type.isSigned() && least > 0) narrow(node, 0, -1L >>> least);
            }
            case AND -> {
                node.isSafe = true;
                if (left.minimum >= 0) narrow(node, 0, left.maximum);
                if (right.minimum >= 0) narrow(node, 0, right.maximum);
            }
            case OR, XOR -> {
                node.isSafe = true;
                if (left.minimum < 0 || right.minimum < 0) return;
                narrow(node, 0, -1L >>> Long.numberOfLeadingZeros(left.maximum | right.maximum | 1));
            }
        }
    }

    /** Whether sums and products of such values fit a {@code long}. */
    private static boolean isSmall(Node node) {
        return node.isWithin(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private static void exact(Node node, Node left, Node right) {
        long minimum;
        long maximum;
        switch (node.operator()) {
            case ADD -> {
                minimum = left.minimum + right.minimum;
                maximum = left.maximum + right.maximum;
            }
            case SUBTRACT -> {
                minimum = left.minimum - right.maximum;
                maximum = left.maximum - right.minimum;
            }
            default -> {
                long first = left.minimum * right.minimum;
                long second = left.minimum * right.maximum;
                long third = left.maximum * right.minimum;
                long fourth = left.maximum * right.maximum;
                minimum = Math.min(Math.min(first, second), Math.min(third, fourth));
                maximum = Math.max(Math.max(first, second), Math.max(third, fourth));
            }
        }
        boolean fits = minimum >= minimum(node.type) && maximum <= maximum(node.type);
        node.isSafe |= fits;
        if (fits || node.type.isSigned()) narrow(node, minimum, maximum);
    }
}
