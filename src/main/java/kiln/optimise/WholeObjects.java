package kiln.optimise;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Operation;
import kiln.ir.Operation.StoreMode;
import kiln.ir.RegisterKind;
import kiln.machine.Run;
import kiln.machine.Scalar;
import kiln.machine.Shape;

/** Breaks the copying and zeroing of small objects into operations on their cells. */
public final class WholeObjects {
    /** The most cells that are handled one by one when the objects stay in memory. */
    public static final int FEW_CELLS = 8;

    /** One scalar of a shape. */
    public record Cell(Scalar type, int offset, Run run) {}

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

    /** The scalars of a shape that has no union, in the order in which the machine visits them. */
    public static List<Cell> cells(Shape shape) {
        List<Cell> cells = new ArrayList<>();
        for (Run run : shape.runs()) {
            Scalar type = ((Shape.Cell) run.leaf()).scalar();
            for (int i = 0; i < run.count(); i++) cells.add(new Cell(type, run.offset() + i * run.stride(), run));
        }
        return cells;
    }

    static boolean isExpandable(Node node, int limit) {
        if (node.opcode == Opcode.COPY) return hasAtMost(limit, ((Operation.Copy) node.detail).shape());
        return node.detail instanceof Operation.Lifetime lifetime
                && lifetime.event() == Operation.Event.ZERO
                && hasAtMost(limit, lifetime.shape());
    }

    static List<Node> expand(Node node) {
        List<Node> parts = new ArrayList<>();
        Node target = node.input(0);
        if (node.detail instanceof Operation.Copy copy) {
            for (Cell cell : cells(copy.shape())) {
                StoreMode mode = cell.run().isConst() ? StoreMode.INITIALISE_CONST : StoreMode.INITIALISE;
                copyCell(cell, node, parts).with(copy.assigns() ? StoreMode.ASSIGN : mode);
            }
        } else {
            for (Cell cell : cells(((Operation.Lifetime) node.detail).shape())) {
                Node zero = Node.zero(RegisterKind.of(cell.type()));
                access(Opcode.STORE, cell, node, parts, target, zero).with(StoreMode.INITIALISE);
            }
        }
        return parts;
    }

    /** Gives the store. [basic.indet] Only an unsigned byte may be copied while it is uninitialised. */
    private static Node copyCell(Cell cell, Node copy, List<Node> parts) {
        if (cell.type() != Scalar.U8) {
            return access(
                    Opcode.STORE,
                    cell,
                    copy,
                    parts,
                    copy.input(0),
                    access(Opcode.LOAD, cell, copy, parts, copy.input(1)));
        }
        Node state = access(Opcode.STATE, cell, copy, parts, copy.input(1));
        Node value = access(Opcode.PEEK, cell, copy, parts, copy.input(1));
        return access(Opcode.PUT, cell, copy, parts, copy.input(0), value, state);
    }

    private static Node access(Opcode opcode, Cell cell, Node whole, List<Node> parts, Node... inputs) {
        Node part = PointerFolding.rebase(Node.cell(opcode, cell.type(), cell.offset(), 0, inputs));
        parts.add(part.at(whole.position));
        return part;
    }

    static void expandSmall(Graph graph, Folding folding) {
        for (BasicBlock block : graph.blocks) {
            for (Node node : block.takeNodes()) {
                if (!isExpandable(node, FEW_CELLS)) block.add(node);
                else for (Node part : expand(node)) folding.append(block, part);
            }
        }
    }
}
