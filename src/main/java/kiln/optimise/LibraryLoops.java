package kiln.optimise;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.machine.Site;
import kiln.machine.Sites;

/** Finds the hot functions in system headers that the user's calls lead to, for an {@link Explanation}. */
final class LibraryLoops {
    /** A call in the user's code, and a hot library function that it leads to. */
    record Use(Site call, Function function) {}

    /** The interpreter stops counting once code is compiled, so this is below what that takes. */
    private static final long HOT_EXECUTIONS = 200;

    private final Sites sites;
    private final Map<Function, List<Function>> hotFunctions = new HashMap<>();

    LibraryLoops(Sites sites) {
        this.sites = sites;
    }

    List<Use> usedBy(Body body) {
        List<Use> uses = new ArrayList<>();
        for (Instruction call : libraryCalls(body)) {
            for (Function hot : hotFunctions.computeIfAbsent(callee(call), this::hotFrom))
                uses.add(new Use(call.site(), hot));
        }
        return uses;
    }

    private List<Function> hotFrom(Function first) {
        Set<Function> met = new LinkedHashSet<>(List.of(first));
        List<Function> hot = new ArrayList<>();
        for (Deque<Function> waiting = new ArrayDeque<>(met); !waiting.isEmpty(); ) {
            Function function = waiting.remove();
            if (!(function.loweredBody() instanceof Body body)) continue;
            if (isHot(body)) hot.add(function);
            for (Instruction call : libraryCalls(body)) {
                if (met.add(callee(call))) waiting.add(callee(call));
            }
        }
        return hot;
    }

    private static boolean isHot(Body body) {
        return body.blocks().stream()
                .anyMatch(block -> block.executions >= HOT_EXECUTIONS || block.compiledEntries > 0);
    }

    private List<Instruction> libraryCalls(Body body) {
        List<Instruction> calls = new ArrayList<>();
        for (Block block : body.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.operation() instanceof Operation.Call(Function callee)
                        && callee.loweredBody() instanceof Body target
                        && sites.isLibrary(target.entrySite())) calls.add(instruction);
            }
        }
        return calls;
    }

    private static Function callee(Instruction call) {
        return ((Operation.Call) call.operation()).callee();
    }
}
