package kiln.jit;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import kiln.machine.Relation;

/** A conditional jump instruction and its operands. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Condition(Opcode test, Expression... operands) {
    /** Signed for integers. With a NaN, only {@code NOT_EQUAL} holds. */
    static Condition of(Expression left, Relation relation, Expression right) {
        if (left.type == TypeKind.INT) {
            boolean withZero = right instanceof Expression.Literal literal && literal.bits == 0;
            return withZero ? new Condition(withZero(relation), left) : new Condition(withInt(relation), left, right);
        }
        boolean nanIsGreater = relation == Relation.LESS || relation == Relation.LESS_EQUAL;
        Opcode compare = left.type == TypeKind.LONG
                ? Opcode.LCMP
                : left.type == TypeKind.FLOAT
                        ? (nanIsGreater ? Opcode.FCMPG : Opcode.FCMPL)
                        : (nanIsGreater ? Opcode.DCMPG : Opcode.DCMPL);
        return new Condition(
                withZero(relation), new Expression.Apply(TypeKind.INT, OperatorInstruction.of(compare), left, right));
    }

    static Condition of(Expression left, Relation relation, long right) {
        return of(left, relation, new Expression.Literal(left.type, right));
    }

    Condition negated() {
        Opcode opposite = switch (test) {
            case IFEQ -> Opcode.IFNE;
            case IFNE -> Opcode.IFEQ;
            case IFLT -> Opcode.IFGE;
            case IFGE -> Opcode.IFLT;
            case IFGT -> Opcode.IFLE;
            case IFLE -> Opcode.IFGT;
            case IF_ICMPEQ -> Opcode.IF_ICMPNE;
            case IF_ICMPNE -> Opcode.IF_ICMPEQ;
            case IF_ICMPLT -> Opcode.IF_ICMPGE;
            case IF_ICMPGE -> Opcode.IF_ICMPLT;
            case IF_ICMPGT -> Opcode.IF_ICMPLE;
            case IF_ICMPLE -> Opcode.IF_ICMPGT;
            default -> throw new IllegalArgumentException(test.name());
        };
        return new Condition(opposite, operands);
    }

    private static Opcode withZero(Relation relation) {
        return switch (relation) {
            case EQUAL -> Opcode.IFEQ;
            case NOT_EQUAL -> Opcode.IFNE;
            case LESS -> Opcode.IFLT;
            case LESS_EQUAL -> Opcode.IFLE;
            case GREATER -> Opcode.IFGT;
            case GREATER_EQUAL -> Opcode.IFGE;
        };
    }

    private static Opcode withInt(Relation relation) {
        return switch (relation) {
            case EQUAL -> Opcode.IF_ICMPEQ;
            case NOT_EQUAL -> Opcode.IF_ICMPNE;
            case LESS -> Opcode.IF_ICMPLT;
            case LESS_EQUAL -> Opcode.IF_ICMPLE;
            case GREATER -> Opcode.IF_ICMPGT;
            case GREATER_EQUAL -> Opcode.IF_ICMPGE;
        };
    }
}
