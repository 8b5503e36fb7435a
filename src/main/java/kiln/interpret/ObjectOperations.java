package kiln.interpret;

import kiln.ir.Operation;
import kiln.ir.Program;
import kiln.machine.Lifetimes;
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
                lifetime(machine.lifetimes, lifetime, first, address(node, frame), site);
            case Operation.Downcast downcast -> {
                int address = address(node, frame) - downcast.offset();
                long bounds = machine.locate(first, address, downcast.shape(), site);
                Pointer.of(first, address, bounds).write(frame, node.result);
            }
            case Operation.Activate(var union, int member, boolean initialises) -> {
                if (initialises) machine.unions.switchTo(first, address(node, frame), union, member);
                else machine.lifetimes.activate(first, address(node, frame), union, member, site);
            }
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

    private static void lifetime(Lifetimes lifetimes, Operation.Lifetime operation, long id, int address, int site) {
        switch (operation.event()) {
            case CREATE -> lifetimes.create(id, address, operation.shape(), site);
            case ZERO -> lifetimes.zero(id, address, operation.shape());
            case PROTECT -> lifetimes.protect(address, operation.shape());
            case UNPROTECT -> lifetimes.unprotect(address, operation.shape());
            case REQUIRE -> lifetimes.require(id, address, operation.shape(), site);
            case DESTROY -> lifetimes.destroy(address, operation.shape());
        }
    }
}
