package kiln.optimise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.ir.Operation;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import org.jspecify.annotations.Nullable;

/** Replaces calls by copies of their optimised callees, hottest first, and guesses the targets of indirect calls. */
final class Inliner {
    /** A callee this light takes no more code than the call. */
    private static final int TRIVIAL = 10;

    /** A callee this light mostly disappears with the objects that it is handed, so it may exceed the budget. */
    private static final int LIGHT = 35;

    /** The heaviest callee that is inlined at a call that runs once for each entry. */
    private static final int USUAL = 100;

    /** Likewise in a loop, or where the callee is handed local objects that may then be replaced. */
    private static final int FAVOURED = 220;

    /** A graph stops growing here: HotSpot's time to compile a method rises faster than its size. */
    private static final int BUDGET = 600;

    private static final double RARE = 0.05;

    private final Optimiser optimiser;
    private final Graph graph;
    private boolean changed;

    private Inliner(Optimiser optimiser, Graph graph) {
        this.optimiser = optimiser;
        this.graph = graph;
    }

    /** Decides on every undecided call, and gives whether the graph changed. */
    static boolean run(Optimiser optimiser, Graph graph) {
        Inliner inliner = new Inliner(optimiser, graph);
        for (Node call : inliner.undecided(Opcode.CALL_INDIRECT)) inliner.devirtualise(call);
        for (Node call : inliner.undecided(Opcode.CALL)) inliner.decide(call);
        return inliner.changed;
    }

    private List<Node> undecided(Opcode opcode) {
        List<Node> calls = new ArrayList<>();
        for (BasicBlock block : graph.blocks) {
            for (Node node : block.nodes) {
                if (node.opcode != opcode || node.callSite().state() != CallSite.State.UNDECIDED) continue;
                int index = calls.size();
                while (index > 0 && calls.get(index - 1).block.frequency < block.frequency) index--;
                calls.add(index, node);
            }
        }
        return calls;
    }

    private void devirtualise(Node call) {
        call.detail = call.callSite().in(CallSite.State.KEPT);
        Operation.CallProfile profile = Objects.requireNonNull(call.callSite().profile());
        if (profile.hasMore()) return;
        for (Function target : profile.targets()) {
            Graph callee = optimiser.callee(target);
            if (callee != null && callee.weight <= USUAL) guess(call, target);
        }
    }

    /** Puts a direct call in front of an indirect one, for when the target is the expected one. */
    private void guess(Node call, Function target) {
        optimiser.remarks.add(call, "devirtualise", "calls '", target, "' directly when that is the target");
        BasicBlock block = call.block;
        BasicBlock rest = cutAt(call);
        BasicBlock expected = graph.newBlock(block.frequency);
        BasicBlock other = graph.newBlock(block.frequency);
        Node number = Node.integer(target.number());
        Node test = block.add(Node.arithmetic(Opcode.COMPARE, Relation.EQUAL, Scalar.I64, call.input(0), number));
        block.end(new Node(Opcode.BRANCH, null, test), expected, other);
        Node direct = expected.add(call.duplicate().with(call.callSite().to(target)));
        direct.opcode = Opcode.CALL;
        direct.inputs = Arrays.copyOfRange(call.inputs, 1, call.inputs.length);
        expected.jump(rest);
        other.jump(rest);
        other.add(call);
        UnwindTests.distribute(rest, List.of(expected, other), true);
        if (call.kind != null) redirectUses(call, rest.add(new Node(Opcode.PHI, call.kind, direct, call)));
        changed = true;
    }

    /** Makes every user of a call, other than the phi itself, use the phi. */
    private void redirectUses(Node call, Node phi) {
        for (BasicBlock block : graph.blocks) {
            for (Node user : block.phis) user.redirect(call, phi);
            for (Node user : block.nodes) user.redirect(call, phi);
            block.terminator.redirect(call, phi);
        }
    }

