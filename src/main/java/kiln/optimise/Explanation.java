package kiln.optimise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.ir.Program;
import kiln.machine.Machine;
import kiln.source.Location;

/** What the optimiser makes of the functions that evaluations have called, given how they ran: {@code kiln explain}. */
public final class Explanation {
    /** A remark at a place in the user's code. If it is about a loop that a call there leads to, this names its function too. */
    public record Line(Location place, String libraryFunction, Location libraryLoop, String pass, String message) {}

    private static final Set<String> LOOP_PASSES = Set.of("unroll", "hoist", "fuse", "vectorise");

    private final Machine machine;
    private final Program program;

    public Explanation(Machine machine, Program program) {
        this.machine = machine;
        this.program = program;
    }

    /** The remarks on the user's own functions, and on the loops of the hot library functions that they call, in source order. */
    public List<Line> remarks() {
        Remarks remarks = new Remarks(true);
        Optimiser optimiser = new Optimiser(machine, program, Optimiser.Effort.USUAL, remarks);
        var library = new LibraryLoops(machine.sites);
        List<LibraryLoops.Use> uses = new ArrayList<>();
        for (Function function : program.functions()) {
            Body body = function.loweredBody();
            if (body == null || machine.sites.isLibrary(body.entrySite())) continue;
            for (BasicBlock block : optimiser.function(function, body).blocks) {
                for (Node node : block.nodes) remarkOnMemory(node, remarks);
            }
            uses.addAll(library.usedBy(body));
        }
        Set<Line> lines = new LinkedHashSet<>();
        for (Remarks.Remark remark : remarks.all()) {
            if (!machine.sites.isLibrary(remark.site()))
                lines.add(new Line(remark.site().location(), "", Location.NONE, remark.pass(), remark.message()));
        }
        Map<Function, List<Remarks.Remark>> onLoops = new HashMap<>();
        for (LibraryLoops.Use use : uses) {
            for (Remarks.Remark remark : onLoops.computeIfAbsent(use.function(), this::remarksOnLoops))
                lines.add(new Line(
                        use.call().location(),
                        use.function().toString(),
                        remark.site().location(),
                        remark.pass(),
                        remark.message()));
        }
        return lines.stream()
                .sorted(Comparator.comparingInt(line -> line.place().index()))
                .toList();
    }

    private List<Remarks.Remark> remarksOnLoops(Function function) {
        Remarks remarks = new Remarks(true);
        Body body = requireNonNull(function.loweredBody());
        new Optimiser(machine, program, Optimiser.Effort.USUAL, remarks).function(function, body);
        return remarks.all().stream()
                .filter(remark -> LOOP_PASSES.contains(remark.pass())
                        && remark.site().routine() == body.entrySite().routine())
                .toList();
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
