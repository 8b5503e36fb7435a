package kiln.jit;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.List;
import kiln.ir.BitOperation;
import kiln.machine.Relation;
import kiln.optimise.Node;

/** Generates the common counts of the bits in one word. */
record BitCode(Draft draft) {
    /** Each shift of it to the left has different top six bits. */
    private static final long DE_BRUIJN = 0x03F7_9D71_B4CB_0A89L;

    private static final int WINDOW_SHIFT = Long.SIZE - 6;
    private static final int[] POSITIONS = new int[Long.SIZE];

    static {
        for (int position = 0; position < Long.SIZE; position++)
            POSITIONS[(int) (DE_BRUIJN << position >>> WINDOW_SHIFT)] = position;
    }

    static boolean handles(BitOperation operation) {
        return operation.width() <= Long.SIZE
                && switch (operation.kind()) {
                    case CLZ, CTZ, POPCOUNT -> true;
                    case PARITY, FFS, CLRSB, BSWAP -> false;
                };
    }

    /** The general statements, which deal with 0, leave their result in the machine's words. */
    void generate(Node node, BitOperation operation, List<Statement> general) {
        Expression word = draft.share(draft.shared(node.input(0)).and(-1L >>> -operation.width()));
        Expression.Local count = draft.define(count(operation, word).toLong());
        if (operation.kind() != BitOperation.Kind.POPCOUNT) {
            general.add(new Statement(Statement.Kind.PERFORM, count, draft.word(0)));
            draft.recoverIf(List.of(Condition.of(word, Relation.EQUAL, 0)), general.toArray(new Statement[0]));
        }
        draft.bind(node, count);
    }

    private Expression count(BitOperation operation, Expression word) {
        if (operation.kind() == BitOperation.Kind.POPCOUNT) return library("bitCount", word);
        if (operation.kind() == BitOperation.Kind.CLZ)
            return library("numberOfLeadingZeros", word).plus(operation.width() - Long.SIZE);
        if (draft.unit.isPolished) return library("numberOfTrailingZeros", word);
        // HotSpot's first compiler has no instruction for it, and the library's branches would be mispredicted.
        Expression lowest = word.apply(Opcode.LAND, word.apply(Opcode.LNEG));
        Expression window = lowest.apply(Opcode.LMUL, Expression.of(DE_BRUIJN))
                .shiftedRight(WINDOW_SHIFT)
                .toInt();
        return draft.members.object(POSITIONS).element(Opcode.IALOAD, window);
    }

    private Expression library(String name, Expression word) {
        return draft.members.library(Long.class, name, TypeKind.INT, word);
    }
}
