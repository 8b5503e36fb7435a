package kiln.optimise;

import kiln.ir.RegisterKind;
import kiln.machine.Fault;
import kiln.machine.Floats;
import kiln.machine.Integers;
import kiln.machine.Operator;
import kiln.machine.Relation;
import kiln.machine.Scalar;

/** Folds arithmetic. Each rule gives a value that already exists, or else the node itself, which it may have changed. */
final class NumberFolding {
    private NumberFolding() {}

    static Node binary(Node node) {
        Node left = node.input(0);
        Node right = node.input(1);
        Operator operator = node.operator();
        if (left.isConstant() && right.isConstant()) return evaluate(node);
        if (node.type.isFloating()) return node;
        if (left.isConstant() && isCommutative(operator) && !node.type.isSigned()) {
            // The message of a signed overflow shows the operands in their order.
            node.inputs[0] = right;
            node.inputs[1] = left;
            return binary(node);
        }
        if (!right.isConstant()) return node;
        boolean isIdentity = switch (operator) {
            case ADD, SUBTRACT, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT -> right.bits == 0;
            case MULTIPLY, DIVIDE -> right.bits == 1;
            case AND -> (right.bits & (right.bits + 1)) == 0 && left.isWithin(0, right.bits);
            case REMAINDER, SHIFT_LEFT_STRICT -> false;
        };
        if (isIdentity) return left;
        if (operator == Operator.XOR && right.bits == 1 && left.isWithin(0, 1)) {
            node.opcode = Opcode.COMPARE;
            node.inputs[1] = Node.integer(0);
            return compare(node.with(Relation.EQUAL));
        }
        return node;
    }

    private static boolean isCommutative(Operator operator) {
        return switch (operator) {
            case ADD, MULTIPLY, AND, OR, XOR -> true;
            default -> false;
        };
    }

    /** An operation on constants that fails is left to fail if it is ever run. */
    private static Node evaluate(Node node) {
        long first = node.input(0).bits;
        try {
            long bits;
            if (node.opcode == Opcode.CONVERT) bits = Floats.convert((Scalar) node.detail, node.type, first, 0);
            else if (node.type.isFloating())
                bits = Floats.apply(node.operator(), node.type, first, node.input(1).bits, 0);
            else bits = Integers.apply(node.operator(), node.type, first, node.input(1).bits, 0);
            return Node.number(node.valueKind(), bits, 0);
        } catch (Fault _) {
            return node;
        }
    }

    static Node convert(Node node) {
        Node input = node.input(0);
        if (input.isConstant()) return evaluate(node);
        Scalar from = (Scalar) node.detail;
        node.isSafe = !from.isFloating() || node.type.isFloating();
        if (from == node.type) return input;
        return !from.isFloating() && !node.type.isFloating() && Ranges.fits(input, node.type) ? input : node;
    }

    /** A negation or reinterpretation. */
    static Node bitwise(Node node) {
        Node input = node.input(0);
        if (!input.isConstant()) return node;
        long sign = node.opcode == Opcode.NEGATE ? 1L << (node.type.size() * 8 - 1) : 0;
        return Node.number(node.valueKind(), input.bits ^ sign, 0);
    }

    static Node compare(Node node) {
        Node left = node.input(0);
        Node right = node.input(1);
        Relation relation = node.relation();
        if (left.isConstant() && right.isConstant()) return truth(relation.holds(node.type, left.bits, right.bits));
        if (left.kind != RegisterKind.INTEGER) return node;
        if (left == right) return truth(relation.holds(0));
        if (node.type == Scalar.U64 && !relation.isEquality() && (left.minimum < 0 || right.minimum < 0)) return node;
        node.type = Scalar.I64;
        boolean mayHold = false;
        boolean mayFail = false;
        for (int order = -1; order <= 1; order++) {
            if (!mayOrder(left, right, order)) continue;
            if (relation.holds(order)) mayHold = true;
            else mayFail = true;
        }
        if (mayHold != mayFail) return truth(mayHold);
        boolean copiesTruth = right.isConstant() && left.isWithin(0, 1) && relation.holds(Long.compare(1, right.bits));
        return copiesTruth ? left : node;
    }

    private static boolean mayOrder(Node left, Node right, int order) {
        if (order < 0) return left.minimum < right.maximum;
        if (order > 0) return left.maximum > right.minimum;
        return left.minimum <= right.maximum && right.minimum <= left.maximum;
    }

    static Node select(Node node) {
        Node condition = node.input(0);
        if (condition.isConstant()) return node.input(condition.bits != 0 ? 1 : 2);
        return node.input(1).isSame(node.input(2)) ? node.input(1) : node;
    }

    static Node truth(boolean value) {
        return Node.integer(value ? 1 : 0);
    }
}
