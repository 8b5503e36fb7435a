package kiln.optimise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.ir.Program;
import kiln.machine.Machine;

/** What the optimiser makes of the functions that evaluations have called, given how they ran: {@code kiln explain}. */
public final class Explanation {
    private final Machine machine;
    private final Program program;

    public Explanation(Machine machine, Program program) {
        this.machine = machine;
        this.program = program;
    }

    /** The remarks on the user's own functions, in the order of their places. */
    public List<Remarks.Remark> remarks() {
        Remarks remarks = new Remarks(true);
        Optimiser optimiser = new Optimiser(machine, program, Optimiser.Effort.USUAL, remarks);
        for (Function function : program.functions()) {
            Body body = function.loweredBody();
            if (body == null || machine.sites.isLibrary(body.entrySite())) continue;
            for (BasicBlock block : optimiser.function(function, body).blocks) {
                for (Node node : block.nodes) remarkOnMemory(node, remarks);
            }
        }
        List<Remarks.Remark> own = new ArrayList<>();
        for (Remarks.Remark remark : remarks.all()) {
            if (!machine.sites.isLibrary(remark.site())) own.add(remark);
        }
        own.sort(Comparator.comparingInt(remark -> remark.site().location().index()));
        return own;
    }

    private static void remarkOnMemory(Node node, Remarks remarks) {
        if (node.opcode != Opcode.BEGIN || !node.origin().isNamed()) return;
        String reason = Escapes.isSmallLocal(node) ? "its address is needed" : "it is too large";
        remarks.add(node, "replace", "kept ", node.origin(), " in memory: ", reason);
    }

    /** The IR before and after, for each function of that name that has been called. Empty if none has. */
    public String listing(String name) {
        StringBuilder text = new StringBuilder();
        for (Function function : program.functions()) {
            Body body = function.loweredBody();
            String qualified = function.toString();
            if (body == null || !(qualified.equals(name) || qualified.endsWith("::" + name))) continue;
            for (boolean optimised : new boolean[] {false, true}) {
                text.append("; ").append(qualified).append(optimised ? ", after\n" : ", before\n");
                var optimiser =
                        new Optimiser(machine, program, optimised ? Optimiser.Effort.USUAL : Optimiser.Effort.NONE);
                text.append(optimiser.function(function, body));
            }
        }
        return text.toString();
    }
}
