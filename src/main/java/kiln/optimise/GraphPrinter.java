package kiln.optimise;

import java.util.Locale;
import kiln.ir.RegisterKind;

/** Writes a graph as text. */
final class GraphPrinter {
    private GraphPrinter() {}

    static String print(Graph graph) {
        graph.number();
        StringBuilder text = new StringBuilder();
        for (BasicBlock block : graph.blocks) {
            text.append('b').append(block.number).append(':');
            for (BasicBlock predecessor : block.predecessors)
                text.append(" <- b").append(predecessor.number);
            for (Node phi : block.phis) print(phi, text);
            for (Node node : block.nodes) print(node, text);
            print(block.terminator, text);
            for (BasicBlock successor : block.successors) text.append(" b").append(successor.number);
            text.append('\n');
        }
        return text.toString();
    }

    private static void print(Node node, StringBuilder text) {
        text.append("\n    ");
        if (node.kind != null) text.append('v').append(node.number).append(" = ");
        text.append(node.opcode.name().toLowerCase(Locale.ROOT));
        if (node.type != null) text.append(' ').append(node.type);
        if (node.opcode == Opcode.CALL) text.append(' ').append(node.callSite().callee());
        else if (node.detail instanceof Enum || node.opcode == Opcode.BEGIN)
            text.append(' ').append(node.detail);
        for (int i = 0; i < node.inputCount(); i++) text.append(' ').append(name(node.input(i)));
        if (node.offset != 0) text.append(" +").append(node.offset);
    }

    private static String name(Node node) {
        if (!node.isConstant()) return "v" + node.number;
        return node.kind == RegisterKind.POINTER ? "@" + node.pointer().address() : Long.toString(node.bits);
    }
}
