package kiln.optimise;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Operation;
import kiln.ir.Operation.StoreMode;
import kiln.ir.RegisterKind;
import kiln.machine.Run;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.program.CellAccess;
import org.jspecify.annotations.Nullable;

/** Breaks the copying and zeroing of small objects into operations on their cells. */
public final class WholeObjects {
    /** The most cells that are handled one by one when the objects stay in memory. */
    public static final int FEW_CELLS = 8;

    /** One scalar or outermost union of a shape. */
    public record Leaf(int offset, Run run) {
        Scalar type() {
            return ((Shape.Cell) run.leaf()).scalar();
        }

        @Nullable
        CellAccess access() {
            return ((Shape.Cell) run.leaf()).access();
        }
    }

    private WholeObjects() {}

    /** Whether a shape has no union and at most so many scalars. */
    public static boolean hasAtMost(int limit, Shape shape) {
        int count = 0;
        for (Run run : shape.runs()) {
            count += run.count();
            if (count > limit || run.leaf() instanceof Shape.Union) return false;
        }
        return true;
    }

    /** In the order in which the machine visits them. */
    public static List<Leaf> leaves(Shape shape) {
        List<Leaf> leaves = new ArrayList<>();
        for (Run run : shape.runs()) {
            for (int i = 0; i < run.count(); i++) leaves.add(new Leaf(run.offset() + i * run.stride(), run));
        }
        return leaves;
    }

    /** What a copy or a zeroing does to one scalar. [basic.indet] Outside a program, only an unsigned byte may be copied uninitialised. */
    static List<Node> expand(Node node, Leaf leaf) {
        Node target = node.input(0);
        if (!(node.detail instanceof Operation.Copy copy)) {
            return List.of(access(Opcode.STORE, leaf, node, target, Node.zero(RegisterKind.of(leaf.type())))
                    .with(StoreMode.INITIALISE));
        }
        StoreMode mode = copy.assigns()
                ? StoreMode.ASSIGN
                : leaf.run().isConst() ? StoreMode.INITIALISE_CONST : StoreMode.INITIALISE;
        if (leaf.type() != Scalar.U8 && leaf.access() == null) {
            Node value = access(Opcode.LOAD, leaf, node, node.input(1));
            return List.of(
                    value, access(Opcode.STORE, leaf, node, target, value).with(mode));
        }
        Node state = access(Opcode.STATE, leaf, node, node.input(1));
        Node value = access(Opcode.PEEK, leaf, node, node.input(1));
        return List.of(
                state,
                value,
                access(Opcode.PUT, leaf, node, target, value, state).with(mode));
    }

    private static Node access(Opcode opcode, Leaf leaf, Node whole, Node... inputs) {
        Node node = Node.cell(opcode, leaf.type(), leaf.offset(), 0, inputs);
        node.access = leaf.access();
        return PointerFolding.rebase(node).at(whole.position);
    }

    static void expandSmall(Graph graph, Folding folding) {
        for (BasicBlock block : graph.blocks) {
            for (Node node : block.takeNodes()) {
                Shape shape = copiedOrZeroed(node);
                // A program can see padding, and its operands may overlap.
                if (shape == null
                        || !hasAtMost(FEW_CELLS, shape)
                        || (folding.machine.isProgram()
                                && (shape.hasPadding()
                                        || (node.opcode == Opcode.COPY && shape instanceof Shape.Array)))) {
                    block.add(node);
                    continue;
                }
                for (Leaf leaf : leaves(shape)) {
                    for (Node part : expand(node, leaf)) folding.append(block, part);
                }
            }
        }
    }

    private static @Nullable Shape copiedOrZeroed(Node node) {
        if (node.detail instanceof Operation.Copy copy) return copy.shape();
        return node.detail instanceof Operation.Lifetime lifetime && lifetime.event() == Operation.Event.ZERO
                ? lifetime.shape()
                : null;
    }
}
