package kiln.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import kiln.interpret.Compiler;
import kiln.interpret.Interpreter;
import kiln.ir.Block;
import kiln.ir.Function;
import kiln.ir.Program;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Site;
import kiln.options.Limits;
import kiln.options.Tier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compiled code gives the interpreter's value, step count and first fault, on random programs and at every limit. */
class AgreementWithInterpreterTest {
    private static final int PROGRAMS = Integer.getInteger("programs", 150);

    /** How a run is made. The interpreter's counts from earlier runs guide the optimiser. */
    private enum Way {
        INTERPRETED,
        OPTIMISED,
        FROM_LOOPS,
        UNOPTIMISED
    }

    @Test
    void everyTierAgrees() {
        int finished = 0;
        for (int seed = Integer.getInteger("seed", 0); seed < PROGRAMS; seed++) {
            Machine machine = new Machine(Limits.DEFAULT);
            Program program = new Program();
            Function main = new RandomProgram(machine, program, seed).generate();
            List<String> expected = outcomes(machine, program, main, Way.INTERPRETED, seed);
            for (Way way : List.of(Way.OPTIMISED, Way.FROM_LOOPS, Way.UNOPTIMISED)) {
                assertEquals(expected, outcomes(machine, program, main, way, seed), "program " + seed + ", " + way);
            }
            if (expected.getFirst().startsWith("value")) finished++;
        }
        assertTrue(finished > PROGRAMS / 10 && finished < PROGRAMS * 9 / 10, finished + " ran without a fault");
    }

    private static List<String> outcomes(Machine machine, Program program, Function main, Way way, int seed) {
        Tier tier = way == Way.INTERPRETED ? Tier.INTERPRETER : Tier.JIT;
        Compiler.Factory factory = new Jit.Factory(tier, way != Way.UNOPTIMISED);
        Interpreter interpreter =
                new Interpreter(machine, program, tier, way == Way.FROM_LOOPS ? loopsOnly(factory) : factory);
        Runnable run = () -> interpreter.call(main, 0);
        return List.of(
                outcome(machine, run, 100_000, 100),
                outcome(machine, run, 1 + seed % 23, 100),
                outcome(machine, run, 100_000, seed % 3));
    }

    private static Compiler.Factory loopsOnly(Compiler.Factory factory) {
        return interpreter -> new Compiler() {
            private final Compiler compiler = factory.create(interpreter);

            @Override
            public @Nullable Code compile(Function function) {
                return null;
            }

            @Override
            public @Nullable LoopCode compileLoop(Function function, Block header) {
                return compiler.compileLoop(function, header);
            }
        };
    }

    private static String outcome(Machine machine, Runnable run, long steps, int depth) {
        machine.fuel = steps;
        machine.headroom = depth;
        machine.lowestHeadroom = depth;
        try {
            run.run();
            return "value " + machine.words[0] + " with " + machine.fuel + " steps and " + machine.headroom
                    + " calls left";
        } catch (Fault fault) {
            List<Integer> stack = new ArrayList<>();
            addPlaces(machine, fault.site(), stack);
            for (Fault.Call call : fault.calls()) addPlaces(machine, call.site(), stack);
            return fault.failure().message() + fault.failure().notes() + " at " + stack;
        }
    }

    private static void addPlaces(Machine machine, int number, List<Integer> stack) {
        for (Site site = machine.sites.get(number); site != null; site = site.caller())
            stack.add(site.location().index());
    }
}
