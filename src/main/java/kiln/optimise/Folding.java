package kiln.optimise;

import java.util.Arrays;
import kiln.ir.Program;
import kiln.ir.RegisterKind;
import org.jspecify.annotations.Nullable;

/** Simplifies one node at a time, looking no further than its inputs. */
final class Folding {
    final Remarks remarks;

    private final Program program;

    Folding(Program program, Remarks remarks) {
        this.remarks = remarks;
        this.program = program;
    }

    /** Adds a node to a block unless it folds away, and gives what stands for it. */
    Node append(BasicBlock block, Node node) {
        return remains(node) ? block.add(node) : node.current();
    }

    /** Simplifies a node, and gives whether it is still needed. */
    boolean remains(Node node) {
        Node folded = fold(node);
        if (folded != node && folded != null) node.replaceWith(folded);
        if (node.opcode == Opcode.BINARY && node.current().isConstant())
            remarks.add(node, "fold", "folded '", node.detail, "' to a constant");
        return folded == node;
    }

    /** An existing value or a constant; the node itself; or null for a check that always passes. */
    private @Nullable Node fold(Node node) {
        Node folded = switch (node.opcode) {
            case BINARY -> NumberFolding.binary(node);
            case COMPARE -> NumberFolding.compare(node);
            case CONVERT -> NumberFolding.convert(node);
            case NEGATE, REINTERPRET -> NumberFolding.bitwise(node);
            case SELECT -> NumberFolding.select(node);
            case SUBOBJECT -> PointerFolding.subobject(node);
            case LOAD, STORE, STATE, PEEK, OVERWRITE -> PointerFolding.rebase(node);
            case PUT -> PointerFolding.put(node);
            case ADVANCE -> PointerFolding.advance(node);
            case DOWNCAST -> PointerFolding.downcast(node);
            case DIFFERENCE -> PointerFolding.difference(node);
            case COMPARE_POINTERS -> PointerFolding.compare(node);
            case IS_NOT_NULL -> PointerFolding.isNotNull(node);
            case CHECK_BOUNDS -> node.input(0).isDereferenceable() ? null : node;
            case REQUIRE_LIVE -> node.input(0).maximum < 0 ? null : node;
            case REQUIRE_CELL -> ((ReplacedCell) node.detail).alwaysPasses(node.input(0)) ? null : node;
            case CALL_INDIRECT -> direct(node);
            default -> node;
        };
        if (folded != node || node.kind != RegisterKind.INTEGER) return folded;
        Ranges.infer(node);
        return node.minimum == node.maximum && !node.hasEffect() ? Node.integer(node.minimum) : node;
    }

    private Node direct(Node call) {
        Node target = call.input(0);
        if (!target.isConstant() || target.bits == 0) return call;
        call.opcode = Opcode.CALL;
        call.inputs = Arrays.copyOfRange(call.inputs, 1, call.inputs.length);
        return call.with(call.callSite().to(program.function(target.bits, 0)));
    }
}