    /** Removes a node, and moves what follows it to a new block. */
    private BasicBlock cutAt(Node node) {
        BasicBlock block = node.block;
        BasicBlock rest = graph.split(block, block.nodes.lastIndexOf(node) + 1);
        block.nodes.removeLast();
        return rest;
    }

    private void decide(Node call) {
        CallSite site = call.callSite();
        Function function = Objects.requireNonNull(site.callee());
        boolean seen = site.block().executions > 0;
        Graph callee = seen || optimiser.isTiny(function) ? optimiser.callee(function) : null;
        if (callee != null && callee.weight <= allowance(call, callee)) {
            optimiser.remarks.add(call, "inline", "inlined '", function, "'");
            inline(call, callee);
        } else {
            optimiser.remarks.add(call, "inline", "did not inline '", function, "': ", objection(call, callee));
            call.detail = site.in(seen && function.loweredBody() != null ? CallSite.State.KEPT : CallSite.State.UNSEEN);
        }
    }

    private String objection(Node call, @Nullable Graph callee) {
        if (call.callSite().block().executions == 0) return "this call had not run";
        if (callee == null) return "it is recursive or very large";
        if (call.block.frequency < RARE) return "this call is rare";
        if (callee.runsLong()) return "its own loops outweigh the call";
        return graph.weight + callee.weight > BUDGET ? "the caller is already large" : "it is too large";
    }

    private int allowance(Node call, Graph callee) {
        double frequency = call.block.frequency;
        int room = Math.max(BUDGET - graph.weight, graph.weight < 2 * BUDGET ? LIGHT : TRIVIAL);
        if (graph.weight < 3 * BUDGET && !callee.hasLoops() && isOnlyCall(call.callSite()))
            room = Math.max(room, USUAL);
        boolean takesLocal = false;
        for (int i = 0; i < call.inputCount(); i++) takesLocal |= Escapes.isSmallLocal(call.input(i));
        if (frequency < RARE) return Math.min(room, takesLocal ? LIGHT : TRIVIAL);
        if (callee.runsLong()) return Math.min(room, takesLocal ? USUAL : TRIVIAL);
        return Math.min(room, takesLocal || frequency > 2 ? FAVOURED : USUAL);
    }

    /** Such a callee, like each step of a loop that templates unroll, would otherwise need a class to itself. */
    private static boolean isOnlyCall(CallSite site) {
        Body body = Objects.requireNonNull(Objects.requireNonNull(site.callee()).loweredBody());
        return body.blocks().getFirst().executions <= site.block().executions;
    }

    private void inline(Node call, Graph callee) {
        BasicBlock block = call.block;
        BasicBlock rest = cutAt(call);
        for (Node node : callee.entry().nodes) {
            if (node.opcode == Opcode.PARAMETER) node.copy = call.input((int) node.bits);
        }
        Cloning.copy(callee.blocks, graph, block.frequency);
        block.jump(Objects.requireNonNull(callee.entry().copy));
        List<Node> results = new ArrayList<>();
        List<BasicBlock> returns = new ArrayList<>();
        for (BasicBlock original : callee.blocks) {
            BasicBlock copy = Objects.requireNonNull(original.copy);
            for (Node node : copy.nodes) relocate(node, call);
            relocate(copy.terminator, call);
            if (copy.terminator.opcode != Opcode.RETURN) continue;
            if (call.kind != null) results.add(copy.terminator.input(0));
            copy.jump(rest);
            returns.add(copy);
        }
        if (call.callSite().callee() instanceof Function function && function.unwinds())
            UnwindTests.distribute(rest, returns, false);
        Cloning.forget(callee.blocks);
        if (call.kind != null)
            call.replaceWith(rest.add(new Node(Opcode.PHI, call.kind, results.toArray(Node.NO_INPUTS))));
        graph.weight += callee.weight - DeadCode.weight(call);
        graph.depth = Math.max(graph.depth, call.position.depth() + 1 + callee.depth);
        changed = true;
    }

    private static void relocate(Node node, Node call) {
        if (node.position != null)
            node.position = node.hasEffect() ? call.position.enclosing(node.position) : call.position;
    }
}
