package kiln.optimise;

import java.util.Arrays;
import kiln.ir.Program;
import kiln.ir.RegisterKind;
import kiln.machine.Cells;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Scalar;
import kiln.machine.program.CellType;
import org.jspecify.annotations.Nullable;

/** Simplifies one node at a time, looking no further than its inputs. */
final class Folding {
    final Remarks remarks;

    private final Program program;

    final Machine machine;

    Folding(Machine machine, Program program, Remarks remarks) {
        this.machine = machine;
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
            case BINARY -> {
                node.isSafe |= machine.isProgram() && node.type.isFloating();
                yield NumberFolding.binary(node);
            }
            case COMPARE -> NumberFolding.compare(node);
            case CONVERT -> NumberFolding.convert(node);
            case NEGATE, REINTERPRET -> NumberFolding.bitwise(node);
            case NARROW -> node.input(0).isConstant() ? node.input(0) : node;
            case SELECT -> NumberFolding.select(node);
            case SUBOBJECT -> PointerFolding.subobject(node);
            case LOAD -> load(PointerFolding.rebase(node));
            case CHECK_ACCESS -> isAlwaysLive(node.input(0)) && node.input(0).isDereferenceable() ? null : node;
            case CHECK_OBJECT ->
                (isAlwaysLive(node.input(0)) || isDormant(node.input(0)))
                                && node.input(0).isDereferenceable()
                        ? null
                        : node;
            case STORE, STATE, PEEK, OVERWRITE -> PointerFolding.rebase(node);
            case PUT -> PointerFolding.put(node);
            case ADVANCE -> PointerFolding.advance(node);
            case DOWNCAST -> PointerFolding.downcast(node);
            case REBOUND -> PointerFolding.rebound(node, machine);
            case DIFFERENCE -> PointerFolding.difference(node);
            case COMPARE_POINTERS -> PointerFolding.compare(node);
            case IS_NOT_NULL -> PointerFolding.isNotNull(node);
            case CHECK_BOUNDS -> node.input(0).isDereferenceable() ? null : node;
            case REQUIRE_LIVE -> node.input(0).maximum < 0 ? null : node;
            case REQUIRE_CELL -> ((ReplacedCell) node.detail).alwaysPasses(node.input(0)) ? null : node;
            case UNION_STEP -> unionStep(node);
            case CALL_INDIRECT -> direct(node);
            default -> node;
        };
        if (folded != node || node.kind != RegisterKind.INTEGER) return folded;
        Ranges.infer(node);
        return node.minimum == node.maximum && !node.hasEffect() ? Node.integer(node.minimum) : node;
    }

    /** A static object that has been initialised, and that evaluations may read, never changes again. */
    boolean isFrozen(Node pointer) {
        return pointer.isConstant()
                && machine.blocks.isLive(pointer.pointer().id())
                && machine.lifetimes.isFrozen(pointer.pointer().id());
    }

    /** A program's static objects are never dormant. */
    boolean isAlwaysLive(Node pointer) {
        return isFrozen(pointer)
                || (machine.isProgram()
                        && pointer.isConstant()
                        && machine.blocks.isLive(pointer.pointer().id()));
    }

    private boolean isConstant(Pointer cell, Node load) {
        if (load.access == null) return machine.memory.isReadable(cell.id(), cell.address());
        return !load.isVolatile()
                && (machine.memory.cell(cell.address()) | CellType.LOOSE) == (load.access.readable() & ~Cells.WRITABLE);
    }

    /** Such an object is static, so it will never be anything but dormant or live. */
    private boolean isDormant(Node pointer) {
        return pointer.isConstant()
                && machine.blocks.isDormant(pointer.pointer().id());
    }

    private Node load(Node load) {
        if (!isFrozen(load.input(0)) || load.type == Scalar.WIDE) return load;
        Pointer cell = load.input(0).pointer().subobject(load.offset, load.view, load.type.size());
        if (cell.high() > machine.memory.used() || !isConstant(cell, load)) return load;
        if (load.type == Scalar.POINTER) return Node.address(machine.memory.readPointer(cell.address()));
        return Node.number(load.valueKind(), machine.memory.readNumber(load.type, cell.address()), 0);
    }

    private static Node unionStep(Node node) {
        if (!node.input(0).isConstant()) return node;
        try {
            return Node.integer(((UnionStep) node.detail).next(node.input(0).bits, 0));
        } catch (Fault _) {
            return node;
        }
    }

    private Node direct(Node call) {
        Node target = call.input(0);
        if (!target.isConstant() || !program.hasFunction(target.bits)) return call;
        call.opcode = Opcode.CALL;
        call.inputs = Arrays.copyOfRange(call.inputs, 1, call.inputs.length);
        return call.with(call.callSite().to(program.function(target.bits, 0)));
    }
}
