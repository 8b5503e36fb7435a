package kiln.interpret;

import kiln.ir.Operation;
import kiln.ir.Program;
import kiln.machine.Machine;
import kiln.machine.Pointer;

/** Interprets the operations on whole objects, whose own work outweighs their dispatch. */
final class ObjectOperations {
    private ObjectOperations() {}

    static void execute(Machine machine, Program program, Node node, long[] frame) {
        long first = frame[node.first];
        int site = node.site;
        switch (node.instruction.operation()) {
            case Operation.Copy copy ->
                machine.lifetimes.copy(
                        first,
                        address(node, frame),
                        frame[node.second],
                        (int) frame[node.second + 1],
                        copy.shape(),
                        copy.assigns(),
                        site);
            case Operation.Lifetime lifetime ->
                lifetime.event().apply(machine.lifetimes, first, address(node, frame), lifetime.shape(), site);
            case Operation.Downcast downcast -> {
                int address = address(node, frame) - downcast.offset();
                long bounds = machine.locate(first, address, downcast.shape(), site);
                Pointer.of(first, address, bounds).write(frame, node.result);
            }
            case Operation.Activate activate -> activate.apply(machine, first, address(node, frame), site);
            case Operation.VirtualTarget target -> frame[node.result] = program.virtualTarget(first, target.selector());
            case Operation.Allocate allocate ->
                machine.blocks
                        .pointer(machine.heap.allocate(allocate.origin(), first, site))
                        .write(frame, node.result);
            case Operation.CheckRelease(var storage, var shape) ->
                frame[node.result] = machine.heap.checkRelease(first, address(node, frame), storage, shape, site);
            case Operation.Free _ -> machine.blocks.free(first, site);
            default -> throw new IllegalArgumentException(node.instruction.toString());
        }
    }

    private static int address(Node node, long[] frame) {
        return (int) frame[node.first + 1];
    }
}
