package kiln.optimise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kiln.ir.Operation;
import kiln.machine.Origin;
import kiln.machine.program.Rebound;

/**
 * Reads a local table from the constant that it is copied from, if nothing writes to it, outlives it or looks at its address.
 * Lowering gives that constant the variable's name, so a fault is worded the same.
 */
final class ConstantCopies {
    private final Graph graph;
    private final Node begin;
    private final Node copy;

    /** The pointers into the object, by number. */
    private final BitSet derived = new BitSet();

    /** The nodes that keep the object, rather than use it. */
    private final List<Node> upkeep = new ArrayList<>();

    private ConstantCopies(Graph graph, Node copy) {
        this.graph = graph;
        this.copy = copy;
        begin = copy.input(0);
    }

    static boolean run(Graph graph, Folding folding) {
        List<Node> copies = new ArrayList<>();
        for (BasicBlock block : graph.blocks) {
            for (Node node : block.nodes) {
                if (node.opcode == Opcode.COPY && copiesOwnConstant(node, folding)) copies.add(node);
            }
        }
        boolean changed = false;
        for (Node copy : copies) {
            graph.number();
            changed |= new ConstantCopies(graph, copy).elide(folding.remarks);
        }
        return changed;
    }

    private static boolean copiesOwnConstant(Node copy, Folding folding) {
        if (copy.input(0).opcode != Opcode.BEGIN || !folding.isFrozen(copy.input(1))) return false;
        Origin local = copy.input(0).origin();
        Origin constant = folding.machine.blocks.origin(copy.input(1).pointer().id());
        return ((Operation.Copy) copy.detail).shape() == local.shape()
                && constant.location().equals(local.location())
                && constant.name().equals(local.name());
    }

    private boolean elide(Remarks remarks) {
        findDerived();
        if (!isOnlyRead() || isUsedOutsideItsLife()) return false;
        remarks.add(copy, "fold", "'", begin.origin().name(), "' is read in place rather than copied");
        for (Node node : upkeep) node.block.nodes.remove(node);
        begin.block.nodes.remove(begin);
        begin.replaceWith(copy.input(1));
        return true;
    }

    private void findDerived() {
        derived.set(begin.number);
        for (int before = 0; before != derived.cardinality(); ) {
            before = derived.cardinality();
            for (BasicBlock block : graph.blocks) {
                for (Node phi : block.phis) {
                    if (derivedInputs(phi) > 0) derived.set(phi.number);
                }
                for (Node node : block.nodes) {
                    if (staysInObject(node) && isDerived(node.input(0))) derived.set(node.number);
                }
            }
        }
    }

    private static boolean staysInObject(Node node) {
        return node.opcode == Opcode.SUBOBJECT
                || node.opcode == Opcode.ADVANCE
                || (node.detail instanceof Rebound step && step.kind() == Rebound.Kind.MEMBER);
    }

    private boolean isDerived(Node node) {
        return !node.isConstant() && derived.get(node.number);
    }

    private int derivedInputs(Node user) {
        int count = 0;
        for (int i = 0; i < user.inputCount(); i++) count += isDerived(user.input(i)) ? 1 : 0;
        return count;
    }

    private boolean isOnlyRead() {
        for (BasicBlock block : graph.blocks) {
            for (Node phi : block.phis) {
                if (isDerived(phi) && derivedInputs(phi) < phi.inputCount()) return false;
            }
            for (Node node : block.nodes) {
                if (derivedInputs(node) == 0) continue;
                if (isUpkeep(node)) upkeep.add(node);
                else if (!reads(node)) return false;
            }
            if (derivedInputs(block.terminator) > 0) return false;
        }
        return true;
    }

    private boolean isUpkeep(Node node) {
        return node == copy
                || node.opcode == Opcode.END
                || (node.detail instanceof Operation.Lifetime lifetime && lifetime.event() == Operation.Event.PROTECT);
    }

    private boolean reads(Node user) {
        return switch (user.opcode) {
            case LOAD -> !user.isVolatile();
            case CHECK_OBJECT, CHECK_ACCESS, CHECK_BOUNDS, CHECK_AWAKE, IS_NOT_NULL, STATE, PEEK -> true;
            case COMPARE_POINTERS, DIFFERENCE -> derivedInputs(user) == 2;
            case COPY -> !isDerived(user.input(0));
            case LIFETIME -> ((Operation.Lifetime) user.detail).event() == Operation.Event.REQUIRE;
            default -> staysInObject(user);
        };
    }

    /** Follows each path from the object's beginning until the copy, and from each end until it begins again. */
    private boolean isUsedOutsideItsLife() {
        if (reachesUse(begin, copy)) return true;
        for (Node node : upkeep) {
            if (node.opcode == Opcode.END && reachesUse(node, begin)) return true;
        }
        return false;
    }

    private boolean reachesUse(Node from, Node stop) {
        BitSet entered = new BitSet();
        List<BasicBlock> pending = new ArrayList<>();
        BasicBlock block = from.block;
        int start = block.nodes.indexOf(from) + 1;
        while (true) {
            boolean stops = false;
            for (int i = start; i < block.nodes.size() && !stops; i++) {
                Node node = block.nodes.get(i);
                stops = node == stop;
                if (!stops && derivedInputs(node) > 0) return true;
            }
            for (BasicBlock next : stops ? List.<BasicBlock>of() : block.successors) {
                if (!entered.get(next.number)) pending.add(next);
                entered.set(next.number);
            }
            if (pending.isEmpty()) return false;
            block = pending.removeLast();
            start = 0;
        }
    }
}
