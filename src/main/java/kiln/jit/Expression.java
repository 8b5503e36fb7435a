package kiln.jit;

import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A tree of JVM instructions that leaves one value on the stack, or none. */
abstract sealed class Expression {
    private static final Expression[] NO_OPERANDS = {};

    final TypeKind type;
    final Expression[] operands;

    private Expression(TypeKind type, Expression... operands) {
        this.type = type;
        this.operands = operands;
    }

    /** A number. */
    static final class Literal extends Expression {
        final long bits;

        Literal(TypeKind type, long bits) {
            super(type, NO_OPERANDS);
            this.bits = bits;
        }
    }

    /** A variable, which {@link Slots} places. */
    static final class Local extends Expression {
        int slot = -1;
        boolean isUsed;

        @Nullable
        Statement definition;

        Local(TypeKind type) {
            super(type, NO_OPERANDS);
        }
    }

    /** One instruction, after its operands. */
    static final class Apply extends Expression {
        final CodeElement instruction;

        Apply(TypeKind type, CodeElement instruction, Expression... operands) {
            super(type, operands);
            this.instruction = instruction;
        }
    }

    /** The second last operand if a test holds of those before it, else the last. */
    static final class Choice extends Expression {
        final Opcode test;

        Choice(Condition condition, Expression whenTrue, Expression whenFalse) {
            super(whenTrue.type, append(condition.operands(), whenTrue, whenFalse));
            test = condition.test();
        }

        private static Expression[] append(Expression[] first, Expression... rest) {
            Expression[] all = Arrays.copyOf(first, first.length + rest.length);
            System.arraycopy(rest, 0, all, first.length, rest.length);
            return all;
        }
    }

    static Expression of(int value) {
        return new Literal(TypeKind.INT, value);
    }

    static Expression of(long value) {
        return new Literal(TypeKind.LONG, value);
    }

    /** An arithmetic instruction whose result has this operand's type. */
    Expression apply(Opcode opcode, Expression other) {
        return new Apply(type, OperatorInstruction.of(opcode), this, other);
    }

    Expression apply(Opcode opcode) {
        return new Apply(type, OperatorInstruction.of(opcode), this);
    }

    Expression plus(long amount) {
        if (amount == 0) return this;
        if (this instanceof Literal literal) return new Literal(type, literal.bits + amount);
        return apply(type == TypeKind.INT ? Opcode.IADD : Opcode.LADD, new Literal(type, amount));
    }

    Expression and(long mask) {
        if (this instanceof Literal literal) return new Literal(type, literal.bits & mask);
        return apply(type == TypeKind.INT ? Opcode.IAND : Opcode.LAND, new Literal(type, mask));
    }

    Expression or(long mask) {
        return apply(type == TypeKind.INT ? Opcode.IOR : Opcode.LOR, new Literal(type, mask));
    }

    Expression shiftedLeft(int count) {
        return count == 0 ? this : apply(type == TypeKind.INT ? Opcode.ISHL : Opcode.LSHL, of(count));
    }

    /** Without sign extension. */
    Expression shiftedRight(int count) {
        return apply(type == TypeKind.INT ? Opcode.IUSHR : Opcode.LUSHR, of(count));
    }

    Expression to(TypeKind target) {
        if (target == type) return this;
        if (this instanceof Literal literal && type == TypeKind.LONG && target == TypeKind.INT)
            return of((int) literal.bits);
        if (this instanceof Literal literal && type == TypeKind.INT && target == TypeKind.LONG) return of(literal.bits);
        if (target == TypeKind.INT
                && this instanceof Apply apply
                && apply.instruction instanceof ConvertInstruction widening
                && widening.opcode() == Opcode.I2L) {
            return operands[0];
        }
        return new Apply(target.asLoadable(), ConvertInstruction.of(type, target), this);
    }

    Expression toInt() {
        return to(TypeKind.INT);
    }

    Expression toLong() {
        return to(TypeKind.LONG);
    }

    Expression element(Opcode load, Expression index) {
        ArrayLoadInstruction instruction = ArrayLoadInstruction.of(load);
        return new Apply(instruction.typeKind().asLoadable(), instruction, this, index);
    }

    Expression length() {
        return new Apply(TypeKind.INT, OperatorInstruction.of(Opcode.ARRAYLENGTH), this);
    }

    Expression setElement(Opcode store, Expression index, Expression value) {
        return new Apply(TypeKind.VOID, ArrayStoreInstruction.of(store), this, index, value);
    }

    /** Whether computing it again costs no more than keeping it. */
    boolean isCheap() {
        return !(this instanceof Apply) && !(this instanceof Choice);
    }
}
